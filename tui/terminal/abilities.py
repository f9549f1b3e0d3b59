"""What a terminal can show, going by its own environment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Charset = Literal["unicode", "console", "ascii"]

_RICH_TERMS = ("256color", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")


class Abilities(NamedTuple):
    colours: int = 256
    charset: Charset = "unicode"
    animations: bool = True


def can_draw(term: str | None) -> bool:
    return term not in (None, "", "dumb", "unknown")


def abilities_of(environ: Mapping[str, str]) -> Abilities:
    term = environ.get("TERM", "").lower()
    antique = term.startswith("vt")
    colours = 16
    if environ.get("NO_COLOR") or antique or term.endswith(("-m", "-mono")):
        colours = 0
    elif term != "linux" and (environ.get("COLORTERM") or any(t in term for t in _RICH_TERMS)):
        colours = 256

    # Python itself sets LC_CTYPE=C.UTF-8 where it finds the C locale, so that says nothing.
    chosen = environ.get("LC_CTYPE", "").replace("C.UTF-8", "")
    # SSH often brings no locale at all, and nearly all terminals speak UTF-8.
    locale = environ.get("LC_ALL") or chosen or environ.get("LANG") or "utf8"
    charset: Charset = "console" if term.startswith("linux") else "unicode"
    if antique or "utf8" not in locale.lower().replace("-", ""):
        charset = "ascii"
    return Abilities(colours, charset, environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none")
