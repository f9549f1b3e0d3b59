"""The board: four paths that wind from the corners to the decoder."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

from msgspec import Struct

from core.jumanji import events
from core.jumanji.state import View
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import jungle
from tui.panels.game_panels import GamePanel, Scene
from tui.panels.jumanji.hand import MARKS, draw_card

ROWS = 15
RHINO_PIECE = "Rh", "white on grey bold"
# Corners go clockwise from the top left. Two players sit opposite each other.
_CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class Layout(Struct, frozen=True):
    """Relative to the board's own top left."""

    picture: Canvas
    # For each corner, the tile of each space from Start to the centre.
    tiles: tuple[tuple[Rect, ...], ...]
    decoder: Rect


def _winding(columns: int) -> list[tuple[int, int]]:
    """The tiles of the top left path. It has 3 * columns + 5 of them."""
    last = columns - 1
    bends = [(0, 0), (0, 6), (2, 6), (2, 0), (last, 0), (last, 2), (4, 2), (4, 4), (last - 1, 4)]
    path = [bends[0]]
    for (x, y), (to_x, to_y) in pairwise(bends):
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            path.append((x, y))
    return path


@lru_cache(maxsize=16)
def lay_out(lane: str, players: int, width: int, height: int) -> Layout:
    spaces = len(lane) - 1
    wide = max(1, width // (2 * max(12, ceil((spaces - 5) / 3)) + 1))
    # Narrow tiles leave room for more columns, which keeps the decoder wide.
    columns, high = (width // wide - 1) // 2, height // ROWS
    if wide > 1:
        columns = max(12, ceil((spaces - 5) / 3))
    left, top = (width - (2 * columns + 1) * wide) // 2, (height - ROWS * high) // 2
    path = _winding(columns)

    def tile(corner: int, x: int, y: int) -> Rect:
        x, y = 2 * columns - x if corner in (1, 2) else x, ROWS - 1 - y if corner > 1 else y
        return Rect(left + x * wide, top + y * high, wide, high)

    picture = Canvas(width, height)
    picture.paste(jungle(width, height), 0, 0)
    decoder = Rect(left + 3 * wide, top + 5 * high, (2 * columns - 5) * wide, 5 * high)
    _draw_decoder(picture, decoder)
    tiles = []
    for corner in range(4):
        seat = _CORNERS[players].index(corner) + 1 if corner in _CORNERS[players] else 0
        # Where there are more tiles than spaces, some spaces take two.
        firsts: dict[int, Rect] = {}
        for index, place in enumerate(path):
            space = index * spaces // len(path)
            is_first = firsts.setdefault(space, here := tile(corner, *place)) is here
            _draw_space(picture, here, lane[space], space, seat, is_first)
        gate = tile(corner, path[-1][0], 5)
        picture.fill(gate, "glint on red")
        picture.centre(gate, "↓" if corner < 2 else "↑", "glint on red bold")
        tiles.append((*firsts.values(), gate))
    return Layout(picture, tuple(tiles), decoder.inset(0, high))


def _draw_decoder(picture: Canvas, decoder: Rect) -> None:
    picture.fill(decoder, "ember on red")
    picture.fill(decoder.row(0), "red on ground", "▄")
    picture.fill(decoder.row(decoder.height - 1), "red on ground", "▀")
    for x in (decoder.x, decoder.right - 1):
        for y in (decoder.y, decoder.bottom - 1):
            picture.put(x, y, " ", "red on ground")


def _draw_space(picture: Canvas, tile: Rect, kind: str, space: int, seat: int, first: bool) -> None:
    """A path has its player's tint. One that nobody walks is left to the moss."""
    glyph, colour = MARKS.get(kind, ("·", "print"))
    if not seat:
        draw_tile(picture, tile, "·" if first else "", "sprig on moss")
    elif space == 0:
        picture.fill(tile, f"seat{seat} on ground", "▒")
    else:
        stone = f"{'path' if space % 2 else 'worn'}{seat}"
        draw_tile(picture, tile, glyph if first else "", f"{colour} on {stone} bold")


def draw_tile(canvas: Canvas, tile: Rect, text: str, ink: str) -> None:
    canvas.fill(tile, ink)
    canvas.centre(tile, text[: tile.width], ink)


class Board(GamePanel[View]):
    animates = (events.PawnMoved, events.CardDrawn)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view, players = scene.view, len(scene.view.pawns)
        layout = lay_out(view.setup.lane, players, canvas.area.width, canvas.area.height)
        canvas.paste(layout.picture, 0, 0)
        for seat, corner in enumerate(_CORNERS[players], 1):
            space, tiles = _shown_space(scene, seat), layout.tiles[corner]
            if seat == view.blocked or scene.move == f"rhino {seat}":
                rhino, ink = RHINO_PIECE
                ahead = tiles[min(space + 1, len(tiles) - 1)]
                draw_tile(canvas, ahead, rhino if seat == view.blocked else "R?", ink)
            pointer = "◄" if seat == view.seat and tiles[space].width == 2 else ""
            pawn = scene.letters[seat - 1] + pointer
            draw_tile(canvas, tiles[space], pawn, f"white on pawn{seat} bold")
        draw_card(canvas, layout.decoder, scene)


def _shown_space(scene: Scene[View], seat: int) -> int:
    to = scene.view.pawns[seat - 1]
    if scene.seen and isinstance(scene.event, events.PawnMoved):
        start: int = scene.seen.before.pawns[seat - 1]
        return start + round((to - start) * scene.progress)
    return to
