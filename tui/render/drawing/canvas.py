"""A grid of cells. All text goes through here as text: there is no markup and no escape code."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import split_graphemes

from core.text import printable

# An ink is "COLOUR [on COLOUR] [bold|art]", with the names of palette.py.
Span = tuple[str, str]


class Rect(Struct, frozen=True, array_like=True, gc=False):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, across: int, down: int = 0) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Rect":
        width, height = min(width, self.width), min(height, self.height)
        x = self.x + (self.width - width) // 2
        y = self.y + (self.height - height) // 2
        return Rect(x, y, width, height)

    def split_top(self, height: int) -> tuple["Rect", "Rect"]:
        return replace(self, height=height), self.without_top(height)

    def without_top(self, rows: int) -> "Rect":
        return Rect(self.x, self.y + rows, self.width, self.height - rows)

    def without_left(self, columns: int) -> "Rect":
        return Rect(self.x + columns, self.y, self.width - columns, self.height)

    def moved_by(self, across: int, down: int) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def moved_into(self, other: "Rect") -> "Rect":
        x = max(other.x, min(self.x, other.right - self.width))
        y = max(other.y, min(self.y, other.bottom - self.height))
        return replace(self, x=x, y=y)

    def overlaps(self, other: "Rect") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def row(self, index: int) -> "Rect":
        return Rect(self.x, self.y + index, self.width, 1)


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """The text as one string for each column. The second column of a wide letter is empty."""
    text = printable(text)
    if text.isascii():
        return tuple(text)
    columns: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            columns.append(text[start:end])
            columns += [""] * (width - 1)
    return tuple(columns)


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    return len(cells(text))


@lru_cache(maxsize=4096)
def clip(text: str, width: int) -> str:
    columns = cells(text)
    if len(columns) <= width:
        return text
    if width < 1:
        return ""
    kept = width - 1
    if not columns[kept]:
        # The cut would go through a wide letter.
        kept -= 1
    return "".join(columns[:kept]) + "…"


def pad(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - width_of(text))


@lru_cache(maxsize=4096)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines = []
    line = ""
    width = max(width, 2)
    for word in text.split(" "):
        joined = f"{line} {word}" if line else word
        if line and width_of(joined) > width:
            lines.append(line)
            joined = word
        while width_of(joined) > width:
            columns = cells(joined)
            cut = width if columns[width] else width - 1
            lines.append("".join(columns[:cut]))
            joined = "".join(columns[cut:])
        line = joined
    return (*lines, line)


@lru_cache(maxsize=8192)
def halves(glyph: str, ink: str) -> tuple[str, str]:
    """The colours of the top and the bottom half of a cell."""
    words = ink.split()
    front = words[0]
    back = words[2] if "on" in words else "page"
    top = front if glyph in ("▀", "█") else back
    bottom = front if glyph in ("▄", "█") else back
    return top, bottom


class Canvas:
    def __init__(self, width: int, height: int, ink: str = "text", pixels: bool = True) -> None:
        # Whether pictures are drawn in half blocks, and not as their stand-ins.
        self.pixels = pixels
        self.area = Rect(0, 0, width, height)
        self.glyphs = [[" "] * width for _ in range(height)]
        self.inks = [[ink] * width for _ in range(height)]
        self.places: dict[str, Rect] = {}
        # What a click means where. Later spots lie on top.
        self._spots: list[tuple[Rect, object]] = []

    def put(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Writes text from (x, y) on, and returns the column after it."""
        columns = cells(text)
        width = self.area.width
        end = x + len(columns)
        if not (0 <= y < self.area.height and 0 <= x < width and columns):
            return end
        row = self.glyphs[y]
        stop = min(end, width)
        # Half of a wide letter cannot be shown.
        if not row[x]:
            row[x - 1] = " "
        if stop < width and not row[stop]:
            row[stop] = " "
        row[x:stop] = columns[: stop - x]
        if stop < end and not columns[stop - x]:
            row[stop - 1] = " "
        self.inks[y][x:stop] = [ink] * (stop - x)
        return end

    def split_at(self, x: int, y: int) -> None:
        """Blanks a wide letter that has one column before x and one at x."""
        row = self.glyphs[y]
        if 0 < x < len(row) and not row[x]:
            row[x - 1] = row[x] = " "

    def write(self, area: Rect, spans: Iterable[Span]) -> int:
        """Writes one line of several inks, clipped to `area`, and returns the column after it."""
        x, y = area.x, area.y
        right = area.right
        for text, ink in spans:
            x = self.put(x, y, clip(text, right - x), ink)
        return x

    def text(self, area: Rect, text: str, ink: str = "text") -> None:
        self.put(area.x, area.y, clip(text, area.width), ink)

    def centre(self, area: Rect, text: str, ink: str = "text") -> None:
        text = clip(text, area.width)
        self.put(area.x + (area.width - width_of(text)) // 2, area.y, text, ink)

    def overlay(self, area: Rect, text: str, colour: str, manner: str = "") -> None:
        """Writes centred text on the colours that are there. `manner` is "bold", "art" or empty."""
        text = clip(text, area.width)
        x = area.x + (area.width - width_of(text)) // 2
        if not (0 <= area.y < self.area.height and x >= 0):
            return
        columns = slice(x, x + width_of(text))
        below = map(halves, self.glyphs[area.y][columns], self.inks[area.y][columns])
        inks = [f"{colour} on {behind} {manner}".strip() for behind, _ in below]
        self.put(x, area.y, text)
        self.inks[area.y][columns] = inks

    def paragraph(self, area: Rect, text: str, ink: str = "text") -> int:
        """Writes text wrapped to `area`, and returns the number of rows used."""
        lines = list(wrap(text, area.width))
        if len(lines) > area.height > 0:
            lines[area.height - 1] = clip(" ".join(lines[area.height - 1 :]), area.width)
        del lines[max(0, area.height) :]
        for y, line in enumerate(lines, area.y):
            self.put(area.x, y, line, ink)
        return len(lines)

    def fill(self, area: Rect, ink: str, glyph: str = " ") -> None:
        for y in range(area.y, area.bottom):
            self.put(area.x, y, glyph * area.width, ink)

    def outline(self, area: Rect, ink: str) -> None:
        inner = "─" * (area.width - 2)
        self.put(area.x, area.y, f"╭{inner}╮", ink)
        for x in (area.x, area.right - 1):
            self.fill(Rect(x, area.y + 1, 1, area.height - 2), ink, "│")
        self.put(area.x, area.bottom - 1, f"╰{inner}╯", ink)

    def paste(self, other: "Canvas", x: int, y: int, left: int = 0) -> None:
        """Copies in a picture that was drawn once and kept, from its column `left` on."""
        wide = min(other.area.width - left, self.area.width - x)
        rows = range(y, self.area.height)
        for row, glyphs, inks in zip(rows, other.glyphs, other.inks, strict=False):
            self.glyphs[row][x : x + wide] = glyphs[left : left + wide]
            self.inks[row][x : x + wide] = inks[left : left + wide]

    def clickable(self, area: Rect, target: object) -> None:
        self._spots.append((area, target))

    def name(self, area: Rect, name: str) -> None:
        """Notes where a thing is, so that it can be pointed at. The first of a name counts."""
        self.places.setdefault(name, area)

    def place_of(self, target: object) -> Rect | None:
        """The first place at which a click means `target`."""
        return next((area for area, each in self._spots if each == target), None)

    def target_at(self, x: int, y: int) -> object:
        for area, target in reversed(self._spots):
            if area.x <= x < area.right and area.y <= y < area.bottom:
                return target
        return None

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.glyphs)
