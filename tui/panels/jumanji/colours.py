"""The colours that only Jumanji has, and what each theme makes of them."""

from tui.drawing.palette import C

COLOURS = {
    "": {
        "moss": C(64, 0), "ember": C(167, 9), "glint": C(221, 11), "glass": C(66, 6),
        "slab": C(240, 0), "thicket": C(23, 2),
        "pawn1": C(160, 1), "pawn2": C(21, 4), "pawn3": C(129, 5), "pawn4": C(29, 2),
        **{f"path{n}": C(tint, 7, "reverse") for n, tint in enumerate((224, 195, 225, 194), 1)},
        **{f"worn{n}": C(tint, 6, "reverse") for n, tint in enumerate((181, 152, 182, 151), 1)},
    },
    "contrast": {"moss": C(234, 0)},
    "light": {"moss": C(107, 2)},
}  # fmt: skip
