"""A game's panels drawn on their own, with no app."""

from tui.drawing.canvas import Canvas
from tui.panels.registry import PANELS

# As the style sheets place them at 80x24, and at 120x40.
SIZES = {
    "jumanji": ([(52, 15), (27, 4), (26, 11)], [(88, 30), (31, 8), (30, 21)]),
    "cruise": ([(80, 5), (80, 8), (35, 9)], [(120, 11), (120, 9), (35, 16)]),
}


def drawn(game_name, scene, roomy=False):
    panels = [part() for part in PANELS[game_name].table.parts]
    canvases = [Canvas(*size) for size in SIZES[game_name][roomy]]
    for panel, canvas in zip(panels, canvases, strict=True):
        panel.draw(canvas, scene)
        assert {len(row) for row in canvas.glyphs} == {canvas.area.width}
    return "\n".join(map(str, canvases))
