"""The board: four paths that wind from the corners to the decoder, in a carved frame."""

from functools import lru_cache

from msgspec import Struct

from core.jumanji import events
from core.jumanji.box import FIVE_OR_EIGHT, JUNGLE, RHINO
from core.jumanji.state import View
from tui.drawing.art import painted, read_art, stamp
from tui.drawing.canvas import Canvas, Rect, Span
from tui.drawing.scenery import draw_jungle
from tui.panels.game_panels import GamePanel, Scene, seat_ink
from tui.panels.jumanji import decoder
from tui.panels.jumanji.paths import lay_out_path

# Below this many rows the paths are straightened into one row each.
_FEWEST_ROWS = 22
# For each special kind of space: its text, its picture, the text's colour and the background.
_MARKS = {
    RHINO: ("▲", "horn", "white", "slab"),
    JUNGLE: ("♣♣", "palm", "sprout", "thicket"),
    FIVE_OR_EIGHT: ("5/8", "", "black", "amber"),
}
# Corners go clockwise from the top left. Two players sit opposite each other.
_CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class _BoardLayout(Struct, frozen=True):
    picture: Canvas
    # For each seat, the tile of each space from Start to the centre.
    tiles: tuple[tuple[Rect, ...], ...]
    # The part of the decoder that takes text.
    glass: Rect


class Board(GamePanel[View]):
    animates = events.PawnMoved, events.CardDrawn

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        if area.height < _FEWEST_ROWS:
            _draw_tracks(canvas, scene)
            return
        layout = _lay_out(view.setup.lane, len(view.pawns), area.width, area.height, canvas.pixels)
        canvas.paste(layout.picture, 0, 0)
        decoder.draw_card(canvas, layout.glass, scene)
        for seat, tiles in enumerate(layout.tiles, 1):
            _draw_pieces(canvas, tiles, seat, scene)


