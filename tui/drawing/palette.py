"""The themes, and what an ink comes to on a terminal with 256, 16 or no colours."""

from functools import cache
from typing import NamedTuple

# Each colour as (one of xterm's 256, one of the 16). Backgrounds use only the first 8 of the 16,
# which is all that the Linux console has.
_JUMANJI = {
    "page": (233, 0), "text": (253, 15), "dim": (246, 7), "faint": (240, 8),
    "gold": (221, 11), "good": (114, 10), "bad": (210, 9), "info": (117, 14),
    "bar": (236, 0), "dialog": (235, 0), "select": (221, 3),
    "black": (16, 0), "white": (231, 15), "grey": (238, 0),
    "ground": (22, 0), "leaf": (28, 2), "fern": (70, 10), "moss": (28, 0), "pine": (22, 2),
    "paper": (230, 7), "worn": (187, 7), "print": (94, 0),
    "red": (124, 1), "ember": (167, 9), "amber": (214, 3), "green": (71, 2), "purple": (97, 5),
    "water": (25, 4), "ripple": (32, 12), "foam": (195, 15), "wood": (94, 3), "plank": (180, 3),
    "seat1": (203, 1), "seat2": (75, 6), "seat3": (177, 5), "seat4": (48, 2),
    "path1": (224, 7), "path2": (195, 7), "path3": (225, 7), "path4": (194, 7),
    "worn1": (181, 7), "worn2": (152, 7), "worn3": (182, 7), "worn4": (151, 7),
    "pawn1": (196, 1), "pawn2": (21, 4), "pawn3": (129, 5), "pawn4": (35, 2), "glint": (221, 11),
    "denyle": (153, 6), "lyons": (222, 3), "temple": (218, 5), "cruz": (157, 2),
}  # fmt: skip
THEMES = {
    "jumanji": _JUMANJI,
    "cruise": _JUMANJI | {
        "page": (234, 0), "bar": (23, 0), "dialog": (236, 0), "gold": (222, 11), "select": (116, 6),
    },
    "contrast": _JUMANJI | {
        "page": (16, 0), "text": (231, 15), "dim": (231, 15), "faint": (250, 7), "bar": (16, 0),
        "dialog": (16, 0), "gold": (226, 11), "good": (46, 10), "bad": (217, 9), "select": (226, 7),
        "ground": (16, 0), "leaf": (16, 0), "fern": (16, 0), "paper": (231, 7), "worn": (252, 7),
        "print": (16, 0), "red": (88, 1), "water": (19, 4), "ripple": (19, 4), "plank": (231, 15),
        "moss": (16, 0),
    },
    "light": _JUMANJI | {
        "page": (231, 7), "text": (234, 0), "dim": (240, 0), "faint": (248, 8), "bar": (253, 7),
        "dialog": (255, 7), "gold": (94, 4), "good": (22, 2), "bad": (124, 1), "info": (25, 4),
        "ground": (108, 2), "leaf": (65, 0), "fern": (22, 0), "plank": (94, 0),
        "moss": (107, 2),
    },
}  # fmt: skip
# Without colour, these backgrounds are shown in reverse video.
_REVERSED = {"select", "paper", "worn", "amber", "green", "red", "wood", "purple"}
_REVERSED |= {f"{stone}{seat}" for stone in ("path", "worn") for seat in range(1, 5)}


class Shade(NamedTuple):
    foreground: int | None
    background: int | None
    bold: bool
    reverse: bool


@cache
def shade(ink: str, theme: str, colours: int) -> Shade:
    words = ink.split()
    bold = words[-1] == "bold"
    behind = words[2] if "on" in words else "page"
    foreground, background = THEMES[theme][words[0]], THEMES[theme][behind]
    if not colours:
        return Shade(None, None, bold, behind in _REVERSED)
    depth = 0 if colours == 256 else 1
    # Many terminals show bold black as grey.
    bold &= depth == 0 or foreground[1] != 0
    return Shade(foreground[depth], background[depth] % (256 if depth == 0 else 8), bold, False)
