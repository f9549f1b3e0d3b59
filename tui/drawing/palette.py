"""Colours by name, and what they come to on a terminal with 256, 16 or no colours."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rich.color import Color
from rich.style import Style


class Colour(NamedTuple):
    of_256: int
    # A background gets one of the first 8, which is all that the Linux console has.
    of_16: int
    # Without colour: as a background it is reverse video, or what is drawn in it is left out.
    without: Literal["", "reverse", "hide"] = ""


Colours = Mapping[str, Colour]
# Short for the tables of colours, here and in each game's panels.
C = Colour

SHARED: Colours = {
    "page": C(233, 0),
    "text": C(253, 15),
    "dim": C(246, 7),
    "faint": C(244, 8),
    "gold": C(221, 11),
    "good": C(114, 10),
    "bad": C(210, 9),
    "info": C(117, 14),
    "bar": C(236, 0),
    "dialog": C(235, 0),
    "select": C(221, 3, "reverse"),
    "black": C(16, 0),
    "white": C(231, 15),
    "plank": C(180, 3),
    "ground": C(22, 0),
    "leaf": C(28, 2, "hide"),
    "pine": C(22, 2),
    "paper": C(230, 7, "reverse"),
    "worn": C(187, 7, "reverse"),
    "print": C(94, 0),
    "red": C(124, 1, "reverse"),
    "amber": C(214, 3, "reverse"),
    "green": C(71, 2, "reverse"),
    "seat1": C(203, 1),
    "seat2": C(75, 6),
    "seat3": C(177, 5),
    "seat4": C(48, 2),
    # The paints of pictures.
    "steel": C(250, 7),
    "slate": C(244, 7),
    "soot": C(236, 0),
    "bark": C(94, 3),
    "rust": C(130, 1),
    "tan": C(180, 3),
    "maroon": C(88, 1, "reverse"),
    "scarlet": C(196, 9),
    "orange": C(208, 3),
    "yellow": C(220, 11),
    "skin": C(223, 7),
    "pink": C(211, 5),
    "lime": C(34, 2),
    "sprout": C(149, 10),
    "sky": C(39, 6),
    "navy": C(25, 4),
    "violet": C(97, 5),
    "backdrop": C(152, 6, "reverse"),
}
# What a theme changes. Each game has a theme too, under its own name.
THEMES: Mapping[str, Colours] = {
    "contrast": {
        "page": C(16, 0),
        "text": C(231, 15),
        "dim": C(231, 15),
        "faint": C(250, 7),
        "bar": C(16, 0),
        "dialog": C(16, 0),
        "gold": C(226, 11),
        "good": C(46, 10),
        "bad": C(217, 9),
        "select": C(226, 7),
        "ground": C(16, 0),
        "leaf": C(16, 0),
        "paper": C(231, 7),
        "worn": C(252, 7),
        "print": C(16, 0),
        "red": C(88, 1),
        "plank": C(231, 15),
    },
    "light": {
        "page": C(231, 7),
        "text": C(234, 0),
        "dim": C(240, 0),
        "faint": C(243, 8),
        "bar": C(253, 7),
        "dialog": C(255, 7),
        "gold": C(94, 4),
        "good": C(22, 2),
        "bad": C(124, 1),
        "info": C(25, 4),
        "ground": C(108, 2),
        "leaf": C(65, 0),
        "plank": C(94, 0),
        "soot": C(253, 7),
        "sprout": C(22, 0),
    },
}


def rgb_of(number: int) -> str:
    return Color.from_ansi(number).get_truecolor().hex


class Palette:
    """The colours of one theme on one kind of terminal.

    Each has the exact RGB of its terminal colour, so the painter can find that colour's number.
    """

    def __init__(
        self, theme: str, colours: Colours, changes: Colours, depth: int, pixels: bool
    ) -> None:
        self.theme = theme
        self.pixels = pixels
        self._hidden = {name for name, c in colours.items() if c.without == "hide" and not depth}
        self.rgb = {}
        for name, colour in colours.items():
            themed = changes.get(name, colour)
            black_or_white = 15 if colour.without == "reverse" else 0
            number_by_depth = {256: themed.of_256, 16: themed.of_16, 0: black_or_white}
            self.rgb[name] = rgb_of(number_by_depth[depth])
        self._styles: dict[str, Style] = {}

    def style(self, ink: str) -> Style:
        """The style for an ink, which is "COLOUR [on COLOUR] [bold|art]".

        Art is marked as `dim`, which tells the painter that it need not be readable.
        """
        if ink not in self._styles:
            words = ink.split()
            behind = words[2] if "on" in words else "page"
            self._styles[ink] = Style(
                color=self.rgb[words[0]],
                bgcolor=self.rgb[behind],
                bold=words[-1] == "bold",
                dim=words[-1] == "art" or words[0] == "leaf",
                conceal=words[0] in self._hidden,
            )
        return self._styles[ink]
