"""Escape codes that bring a terminal to the wanted frame, changed cells only.

Textual would send whole lines, in the colours of the process and not of this terminal.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, repeat
from operator import is_not, itemgetter, ne, or_

from msgspec import Struct
from rich.segment import ControlType, Segment

from tui.render.drawing.canvas import cells
from tui.render.drawing.glyphs import Charset, is_simple, plainer
from tui.render.terminal.shades import PLAIN, Shade, blanks_match, change_of_shade, shade_of


class Cells(Struct, frozen=True, eq=False, gc=False):
    """The glyph and the shade of each column of a row, or of a part of one."""

    glyphs: tuple[str, ...]
    shades: tuple[Shade, ...]


# Most equal parts are one object. They are then quick to compare, and the screens at one table
# share the work of painting them.
_one_part = lru_cache(maxsize=1024)(Cells)
# The parts of a row by their first columns, from left to right. Mostly, each is one panel's.
_Row = dict[int, Cells]


class Painter:
    def __init__(self, colours: int) -> None:
        self.colours = colours
        self._size = 0, 0
        self._wanted: list[_Row] = []
        # What the terminal shows, by row, and the size and characters that it was sent for.
        self._shown: dict[int, _Row] = {}
        self._sent_for: tuple[int, int, Charset] | None = None
        self._shade: Shade | None = None

    def forget(self) -> None:
        """Makes the next update a whole one, for when the terminal may show anything."""
        self._sent_for = None

    def set_size(self, width: int, height: int) -> None:
        """Starts a blank frame, unless the frame has this size already."""
        if self._size != (width, height):
            self._size = width, height
            self._wanted = [{0: _one_part((" ",) * width, (PLAIN,) * width)}] * height
            self.forget()

    def put(self, segments: Iterable[Segment]) -> None:
        """Puts text into the frame. Each run of it follows a move of the cursor to its place."""
        runs: list[tuple[int, int, list[Segment]]] = []
        for segment in segments:
            match segment.control:
                case None if segment.text != "\n":
                    runs[-1][2].append(segment)
                case [(ControlType.CURSOR_MOVE_TO, int(x), int(y))]:
                    runs.append((x, y, []))
        for x, y, run in runs:
            self.put_cells(x, y, _cells_of(tuple(run), self.colours))

    def put_cells(self, x: int, y: int, part: Cells) -> None:
        if y >= len(self._wanted):
            return
        row = self._wanted[y]
        stop = x + len(part.glyphs)
        if x in row and len(row[x].glyphs) == stop - x:
            self._wanted[y] = {**row, x: part}
        else:
            width, _ = self._size
            inside = _between({x: part}, 0, width)
            self._wanted[y] = _between(row, 0, x) | inside | _between(row, stop, width)

    def changes(self, width: int, height: int, charset: Charset) -> str:
        """The codes that update a terminal of this size, which may be smaller than the frame."""
        out = []
        if self._sent_for != (width, height, charset):
            self._sent_for = (width, height, charset)
            self._shown = {}
            self._shade = None
            out.append("\x1b[0m\x1b[2J")
        spilled_rows = set()
        # Panel by panel, since colours change less within one.
        for x, y, part, old in sorted(self._take_new_parts(width, height), key=itemgetter(0)):
            known = None if y in spilled_rows else old
            if part is not known:
                codes, self._shade, spills = _codes_for(x, y, part, known, self._shade, charset)
                out.append(codes)
                if spills:
                    spilled_rows.add(y)
        return "".join(out)

    def _take_new_parts(
        self, width: int, height: int
    ) -> Iterator[tuple[int, int, Cells, Cells | None]]:
        """Each part of the rows that have changed, after its place and before what is there."""
        for y, row in enumerate(self._wanted[:height]):
            shown = self._shown.get(y)
            if row is shown:
                continue
            self._shown[y] = row
            for x, part in (row if width >= self._size[0] else _between(row, 0, width)).items():
                yield x, y, part, _part_at(shown, x, len(part.glyphs)) if shown else None


def _part_at(row: _Row, x: int, width: int) -> Cells:
    if x in row and len(row[x].glyphs) == width:
        return row[x]
    parts = _between(row, x, x + width).values()
    glyphs = sum((part.glyphs for part in parts), ())
    return _one_part(glyphs, sum((part.shades for part in parts), ()))


def _between(row: _Row, start: int, stop: int) -> _Row:
    """The parts of a row that lie between these columns, cut to fit."""
    return {
        max(x, start): _cut(part, max(0, start - x), stop - x)
        for x, part in row.items()
        if max(x, start) < min(stop, x + len(part.glyphs))
    }


def _cut(part: Cells, start: int, stop: int) -> Cells:
    if not start and stop >= len(part.glyphs):
        return part
    return _one_part(part.glyphs[start:stop], part.shades[start:stop])


@lru_cache(maxsize=1024)
def _cells_of(run: tuple[Segment, ...], colours: int) -> Cells:
    glyphs: list[str] = []
    shades: list[Shade] = []
    for text, style, _ in run:
        columns = cells(text)
        glyphs += " " * len(columns) if style and style.conceal else columns
        shades += [shade_of(style, colours)] * len(columns)
    return _one_part(tuple(glyphs), tuple(shades))


def _in_charset(part: Cells, charset: Charset) -> Cells:
    return Cells(tuple(plainer(glyph, charset) for glyph in part.glyphs), part.shades)


@lru_cache(maxsize=2048)
def _codes_for(
    left: int, y: int, part: Cells, old: Cells | None, shade: Shade | None, charset: Charset
) -> tuple[str, Shade | None, bool]:
    """The codes that turn the old part into this one, and the shade that they leave in force.

    The last value says whether they may have covered cells to the right of it.
    """
    if charset != "unicode":
        part = _in_charset(part, charset)
        old = old and _in_charset(old, charset)
    glyphs = part.glyphs
    shades = part.shades
    changed = _changed_columns(part, old)
    # Terminals differ on how wide an emoji is, so it may have covered any cell after it.
    has_spilled = bool(changed and old and ("" in glyphs or "" in old.glyphs))
    if has_spilled:
        is_second_column = changed[0] and not glyphs[changed[0]]
        changed = range(changed[0] - 1 if is_second_column else changed[0], len(glyphs))
    out: list[str] = []
    # The column of the terminal's cursor, or -1 if that is not known.
    cursor = -1
    for x in changed:
        glyph = glyphs[x]
        if not glyph:
            continue
        if cursor < 0:
            out.append(f"\x1b[{y + 1};{left + x + 1}H")
        elif x > cursor:
            out.append(_step_over(glyphs[cursor:x], shades[cursor:x], shade))
        if shades[x] is not shade:
            code, shade = change_of_shade(shade, shades[x], glyph == " ")
            out.append(code)
        cursor = x + 1 if is_simple(glyph) else -1
        if cursor < 0 and glyphs[x + 1 : x + 2] == ("",):
            # Both columns of a wide letter are blanked first, in case it is shown narrow.
            out.append("  \b\b" if x + 2 < len(glyphs) else f"  \x1b[{left + x + 1}G")
        out.append(glyph)
    return "".join(out), shade, has_spilled


def _step_over(glyphs: Sequence[str], shades: Sequence[Shade], shade: Shade | None) -> str:
    """Moves the cursor past these cells, by writing them again if that takes fewer bytes."""
    count = len(glyphs)
    if count < 4 and shade and all(map(_can_be_written_in, repeat(shade), glyphs, shades)):
        return "".join(glyphs)
    return f"\x1b[{count}C" if count > 1 else "\x1b[C"


def _can_be_written_in(shade: Shade, glyph: str, its_shade: Shade) -> bool:
    if glyph == " ":
        return blanks_match(shade, its_shade)
    return its_shade is shade and "" < glyph < "\x7f"


def _changed_columns(part: Cells, old: Cells | None) -> Sequence[int]:
    glyphs = part.glyphs
    columns = range(len(glyphs))
    if old is None:
        return columns
    differs = map(or_, map(ne, glyphs, old.glyphs), map(is_not, part.shades, old.shades))
    return [
        x
        for x in compress(columns, differs)
        if not (glyphs[x] == " " == old.glyphs[x] and blanks_match(part.shades[x], old.shades[x]))
    ]
