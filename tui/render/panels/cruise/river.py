"""The river with all that is on it: signs, Tips, boats and the courses to choose from."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from core.cruise import events
from core.cruise.moves import ARMS, speed_after
from core.cruise.state import Leg
from core.cruise.text.names import piece_name
from core.cruise.view import View
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect, Span, width_of
from tui.render.drawing.palette import CURSOR
from tui.render.panels.cruise.chart import HOUSE_WIDTH, RiverChart, chart_of
from tui.render.panels.cruise.pieces import cargo_sign
from tui.render.panels.game_panels import GamePanel, Scene, seat_ink
from tui.render.panels.picking import SpotClicked

_SCROLL_STEP = 12


class RiverPanel(GamePanel[View]):
    animates = (events.Sailed,)

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        if isinstance(scene.event, events.Sailed) or (scene.picker and _has_courses(scene.view)):
            return scene
        # Most moves change only the cards and the placards, which the river does not show.
        view = scene.view
        boats = tuple(replace(boat, placard=(), flares=0) for boat in view.boats)
        view = replace(view, boats=boats, leg=Leg(), deck=(), tokens=(), lost=(), preferences=())
        view = replace(view, decision="roll", swaps_made=0)
        tags = {name: tag for name, tag in scene.tags.items() if name in ("tips", "clue")}
        return replace(scene.at_rest(), view=view, tags=tags)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_river(canvas, scene)


def _has_courses(view: View) -> bool:
    return view.decision in ("fork", "boost")


def draw_river(canvas: Canvas, scene: Scene[View]) -> None:
    view = scene.view
    area = canvas.area
    chart = chart_of(view.setup.river, area.width, area.height, canvas.pixels)
    whole = Canvas(chart.picture.area.width, area.height, pixels=canvas.pixels)
    whole.paste(chart.picture, 0, 0)
    tips = _draw_headquarters(whole, view)
    for place, spans in signs(chart, view):
        whole.write(place, spans)
    # A chart that is wider than the screen follows the boat in turn.
    behind = chart.spots[view.boat.space][0] - area.width // 4
    left = max(0, min(behind - behind % _SCROLL_STEP, whole.area.width - area.width))
    _draw_boats(whole, chart, scene, Rect(left, 0, area.width, area.height))
    canvas.paste(whole, 0, 0, left)
    for name, place in whole.places.items():
        canvas.name(place.moved_by(-left, 0), name)
    if tips.x - left < area.width:
        canvas.name(tips.moved_by(-left, 0), "tips")
    for space in view.setup.river.clues:
        x, y = chart.spots[space]
        if space > view.boat.space and x - left < area.width:
            canvas.name(Rect(x - left, y, 1, 1), "clue")
    _draw_courses(canvas, chart, scene, left)


def signs(chart: RiverChart, view: View) -> Iterator[tuple[Rect, list[Span]]]:
    """The place and the text of each stop's sign. It hangs right below the stop."""
    river = view.setup.river
    taken = [Rect(x, y, 1, 1) for x, y in chart.spots.values()]
    for space in (*river.outposts, *river.clues):
        x, y = chart.spots[space]
        for spans in _sign_forms(view, space):
            wide = sum(width_of(text) for text, _ in spans)
            places = (Rect(x - shift, y + 1, wide, 1) for shift in (wide // 2, 0, wide - 1))
            free = next((place for place in places if not any(map(place.overlaps, taken))), None)
            if free and free.x >= 0:
                taken.append(free.inset(-1))
                yield free, spans
                break


def _sign_forms(view: View, space: int) -> list[list[Span]]:
    """The ways to write an Outpost's stock or what a Clue has shown, the fullest first."""
    river = view.setup.river
    if space in river.outposts:
        stock = view.stock[river.outposts.index(space)]
        return [[cargo_sign(view.setup.box.cargo, kind) for kind in stock]] if stock else []
    family = view.clues[river.clues.index(space)]
    if not family:
        return []
    name = piece_name(family)
    return [[(f"×{shown}", f"black on {family}")] for shown in (name, name[:2])]


def _draw_headquarters(canvas: Canvas, view: View) -> Rect:
    """Returns the place of the sign with the Tips."""
    area = canvas.area
    high = min(5, area.height - 1)
    top = (area.height - high - 1) // 2
    house = Rect(area.right - HOUSE_WIDTH - 1, top, HOUSE_WIDTH, high)
    read_art(__file__)["headquarters"].draw(canvas, house, "text on ground")
    tips = " ".join(map(str, view.tips)) or "gone"
    forms = f"Tips {tips}", f"Tips {tips.replace(' ', '')}"
    fitting = next((text for text in forms if len(text) <= HOUSE_WIDTH), forms[-1])
    canvas.fill(house.row(high), "skin on crate")
    canvas.centre(house.row(high), fitting, "skin on crate")
    return house.row(high)


def boat_places(chart: RiverChart, scene: Scene[View], in_sight: Rect) -> dict[int, Rect]:
    """A place for each boat, on its space or as near above or below it as is free.

    A boat that is out of sight is at the edge. The boat in turn gets its place first.
    """
    view = scene.view
    places: dict[int, Rect] = {}
    for seat in sorted(view.setup.seats, key=lambda seat: seat != view.seat):
        x, y = chart.spots[_shown_space(scene, seat)]
        small = [Rect(x - 1, y + down, 2, 1) for down in (0, -1, 1, -2, 2, -3, 3)]
        large = [Rect(x - 2, y - 1 + down, 5, 2) for down in (0, 2, -2)]
        anywhere = (Rect(x + 1 + across, y, 2, 1) for across in range(-12, 12))
        wanted = [*large, *small] if chart.is_large and chart.picture.pixels else small
        options = (place.moved_into(in_sight) for place in chain(wanted, anywhere))
        places[seat] = next(p for p in options if not any(map(p.overlaps, places.values())))
    return places


def _draw_boats(canvas: Canvas, chart: RiverChart, scene: Scene[View], in_sight: Rect) -> None:
    for seat, place in boat_places(chart, scene, in_sight).items():
        canvas.name(place, f"boat {seat}")
        letter = scene.letters[seat - 1]
        x, _ = chart.spots[_shown_space(scene, seat)]
        if place.height > 1:
            read_art(__file__)["boat"].draw(canvas, place, tint=f"seat{seat}")
            canvas.put(place.x + 2, place.y + 1, letter, seat_ink(seat))
        elif x < in_sight.x:
            canvas.write(place, [("◄", f"seat{seat} on water art"), (letter, seat_ink(seat))])
        elif x >= in_sight.right:
            canvas.write(place, [(letter, seat_ink(seat)), ("►", f"seat{seat} on water art")])
        else:
            canvas.write(place, [(letter, seat_ink(seat)), ("◤", f"seat{seat} on water art")])


def _draw_courses(canvas: Canvas, chart: RiverChart, scene: Scene[View], left: int) -> None:
    """Draws each course that can be chosen, with its digit where it ends."""
    picker = scene.picker
    if not (picker and _has_courses(scene.view)):
        return
    # The second course is the longer, so it comes first and cannot hide where the other ends.
    for move in reversed(picker.spots):
        ink = CURSOR if move == picker.at else "select on water bold"
        route = _route(scene.view, move)
        for space in route:
            x, y = chart.spots[space]
            # A space is too small for a finger, which has the tiles below the river.
            if not scene.upright:
                canvas.clickable(Rect(x - left - 1, y, 3, 1), SpotClicked(move))
            if space == route[-1]:
                canvas.put(x - left, y, picker.digit(move) if scene.has_keys else "○", ink)
            elif move == picker.at:
                canvas.put(x - left, y, "●", "select on water bold")


def _route(view: View, move: str) -> list[int]:
    """The spaces that a move would sail through."""
    leg = view.leg
    if move in ARMS:
        return view.setup.river.sail(view.boat.space, leg.speed - leg.sailed, ARMS.index(move))[0]
    return view.setup.river.sail(view.boat.space, speed_after(leg, move))[0]


def _shown_space(scene: Scene[View], seat: int) -> int:
    """The space to draw a boat on. While it sails, that is one along its way."""
    to = scene.view.boats[seat - 1].space
    if scene.seen and isinstance(scene.event, events.Sailed) and seat == scene.view.seat:
        start: int = scene.seen.before.boat.space
        for arm in range(len(ARMS)):
            path = [start, *scene.view.setup.river.sail(start, scene.event.steps, arm)[0]]
            if path[-1] == to:
                return path[min(len(path) - 1, int(scene.progress * len(path)))]
    return to
