"""A style as one terminal can show it, and the escape codes from one to the next."""

from functools import cache, lru_cache

from msgspec import Struct
from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from rich.style import Style

from tui.render.drawing.contrast import readable
from tui.render.drawing.depth import TRUE_COLOUR
from tui.render.drawing.palette import rgb_of


class Shade(Struct, frozen=True, eq=False, gc=False):
    """The colours and attributes of a cell, as this terminal is sent them."""

    # Each is the number of a terminal colour, or red, green and blue.
    foreground: int | ColorTriplet | None
    background: int | ColorTriplet | None
    bold: bool
    reverse: bool


# Equal shades are one object, and so are quick to compare.
_one_shade = cache(Shade)
PLAIN = _one_shade(None, None, False, False)


def blanks_match(one: Shade, other: Shade) -> bool:
    """Whether a blank looks the same in both."""
    return one.background == other.background and one.reverse == other.reverse


@lru_cache(maxsize=4096)
def shade_of(style: Style | None, colours: int) -> Shade:
    style = style or Style()
    bold = bool(style.bold)
    ink = style.color or Color.parse("white")
    paper = style.bgcolor or Color.parse("black")
    if style.reverse:
        ink, paper = paper, ink
    if not colours:
        paper_is_light = sum(paper.get_truecolor()) > 384
        return _one_shade(None, None, bold, paper_is_light)
    if colours == TRUE_COLOUR:
        return _one_shade(ink.get_truecolor(), paper.get_truecolor(), bold, False)
    foreground = _colour_number(ink, colours)
    background = _colour_number(paper, colours)
    if colours == 256:
        return _one_shade(foreground, background, bold, False)
    background %= 8
    if not style.dim:
        foreground = readable(foreground, background)
    # Many terminals show bold in the first eight colours as another colour.
    return _one_shade(foreground, background, bold and foreground > 7, False)


def _colour_number(colour: Color, colours: int) -> int:
    rgb = colour.get_truecolor()
    exact = _numbers_by_rgb(colours)
    if rgb.hex in exact:
        return exact[rgb.hex]
    system = ColorSystem.EIGHT_BIT if colours == 256 else ColorSystem.STANDARD
    return Color.from_triplet(rgb).downgrade(system).number or 0


@cache
def _numbers_by_rgb(colours: int) -> dict[str, int]:
    # The first 16 differ from terminal to terminal, so they are used only if there are no others.
    first = 16 if colours == 256 else 0
    return {rgb_of(number): number for number in range(first, colours)}


@lru_cache(maxsize=16384)
def change_of_shade(old: Shade | None, new: Shade, is_blank: bool) -> tuple[str, Shade]:
    """The code that readies the terminal for a cell, and the shade that is then in force."""
    if is_blank and old and not (old.reverse or new.reverse) and new.background is not None:
        # A blank shows only its background.
        new = _one_shade(old.foreground, new.background, old.bold, False)
    elif is_blank and old and blanks_match(old, new):
        new = old
    return _shade_code(old, new), new


def _shade_code(old: Shade | None, new: Shade) -> str:
    """The escape code that changes from one shade to another. `old` is None if it is not known."""
    codes = []
    ends_bold = old and old.bold and not new.bold
    ends_reverse = old and old.reverse and not new.reverse
    keeps_background = old and new.background is not None and new.background == old.background
    if old is None or ends_bold or ends_reverse:
        if old and ends_bold and keeps_background:
            # Shorter than starting afresh. A terminal without colours may lack this code.
            codes.append("22")
        else:
            codes.append("0")
            old = PLAIN
    if new.bold and not old.bold:
        codes.append("1")
    if new.reverse and not old.reverse:
        codes.append("7")
    if new.foreground is not None and new.foreground != old.foreground:
        codes.append(_colour_code(new.foreground, 30))
    if new.background is not None and new.background != old.background:
        codes.append(_colour_code(new.background, 40))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _colour_code(colour: int | ColorTriplet, base: int) -> str:
    """`base` is 30 for a foreground and 40 for a background."""
    if isinstance(colour, ColorTriplet):
        return f"{base + 8};2;{colour.red};{colour.green};{colour.blue}"
    if colour < 8:
        return str(base + colour)
    if colour < 16:
        bright_base = base + 60
        return str(bright_base + colour - 8)
    return f"{base + 8};5;{colour}"
