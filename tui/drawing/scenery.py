"""Undergrowth, and other things that should look random yet stay the same."""

from functools import lru_cache

from tui.drawing.canvas import Canvas

_UNDERGROWTH = ("leaf on ground", "fern on ground")


def scatter(x: int, y: int) -> int:
    mixed = (x * 374761393 + y * 668265263 + 7) % 2**32
    return (mixed ^ mixed >> 13) * 1274126177 % 2**32 >> 12


@lru_cache(maxsize=32)
def jungle(width: int, height: int, thickness: int = 7) -> Canvas:
    """Shared between screens, so paste it and do not draw on it."""
    canvas = Canvas(width, height, _UNDERGROWTH[0])
    for y in range(height):
        for x in range(width):
            roll = scatter(x, y)
            if roll % thickness == 0:
                plant = '"\',"`,'[roll // thickness % 6]
                canvas.put(x, y, plant, _UNDERGROWTH[roll % 3 == 0])
    return canvas
