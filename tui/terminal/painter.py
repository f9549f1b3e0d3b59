"""Escape codes that bring a terminal to what Textual has composed, changed cells only.

Textual would send whole lines, in the colours of the process and not of this terminal.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from tui.drawing.canvas import cells
from tui.drawing.contrast import readable
from tui.drawing.glyphs import Charset, is_simple, plainer
from tui.drawing.palette import rgb_of


class Shade(NamedTuple):
    foreground: int | None = None
    background: int | None = None
    bold: bool = False
    reverse: bool = False


# Equal shades are one object, which is quicker to compare.
_one_shade = cache(Shade)
Row = tuple[list[str], list[Shade]]


class Painter:
    def __init__(self, colours: int) -> None:
        self._colours = colours
        self._wanted: list[Row] = []
        self._touched: set[int] = set()
        # What the terminal shows, by row, and the size and characters that it was sent for.
        self._shown: dict[int, Row] = {}
        self._sent_for: tuple[int, int, Charset] | None = None
        self._shade: Shade | None = None

    def forget(self) -> None:
        """The terminal may show anything now, so the next update is a whole one."""
        self._sent_for = None

    def start_frame(self, width: int, height: int) -> None:
        self._wanted = [([" "] * width, [Shade()] * width) for _ in range(height)]

    def put(self, x: int, y: int, strip: Iterable[Segment]) -> None:
        if y >= len(self._wanted):
            return
        glyphs, shades = list[str](), list[Shade]()
        for text, style, _ in strip:
            columns = cells(text)
            glyphs += " " * len(columns) if style and style.conceal else columns
            shades += [_shade_of(style, self._colours)] * len(columns)
        row = self._wanted[y]
        stop = min(x + len(glyphs), len(row[0]))
        row[0][x:stop], row[1][x:stop] = glyphs[: stop - x], shades[: stop - x]
        self._touched.add(y)

    def changes(self, width: int, height: int, charset: Charset) -> str:
        """For a terminal of this size, which may be smaller than the frame."""
        out, rows = [], range(min(height, len(self._wanted)))
        if self._sent_for != (width, height, charset):
            self._sent_for, self._shown, self._shade = (width, height, charset), {}, None
            self._touched.update(rows)
            out.append("\x1b[0m\x1b[2J")
        for y in filter(self._touched.__contains__, rows):
            glyphs, shades = self._wanted[y][0][:width], self._wanted[y][1][:width]
            if charset != "unicode":
                glyphs = [plainer(glyph, charset) for glyph in glyphs]
            if (row := (glyphs, shades)) != self._shown.get(y):
                out.append(self._row(y, _changed(row, self._shown.get(y)), glyphs, shades))
                self._shown[y] = row
        self._touched.clear()
        return "".join(out)

    def _row(self, y: int, changed: list[int], glyphs: list[str], shades: list[Shade]) -> str:
        out: list[str] = []
        cursor, shade = -1, self._shade
        for x in changed:
            glyph, wanted = glyphs[x], shades[x]
            if not glyph:
                continue
            if cursor < 0:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif x > cursor:
                out.append(_step_over(glyphs[cursor:x], shades[cursor:x], shade))
            if wanted != shade and (glyph != " " or not shade or not _same_paper(shade, wanted)):
                out.append(_change(shade, wanted))
                shade = wanted
            if x + 1 < len(glyphs) and not glyphs[x + 1]:
                # A terminal that takes this letter for a narrow one must be left with no hole.
                out.append("  \b\b" if x + 2 < len(glyphs) else f"  \x1b[{x + 1}G")
            out.append(glyph)
            cursor = x + 1 if is_simple(glyph) else -1
        self._shade = shade
        return "".join(out)


def _step_over(glyphs: list[str], shades: list[Shade], shade: Shade | None) -> str:
    """Writing a few cells again takes fewer bytes than moving the cursor past them."""
    count = len(glyphs)
    if count < 4 and set(shades) == {shade} and all("" < g < "\x7f" for g in glyphs):
        return "".join(glyphs)
    return f"\x1b[{count}C" if count > 1 else "\x1b[C"


def _changed(row: Row, old: Row | None) -> list[int]:
    glyphs, shades = row
    if old is None or len(old[0]) != len(glyphs):
        return list(range(len(glyphs)))
    were, had = old
    changed = [
        x
        for x, shade in enumerate(shades)
        if glyphs[x] != were[x]
        or (shade is not had[x] and not (glyphs[x] == " " and _same_paper(shade, had[x])))
    ]
    if changed and ("" in glyphs or "" in were):
        # Terminals differ on how wide an emoji is, so it may have covered any cell after it.
        return list(range(changed[0] - (not glyphs[changed[0]]), len(glyphs)))
    return changed


def _same_paper(one: Shade, other: Shade) -> bool:
    """Whether a blank looks the same in both."""
    return one.background == other.background and one.reverse == other.reverse


@lru_cache(maxsize=4096)
def _shade_of(style: Style | None, colours: int) -> Shade:
    style = style or Style()
    ink, paper = style.color or Color.parse("white"), style.bgcolor or Color.parse("black")
    if style.reverse:
        ink, paper = paper, ink
    if not colours:
        return _one_shade(None, None, bool(style.bold), sum(paper.get_truecolor()) > 384)
    foreground, background = _number(ink, colours), _number(paper, colours)
    if colours == 256:
        return _one_shade(foreground, background, bool(style.bold))
    background %= 8
    foreground = foreground if style.dim else readable(foreground, background)
    # Many terminals show bold in the first eight colours as another colour.
    return _one_shade(foreground, background, bool(style.bold) and foreground > 7)


def _number(colour: Color, colours: int) -> int:
    rgb = colour.get_truecolor()
    if rgb.hex in (exact := _numbers(colours)):
        return exact[rgb.hex]
    system = ColorSystem.EIGHT_BIT if colours == 256 else ColorSystem.STANDARD
    return Color.from_triplet(rgb).downgrade(system).number or 0


@cache
def _numbers(colours: int) -> dict[str, int]:
    return {rgb_of(number): number for number in range(16 if colours == 256 else 0, colours)}


@cache
def _change(old: Shade | None, new: Shade) -> str:
    codes = []
    if old and old.bold > new.bold and old.background == new.background is not None:
        # Shorter than starting afresh. A terminal without colours may lack this code.
        codes.append("22")
    elif old is None or old.bold > new.bold or old.reverse > new.reverse:
        codes.append("0")
        old = Shade()
    if new.bold > old.bold:
        codes.append("1")
    if new.reverse > old.reverse:
        codes.append("7")
    if new.foreground is not None and new.foreground != old.foreground:
        codes.append(_colour(new.foreground, 30))
    if new.background is not None and new.background != old.background:
        codes.append(_colour(new.background, 40))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _colour(number: int, base: int) -> str:
    if number < 16:
        return str(base + number if number < 8 else base + 52 + number)
    return f"{base + 8};5;{number}"
