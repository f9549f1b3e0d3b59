"""The board: the paths that wind from the corners to the decoder, and the pieces on them."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from core.jumanji import events
from core.jumanji.box import FIVE_OR_EIGHT, JUNGLE, RHINO
from core.jumanji.state import View
from core.jumanji.text import standing
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect, Span, clip
from tui.render.drawing.palette import CURSOR
from tui.render.drawing.scenery import draw_jungle
from tui.render.panels.game_panels import GamePanel, Scene, seat_ink
from tui.render.panels.jumanji import decoder
from tui.render.panels.jumanji.frame import draw_creepers, draw_frame
from tui.render.panels.jumanji.paths import lay_out_path
from tui.render.panels.picking import SpotClicked
from tui.render.widgets.app import FINGER_ROWS

# Below this many rows the paths are straightened into one row each.
_FEWEST_ROWS = 21
# With this many rows below straight paths, a band of the round decoder is shown.
_ROWS_FOR_THE_RIM = 10
# For each special kind of space: its sign, the sign's colour, and its word in the legend.
MARKS = {
    RHINO: ("◣", "white", "rhino"),
    JUNGLE: ("♣", "sprout", "jungle"),
    FIVE_OR_EIGHT: ("58", "straw", "wait for a 5 or 8"),
}
# Corners go clockwise from the top left. Two players sit opposite each other.
_CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class _BoardLayout(Struct, frozen=True, eq=False):
    picture: Canvas
    # For each seat, the tile of each space from Start to the centre.
    tiles: tuple[tuple[Rect, ...], ...]
    radius: int
    # The part of the decoder that takes text.
    glass: Rect


class Board(GamePanel[View]):
    animates = events.PawnMoved, events.CardDrawn

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        picker = scene.picker if scene.view.decision == "rhino" else None
        # The keys are each seat's own, and are drawn beside the dice.
        race = scene.race and replace(scene.race, keys={}, button=None)
        tags = {} if "grid" in scene.tags else scene.tags
        return replace(super().needed_of(scene), picker=picker, race=race, tags=tags)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        if scene.upright or area.height < _FEWEST_ROWS:
            _draw_tracks(canvas, scene)
            return
        doom = len(view.grid) / view.setup.box.grid_places
        size = area.width, area.height
        layout = _lay_out(view.setup.lane, len(view.pawns), size, doom, canvas.pixels)
        spaces = tuple(_shown_space(scene, seat) for seat in view.setup.seats)
        canvas.paste(_with_trails(layout, view.setup.lane, spaces), 0, 0)
        if not scene.race:
            decoder.draw_card(canvas, layout.glass, scene)
        for seat, tiles in enumerate(layout.tiles, 1):
            _draw_pieces(canvas, tiles, seat, scene)
        if scene.race:
            glass = decoder.draw_ring(canvas, round(1.6 * layout.radius), scene.race.time_left)
            decoder.draw_race(canvas, glass, view, scene.race)


@lru_cache(maxsize=64)
def _lay_out(
    lane: str, players: int, size: tuple[int, int], doom: float, pixels: bool
) -> _BoardLayout:
    picture = Canvas(*size, pixels=pixels)
    draw_jungle(picture, 6)
    draw_frame(picture)
    draw_creepers(picture, doom)
    _draw_legend(picture)
    inner = picture.area.inset(1, 1)
    path = lay_out_path(lane, inner.width, inner.height)
    last = path.tiles[-1]
    centre = replace(last, x=last.right)
    # From the last space to the decoder, which is drawn over the end of it.
    bridge = Rect(last.right, last.y, inner.width // 2 - last.right, last.height)
    by_seat = []
    for seat, corner in enumerate(_CORNERS[players], 1):
        picture.fill(_mirrored(bridge, corner, inner), "black on brass")
        tiles = [_mirrored(tile, corner, inner) for tile in path.tiles]
        for space, tile in enumerate(tiles):
            _draw_tile(picture, tile, lane, space, seat)
        by_seat.append((*tiles, _mirrored(centre, corner, inner)))
    glass = decoder.draw_ring(picture, path.decoder_radius)
    return _BoardLayout(picture, tuple(by_seat), path.decoder_radius, glass)


@lru_cache(maxsize=32)
def _with_trails(layout: _BoardLayout, lane: str, spaces: tuple[int, ...]) -> Canvas:
    """The board, darkened where the pawns have been."""
    picture = Canvas(layout.picture.area.width, layout.picture.area.height)
    picture.paste(layout.picture, 0, 0)
    for tiles, reached in zip(layout.tiles, spaces, strict=True):
        for space in range(reached):
            _draw_tile(picture, tiles[space], lane, space, seat=0)
    return picture


def _mirrored(tile: Rect, corner: int, inner: Rect) -> Rect:
    x = inner.right - tile.right if corner in (1, 2) else inner.x + tile.x
    y = inner.bottom - tile.bottom if corner > 1 else inner.y + tile.y
    return Rect(x, y, tile.width, tile.height)


def _draw_legend(picture: Canvas) -> None:
    spans: list[Span] = []
    for sign, colour, words in MARKS.values():
        spans += [(f" {sign}", f"{colour} on groove bold"), (f" {words} ", "straw on groove")]
    row = picture.area.row(picture.area.height - 1)
    picture.write(row.centred(sum(len(text) for text, _ in spans), 1), spans)


def _space_sign(lane: str, space: int, seat: int) -> Span:
    """A space's sign, on its seat's colours. Seat 0 is for a space that the pawn has passed."""
    if not seat:
        ink = f"faint on {'trodden' if space % 2 else 'trampled'}"
        return (MARKS[lane[space]][0], ink) if lane[space] in MARKS else ("·", f"{ink} art")
    stone = f"path{seat}" if space % 2 else f"worn{seat}"
    if lane[space] in MARKS:
        sign, colour, _ = MARKS[lane[space]]
        return sign, f"{colour} on {stone}"
    return "·", f"slate on {stone} art"


def _draw_tile(canvas: Canvas, tile: Rect, lane: str, space: int, seat: int) -> None:
    canvas.paste(
        _tile_picture(_space_sign(lane, space, seat), tile.width, tile.height), tile.x, tile.y
    )


@lru_cache(maxsize=256)
def _tile_picture(sign: Span, width: int, height: int) -> Canvas:
    text, ink = sign
    picture = Canvas(width, height, ink)
    picture.centre(picture.area.row((height - 1) // 2), text[-width:], ink)
    return picture


def _draw_pieces(canvas: Canvas, tiles: Sequence[Rect], seat: int, scene: Scene[View]) -> None:
    space = _shown_space(scene, seat)
    tile = tiles[space]
    ahead = tiles[min(space + 1, len(tiles) - 1)]
    picker = scene.picker
    spot = f"rhino {seat}"
    is_a_choice = picker is not None and spot in picker.spots
    is_chosen = picker is not None and picker.at == spot
    if is_chosen or (seat == scene.view.blocked and scene.view.decision != "rhino"):
        _draw_rhino(canvas, tile, ahead)
    _draw_pawn(canvas, tile, seat, scene.letters[seat - 1])
    canvas.name(tile, f"pawn {seat}")
    if seat == scene.view.seat:
        canvas.name(tile, "pawn")
    if picker and is_a_choice:
        text = f"{'►' if is_chosen else ' '}{picker.digit(spot)} "
        behind_the_pawn = tile.right if ahead.x < tile.x else tile.x - len(text)
        label = Rect(behind_the_pawn, tile.bottom - 1, len(text), 1)
        if label.moved_into(canvas.area) != label:
            label = replace(label, x=tile.x, y=tile.y - 1).moved_into(canvas.area)
        canvas.text(label, text, CURSOR if is_chosen else "select on black bold")
        for place in (label, tile.inset(-1, -1)):
            canvas.clickable(place, SpotClicked(spot))


def _draw_pawn(canvas: Canvas, tile: Rect, seat: int, letter: str) -> None:
    high = tile.width // 2 + 2
    # On the top row there is no room above the tile, so the pawn stands lower.
    figure = Rect(tile.x - 1, tile.bottom - high, tile.width + 2, high).moved_into(canvas.area)
    is_large = tile.width > 2 and tile.height > 1 and canvas.pixels
    if is_large and read_art(__file__)["pawn"].draw(canvas, figure, tint=f"seat{seat}"):
        canvas.centre(figure.row(figure.height - 1), letter, seat_ink(seat))
    else:
        canvas.put(tile.x, tile.y, f"♟{letter}"[-tile.width :].ljust(tile.width), seat_ink(seat))


def _draw_rhino(canvas: Canvas, pawn: Rect, ahead: Rect) -> None:
    """Draws the rhino on the space ahead of a pawn and beyond it, facing the pawn."""
    if not canvas.pixels:
        wide, high = 5, 1
    elif pawn.width > 3:
        wide, high = 20, 6
    else:
        wide, high = 13, 4
    faces_left = ahead.x > pawn.x or (ahead.x == pawn.x and 2 * pawn.x < canvas.area.width)
    x = pawn.right if faces_left else pawn.x - wide
    if not 0 <= x <= canvas.area.width - wide:
        faces_left = not faces_left
        x = pawn.right if faces_left else pawn.x - wide
    rhino = read_art(__file__)["rhino"]
    place = Rect(x, pawn.y + (pawn.height - high) // 2, wide, high).moved_into(canvas.area)
    (rhino if faces_left else rhino.mirrored()).draw(canvas, place, "white on iron bold")


def _draw_tracks(canvas: Canvas, scene: Scene[View]) -> None:
    """Draws each path as a straight track from Start to the centre, and the card below them."""
    view = scene.view
    high = FINGER_ROWS if scene.upright else 1
    for seat in view.setup.seats:
        _draw_track(canvas, Rect(0, (seat - 1) * high, canvas.area.width, high), seat, scene)
    # The card gets a canvas of its own, so that its picture cannot reach the paths.
    below = canvas.area.without_top(high * len(view.pawns))
    glass = Canvas(below.width, below.height, "white on garnet", canvas.pixels)
    middle = glass.area.inset(1)
    has_a_rim = below.height >= _ROWS_FOR_THE_RIM
    if has_a_rim:
        glass.fill(glass.area, "text")
        decoder.draw_ring(glass, below.width // 2)
        middle = glass.area.inset(4)
    if scene.race:
        above_the_sand = replace(middle, height=below.height - 1).without_top(1 if has_a_rim else 0)
        decoder.draw_race(glass, above_the_sand, view, scene.race)
        sand = round(scene.race.time_left * below.width)
        glass.put(0, below.height - 1, ("█" * sand).ljust(below.width, "░"), "sand on dregs art")
    else:
        decoder.draw_card(glass, middle, scene)
    canvas.paste(glass, below.x, below.y)
    for name, place in glass.places.items():
        canvas.name(place.moved_by(0, below.y), name)


def _draw_track(canvas: Canvas, place: Rect, seat: int, scene: Scene[View]) -> None:
    """All tracks have one scale, so the pawn that is furthest right leads."""
    view = scene.view
    lane = view.setup.lane
    picker = scene.picker if view.decision == "rhino" else None
    spot = f"rhino {seat}"
    is_chosen = picker is not None and picker.at == spot
    label: list[Span] = []
    if picker:
        digit = picker.digit(spot) if scene.has_keys else ""
        label = [(f"{'►' if is_chosen else ' '}{digit:1} ", CURSOR if is_chosen else "gold bold")]
        if place.height > 1 and spot in picker.spots:
            label.append(("Block ", "gold bold"))
        canvas.clickable(place, SpotClicked(spot))
    if place.height > 1:
        _draw_track_heading(canvas, place.row(0), label, seat, scene)
        track = place.without_top(1)
    else:
        x = canvas.write(place, label)
        track = replace(place, x=x, width=place.width - x)

    def tile(space: int) -> Rect:
        left, right = (track.width * each // len(lane) for each in (space, space + 1))
        return replace(track, x=track.x + left, width=max(1, right - left))

    pawn_space = _shown_space(scene, seat)
    # Where a narrow track has two spaces in one column, the one with a sign is drawn last.
    for space in sorted(range(len(lane)), key=lambda space: lane[space] in MARKS):
        sign, ink = _space_sign(lane, space, seat if space >= pawn_space else 0)
        _draw_upright(canvas, tile(space), sign, ink)
    _draw_upright(canvas, tile(view.setup.centre), "●", "sand on garnet bold")
    pawn = tile(pawn_space)
    if is_chosen or (seat == view.blocked and view.decision != "rhino"):
        rhino = replace(track, x=pawn.right, width=len(" rhino ")).moved_into(track)
        canvas.fill(rhino, "white on iron bold")
        canvas.centre(rhino.row(rhino.height - 1), "rhino", "white on iron bold")
    _draw_upright(canvas, pawn, f"♟{scene.letters[seat - 1]}"[-pawn.height :], seat_ink(seat))
    canvas.name(pawn, f"pawn {seat}")
    if seat == view.seat:
        canvas.name(pawn, "pawn")


def _draw_track_heading(
    canvas: Canvas, row: Rect, label: list[Span], seat: int, scene: Scene[View]
) -> None:
    view = scene.view
    leads = view.pawns[seat - 1] == max(view.pawns) > min(view.pawns)
    how_far = f"{'★ ' if leads else ''}{standing(view, seat)} "
    name = clip(scene.names[seat - 1], row.width - len(how_far) - 11)
    ink = "text bold" if seat == view.seat else "dim"
    canvas.write(row, [*(label or [(" ", "text")]), (name, ink)])
    canvas.put(row.right - len(how_far), row.y, how_far, "gold bold" if leads else "dim")


def _draw_upright(canvas: Canvas, tile: Rect, text: str, ink: str) -> None:
    """Fills a tile, and writes down its first column as many characters as fit."""
    canvas.fill(tile, ink)
    shown = text[: tile.height]
    for y, character in enumerate(shown, tile.bottom - len(shown)):
        canvas.put(tile.x, y, character, ink)


def _shown_space(scene: Scene[View], seat: int) -> int:
    """The space to draw a pawn on. While it moves, that is one along its way."""
    to = scene.view.pawns[seat - 1]
    if scene.seen and isinstance(scene.event, events.PawnMoved):
        start: int = scene.seen.before.pawns[seat - 1]
        return start + round((to - start) * scene.progress)
    return to
