"""Undergrowth, and other things that should look random yet stay the same."""

from functools import lru_cache
from zlib import crc32

from tui.drawing.canvas import Canvas


def scatter(*place: object) -> int:
    return crc32(repr(place).encode())


@lru_cache(maxsize=32)
def jungle(width: int, height: int, thickness: int = 7) -> Canvas:
    """Shared between screens, so paste it and do not draw on it."""
    canvas = Canvas(width, height, "leaf on ground")
    for y in range(height):
        for x in range(width):
            roll = scatter(x, y) >> 3
            if roll % thickness == 0:
                plant = '"\',"`,'[roll // thickness % 6]
                canvas.put(x, y, plant, "fern on ground" if roll % 3 == 0 else "leaf on ground")
    return canvas
