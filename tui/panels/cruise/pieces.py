"""How Passengers and Cargo look."""

from collections import Counter
from collections.abc import Iterable

from core.cruise.box import FOUND_PASSENGER
from core.cruise.placard import families_of
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect, Span, pad, width_of

# The sign and the colour of each kind of Cargo, in the order of the box.
_CARGO = (("●", "scarlet"), ("■", "sky"), ("♦", "orange"))


def cargo_sign(view: View, kind: str, behind: str = "crate") -> Span:
    glyph, colour = _CARGO[view.setup.box.cargo.index(kind)]
    return glyph, f"{colour} on {behind} bold"


def piece_spans(view: View, piece: str, width: int = 0) -> list[Span]:
    """A piece's name on its colours, padded or shortened to `width` if that is given."""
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
        if len(families) > 1:
            half_width = (width - 1) // 2
            name = "+".join(half[:half_width] for half in name.split("-"))
        else:
            name = name[:width]
    name = name.ljust(width)
    # A Passenger of two families changes colour after the hyphen or the plus.
    middle = name.replace("+", "-").find("-") + 1
    return [(name[:middle], f"black on {families[0]}"), (name[middle:], f"black on {families[-1]}")]


def draw_piece(canvas: Canvas, slot: Rect, view: View, piece: str, behind: str) -> None:
    """Draws a piece's name, with a figure above it if the slot is high enough."""
    figure, name = slot.split_top(slot.height - 1)
    cargo = view.setup.box.cargo
    art_name = f"cargo{cargo.index(piece) + 1}" if piece in cargo else "passenger"
    art = read_art(__file__)[art_name]
    if figure.height:
        tint = "white" if piece in (*cargo, FOUND_PASSENGER) else families_of(piece)[0]
        art.draw(canvas, figure, f"white on {behind}", tint)
        sign_width = 1 if piece in cargo else 0
        name = name.centred(max(6, sign_width + width_of(piece_name(piece))), 1)
    canvas.write(name, piece_spans(view, piece, name.width))


def draw_pieces(canvas: Canvas, area: Rect, view: View, pieces: Iterable[str], lead: Span) -> int:
    """Writes `lead` and the names of the pieces, wrapped, and returns the number of rows used."""
    x = canvas.write(area, [lead])
    y = area.y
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
    """Whether to mark a piece as a possible caretaker. None is, until a family is ruled out."""
    narrowed = len(view.candidates) < 4 and piece not in view.setup.box.cargo
    return narrowed and any(family in view.candidates for family in families_of(piece))
