"""Pictures of half blocks, read from data, with a stand-in of plain text for each."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from tui.drawing.canvas import Canvas, Rect

# The letters of a picture. A dot lets the background through, and * takes the tint that is given.
PAINTS = {
    "k": "black", "w": "white", "s": "steel", "S": "slate", "d": "soot", "b": "bark", "B": "rust",
    "t": "tan", "m": "maroon", "r": "scarlet", "o": "orange", "y": "yellow", "f": "skin",
    "p": "pink", "g": "lime", "G": "pine", "l": "sprout", "a": "sky", "n": "navy", "v": "violet",
}  # fmt: skip
Pixels = Sequence[Sequence[str | None]]


class Art(Struct, frozen=True):
    # Largest first. Two rows of a size make one row of cells.
    sizes: tuple[tuple[str, ...], ...]
    text: tuple[str, ...]

    def mirrored(self) -> "Art":
        return Art(tuple(tuple(row[::-1] for row in rows) for rows in self.sizes), self.text)

    def draw(self, canvas: Canvas, area: Rect, ink: str = "text", tint: str = "black") -> bool:
        """As large as fits, in the middle. `ink` is for the stand-in. False if nothing fits."""
        if not canvas.pixels:
            wide, high = max(map(len, self.text)), len(self.text)
            if fits := wide <= area.width and high <= area.height:
                place = area.centred(wide, high)
                for y, row in enumerate(self.text, place.y):
                    canvas.put(place.x, y, row.ljust(wide), ink)
            return fits
        for rows in self.sizes:
            if scale := min(area.width // len(rows[0]), 2 * area.height // len(rows)):
                scale = scale if rows is self.sizes[0] else 1
                x = area.x + (area.width - scale * len(rows[0])) // 2
                y = 2 * area.y + (2 * area.height - scale * len(rows)) // 2
                stamp(canvas, x, y, painted(rows, tint, scale))
                return True
        return False


@cache
def read_art(beside: str) -> Mapping[str, Art]:
    """The art.toml in the folder of that module. `also` gives an entry further names."""
    entries = tomllib.loads(Path(beside).with_name("art.toml").read_text(encoding="utf-8"))
    art: dict[str, Art] = {}
    for name, entry in entries.items():
        sizes = tuple(tuple(size.split()) for size in entry["sizes"])
        picture = Art(sizes, tuple(entry["text"].splitlines()))
        art |= dict.fromkeys([name, *entry.get("also", "").split()], picture)
    return art


@lru_cache(maxsize=256)
def painted(rows: tuple[str, ...], tint: str, scale: int = 1) -> Pixels:
    paints = PAINTS | {"*": tint}
    wide = ([paints.get(letter) for letter in row for _ in range(scale)] for row in rows)
    return [row for row in wide for _ in range(scale)]


def stamp(canvas: Canvas, x: int, y: int, pixels: Pixels) -> None:
    """`y` counts half rows. None leaves what was there."""
    padded: Pixels = [*[[]] * (y % 2), *pixels, []]
    for row, (upper, lower) in enumerate(zip(padded[::2], padded[1::2], strict=False), y // 2):
        if not 0 <= row < canvas.area.height:
            continue
        glyphs, inks, pair = canvas.glyphs[row], canvas.inks[row], ("", "")
        for at in range(max(0, -x), min(max(len(upper), len(lower)), canvas.area.width - x)):
            top, bottom = upper[at] if upper else None, lower[at] if lower else None
            if top or bottom:
                was = _halves(glyphs[x + at], inks[x + at])
                halves = top or was[0], bottom or was[1]
                # Neighbours keep one ink where they can, since a change of ink is many bytes.
                if not set(halves) <= set(pair):
                    pair = max(halves), min(halves)
                glyph = " ▄▀█"[2 * (halves[0] != pair[1]) + (halves[1] != pair[1])]
                canvas.put(x + at, row, glyph, f"{pair[0]} on {pair[1]} art")


@cache
def _halves(glyph: str, ink: str) -> tuple[str, str]:
    words = ink.split()
    front, back = words[0], words[2] if "on" in words else "page"
    return front if glyph in ("▀", "█") else back, front if glyph in ("▄", "█") else back
