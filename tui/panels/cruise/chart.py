"""The river as a picture, laid out from its graph: the part that no move changes."""

from functools import lru_cache

from msgspec import Struct

from core.cruise.river import CLUE, OUTPOST, Fork, River
from tui.drawing.art import read_art, stamp
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import draw_jungle, scatter

HOUSE_WIDTH = 12
# Below this many columns a space, the chart is wider than the screen, and scrolls.
_LEAST_PITCH = 2.45
_SCROLLING_PITCH = 4
_STOPS = {OUTPOST: ("⌂", "black on amber bold"), CLUE: ("?", "white on purple bold")}


class RiverChart(Struct, frozen=True):
    picture: Canvas
    # The column and the row of each space.
    spots: dict[int, tuple[int, int]]
    # The columns from one space to the next.
    pitch: float
    # The rows of water on each side of the row that the spaces are on.
    girth: int
    # The row of the main channel and the short arms. The long arms lie above it.
    main_row: int


def _course(river: River) -> dict[int, tuple[float, bool]]:
    """For each space: how far along it lies, and whether it is on a long arm."""
    course = {0: (0.0, False)}
    forks = {fork.at: fork for fork in river.forks}
    space = 0
    while space < river.headquarters:
        along, _ = course[space]
        length = 1
        if fork := forks.get(space):
            length = max(len(fork.short) + 1, len(fork.long))
            for index, step in enumerate(fork.short, 1):
                course[step] = along + index * length / (len(fork.short) + 1), False
            for index, step in enumerate(fork.long):
                course[step] = along + (index + 0.5) * length / len(fork.long), True
        space = fork.long.stop if fork else space + 1
        course[space] = along + length, False
    return course


@lru_cache(maxsize=16)
def chart_of(river: River, width: int, height: int, pixels: bool) -> RiverChart:
    course = _course(river)
    length, _ = course[river.headquarters]
    girth = max(0, (height - 6) // 4)
    dock = 1 + 2 * girth
    margins = dock + HOUSE_WIDTH + 3
    pitch = (width - margins) / length
    if pitch < _LEAST_PITCH:
        pitch = _SCROLLING_PITCH
        width = round(length * _SCROLLING_PITCH) + margins
    long_arm_row = 1 + girth
    main_row = max(3, height - 2 - girth)
    spots = {}
    for space, (along, is_on_long_arm) in course.items():
        row = long_arm_row if is_on_long_arm else main_row
        spots[space] = dock + round(along * pitch), row
    chart = RiverChart(Canvas(width, height, pixels=pixels), spots, pitch, girth, main_row)
    draw_jungle(chart.picture, 4)
    _draw_water(chart, -1, spots[river.headquarters][0] + 2, chart.main_row, chart.main_row)
    for fork in river.forks:
        _draw_fork(chart, fork)
    for space, kind in enumerate(river.kinds):
        _draw_space(chart, space, kind)
    return chart


def _draw_water(chart: RiverChart, left: int, right: int, top: int, bottom: int) -> None:
    picture = chart.picture
    girth = chart.girth
    water = Rect(left, top, right - left + 1, bottom - top + 1).inset(-girth, -girth)
    for y in range(water.y, water.bottom):
        for x in range(max(0, water.x), water.right):
            ripples = not picture.pixels or (girth and scatter(x, y) % 9 == 0)
            picture.put(x, y, "~" if ripples else " ", "ripple on water art")
    if picture.pixels and top == bottom:
        # An uneven bank, on the side away from the islands.
        bank = [["water" if scatter(x // 3, top) % 3 else None for x in range(water.width)]]
        half_row = 2 * water.bottom if top == chart.main_row else 2 * water.y - 1
        stamp(picture, water.x, half_row, bank)


def _draw_fork(chart: RiverChart, fork: Fork) -> None:
    left, main = chart.spots[fork.at]
    right, _ = chart.spots[fork.long.stop]
    _, top = chart.spots[fork.long[0]]
    _draw_water(chart, left, right, top, top)
    # The two ends of the long arm. Without girth they get a second column, so that they show.
    for x in (left, right - 1):
        _draw_water(chart, x, x if chart.girth else x + 1, top, main)
    x, y = left + 2 + chart.girth, top + 1 + chart.girth
    island = Rect(x, y, right - 1 - chart.girth - x, main - chart.girth - y)
    is_wide = island.width >= len("↓short arm")
    if island.height < 2:
        chart.picture.centre(island, "↑long ↓short" if is_wide else "↑long", "sprout on ground")
    elif island.width >= len("↓short"):
        arm = " arm" if is_wide else ""
        chart.picture.centre(island, f"↑long{arm}", "sprout on ground")
        chart.picture.centre(island.row(island.height - 1), f"↓short{arm}", "sprout on ground")


def _draw_space(chart: RiverChart, space: int, kind: str) -> None:
    picture = chart.picture
    x, y = chart.spots[space]
    if kind not in _STOPS:
        picture.put(x, y, "○" if chart.girth else "•", "foam on water")
    elif chart.girth and picture.pixels and chart.pitch > 5:
        name = "outpost" if kind == OUTPOST else "clue"
        read_art(__file__)[name].draw(picture, Rect(x - 4, y - 1, 8, 3))
    else:
        glyph, ink = _STOPS[kind]
        picture.centre(Rect(x - 1, y, 3, 1), f" {glyph} " if chart.pitch >= 4 else glyph, ink)
