"""The Jungle Cruise table, put together."""

from textual.geometry import Size

from core.cruise import events
from core.cruise.event_text import verdict
from core.cruise.names import piece_name
from core.cruise.scoring import score
from core.cruise.view import View
from core.narration import SeenEvent
from tui.drawing.canvas import Canvas, Rect, pad
from tui.panels.cruise.arranger import PlacardArranger
from tui.panels.cruise.colours import COLOURS, THEME
from tui.panels.cruise.hand import Hand
from tui.panels.cruise.placard import Fleet, Placard
from tui.panels.cruise.river import River
from tui.panels.game_panels import GamePanel, GamePanels, GameTable, Overview, Scene, style_sheet


class CruiseTable(GameTable):
    DEFAULT_CSS, SCOPED_CSS = style_sheet(__file__), False
    parts = River, Hand, Placard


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


class Result(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 5 + len(self.content.names) if self.content else 0

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        _draw_scores(canvas, canvas.area, scene)


def _draw_scores(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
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


def _columns(texts: tuple[str, ...]) -> str:
    return "".join(text.rjust(width) for text, width in zip(texts, (12, 13, 15, 8), strict=True))


CRUISE_PANELS = GamePanels(
    table=CruiseTable,
    result=Result,
    prompt_rows=5,
    seconds=seconds,
    standing=standing,
    colours=COLOURS,
    theme=THEME,
    legend="⌂ is an Outpost, with its Cargo's initials. ? is a Clue, and ×Ly one that ruled out "
    "Lyons. ▲ is a Peril die, and X its mark. Ly+Te is of two families. "
    "The top bar has the points.",
    overview=Overview("boats", Fleet),
    arranger=PlacardArranger,
)
