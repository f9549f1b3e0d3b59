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
    """Draws the scoring card, and the rest beside it if there is room, or else below it."""
    is_wide = area.width >= 76
    gap = 1 if is_wide or area.height > 11 else 0
    if is_wide:
        _draw_scoring(canvas, area._replace(width=36), view)
        rest = area._replace(x=area.x + 38, width=area.width - 38)
    else:
        scoring_rows = _draw_scoring(canvas, area, view)
        rest = area.without_top(scoring_rows + gap)
    notes_rows = draw_notes(canvas, rest, view)
    _draw_lost(canvas, rest.without_top(notes_rows + gap), view)


def _draw_lost(canvas: Canvas, area: Rect, view: View) -> None:
    """Names the Lost Passengers, and draws as many of their figures as there is room for."""
    lead = "Lost in the jungle: " if view.lost else "Nobody is lost in the jungle."
    rows_of_names = draw_pieces(canvas, area, view, sorted(view.lost), (lead, "info"))
    below = area.without_top(rows_of_names)
    if below.height < 3:
        return
    for index, piece in enumerate(view.lost[: below.width // 7]):
        slot = Rect(below.x + 7 * index, below.y, 6, min(5, below.height))
        draw_piece(canvas, slot, view, piece, "page")


def _draw_scoring(canvas: Canvas, area: Rect, view: View) -> int:
    """Draws what each piece is worth, and returns the number of rows that this needs."""
    three_kinds = cargo_points((1, 1, 1))
    two_kinds = cargo_points((1, 1, 0))
    one_kind = cargo_points((1, 0, 0))
    kinds: list[Span] = []
    for kind in view.setup.box.cargo:
        kinds += [*piece_spans(view, kind), (" ", "text")]

    def worth(points: int, what: str) -> list[Span]:
        return [(f"{points:>2}", "gold"), (f" for {what} ", "text")]

    rows: list[list[Span]] = [
        [("Headquarters pays", "gold bold")],
        [*worth(CARETAKER_POINTS, "a caretaker,"), *worth(PASSENGER_POINTS, "others")],
        [*worth(three_kinds, "a set:"), *kinds],
        [*worth(two_kinds, "two kinds,"), *worth(one_kind, "one")],
    ]
    if boat_power := view.boat.specialty:
        power = specialties.power(view.setup.box.specialties, boat_power)
        rows.append([(f"{boat_power.title()}: {power}", "dim")])
    for y, spans in enumerate(rows[: area.height]):
        canvas.write(area.row(y), spans)
    return len(rows)


def draw_notes(canvas: Canvas, area: Rect, view: View) -> int:
    """Draws which families can still be the caretakers, and returns the number of rows used.

    On a shared screen the view has no Clue, so every family stays possible.
    """
    canvas.text(area.row(0), "The caretakers can be", "gold bold")
    families: list[Span] = []
    for family in FAMILIES:
        name = piece_name(family)
        if family in view.candidates:
            families.append((f" {name} ", f"black on {family}"))
        else:
            families.append((f"×{name} ", "faint"))
        families.append((" ", "text"))
    canvas.write(area.row(1), families)
    return 2
