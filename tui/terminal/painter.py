"""Escape codes that bring a terminal to what Textual has composed, changed cells only.

Textual would send whole lines, in the colours of the process and not of this terminal.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style

from tui.drawing.canvas import cells
from tui.drawing.contrast import readable
from tui.drawing.depth import TRUE_COLOUR
from tui.drawing.glyphs import Charset, is_simple, plainer
from tui.drawing.palette import rgb_of


class Shade(NamedTuple):
    """The colours and attributes of a cell, as this terminal is sent them."""

    # Each is the number of a terminal colour, or red, green and blue.
    foreground: int | ColorTriplet | None = None
    background: int | ColorTriplet | None = None
    bold: bool = False
    reverse: bool = False


# Equal shades are one object, which is quicker to compare.
_one_shade = cache(Shade)
# The glyph and the shade of each column.
_Cells = tuple[list[str], list[Shade]]


class Painter:
    def __init__(self, colours: int) -> None:
        self.colours = colours
        self._wanted: list[_Cells] = []
        self._touched: set[int] = set()
        # What the terminal shows, by row, and the size and characters that it was sent for.
        self._shown: dict[int, _Cells] = {}
        self._sent_for: tuple[int, int, Charset] | None = None
        self._shade: Shade | None = None

    def forget(self) -> None:
        """Makes the next update a whole one, for when the terminal may show anything."""
        self._sent_for = None

    def start_frame(self, width: int, height: int) -> None:
        self._wanted = [([" "] * width, [Shade()] * width) for _ in range(height)]

    def put(self, x: int, y: int, strip: Iterable[Segment]) -> None:
        if y >= len(self._wanted):
            return
        glyphs: list[str] = []
        shades: list[Shade] = []
        for text, style, _ in strip:
            columns = cells(text)
            glyphs += " " * len(columns) if style and style.conceal else columns
            shades += [_shade_of(style, self.colours)] * len(columns)
        row_glyphs, row_shades = self._wanted[y]
        stop = min(x + len(glyphs), len(row_glyphs))
        row_glyphs[x:stop] = glyphs[: stop - x]
        row_shades[x:stop] = shades[: stop - x]
        self._touched.add(y)

    def changes(self, width: int, height: int, charset: Charset) -> str:
        """The codes that update a terminal of this size, which may be smaller than the frame."""
        out = []
        rows = range(min(height, len(self._wanted)))
        if self._sent_for != (width, height, charset):
            self._sent_for = (width, height, charset)
            self._shown = {}
            self._shade = None
            self._touched.update(rows)
            out.append("\x1b[0m\x1b[2J")
        for y in rows:
            if y not in self._touched:
                continue
            all_glyphs, all_shades = self._wanted[y]
            glyphs = all_glyphs[:width]
            shades = all_shades[:width]
            if charset != "unicode":
                glyphs = [plainer(glyph, charset) for glyph in glyphs]
            row = (glyphs, shades)
            shown = self._shown.get(y)
            if row != shown:
                out.append(self._codes_for_row(y, _changed_columns(row, shown), glyphs, shades))
                self._shown[y] = row
        self._touched.clear()
        return "".join(out)

    def _codes_for_row(
        self, y: int, changed: list[int], glyphs: list[str], shades: list[Shade]
    ) -> str:
        out: list[str] = []
        # The column of the terminal's cursor, or -1 if that is not known.
        cursor = -1
        shade = self._shade
        for x in changed:
            glyph = glyphs[x]
            if not glyph:
                continue
            if cursor < 0:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif x > cursor:
                out.append(_step_over(glyphs[cursor:x], shades[cursor:x], shade))
            wanted = shades[x]
            if wanted != shade and not (glyph == " " and shade and _blanks_match(shade, wanted)):
                out.append(_shade_code(shade, wanted))
                shade = wanted
            if x + 1 < len(glyphs) and not glyphs[x + 1]:
                # Both columns of a wide letter are blanked first, in case it is shown narrow.
                out.append("  \b\b" if x + 2 < len(glyphs) else f"  \x1b[{x + 1}G")
            out.append(glyph)
            cursor = x + 1 if is_simple(glyph) else -1
        self._shade = shade
        return "".join(out)


def _step_over(glyphs: list[str], shades: list[Shade], shade: Shade | None) -> str:
    """Moves the cursor past these cells, by writing them again if that takes fewer bytes."""
    count = len(glyphs)
    if count < 4 and set(shades) == {shade} and all("" < g < "\x7f" for g in glyphs):
        return "".join(glyphs)
    return f"\x1b[{count}C" if count > 1 else "\x1b[C"


def _changed_columns(row: _Cells, old: _Cells | None) -> list[int]:
    glyphs, shades = row
    old_glyphs, old_shades = old or ([], [])
    if len(old_glyphs) != len(glyphs):
        return list(range(len(glyphs)))
    changed = []
    for x, glyph in enumerate(glyphs):
        if glyph != old_glyphs[x]:
            changed.append(x)
        elif shades[x] is not old_shades[x]:
            looks_the_same = glyph == " " and _blanks_match(shades[x], old_shades[x])
            if not looks_the_same:
                changed.append(x)
    if changed and ("" in glyphs or "" in old_glyphs):
        # Terminals differ on how wide an emoji is, so it may have covered any cell after it.
        first = changed[0]
        if not glyphs[first]:
            # This is the second column of a wide letter.
            first -= 1
        return list(range(first, len(glyphs)))
    return changed


def _blanks_match(one: Shade, other: Shade) -> bool:
    """Whether a blank looks the same in both."""
    return one.background == other.background and one.reverse == other.reverse


@lru_cache(maxsize=4096)
def _shade_of(style: Style | None, colours: int) -> Shade:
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
        return _one_shade(ink.get_truecolor(), paper.get_truecolor(), bold)
    foreground = _colour_number(ink, colours)
    background = _colour_number(paper, colours)
    if colours == 256:
        return _one_shade(foreground, background, bold)
    background %= 8
    if not style.dim:
        foreground = readable(foreground, background)
    # Many terminals show bold in the first eight colours as another colour.
    return _one_shade(foreground, background, bold and foreground > 7)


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
            old = Shade()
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
