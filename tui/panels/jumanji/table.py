"""The Jumanji table, put together."""

from textual.geometry import Size

from core.jumanji import events
from core.jumanji.state import View
from core.jumanji.wording import result
from core.narration import SeenEvent
from tui.drawing import lettering
from tui.drawing.canvas import Canvas
from tui.panels.game_panels import GamePanel, GamePanels, GameTable, Scene, style_sheet
from tui.panels.jumanji.board import Board
from tui.panels.jumanji.colours import COLOURS
from tui.panels.jumanji.grid import DoomsdayGrid
from tui.panels.jumanji.hand import Hand

_SIGNS = "Pawns are letters, and Rh is the rhino. A dot is a blank space."


class JumanjiTable(GameTable):
    DEFAULT_CSS, SCOPED_CSS = style_sheet(__file__), False
    parts = Board, DoomsdayGrid, Hand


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


class Result(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return lettering.HEIGHT + 4

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view, area = scene.view, canvas.area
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


JUMANJI_PANELS = GamePanels(JumanjiTable, Result, _SIGNS, seconds=seconds, colours=COLOURS)