@lru_cache(maxsize=16)
def _lay_out(lane: str, players: int, width: int, height: int, pixels: bool) -> _BoardLayout:
    picture = Canvas(width, height, pixels=pixels)
    draw_jungle(picture, 5)
    _draw_frame(picture)
    inner = picture.area.inset(1, 1)
    path = lay_out_path(lane, inner.width, inner.height)
    last = path.tiles[-1]
    centre = last._replace(x=last.right)
    # From the last space to the decoder, which is drawn over the end of it.
    bridge = Rect(last.right, last.y, inner.width // 2 - last.right, last.height)
    seat_at = {corner: seat for seat, corner in enumerate(_CORNERS[players], 1)}
    by_seat = []
    for corner in range(4):
        seat = seat_at.get(corner, 0)
        picture.fill(_mirrored(bridge, corner, inner), "black on rust" if seat else "leaf on moss")
        tiles = [_mirrored(tile, corner, inner) for tile in path.tiles]
        _draw_path(picture, tiles, lane, seat)
        if seat:
            by_seat.append((*tiles, _mirrored(centre, corner, inner)))
    glass = decoder.draw_ring(picture, path.decoder_radius)
    return _BoardLayout(picture, tuple(by_seat), glass)


def _mirrored(tile: Rect, corner: int, inner: Rect) -> Rect:
    x = inner.right - tile.right if corner in (1, 2) else inner.x + tile.x
    y = inner.bottom - tile.bottom if corner > 1 else inner.y + tile.y
    return Rect(x, y, tile.width, tile.height)


def _draw_frame(picture: Canvas) -> None:
    width, height = picture.area.width, 2 * picture.area.height
    if picture.pixels:
        # These are the letters of PAINTS: a pattern of browns, and dots for the open middle.
        edge = [(pattern * width)[:width] for pattern in ("Bbbt", "btBb")]
        sides = [end + "." * (width - 2) + end for end in ("bbBB" * height)[: height - 4]]
        stamp(picture, 0, 0, painted((*edge, *sides, *edge[::-1]), ""))
    else:
        picture.outline(picture.area, "plank")
    legend = " ▲ rhino  ♣ jungle  5/8 wait "
    picture.centre(picture.area.row(picture.area.height - 1), legend, "skin on bark")


def _stone_colour(space: int, seat: int) -> str:
    return f"path{seat}" if space % 2 else f"worn{seat}"


def _draw_path(picture: Canvas, tiles: list[Rect], lane: str, seat: int) -> None:
    """Draws a path in its seat's colours. Seat 0 is a path that nobody uses, drawn as moss."""
    for space, tile in enumerate(tiles):
        if not seat:
            ink = "leaf on moss" if space % 2 else "leaf on leaf"
            picture.fill(tile, ink, " " if picture.pixels else ".")
        elif space == 0:
            ink = f"seat{seat} on black"
            picture.fill(tile, ink)
            picture.centre(tile, "Start" if tile.width > 4 else "Go", ink)
        elif lane[space] in _MARKS:
            _draw_mark(picture, tile, lane[space])
        else:
            ink = f"print on {_stone_colour(space, seat)}"
            picture.fill(tile, ink)
            if not picture.pixels:
                picture.centre(tile, "·", ink)


def _draw_mark(picture: Canvas, tile: Rect, kind: str) -> None:
    text, art, colour, stone = _MARKS[kind]
    ink = f"{colour} on {stone} bold"
    picture.fill(tile, ink)
    if art and picture.pixels and read_art(__file__)[art].draw(picture, tile):
        return
    picture.centre(tile.row((tile.height - 1) // 2), text[-tile.width :], ink)


def _draw_pieces(canvas: Canvas, tiles: tuple[Rect, ...], seat: int, scene: Scene[View]) -> None:
    space = _shown_space(scene, seat)
    tile = tiles[space]
    ahead = tiles[min(space + 1, len(tiles) - 1)]
    if seat == scene.view.blocked:
        _draw_rhino(canvas, tile, ahead)
    if scene.move == f"rhino {seat}":
        canvas.fill(ahead, "white on red bold", "▲")
    letter = scene.letters[seat - 1]
    ink = f"white on pawn{seat} bold"
    high = tile.width // 2 + 2
    figure = Rect(tile.x - 1, tile.bottom - high, tile.width + 2, high)
    pawn = read_art(__file__)["pawn"]
    is_large = tile.width > 2 and tile.height > 1
    if is_large and pawn.draw(canvas, figure, f"white on pawn{seat}", f"pawn{seat}"):
        canvas.centre(tile.row(tile.height - 1), letter, ink)
    else:
        canvas.put(tile.x, tile.y, f"♟{letter}"[-tile.width :].ljust(tile.width), ink)


def _draw_rhino(canvas: Canvas, pawn: Rect, ahead: Rect) -> None:
    """Draws the rhino on the space ahead of a pawn and beyond it, facing the pawn."""
    if not canvas.pixels:
        wide, high = 5, 1
    elif pawn.width > 3:
        wide, high = 14, 5
    else:
        wide, high = 8, 3
    x = ahead.x if ahead.x > pawn.x else ahead.right - wide
    y = ahead.y + (ahead.height - high) // 2
    if ahead.y != pawn.y or not 0 <= x <= canvas.area.width - wide:
        # Paths run towards the middle row of the board.
        x = ahead.x - wide // 3
        y = pawn.bottom if 2 * pawn.y < canvas.area.height else pawn.y - high
    rhino = read_art(__file__)["rhino"]
    if ahead.x < pawn.x:
        rhino = rhino.mirrored()
    rhino.draw(canvas, Rect(x, y, wide, high).moved_into(canvas.area), "white on slab bold")


def _draw_tracks(canvas: Canvas, scene: Scene[View]) -> None:
    """Draws each path as one row, from just behind its pawn, and the card below them."""
    view = scene.view
    for y, seat in enumerate(view.setup.seats):
        pawn_space = _shown_space(scene, seat)
        x = canvas.put(0, y, f"{view.setup.centre - pawn_space:>2} to go ", "dim")
        for space in range(max(0, pawn_space - 1), len(view.setup.lane)):
            text, ink = _track_space(scene, seat, space, pawn_space)
            x = canvas.put(x, y, text.ljust(2), ink)
    # The card gets a canvas of its own, so that its picture cannot reach the paths.
    below = canvas.area.without_top(len(view.pawns))
    glass = Canvas(below.width, below.height, pixels=canvas.pixels)
    glass.fill(glass.area, "white on red")
    decoder.draw_card(glass, glass.area.inset(1), scene)
    canvas.paste(glass, below.x, below.y)


def _track_space(scene: Scene[View], seat: int, space: int, pawn_space: int) -> Span:
    view = scene.view
    if space == pawn_space:
        return f"♟{scene.letters[seat - 1]}", seat_ink(seat)
    if space == pawn_space + 1 and (seat == view.blocked or scene.move == f"rhino {seat}"):
        return "rhino", "white on slab bold"
    if space == view.setup.centre:
        return "★", "glint on red bold"
    kind = view.setup.lane[space]
    if kind in _MARKS:
        text, _, colour, stone = _MARKS[kind]
        return text, f"{colour} on {stone} bold"
    return "·", f"print on {_stone_colour(space, seat)} bold"


def _shown_space(scene: Scene[View], seat: int) -> int:
    """The space to draw a pawn on. While it moves, that is one along its way."""
    to = scene.view.pawns[seat - 1]
    if scene.seen and isinstance(scene.event, events.PawnMoved):
        start: int = scene.seen.before.pawns[seat - 1]
        return start + round((to - start) * scene.progress)
    return to
