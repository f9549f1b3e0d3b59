"""An empty boat from above: where its spaces and the names of its sections lie, and its picture."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tui.render.drawing.art import Pixels, stamp
from tui.render.drawing.canvas import Canvas, Rect
from tui.render.widgets.app import FINGER_ROWS

_LEAST_WITH_RAILS = 5
_LEAST_WITH_A_FIGURE = 4


class Deck(NamedTuple):
    area: Rect
    # The places of the pieces, by row and column.
    slots: list[list[Rect]]
    # The place of each section's name. A boat that is too low for rails has none.
    labels: dict[str, Rect]


@lru_cache(maxsize=64)
def deck_of(area: Rect, upright: bool) -> Deck:
    rail = 1 if area.height >= _LEAST_WITH_RAILS else 0
    gap = 1 if area.height >= 7 else 0
    high = min(5, (area.height - 2 * rail - 2 * gap) // 3)
    if high < _LEAST_WITH_A_FIGURE:
        high = 1
    if upright and area.height >= 3 * FINGER_ROWS + 2:
        gap = 0
        high = min(5, (area.height - 2) // 3)
    bow = max(6, area.width // 6) if rail else 2
    wide = min(14, (area.width - bow - 2) // 4)
    top = area.y + rail
    xs = [area.x + 1 + column * wide for column in range(4)]
    xs = [xs[0], *(x + 1 for x in xs[1:])]
    slots = [[Rect(x, top + row * (high + gap), wide - 1, high) for x in xs] for row in range(3)]
    bottom = slots[2][0].bottom
    labels = {}
    if rail:
        across = Rect(xs[1], area.y, 3 * wide - 1, 1)
        in_the_bow = Rect(across.right + 1, slots[1][0].y, area.right - across.right - 1, 1)
        labels = {
            "stern": Rect(area.x, area.y, wide + 2, 1),
            "port": across,
            "center": replace(across, y=slots[1][0].bottom)
            if gap
            else replace(in_the_bow, width=min(9, in_the_bow.width)),
            "starboard": replace(across, y=bottom),
        }
    return Deck(replace(area, height=bottom + rail - area.y), slots, labels)


@lru_cache(maxsize=32)
def hull_of(width: int, height: int, pixels: bool, upright: bool) -> Canvas:
    picture = Canvas(width, height, pixels=pixels)
    deck = deck_of(picture.area, upright)
    body = replace(deck.area, width=deck.slots[0][3].right + 1)
    picture.fill(body, "skin on hull")
    rail = 1 if deck.labels else 0
    picture.fill(Rect(1, rail, body.width - 1, body.height - 2 * rail), "skin on wood")
    picture.fill(
        Rect(deck.slots[0][1].x - 2, rail, 1, body.height - 2 * rail), "hull on wood art", "│"
    )
    bow = min(width - body.width, 2 * body.height + 2)
    if pixels:
        stamp(picture, body.right, 0, _bow_pixels(bow, body.height, 2 * rail))
    else:
        _draw_bow_as_text(picture, body, bow)
    return picture


def _bow_pixels(width: int, height: int, rail: int) -> Pixels:
    """A pointed bow, for a boat that is `height` rows of cells high."""

    def length(y: int, inset: int) -> int:
        off_centre = abs(y + 0.5 - height) / (height - inset)
        if off_centre >= 1:
            return 0
        taper: float = 1 - off_centre**1.6
        return round((width - inset) * taper) + 1

    pixels = []
    for y in range(2 * height):
        inside = length(y, rail) if rail else 0
        row = ["wood"] * inside + ["hull"] * (length(y, 0) - inside) + [None] * width
        pixels.append(row[:width])
    return pixels


def _draw_bow_as_text(picture: Canvas, body: Rect, width: int) -> None:
    middle = (body.height - 1) / 2
    for y in range(body.height):
        if y < middle:
            glyph = "\\"
        elif y == middle:
            glyph = ">"
        else:
            glyph = "/"
        edge = round((width - 1) * min(y, body.height - 1 - y) / max(1, middle))
        picture.put(body.right, y, glyph.rjust(edge + 1), "skin on wood")
