"""The scoring card, the Clue notes and the Lost Passengers."""

from core.cruise import specialties
from core.cruise.box import FAMILIES
from core.cruise.placard import CARETAKER_POINTS, PASSENGER_POINTS, cargo_points
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.drawing.canvas import Canvas, Rect, Span
from tui.panels.cruise.pieces import draw_piece, draw_pieces, piece_spans
from tui.panels.game_panels import GamePanel, Scene


class Ledger(GamePanel[View]):
    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_ledger(canvas, canvas.area, scene.view)


def draw_ledger(canvas: Canvas, area: Rect, view: View) -> None:
    if area.width >= 76:
        left, right = area._replace(width=36), area._replace(x=area.x + 38, width=area.width - 38)
        _draw_scoring(canvas, left, view)
    else:
        left, right = area.split_top(_draw_scoring(canvas, area, view) + (area.height > 11))
    gap = area.height > 11 or area.width >= 76
    lost = right.split_top(draw_notes(canvas, right, view) + gap)[1]
    lead = "Lost in the jungle: " if view.lost else "Nobody is lost in the jungle.", "info"
    below = lost.split_top(draw_pieces(canvas, lost, view, sorted(view.lost), lead))[1]
    for index, piece in enumerate(view.lost[: below.width // 7] if below.height >= 3 else ()):
        slot = Rect(below.x + 7 * index, below.y, 6, min(5, below.height))
        draw_piece(canvas, slot, view, piece, "page")


def _draw_scoring(canvas: Canvas, area: Rect, view: View) -> int:
    cargo, three, two, one = view.setup.box.cargo, (1, 1, 1), (1, 1, 0), (1, 0, 0)
    kinds = [span for kind in cargo for span in (*piece_spans(view, kind), (" ", "text"))]

    def worth(points: int, what: str) -> list[Span]:
        return [(f"{points:>2}", "gold"), (f" for {what} ", "text")]

    rows: list[list[Span]] = [
        [("Headquarters pays", "gold bold")],
        [*worth(CARETAKER_POINTS, "a caretaker,"), *worth(PASSENGER_POINTS, "others")],
        [*worth(cargo_points(three), "a set:"), *kinds],
        [*worth(cargo_points(two), "two kinds,"), *worth(cargo_points(one), "one")],
    ]
    if boat_power := view.boat.specialty:
        power = specialties.power(view.setup.box.specialties, boat_power)
        rows.append([(f"{boat_power.title()}: {power}", "dim")])
    for y, spans in enumerate(rows[: area.height]):
        canvas.write(area.row(y), spans)
    return len(rows)


def draw_notes(canvas: Canvas, area: Rect, view: View) -> int:
    """On a shared screen the view has no Clue, so every family stays possible."""
    canvas.text(area.row(0), "The caretakers can be", "gold bold")
    families: list[Span] = []
    for family in FAMILIES:
        possible, name = family in view.candidates, piece_name(family)
        families += [
            (f" {name} ", f"black on {family}") if possible else (f"×{name} ", "faint"),
            (" ", "text"),
        ]
    canvas.write(area.row(1), families)
    return 2
