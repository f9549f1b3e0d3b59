"""The river, laid out from its graph: forks, Outposts, Clues, boats and Headquarters."""

from functools import lru_cache

from msgspec import Struct

from core.cruise import events
from core.cruise.moves import ARMS
from core.cruise.names import piece_name
from core.cruise.river import CLUE, DOCK, HEADQUARTERS, OUTPOST, REGULAR
from core.cruise.river import River as RiverGraph
from core.cruise.view import View
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import jungle, scatter
from tui.panels.game_panels import GamePanel, Scene, seat_ink

_MARKS = {
    REGULAR: ("•", "foam on water"),
    OUTPOST: ("⌂", "black on amber bold"),
    CLUE: ("?", "white on purple bold"),
    DOCK: ("", "white on wood"),
    HEADQUARTERS: ("★", "black on paper"),
}
_DOCK_WIDTH, _HEADQUARTERS_WIDTH = 0, 11


class Layout(Struct, frozen=True):
    picture: Canvas
    spots: dict[int, tuple[int, int]]
    # The columns that a space takes, and the rows of water above and below the channel.
    wide: int
    girth: int


def _course(river: RiverGraph) -> dict[int, tuple[float, int]]:
    """For each space: how far along it lies, and its level, from -2 at the top to 2."""
    course: dict[int, tuple[float, int]] = {0: (0, 1)}
    forks = {fork.at: fork for fork in river.forks}
    space = 0
    while space < river.headquarters:
        along, level = course[space]
        if fork := forks.get(space):
            # The short arm keeps to this side of the island. The long one swings round the other.
            length = len(fork.long) + 1
            for index, step in enumerate(fork.short, 1):
                course[step] = along + index * length / (len(fork.short) + 1), level
            for index, step in enumerate(fork.long, 1):
                course[step] = along + index, -level * (2 if 1 < index < length - 1 else 1)
            space = fork.long.stop
            course[space] = along + length, -level
        else:
            space += 1
            course[space] = along + 1, level
    return course


@lru_cache(maxsize=16)
def lay_out(river: RiverGraph, width: int, height: int) -> Layout:
    course, girth = _course(river), int(height >= 11)
    pitch = (width - _DOCK_WIDTH - _HEADQUARTERS_WIDTH - 2) / course[river.headquarters][0]
    rows = {
        level: height // 2 + level + 2 * girth * (1 if level > 0 else -1)
        for level in (-2, -1, 1, 2)
    }
    spots = {
        space: (_DOCK_WIDTH + round(along * pitch), rows[level])
        for space, (along, level) in course.items()
    }
    picture = Canvas(width, height)
    picture.paste(jungle(width, height, 6), 0, 0)
    layout = Layout(picture, spots, min(2, int(pitch)), girth)
    joins = {fork.short[-1] for fork in river.forks}
    for space, ways in enumerate(river.onward):
        for way in ways:
            inward = abs(course[way][1]) < abs(course[space][1])
            _draw_water(layout, spots[space], spots[way], bend_late=space in joins or inward)
    for space, kind in enumerate(river.kinds):
        glyph, ink = _MARKS[kind]
        picture.put(*spots[space], glyph.ljust(layout.wide), ink)
    x, y = spots[0]
    picture.put(x + layout.wide, y + 1 + girth, "Dock", "white on wood")
    return layout


def _draw_water(
    layout: Layout, start: tuple[int, int], end: tuple[int, int], bend_late: bool
) -> None:
    (x, y), (to_x, to_y), girth = start, end, layout.girth
    along = Rect(x, (y if bend_late else to_y) - girth, to_x - x + layout.wide, 1 + 2 * girth)
    across = Rect(to_x if bend_late else x, min(y, to_y), layout.wide, abs(to_y - y) + 1)
    for reach in (along, across.inset(-girth, -girth)):
        for row in range(reach.y, reach.bottom):
            for column in range(reach.x, reach.right):
                ripple = "~" if not girth or scatter(column, row) % 3 == 0 else " "
                layout.picture.put(column, row, ripple, "ripple on water")


class River(GamePanel[View]):
    animates = (events.Sailed,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        _draw_river(canvas, canvas.area, scene)


def _draw_river(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    view, river = scene.view, scene.view.setup.river
    layout = lay_out(river, area.width, area.height)
    canvas.paste(layout.picture, area.x, area.y)
    spots = {space: (area.x + x, area.y + y) for space, (x, y) in layout.spots.items()}

    def sign(space: int, text: str, ink: str) -> None:
        """On the outer bank, if there is room."""
        x, y = spots[space]
        outward = (1 + layout.girth) * (1 if y > area.y + area.height // 2 else -1)
        canvas.put(x, y + (outward if area.y <= y + outward < area.bottom else -outward), text, ink)

    for space, stock in zip(river.outposts, view.stock, strict=True):
        initials = "".join(kind[0] if kind in stock else "·" for kind in view.setup.box.cargo)
        sign(space, initials, "white on wood")
    for space, family in zip(river.clues, view.clues, strict=True):
        if family:
            sign(space, f"×{piece_name(family)[:2]}", f"black on {family}")
    x, y = spots[river.headquarters]
    _draw_headquarters(canvas, area, x + layout.wide, y, view)
    for space in _route_ahead(scene):
        canvas.put(*spots[space], "○".ljust(layout.wide), "black on paper bold")

    moored: dict[int, list[int]] = {}
    for seat in sorted(view.setup.seats, key=lambda seat: seat != view.seat):
        moored.setdefault(_shown_space(scene, seat), []).append(seat)
    for space, seats in moored.items():
        x, y = spots[space]
        rows = sorted(range(area.y, area.bottom), key=lambda row: abs(row - y))
        for seat, row in zip(seats, rows, strict=False):
            boat = f"{scene.letters[seat - 1]}►"[: layout.wide]
            canvas.put(x, row, boat, seat_ink(seat))


def _draw_headquarters(canvas: Canvas, area: Rect, x: int, y: int, view: View) -> None:
    house = Rect(x, min(max(area.y, y - 2), area.bottom - 4), min(11, area.right - x), 4)
    canvas.put(house.x, house.y, f"▄{'█' * (house.width - 2)}▄", "red on ground")
    canvas.fill(house._replace(y=house.y + 1, height=3), "black on paper")
    canvas.centre(house.row(1), "HQ", "black on paper bold")
    canvas.centre(house.row(2), "Tips", "print on paper")
    gap = " " if 2 * len(view.tips) - 1 <= house.width else ""
    canvas.centre(house.row(3), gap.join(map(str, view.tips)) or "gone", "black on paper bold")


def _route_ahead(scene: Scene[View]) -> list[int]:
    view, leg = scene.view, scene.view.leg
    if scene.move not in (*ARMS, "steady", "boost"):
        return []
    arm = ARMS.index(scene.move) if scene.move in ARMS else None
    steps = leg.speed - leg.sailed + (scene.move == "boost")
    return view.setup.river.sail(view.boat.space, steps, arm)[0]


def _shown_space(scene: Scene[View], seat: int) -> int:
    to = scene.view.boats[seat - 1].space
    if scene.seen and isinstance(scene.event, events.Sailed) and seat == scene.view.seat:
        start: int = scene.seen.before.boat.space
        for arm in range(len(ARMS)):
            path = [start, *scene.view.setup.river.sail(start, scene.event.steps, arm)[0]]
            if path[-1] == to:
                return path[min(len(path) - 1, int(scene.progress * len(path)))]
    return to
