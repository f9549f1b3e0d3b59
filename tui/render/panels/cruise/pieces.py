"""How Passengers and Cargo look."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from core.cruise.box import FAMILIES, FOUND_PASSENGER
from core.cruise.placard import families_of
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect, Span, clip, pad, width_of

# The sign and the colour of each kind of Cargo, in the order of the box.
_CARGO = (("●", "bad"), ("■", "mist"), ("♦", "orange"))


def cargo_sign(kinds: Sequence[str], kind: str) -> Span:
    glyph, colour = _CARGO[kinds.index(kind)]
    return glyph, f"{colour} on crate bold"


def short_name(piece: str, width: int) -> str:
    name = piece_name(piece)
    if len(name) <= width:
        return name
    if piece == FOUND_PASSENGER:
        return "Found"
    families = families_of(piece)
    if len(families) > 1 and families[0] in FAMILIES:
        return "+".join(half[: (width - 1) // 2] for half in name.split("-"))
    return name[:width] if piece in FAMILIES else clip(name, width)


def piece_spans(view: View, piece: str, width: int = 0) -> Sequence[Span]:
    """A piece's name on its colours, after its sign or star. It fills `width` if that is given."""
    is_starred = any(view.clues) or view.caretakers
    return _spans(piece, width, view.setup.box.cargo, view.candidates if is_starred else ())


@lru_cache(maxsize=1024)
def _spans(piece: str, width: int, cargo: tuple[str, ...], starred: tuple[str, ...]) -> list[Span]:
    """`starred` has the families that can be the caretakers, once any has been ruled out."""
    name = pad(short_name(piece, width - 1), width - 1) if width else piece_name(piece)
    if piece in cargo:
        return [cargo_sign(cargo, piece), (name, "white on crate")]
    if piece == FOUND_PASSENGER:
        return [(f" {name}", "print on paper")]
    families = families_of(piece)
    star = "★" if any(family in starred for family in families) else " "
    if not width:
        star = star.strip()
    # A Passenger of two families changes colour after the hyphen or the plus.
    middle = name.replace("+", "-").find("-") + 1
    first, last = f"black on {families[0]}", f"black on {families[-1]}"
    return [(star + name[:middle], first), (name[middle:], last)]


def draw_figure(canvas: Canvas, area: Rect, view: View, piece: str, behind: str) -> None:
    """Draws a piece's picture, if it fits. A marriage has one family's hat and the other's coat."""
    if area.height < 1:
        return
    art = read_art(__file__)
    ink = f"white on {behind}" if behind == "wood" else f"text on {behind}"
    cargo = view.setup.box.cargo
    if piece in cargo:
        art[f"cargo{cargo.index(piece) + 1}"].draw(canvas, area, ink)
    elif piece != FOUND_PASSENGER:
        families = families_of(piece)
        art[f"{families[-1]}-coat"].draw(canvas, area, ink, families[-1])
        art[f"{families[0]}-head"].draw(canvas, area, ink, families[0])


def draw_pieces(canvas: Canvas, area: Rect, view: View, pieces: Iterable[str], lead: Span) -> int:
    """Writes `lead` and the names of the pieces, wrapped, and returns the number of rows used."""
    if area.height < 1:
        return 0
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
