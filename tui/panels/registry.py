"""The registry of panels, by game, and the palettes that follow from it."""

from functools import cache

from tui.drawing.palette import SHARED, THEMES, Palette
from tui.panels.cruise.table import CRUISE_PANELS
from tui.panels.jumanji.table import JUMANJI_PANELS

PANELS = {"jumanji": JUMANJI_PANELS, "cruise": CRUISE_PANELS}


@cache
def palette_for(theme: str, game: str, depth: int, blocks: bool = True) -> Palette:
    """`game` is empty on a screen that shows none. `blocks` is false for ASCII."""
    theme = game if theme == "auto" else theme
    changes = THEMES.get(theme) or (PANELS[theme].theme if theme in PANELS else {})
    own = PANELS[game].colours if game else {}
    colours = {**SHARED, **own.get("", {})}
    return Palette(
        theme if changes else "plain",
        colours,
        {**changes, **own.get(theme, {})},
        depth,
        blocks and depth > 0,
    )
