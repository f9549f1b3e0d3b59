"""Where the spaces of a path lie: five rows that wind from a corner to the round decoder."""

from math import sqrt

from msgspec import Struct

from core.jumanji.box import BLANK, FIVE_OR_EIGHT
from tui.drawing.canvas import Rect

_ROWS = 5
_DECODER_SHARE = 0.25


class Plan(Struct, frozen=True):
    # The top left path, from Start to the last space. The others mirror it.
    tiles: tuple[Rect, ...]
    # In columns, which is also in half rows.
    radius: int


def plan(lane: str, width: int, height: int) -> Plan:
    """With the widest tiles that give every space one of its own."""
    spaces, radius = len(lane) - 1, round(min(width, 2 * height) * _DECODER_SHARE)
    for wide in range(max(2, width // 22), 0, -1):
        rows = _rows(wide, width, height, radius)
        if sum(map(len, rows)) + _ROWS - 1 >= spaces:
            break
    # Each bend that is taken one tile sooner saves two.
    bend = 0
    while sum(map(len, rows)) + _ROWS - 1 > spaces + 1 and any(len(row) > 2 for row in rows[:-1]):
        for row in rows[bend : bend + 2]:
            del row[max(2, len(row) - 1) :]
        bend = 2 - bend
    tiles: list[Rect] = []
    for index, row in enumerate(rows):
        tiles += row[::-1] if index % 2 else row
        if index < _ROWS - 1:
            last = tiles[-1]
            tiles.append(Rect(last.x, last.bottom, last.width, rows[index + 1][0].y - last.bottom))
    return Plan(_widened(tiles[-spaces:], lane), radius)


def _widened(tiles: list[Rect], lane: str) -> tuple[Rect, ...]:
    """A narrow tile has no room for "5/8", so it takes a column from one beside it."""
    for space, tile in enumerate(tiles):
        if lane[space] == FIVE_OR_EIGHT and tile.width == 2:
            beside = [n for n, t in enumerate(tiles) if t.y == tile.y and abs(t.x - tile.x) == 2]
            for other in [n for n in beside if tiles[n].width == 2 and lane[n] == BLANK][-1:]:
                x = tiles[other].x
                tiles[other] = tiles[other]._replace(x=x + (x > tile.x), width=1)
                tiles[space] = tile._replace(x=tile.x - (x < tile.x), width=3)
    return tuple(tiles)


def _rows(wide: int, width: int, height: int, radius: int) -> list[list[Rect]]:
    high = max(1, min((wide + 1) // 2, (height // 2 - _ROWS) // _ROWS))
    pitch = (height // 2 - 1 - high) / (_ROWS - 1)
    rows = []
    for index in range(_ROWS):
        y = int(index * pitch)
        above_centre = max(0.0, height - 2 * (y + high))
        keep_clear = sqrt(max(0.0, radius**2 - above_centre**2)) + (index < _ROWS - 1)
        count = int((width / 2 - max(0.5, keep_clear)) // wide)
        rows.append([Rect(x * wide, y, wide, high) for x in range(count)])
    # Two rows that a bend joins end together.
    for index in (0, 2):
        del rows[index][len(rows[index + 1]) :]
    return rows
