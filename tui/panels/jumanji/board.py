"""The board: four paths that wind from the corners to the decoder, in a carved frame."""

from functools import lru_cache

from msgspec import Struct

from core.jumanji import events
from core.jumanji.box import FIVE_OR_EIGHT, JUNGLE, RHINO
from core.jumanji.state import View
from tui.drawing.art import painted, read_art, stamp
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import draw_jungle
from tui.panels.game_panels import GamePanel, Scene, seat_ink
from tui.panels.jumanji import decoder
from tui.panels.jumanji.paths import plan

# Below this many rows the paths are straightened into one row each.
_FEWEST_ROWS = 22
_MARKS = {
    RHINO: ("▲", "horn", "white", "slab"),
    JUNGLE: ("♣♣", "palm", "sprout", "thicket"),
    FIVE_OR_EIGHT: ("5/8", "", "black", "amber"),
}
# Corners go clockwise from the top left. Two players sit opposite each other.
_CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class _Layout(Struct, frozen=True):
    picture: Canvas
    # For each seat, the tile of each space from Start to the centre.
    tiles: tuple[tuple[Rect, ...], ...]
    glass: Rect


class Board(GamePanel[View]):
    animates = events.PawnMoved, events.CardDrawn

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view, area = scene.view, canvas.area
        if area.height < _FEWEST_ROWS:
            _draw_tracks(canvas, scene)
            return
        layout = _lay_out(view.setup.lane, len(view.pawns), area.width, area.height, canvas.pixels)
        canvas.paste(layout.picture, 0, 0)
        decoder.draw_card(canvas, layout.glass, scene)
        for seat, tiles in enumerate(layout.tiles, 1):
            _draw_pieces(canvas, tiles, seat, scene)


