"""A game's panels drawn on their own, with no app."""

from tui.drawing.canvas import Canvas
from tui.panels.registry import PANELS

# As the style sheets place them at 80x24, at 120x40 and at 40x20.
SIZES = {
    "jumanji": (
        [(47, 22), (32, 7), (32, 5)],
        [(72, 38), (45, 12), (45, 8)],
        [(40, 8), (40, 1), (40, 2)],
    ),
    "cruise": (
        [(80, 6), (80, 8), (0, 0), (35, 8), (0, 0)],
        [(120, 11), (74, 12), (45, 12), (44, 15), (29, 15)],
        [(40, 6), (40, 6), (0, 0), (40, 4), (0, 0)],
    ),
}


def drawn(game_name, scene, layout=0):
    canvases = []
    for part, size in zip(PANELS[game_name].table.parts, SIZES[game_name][layout], strict=True):
        if all(size):
            part().draw(canvas := Canvas(*size), scene)
            assert {len(row) for row in canvas.glyphs} == {canvas.area.width}
            canvases.append(canvas)
    return "\n".join(map(str, canvases))
