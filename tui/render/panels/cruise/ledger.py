"""The scoring card, the Clue notes and the Lost Passengers."""

from msgspec.structs import replace

from core.cruise import specialties
from core.cruise.box import FAMILIES
from core.cruise.placard import CARETAKER_POINTS, PASSENGER_POINTS, cargo_points
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.render.drawing.canvas import Canvas, Rect, Span
from tui.render.panels.cruise.pieces import draw_figure, draw_pieces, piece_spans
from tui.render.panels.game_panels import GamePanel, Scene

_WORTH = "text on dialog bold"
_TILE_WIDTH = 8


class Ledger(GamePanel[View]):
    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_ledger(canvas, canvas.area, scene.view)

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        return scene.at_rest()


def draw_ledger(canvas: Canvas, area: Rect, view: View) -> None:
    """Draws the scoring card, and the rest beside it if there is room, or else below it."""
    is_wide = area.width >= 76
    gap = 1 if is_wide or area.height > 9 else 0
    if is_wide:
        _draw_scoring(canvas, replace(area, width=36), view)
        rest = area.without_left(38)
    else:
        scoring_rows = _draw_scoring(canvas, area, view)
        rest = area.without_top(scoring_rows + gap)
    heading = "The caretakers can be"
    canvas.text(rest, heading, "title bold")
    canvas.name(Rect(rest.x, rest.y, len(heading), 1), "families")
    canvas.write(rest.row(1), candidates(view, min(44, rest.width)))
    _draw_lost(canvas, rest.without_top(2 + gap), view)


def draw_ledger_in_pictures(canvas: Canvas, area: Rect, view: View) -> None:
    """Draws each family and each kind of Cargo above its worth, and then the Lost Passengers."""
    scale = min(2, (area.width - 1) // (7 * _TILE_WIDTH), (area.height - 4) // 5)
    if not canvas.pixels or scale < 1:
        draw_ledger(canvas, area, view)
        return
    pitch = scale * _TILE_WIDTH
    area = area.centred(7 * pitch + 1, 5 * scale + 5)
    card = replace(area, height=5 * scale + 3)
    canvas.fill(card, "text on dialog")
    canvas.centre(card, "What Headquarters pays for", "title on dialog bold")
    for index, piece in enumerate((*FAMILIES, *view.setup.box.cargo)):
        tile = Rect(card.x + 1 + index * pitch, card.y + 1, pitch - 1, card.height - 1)
        figure, words = tile.split_top(5 * scale)
        draw_figure(canvas, figure, view, piece, "dialog")
        canvas.write(words, piece_spans(view, piece, tile.width))
        if piece in view.candidates:
            points = f"{PASSENGER_POINTS} or {CARETAKER_POINTS}"
            is_known = len(view.candidates) == 1
            canvas.centre(words.row(1), str(CARETAKER_POINTS) if is_known else points, _WORTH)
        elif piece in FAMILIES:
            canvas.centre(words.row(1), f"only {PASSENGER_POINTS}", "dim on dialog")
    canvas.name(Rect(card.x + 1, card.bottom - 1, len(FAMILIES) * pitch - 1, 1), "families")
    one, two, three = (cargo_points(kinds) for kinds in ((1, 0, 0), (1, 1, 0), (1, 1, 1)))
    cargo = Rect(card.x + len(FAMILIES) * pitch, card.bottom - 1, 3 * pitch + 1, 1)
    canvas.centre(cargo, f"one {one}, two {two}, all {three}", _WORTH)
    below = area.without_top(card.height).inset(1)
    if boat_power := view.boat.specialty:
        power = specialties.power(view.setup.box.specialties, boat_power)
        canvas.text(below, f"{boat_power.title()}: {power}", "dim")
    _draw_lost(canvas, below.without_top(1), view)


def _draw_lost(canvas: Canvas, area: Rect, view: View) -> None:
    """Names the Lost Passengers, and draws as many of their figures as there is room for."""
    lead = "Lost in the jungle: " if view.lost else "Nobody is lost in the jungle."
    rows_of_names = draw_pieces(canvas, area, view, sorted(view.lost), (lead, "info"))
    below = area.without_top(rows_of_names)
    if below.height < 3:
        return
    for index, piece in enumerate(view.lost[: below.width // 8]):
        slot = Rect(below.x + 8 * index, below.y, 7, min(4, below.height))
        draw_figure(canvas, slot, view, piece, "page")


def _draw_scoring(canvas: Canvas, area: Rect, view: View) -> int:
    """Draws what each piece is worth, and returns the number of rows that this needs."""
    three_kinds = cargo_points((1, 1, 1))
    two_kinds = cargo_points((1, 1, 0))
    one_kind = cargo_points((1, 0, 0))
    kinds: list[Span] = []
    for kind in view.setup.box.cargo:
        kinds += [*piece_spans(view, kind), (" ", "text")]

    def worth(points: int, what: str) -> list[Span]:
        return [(f"{points:>2}", "text bold"), (f" {what} ", "text")]

    rows: list[list[Span]] = [
        [("Headquarters pays", "title bold")],
        [*worth(CARETAKER_POINTS, "a caretaker, "), *worth(PASSENGER_POINTS, "any other")],
        [*worth(three_kinds, "a set:"), *kinds],
        [*worth(two_kinds, "two kinds, "), *worth(one_kind, "one alone")],
    ]
    if boat_power := view.boat.specialty:
        power = specialties.power(view.setup.box.specialties, boat_power)
        rows.append([(f"{boat_power.title()}: {power}", "dim")])
    for y, spans in enumerate(rows[: area.height]):
        canvas.write(area.row(y), spans)
    return len(rows)


def candidates(view: View, width: int) -> list[Span]:
    """Which families can still be the caretakers. On a shared screen, that is all of them."""
    spans: list[Span] = [("Caretakers? ", "dim")] if width >= 45 else []
    for family in FAMILIES:
        name = piece_name(family)
        if family in view.candidates:
            spans.append((f" {name} " if width > 33 else name, f"black on {family}"))
        else:
            spans.append((f"×{name} " if width > 33 else f"×{name}", "faint"))
        spans.append((" ", "text"))
    return spans
