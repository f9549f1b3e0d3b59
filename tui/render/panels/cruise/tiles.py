"""Things to choose from that are neither cards nor on the boat, laid out side by side."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from core.cruise.view import View
from tui.render.drawing.canvas import Canvas, Rect, Span, clip, pad, width_of, wrap
from tui.render.drawing.palette import CURSOR
from tui.render.panels.cruise.pieces import draw_figure, piece_spans
from tui.render.panels.game_panels import Scene
from tui.render.panels.picking import SpotClicked
from tui.render.widgets.app import FINGER_ROWS

_TALLEST = 12
# The most rows for a tile without a figure.
_IN_WORDS = 4
_IN_WORDS_UPRIGHT = 5
_LEAST_WITH_A_FIGURE = 6


class Tile(NamedTuple):
    spot: str
    title: str
    facts: Sequence[str] = ()
    # The piece whose figure and colours it has, if it is one.
    piece: str = ""
    copies: int = 1


def draw_tiles(canvas: Canvas, area: Rect, tiles: Sequence[Tile], scene: Scene[View]) -> int:
    """Draws all the tiles in as few rows as they fit in. Returns the column after the last."""
    has_pieces = any(tile.piece for tile in tiles)
    least, most = (7, 14) if has_pieces else (18, 26)
    if area.height < _LEAST_WITH_A_FIGURE:
        least = max(least, 9)
    most_rows = max(1, area.height // FINGER_ROWS) if scene.upright else area.height
    rows = 1
    while rows < most_rows and (area.width + 1) // ceil(len(tiles) / rows) <= least:
        rows += 1
        least = max(least, 9)
    longest_fact = max((len(fact) for tile in tiles for fact in tile.facts[:1]), default=0)
    is_cut = area.height // rows == 2 and longest_fact + 3 > area.width // ceil(len(tiles) / rows)
    if area.height // rows < 2 or (is_cut and len(tiles) <= area.height):
        # A tile of one row needs room for its facts beside its title.
        rows = min(area.height, len(tiles))
        area = replace(area, height=rows)
        most = area.width
    columns = ceil(len(tiles) / rows)
    wide = min(most + 1, (area.width + 1) // columns)
    gap = 1 if area.height // rows > (FINGER_ROWS if scene.upright else 2) else 0
    in_words = _IN_WORDS_UPRIGHT if scene.upright else _IN_WORDS
    high = min(_TALLEST if has_pieces else in_words, (area.height + gap) // rows - gap)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, columns)
        place = Rect(area.x + column * wide, area.y + row * (high + gap), wide - 1, high)
        canvas.fill(place, "text on dialog")
        canvas.clickable(place, SpotClicked(tile.spot))
        if has_pieces and high >= _LEAST_WITH_A_FIGURE:
            _draw_with_a_figure(canvas, place, tile, scene)
        else:
            _draw_in_words(canvas, place, tile, scene)
    return area.x + columns * wide


def _lead(tile: Tile, scene: Scene[View]) -> Span:
    """The cursor, if it is here, and the tile's digit."""
    picker = scene.picker
    if not picker:
        return "", "dim on dialog"
    digit = picker.digit(tile.spot) if scene.has_keys else ""
    if picker.at == tile.spot:
        return f"►{digit}", CURSOR
    return f" {digit}", "gold on dialog bold"


def _draw_with_a_figure(canvas: Canvas, place: Rect, tile: Tile, scene: Scene[View]) -> None:
    lead, ink = _lead(tile, scene)
    count = f"×{tile.copies} " if tile.copies > 1 else ""
    canvas.text(place, lead.ljust(place.width), ink)
    canvas.put(
        place.right - len(count), place.y, count, ink if "select" in ink else "dim on dialog"
    )
    name = place.row(place.height - 2)
    if not tile.piece:
        canvas.centre(name, tile.title, "text on dialog")
        return
    figure = replace(place.inset(0, 1), height=place.height - 3)
    draw_figure(canvas, figure, scene.view, tile.piece, "dialog")
    canvas.write(name, piece_spans(scene.view, tile.piece, name.width))
    canvas.centre(name.row(1), " ".join(tile.facts), "text on dialog")


def _draw_in_words(canvas: Canvas, place: Rect, tile: Tile, scene: Scene[View]) -> None:
    lead, lead_ink = _lead(tile, scene)
    facts = [*tile.facts, f"×{tile.copies}"] if tile.copies > 1 and place.height > 2 else tile.facts
    beside = f" {facts[0]}" if place.height == 1 and facts else ""
    beside = clip(beside, place.width - (8 if tile.piece else len(tile.title) + 3))
    room = place.width - width_of(beside) - len(lead)
    if tile.piece:
        name = piece_spans(scene.view, tile.piece, room)
    else:
        title = f" {tile.title}" if width_of(tile.title) < room else tile.title
        name = [(pad(title, room), lead_ink if "►" in lead else "text on dialog bold")]
    canvas.write(place, [(lead, lead_ink), *name, (beside, "dim on dialog")])
    body = place.without_top(1).inset(1)
    rows = [row for fact in facts for row in wrap(fact, body.width)]
    for y, row in enumerate(rows[: body.height]):
        canvas.text(body.row(y), row, "dim on dialog")
