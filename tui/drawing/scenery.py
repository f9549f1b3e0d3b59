"""Undergrowth, and other things that should look random yet stay the same."""

from functools import lru_cache

from tui.drawing.art import painted, stamp
from tui.drawing.canvas import Canvas

_PLANTS = (
    ("*.*", ".*."),
    (".*.*.", "*.*.*", "..*.."),
    ("**.**", ".***.", "*.*.*", "..*.."),
    (".**", "**."),
)


def scatter(x: int, y: int) -> int:
    mixed = (x * 374761393 + y * 668265263 + 7) % 2**32
    return (mixed ^ mixed >> 13) * 1274126177 % 2**32 >> 12


@lru_cache(maxsize=32)
def _jungle(width: int, height: int, pixels: bool, sparseness: int) -> Canvas:
    canvas = Canvas(width, height, "leaf on ground", pixels)
    for y in range(height):
        for x in range(width):
            roll = scatter(x, y)
            if pixels and roll % (4 * sparseness) == 0:
                plant = _PLANTS[roll // 97 % len(_PLANTS)]
                stamp(canvas, x - 1, 2 * y - roll // 11 % 2, painted(plant, "leaf"))
            elif not pixels and roll % sparseness == 0:
                canvas.put(x, y, '"\',"`,'[roll // sparseness % 6], "leaf on ground")
    return canvas


def draw_jungle(canvas: Canvas, sparseness: int = 7) -> None:
    """Over the whole canvas."""
    canvas.paste(_jungle(canvas.area.width, canvas.area.height, canvas.pixels, sparseness), 0, 0)
