"""The Jumanji table, put together."""

from core.jumanji import events
from core.jumanji.box import FIVE_OR_EIGHT, JUNGLE, RHINO
from core.jumanji.state import View
from core.jumanji.wording import result
from core.narration import SeenEvent
from tui.drawing import lettering
from tui.drawing.canvas import Canvas, Rect
from tui.panels.jumanji import board, grid, hand
from tui.panels.skin import Scene, Skin

_LEGEND = ((RHINO, "rhino"), (JUNGLE, "jungle"), (FIVE_OR_EIGHT, "5 or 8"))
_SIGNS = "Pawns are letters, and Rh is the rhino. A dot is a blank space."


def draw(canvas: Canvas, area: Rect, scene: Scene[View]) -> Rect:
    roomy = area.height >= 2 * board.ROWS + 7 and area.width >= 108
    table, desk = area.split_top(2 * board.ROWS if roomy else board.ROWS)
    side_width = 32 if area.width >= 108 else 28
    playing_area, side = table.split_left(table.width - side_width)
    hand.draw_card(canvas, board.draw_board(canvas, playing_area, scene), scene)

    doom, side = side.inset(1).split_top(8 if roomy else 4)
    grid.draw_grid(canvas, doom._replace(width=doom.width + 1), scene)
    hand.draw_players(canvas, side._replace(y=side.y + roomy, height=side.height - 2), scene)
    hand.draw_hourglass(canvas, side.row(side.height - 2), scene)
    x = side.x
    for kind, name in _LEGEND:
        glyph, colour = board.MARKS[kind]
        x = canvas.put(x, side.bottom - 1, glyph, f"{colour} on paper bold")
        x = canvas.put(x + 1, side.bottom - 1, name, "dim") + 1
    return desk.inset(1)


def seconds(seen: SeenEvent) -> float:
    match seen.event:
        case events.MovementRolled():
            return 0.5
        case events.PawnMoved(seat, to):
            return 0.08 * abs(to - int(seen.before.pawns[seat - 1]))
        case events.CardDrawn():
            return 0.9
        case events.RescueRolled():
            return 0.25 if seen.after.setup.live else 0.4 / len(seen.after.rescue.rescuers)
        case events.RescueFailed() | events.GameEnded():
            return 0.7
        case events.Rescued() | events.RhinoPlaced() | events.PawnHeld():
            return 0.3
    return 0


def standing(view: View, seat: int) -> str:
    return ""


def draw_result(canvas: Canvas, area: Rect, scene: Scene[View]) -> int:
    view = scene.view
    word, ink = ("JUMANJI!", "gold bold") if view.winners else ("DOOM", "bad bold")
    lettering.draw_word(canvas, area.row(1), word, ink)
    canvas.centre(area.row(lettering.HEIGHT + 2), result(view, scene.names)[0], "text bold")
    places = (
        f"{name} {view.setup.centre - space} short"
        for name, space in zip(scene.names, view.pawns, strict=True)
        if space < view.setup.centre
    )
    grid_held = f"grid {len(view.grid)}/{view.setup.box.grid_places}"
    canvas.centre(area.row(lettering.HEIGHT + 3), " · ".join([*places, grid_held]), "dim")
    return lettering.HEIGHT + 4


JUMANJI_SKIN = Skin("jumanji", draw, seconds, standing, draw_result, _SIGNS)
