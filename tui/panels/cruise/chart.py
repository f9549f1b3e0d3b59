"""The river as a picture, laid out from its graph: the part that no move changes."""

from functools import lru_cache

from msgspec import Struct

from core.cruise.river import CLUE, OUTPOST, Fork, River
from tui.drawing.art import read_art, stamp
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import draw_jungle, scatter

HOUSE_WIDTH = 12
# Below this many columns a space, the chart is wider than the screen, and scrolls.
_LEAST_PITCH, _SCROLLING_PITCH = 2.45, 4
_STOPS = {OUTPOST: ("⌂", "black on amber bold"), CLUE: ("?", "white on purple bold")}


class Chart(Struct, frozen=True):
    picture: Canvas
    spots: dict[int, tuple[int, int]]
    pitch: float
    # The rows of water above and below a channel's own.
    girth: int
    main_row: int


def _course(river: River) -> dict[int, tuple[float, bool]]:
    """For each space: how far along it lies, and whether it is on a long arm."""
    course, forks, space = {0: (0.0, False)}, {fork.at: fork for fork in river.forks}, 0
    while space < river.headquarters:
        along, length = course[space][0], 1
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
def chart_of(river: River, width: int, height: int, pixels: bool) -> Chart:
    course, girth = _course(river), max(0, (height - 6) // 4)
    length, dock = course[river.headquarters][0], 1 + 2 * girth
    margins = dock + HOUSE_WIDTH + 3
    if (pitch := (width - margins) / length) < _LEAST_PITCH:
        pitch, width = _SCROLLING_PITCH, round(length * _SCROLLING_PITCH) + margins
    rows = {True: 1 + girth, False: max(3, height - 2 - girth)}
    spots = {
        space: (dock + round(along * pitch), rows[long]) for space, (along, long) in course.items()
    }
    chart = Chart(Canvas(width, height, pixels=pixels), spots, pitch, girth, rows[False])
    draw_jungle(chart.picture, 4)
    _draw_water(chart, -1, spots[river.headquarters][0] + 2, chart.main_row, chart.main_row)
    for fork in river.forks:
        _draw_fork(chart, fork)
    for space, kind in enumerate(river.kinds):
        _draw_space(chart, space, kind)
    return chart


def _draw_water(chart: Chart, left: int, right: int, top: int, bottom: int) -> None:
    picture, girth = chart.picture, chart.girth
    reach = Rect(
        left - girth, top - girth, right - left + 1 + 2 * girth, bottom - top + 1 + 2 * girth
    )
    for y in range(reach.y, reach.bottom):
        for x in range(max(0, reach.x), reach.right):
            ripples = not picture.pixels or (girth and scatter(x, y) % 9 == 0)
            picture.put(x, y, "~" if ripples else " ", "ripple on water art")
    if picture.pixels and top == bottom:
        # An uneven bank, on the side away from the islands.
        bank = [["water" if scatter(x // 3, top) % 3 else None for x in range(reach.width)]]
        stamp(
            picture, reach.x, 2 * reach.bottom if top == chart.main_row else 2 * reach.y - 1, bank
        )


def _draw_fork(chart: Chart, fork: Fork) -> None:
    (left, main), (right, _) = chart.spots[fork.at], chart.spots[fork.long.stop]
    top = chart.spots[fork.long[0]][1]
    _draw_water(chart, left, right, top, top)
    for x in (left, right - 1):
        _draw_water(chart, x, x + 1 - bool(chart.girth), top, main)
    x, y = left + 2 + chart.girth, top + 1 + chart.girth
    island = Rect(x, y, right - 1 - chart.girth - x, main - chart.girth - y)
    arm = " arm" if island.width >= len("↓short arm") else ""
    if island.height < 2:
        chart.picture.centre(island, "↑long ↓short"[: 12 if arm else 5], "sprout on ground")
    elif island.width >= len("↓short"):
        chart.picture.centre(island, f"↑long{arm}", "sprout on ground")
        chart.picture.centre(island.row(island.height - 1), f"↓short{arm}", "sprout on ground")


def _draw_space(chart: Chart, space: int, kind: str) -> None:
    picture, (x, y) = chart.picture, chart.spots[space]
    if kind not in _STOPS:
        picture.put(x, y, "○" if chart.girth else "•", "foam on water")
    elif chart.girth and picture.pixels and chart.pitch > 5:
        art = read_art(__file__)["outpost" if kind == OUTPOST else "clue"]
        art.draw(picture, Rect(x - 4, y - 1, 8, 3))
    else:
        glyph, ink = _STOPS[kind]
        picture.centre(Rect(x - 1, y, 3, 1), f" {glyph} " if chart.pitch >= 4 else glyph, ink)
