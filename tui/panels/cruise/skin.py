"""The Jungle Cruise table, put together."""

from core.cruise import events
from core.cruise.event_text import verdict
from core.cruise.names import piece_name
from core.cruise.scoring import score
from core.cruise.view import View
from core.narration import SeenEvent
from tui.drawing.canvas import Canvas, Rect, pad
from tui.panels.cruise import placard
from tui.panels.cruise.arranger import PlacardArranger
from tui.panels.cruise.hand import draw_hand
from tui.panels.cruise.river import draw_river
from tui.panels.skin import Overview, Scene, Skin


def draw(canvas: Canvas, area: Rect, scene: Scene[View]) -> Rect:
    roomy = area.height >= 34
    river, rest = area.split_top(11 if roomy else 5)
    draw_river(canvas, river, scene)
    hand, rest = rest.split_top(11 if roomy else 8)
    draw_hand(canvas, hand.inset(0, roomy), scene)
    boats, desk = rest.split_left(placard.WIDTH + roomy)
    boats = boats._replace(x=boats.x + roomy, width=placard.WIDTH)
    placard.draw_placard(canvas, boats, scene, scene.view.seat)
    if boats.height > placard.HEIGHT + 1:
        placard.draw_lost(canvas, boats.split_top(placard.HEIGHT + 1)[1].inset(1), scene.view)
    return desk._replace(width=desk.width - 1)


def seconds(seen: SeenEvent) -> float:
    match seen.event:
        case events.SpeedRolled() | events.FlareFired():
            return 0.45
        case events.Sailed(_, steps):
            return 0.14 * (steps + 1)
        case events.CardRevealed():
            return 0.1
        case events.PerilRolled():
            return 0.22
        case events.PieceLost():
            return 0.6
        case events.PieceTaken() | events.Swapped() | events.SidesTraded() | events.TipTaken():
            return 0.3
        case events.GameEnded():
            return 0.8
    return 0


def standing(view: View, seat: int) -> str:
    return str(score(view.boats[seat - 1], view.setup.box.cargo, view.caretakers).total)


def draw_result(canvas: Canvas, area: Rect, scene: Scene[View]) -> int:
    view, cargo = scene.view, scene.view.setup.box.cargo
    canvas.centre(area.row(1), f"★  {verdict(view, scene.names)}  ★", "gold bold")
    family = view.candidates[0]
    reveal = f" The caretakers are the {piece_name(family)} family "
    canvas.centre(area.row(2), reveal, f"black on {family} bold")
    table = area.centred(76, area.height)
    heads = ("Caretakers", "Others", f"Cargo {'/'.join(kind[0] for kind in cargo)}", "Tips")
    canvas.text(table.row(4), f"{'':19}{_columns(heads)}  Total", "dim")
    scores = {seat: score(boat, cargo, family) for seat, boat in enumerate(view.boats, 1)}
    for row, seat in enumerate(sorted(scores, key=lambda seat: -scores[seat].total), 5):
        paid = scores[seat]
        counts = (f"{paid.caretakers}×5", f"{paid.others}×3", "/".join(map(str, paid.cargo)))
        items = [
            f"{count} ={points:>3}" for count, points in zip(counts, paid.points, strict=False)
        ]
        line = (
            f"{pad(scene.names[seat - 1], 15)}{_columns((*items, str(paid.tips)))}{paid.total:>7}"
        )
        ink = "gold bold" if seat in view.winners else "text"
        canvas.write(table.row(row), [scene.chip(seat), (f" {line}", ink)])
    return 5 + len(scores)


def _columns(texts: tuple[str, ...]) -> str:
    return "".join(text.rjust(width) for text, width in zip(texts, (12, 13, 15, 8), strict=True))


CRUISE_SKIN = Skin(
    "cruise",
    draw,
    seconds,
    standing,
    draw_result,
    legend="⌂ is an Outpost, with its Cargo's initials. ? is a Clue, and ×Ly one that ruled out "
    "Lyons. ▲ is a Peril die, and X its mark. Ly+Te is of two families. "
    "The top bar has the points.",
    overview=Overview("boats", placard.fleet_size, placard.draw_fleet),
    arranger=PlacardArranger,
    has_notes=True,
)