@lru_cache(maxsize=16)
def _lay_out(lane: str, players: int, width: int, height: int, pixels: bool) -> _Layout:
    picture = Canvas(width, height, pixels=pixels)
    draw_jungle(picture, 5)
    _draw_frame(picture)
    inner = picture.area.inset(1, 1)
    paths = plan(lane, inner.width, inner.height)
    by_seat, last = [], paths.tiles[-1]
    # From the last space to the decoder, which is drawn over the end of it.
    bridge = Rect(last.right, last.y, inner.width // 2 - last.right, last.height)
    for corner in range(4):
        seat = _CORNERS[players].index(corner) + 1 if corner in _CORNERS[players] else 0
        picture.fill(_mirrored(bridge, corner, inner), "black on rust" if seat else "leaf on moss")
        tiles = [_mirrored(t, corner, inner) for t in (*paths.tiles, last._replace(x=last.right))]
        _draw_path(picture, tiles[:-1], lane, seat)
        by_seat += [tuple(tiles)] if seat else []
    return _Layout(picture, tuple(by_seat), decoder.draw_ring(picture, paths.radius))


def _mirrored(tile: Rect, corner: int, inner: Rect) -> Rect:
    x = inner.right - tile.right if corner in (1, 2) else inner.x + tile.x
    y = inner.bottom - tile.bottom if corner > 1 else inner.y + tile.y
    return Rect(x, y, tile.width, tile.height)


def _draw_frame(picture: Canvas) -> None:
    width, height = picture.area.width, 2 * picture.area.height
    if picture.pixels:
        edge = ["".join("Bbbt"[(x + 2 * row) % 4] for x in range(width)) for row in range(2)]
        sides = [end + "." * (width - 2) + end for end in ("bbBB" * height)[: height - 4]]
        stamp(picture, 0, 0, painted((*edge, *sides, *edge[::-1]), ""))
    else:
        picture.outline(picture.area, "plank")
    motto = " ▲ rhino  ♣ jungle  5/8 wait "
    picture.centre(picture.area.row(picture.area.height - 1), motto, "skin on bark")


def _draw_path(picture: Canvas, tiles: list[Rect], lane: str, seat: int) -> None:
    """A path has its player's tint. One that nobody walks is left to the moss."""
    for space, tile in enumerate(tiles):
        stone = f"{'path' if space % 2 else 'worn'}{seat}"
        if not seat:
            ink = f"leaf on {'moss' if space % 2 else 'leaf'}"
            picture.fill(tile, ink, " " if picture.pixels else ".")
        elif space == 0:
            picture.fill(tile, ink := f"seat{seat} on black")
            picture.centre(tile, "Start" if tile.width > 4 else "Go", ink)
        elif lane[space] in _MARKS:
            _draw_mark(picture, tile, lane[space])
        else:
            picture.fill(tile, f"print on {stone}")
            picture.centre(tile, "" if picture.pixels else "·", f"print on {stone}")


def _draw_mark(picture: Canvas, tile: Rect, kind: str) -> None:
    text, art, colour, stone = _MARKS[kind]
    ink = f"{colour} on {stone} bold"
    picture.fill(tile, ink)
    if art and picture.pixels and read_art(__file__)[art].draw(picture, tile):
        return
    picture.centre(tile.row((tile.height - 1) // 2), text[-tile.width :], ink)


def _draw_pieces(canvas: Canvas, tiles: tuple[Rect, ...], seat: int, scene: Scene[View]) -> None:
    space, pawn = _shown_space(scene, seat), read_art(__file__)["pawn"]
    tile, ahead = tiles[space], tiles[min(space + 1, len(tiles) - 1)]
    if seat == scene.view.blocked:
        _draw_rhino(canvas, tile, ahead)
    if scene.move == f"rhino {seat}":
        canvas.fill(ahead, "white on red bold", "▲")
    letter, ink = scene.letters[seat - 1], f"white on pawn{seat} bold"
    high = tile.width // 2 + 2
    figure = Rect(tile.x - 1, tile.bottom - high, tile.width + 2, high)
    if (
        tile.width > 2
        and tile.height > 1
        and pawn.draw(canvas, figure, f"white on pawn{seat}", f"pawn{seat}")
    ):
        canvas.centre(tile.row(tile.height - 1), letter, ink)
    else:
        canvas.put(tile.x, tile.y, f"♟{letter}"[-tile.width :].ljust(tile.width), ink)


def _draw_rhino(canvas: Canvas, pawn: Rect, ahead: Rect) -> None:
    """On the space ahead and beyond it, facing the pawn."""
    rhino = read_art(__file__)["rhino"]
    wide, high = (5, 1) if not canvas.pixels else (14, 5) if pawn.width > 3 else (8, 3)
    x = ahead.x if ahead.x > pawn.x else ahead.right - wide
    y = ahead.y + (ahead.height - high) // 2
    if ahead.y != pawn.y or not 0 <= x <= canvas.area.width - wide:
        # Paths run towards the middle row of the board.
        x, y = (
            ahead.x - wide // 3,
            pawn.bottom if 2 * pawn.y < canvas.area.height else pawn.y - high,
        )
    place = Rect(x, y, wide, high).moved_into(canvas.area)
    (rhino.mirrored() if ahead.x < pawn.x else rhino).draw(canvas, place, "white on slab bold")


def _draw_tracks(canvas: Canvas, scene: Scene[View]) -> None:
    """Each path as one row, from just behind its pawn."""
    view, lane = scene.view, scene.view.setup.lane
    below = canvas.area.split_top(len(view.pawns))[1]
    for seat in view.setup.seats:
        space, y = _shown_space(scene, seat), seat - 1
        x = canvas.put(0, y, f"{view.setup.centre - space:>2} to go ", "dim")
        for at in range(max(0, space - 1), len(lane)):
            text, _, colour, stone = _MARKS.get(
                lane[at], ("·", "", "print", f"{'path' if at % 2 else 'worn'}{seat}")
            )
            ink = f"{colour} on {stone} bold"
            if at == space:
                text, ink = f"♟{scene.letters[y]}", seat_ink(seat)
            elif at == space + 1 and (seat == view.blocked or scene.move == f"rhino {seat}"):
                text, ink = "rhino", "white on slab bold"
            elif at == view.setup.centre:
                text, ink = "★", "glint on red bold"
            x = canvas.put(x, y, text.ljust(2), ink)
    # On a canvas of its own, so that no picture reaches the paths.
    glass = Canvas(below.width, below.height, pixels=canvas.pixels)
    glass.fill(glass.area, "white on red")
    decoder.draw_card(glass, glass.area.inset(1), scene)
    canvas.paste(glass, below.x, below.y)


def _shown_space(scene: Scene[View], seat: int) -> int:
    to = scene.view.pawns[seat - 1]
    if scene.seen and isinstance(scene.event, events.PawnMoved):
        start: int = scene.seen.before.pawns[seat - 1]
        return start + round((to - start) * scene.progress)
    return to
