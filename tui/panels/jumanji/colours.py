"""The colours that only Jumanji has, and what each theme makes of them."""

from tui.drawing.palette import C

COLOURS = {
    "": {
        "moss": C(64, 0),
        "ember": C(167, 9),
        "glint": C(221, 11),
        "glass": C(66, 6),
        "slab": C(240, 0),
        "thicket": C(23, 2),
        "pawn1": C(160, 1),
        "pawn2": C(21, 4),
        "pawn3": C(129, 5),
        "pawn4": C(29, 2),
        # The two colours that alternate along each seat's path.
        "path1": C(224, 7, "reverse"),
        "path2": C(195, 7, "reverse"),
        "path3": C(225, 7, "reverse"),
        "path4": C(194, 7, "reverse"),
        "worn1": C(181, 6, "reverse"),
        "worn2": C(152, 6, "reverse"),
        "worn3": C(182, 6, "reverse"),
        "worn4": C(151, 6, "reverse"),
    },
    "contrast": {"moss": C(234, 0)},
    "light": {"moss": C(107, 2)},
}
