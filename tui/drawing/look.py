"""How cells are shown on one terminal: its theme, its colours and its character set."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tui.drawing.palette import Shade, shade
from tui.drawing.scenery import UNDERGROWTH
from tui.terminal.abilities import Charset

# Every glyph that the panels use, and what stands for it.
_TO_ASCII = dict(
    zip(
        "─│╭╮╰╯├┤┬┴█▀▄░▒▓·•○●▲▼►◄♣⌂↑↓←→…×✓★≈\ufffd",
        '-|++++++++#"_.:%.oo*^v><&H^v<>~x+*~?',
        strict=True,
    )
)
# The Linux console's usual fonts have code page 437, which lacks only these.
_TO_CONSOLE = dict(zip("╭╮╰╯●…×✓★", "┌┐└┘•~x√*", strict=True))


class Look(NamedTuple):
    theme: str = "jumanji"
    colours: int = 256
    charset: Charset = "unicode"

    def shade(self, ink: str) -> Shade:
        return shade(ink, self.theme, self.colours)

    def glyphs(self, row: list[str], inks: list[str]) -> list[str]:
        if not self.colours:
            # Without colour, undergrowth could not be told from the things that matter.
            row = [" " if ink in UNDERGROWTH else g for g, ink in zip(row, inks, strict=True)]
        if self.charset == "unicode":
            return row
        return [_plainer(glyph, self.charset) for glyph in row]


@lru_cache(maxsize=2048)
def _plainer(glyph: str, charset: Charset) -> str:
    if not glyph:
        return " "
    if charset == "console" and (glyph in _TO_ASCII or "\xa0" < glyph <= "\xff"):
        return _TO_CONSOLE.get(glyph, glyph)
    bare = _TO_ASCII.get(glyph) or unicodedata.normalize("NFKD", glyph)[0]
    return bare if bare.isascii() else "?"


def is_simple(glyph: str) -> bool:
    """Whether every terminal agrees that this takes one column."""
    return len(glyph) == 1 and (glyph < "\u0300" or glyph in _TO_ASCII)
