"""How Passengers and Cargo look."""

from collections import Counter
from collections.abc import Iterable

from core.cruise.box import FOUND_PASSENGER
from core.cruise.placard import families_of
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect, Span, pad, width_of

# By a Cargo's place in the box.
_CARGO = (("●", "scarlet"), ("■", "sky"), ("♦", "orange"))


def cargo_sign(view: View, kind: str, behind: str = "crate") -> Span:
    glyph, colour = _CARGO[view.setup.box.cargo.index(kind)]
    return glyph, f"{colour} on {behind} bold"


def piece_spans(view: View, piece: str, width: int = 0) -> list[Span]:
    """Its name on its colours, shortened to `width` if that is given."""
    name = piece_name(piece)
    if piece in view.setup.box.cargo:
        return [
            cargo_sign(view, piece),
            (pad(name, width - 1) if width else name, "white on crate"),
        ]
    if piece == FOUND_PASSENGER:
        return [(name, "black on paper")]
    families = families_of(piece)
    if width and len(name) > width:
        part = (width - 1) // 2
        name = "+".join(half[:part] for half in name.split("-")) if families[1:] else name[:width]
    name = name.ljust(width)
    middle = name.replace("+", "-").find("-") + 1
    return [(name[:middle], f"black on {families[0]}"), (name[middle:], f"black on {families[-1]}")]


def draw_piece(canvas: Canvas, slot: Rect, view: View, piece: str, behind: str) -> None:
    """With a figure above its name, if the slot is high enough."""
    figure, name = slot.split_top(slot.height - 1)
    cargo = view.setup.box.cargo
    art = read_art(__file__)[f"cargo{cargo.index(piece) + 1}" if piece in cargo else "passenger"]
    if figure.height:
        tint = "white" if piece in (*cargo, FOUND_PASSENGER) else families_of(piece)[0]
        art.draw(canvas, figure, f"white on {behind}", tint)
        name = name.centred(max(6, width_of(piece_name(piece)) + (piece in cargo)), 1)
    canvas.write(name, piece_spans(view, piece, name.width))


def draw_pieces(canvas: Canvas, area: Rect, view: View, pieces: Iterable[str], lead: Span) -> int:
    """Names that flow from row to row. Returns the rows used."""
    x, y = canvas.write(area, [lead]), area.y
    for piece, count in Counter(pieces).items():
        spans = [*piece_spans(view, piece), (f"×{count} " if count > 1 else " ", "dim")]
        if x + sum(width_of(text) for text, _ in spans) > area.right + 1:
            x, y = area.x, y + 1
        if y == area.bottom:
            canvas.put(area.right - 1, y - 1, "…", "dim")
            return area.height
        x = canvas.write(Rect(x, y, area.right - x, 1), spans)
    return y + 1 - area.y


def may_be_caretaker(view: View, piece: str) -> bool:
    """Only once the Clues have narrowed it down."""
    narrowed = len(view.candidates) < 4 and piece not in view.setup.box.cargo
    return narrowed and any(family in view.candidates for family in families_of(piece))
