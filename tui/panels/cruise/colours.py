"""The colours that only the Jungle Cruise has, what each theme makes of them, and its own theme."""

from tui.drawing.palette import C

COLOURS = {
    "": {
        "water": C(25, 4),
        "ripple": C(32, 12),
        "foam": C(195, 15),
        "wood": C(94, 0),
        "crate": C(235, 0),
        "deep": C(23, 4),
        "purple": C(97, 5, "reverse"),
        "denyle": C(153, 6),
        "lyons": C(222, 3),
        "temple": C(218, 5),
        "cruz": C(157, 2),
    },
    "contrast": {"water": C(19, 4), "ripple": C(19, 4)},
}
THEME = {
    "page": C(234, 0),
    "bar": C(23, 0),
    "dialog": C(236, 0),
    "gold": C(222, 11),
    "select": C(116, 6),
    "dim": C(249, 7),
}
