"""What a terminal can show, going by its own environment."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tui.drawing.glyphs import Charset

_RICH_TERMS = ("256color", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")


class Abilities(NamedTuple):
    colours: int = 256
    charset: Charset = "unicode"
    animations: bool = True


def can_draw(term: str | None) -> bool:
    return term not in (None, "", "dumb", "unknown")


def abilities_of(environ: Mapping[str, str]) -> Abilities:
    term = environ.get("TERM", "").lower()
    antique = re.match(r"vt\d", term)
    colours = 16
    if environ.get("NO_COLOR") or antique or term.endswith(("-m", "-mono")):
        colours = 0
    elif term != "linux" and (environ.get("COLORTERM") or any(t in term for t in _RICH_TERMS)):
        colours = 256

    # Python itself sets LC_CTYPE=C.UTF-8 where it finds the C locale, so that says nothing.
    chosen = environ.get("LC_CTYPE", "").replace("C.UTF-8", "")
    locale = (environ.get("LC_ALL") or chosen or environ.get("LANG") or "").lower()
    # Nearly all terminals speak UTF-8, so that holds unless the locale names something else.
    names_another = locale in ("c", "posix") or re.search(r"\.(?!utf-?8)|^[^.]*@euro", locale)
    charset: Charset = "console" if term.startswith("linux") else "unicode"
    if antique or names_another:
        charset = "ascii"
    return Abilities(colours, charset, environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none")
