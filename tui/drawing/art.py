"""Pictures of half blocks, read from data, with a stand-in of plain text for each."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from tui.drawing.canvas import Canvas, Rect

# The letters of a picture. A dot lets the background through, and * takes the tint that is given.
PAINTS = {
    "k": "black",
    "w": "white",
    "s": "steel",
    "S": "slate",
    "d": "soot",
    "b": "bark",
    "B": "rust",
    "t": "tan",
    "m": "maroon",
    "r": "scarlet",
    "o": "orange",
    "y": "yellow",
    "f": "skin",
    "p": "pink",
    "g": "lime",
    "G": "pine",
    "l": "sprout",
    "a": "sky",
    "n": "navy",
    "v": "violet",
}
Pixels = Sequence[Sequence[str | None]]


class Art(Struct, frozen=True):
    # The picture in several sizes, largest first. Two of its rows make one row of cells.
    sizes: tuple[tuple[str, ...], ...]
    # The stand-in, for a terminal without colour or half blocks.
    text: tuple[str, ...]

    def mirrored(self) -> "Art":
        sizes = [tuple(row[::-1] for row in rows) for rows in self.sizes]
        return Art(tuple(sizes), self.text)

    def draw(self, canvas: Canvas, area: Rect, ink: str = "text", tint: str = "black") -> bool:
        """Draws the picture as large as fits, in the middle of `area`. Returns whether it fitted.

        `ink` is used only for the stand-in.
        """
        if not canvas.pixels:
            return self._draw_stand_in(canvas, area, ink)
        for rows in self.sizes:
            scale = min(area.width // len(rows[0]), 2 * area.height // len(rows))
            if not scale:
                continue
            # Only the largest size is ever enlarged.
            if rows is not self.sizes[0]:
                scale = 1
            x = area.x + (area.width - scale * len(rows[0])) // 2
            y = 2 * area.y + (2 * area.height - scale * len(rows)) // 2
            stamp(canvas, x, y, painted(rows, tint, scale))
            return True
        return False

    def _draw_stand_in(self, canvas: Canvas, area: Rect, ink: str) -> bool:
        width, height = max(map(len, self.text)), len(self.text)
        if width > area.width or height > area.height:
            return False
        place = area.centred(width, height)
        for y, row in enumerate(self.text, place.y):
            canvas.put(place.x, y, row.ljust(width), ink)
        return True


@cache
def read_art(beside: str) -> Mapping[str, Art]:
    """The pictures, by name, of the art.toml beside a module. `also` gives one further names."""
    entries = tomllib.loads(Path(beside).with_name("art.toml").read_text(encoding="utf-8"))
    art: dict[str, Art] = {}
    for name, entry in entries.items():
        sizes = tuple(tuple(size.split()) for size in entry["sizes"])
        picture = Art(sizes, tuple(entry["text"].splitlines()))
        art |= dict.fromkeys([name, *entry.get("also", "").split()], picture)
    return art


@lru_cache(maxsize=256)
def painted(rows: tuple[str, ...], tint: str, scale: int = 1) -> Pixels:
    """The colour of each pixel of a picture that is given in letters, enlarged `scale` times."""
    paints = PAINTS | {"*": tint}
    pixels = []
    for row in rows:
        colours = [paints.get(letter) for letter in row for _ in range(scale)]
        pixels += [colours] * scale
    return pixels


def stamp(canvas: Canvas, x: int, y: int, pixels: Pixels) -> None:
    """Draws pixels as half blocks. `y` counts half rows, and None leaves what was there."""
    # Empty rows fill up a first and a last row of cells that the picture only half covers.
    padded: Pixels = [[], *pixels, []] if y % 2 else [*pixels, []]
    pairs = zip(padded[::2], padded[1::2], strict=False)
    for row, (upper, lower) in enumerate(pairs, y // 2):
        if 0 <= row < canvas.area.height:
            _stamp_row(canvas, x, row, upper, lower)


def _stamp_row(
    canvas: Canvas, x: int, row: int, upper: Sequence[str | None], lower: Sequence[str | None]
) -> None:
    glyphs = canvas.glyphs[row]
    inks = canvas.inks[row]
    front, back = "", ""
    length = max(len(upper), len(lower))
    for at in range(max(0, -x), min(length, canvas.area.width - x)):
        top = upper[at] if upper else None
        bottom = lower[at] if lower else None
        if not top and not bottom:
            continue
        old_top, old_bottom = _halves(glyphs[x + at], inks[x + at])
        top = top or old_top
        bottom = bottom or old_bottom
        # Neighbours keep one ink where they can, since a change of ink is many bytes.
        if top not in (front, back) or bottom not in (front, back):
            front, back = max(top, bottom), min(top, bottom)
        if top == bottom == back:
            glyph = " "
        elif top == back:
            glyph = "▄"
        elif bottom == back:
            glyph = "▀"
        else:
            glyph = "█"
        canvas.put(x + at, row, glyph, f"{front} on {back} art")


@cache
def _halves(glyph: str, ink: str) -> tuple[str, str]:
    """The colours of the top and the bottom half of a cell."""
    words = ink.split()
    front = words[0]
    back = words[2] if "on" in words else "page"
    top = front if glyph in ("▀", "█") else back
    bottom = front if glyph in ("▄", "█") else back
    return top, bottom
