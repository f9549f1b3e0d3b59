"""The river with all that is on it: signs, Tips and boats."""

from collections.abc import Iterator
from itertools import product

from core.cruise import events
from core.cruise.moves import ARMS
from core.cruise.river import REGULAR
from core.cruise.text.names import piece_name, space_name
from core.cruise.view import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect, Span, width_of
from tui.panels.cruise.chart import HOUSE_WIDTH, RiverChart, chart_of
from tui.panels.cruise.pieces import cargo_sign
from tui.panels.game_panels import GamePanel, Scene, seat_ink

_SCROLL_STEP = 12


class RiverPanel(GamePanel[View]):
    animates = (events.Sailed,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_river(canvas, scene)


def draw_river(canvas: Canvas, scene: Scene[View]) -> None:
    view = scene.view
    area = canvas.area
    chart = chart_of(view.setup.river, area.width, area.height, canvas.pixels)
    whole = Canvas(chart.picture.area.width, area.height, pixels=canvas.pixels)
    whole.paste(chart.picture, 0, 0)
    _draw_headquarters(whole, chart, view)
    for place, spans in signs(chart, view):
        whole.write(place, spans)
    route = _route_ahead(scene)
    boats = {seat: _shown_space(scene, seat) for seat in view.setup.seats}
    _draw_distances(whole, chart, view, [*route, *boats.values()])
    for space in route:
        whole.put(*chart.spots[space], "●", "black on select bold")
    # A chart that is wider than the screen follows the boat in turn.
    behind = chart.spots[view.boat.space][0] - area.width // 4
    left = max(0, min(behind - behind % _SCROLL_STEP, whole.area.width - area.width))
    _draw_boats(whole, chart, scene, boats, range(left + 1, left + area.width - 1))
    canvas.paste(whole, 0, 0, left)


def _draw_distances(canvas: Canvas, chart: RiverChart, view: View, taken: list[int]) -> None:
    """Writes the steps to go at every fifth space of the main channel.

    A number is left out if what is drawn on one of the `taken` spaces would cover a digit.
    """
    river = view.setup.river
    taken_spots = {chart.spots[space] for space in taken}
    for space, (x, y) in chart.spots.items():
        if y != chart.main_row or river.kinds[space] != REGULAR or river.to_go[space] % 5:
            continue
        if not any((x + offset, y) in taken_spots for offset in range(-2, 2)):
            steps = str(river.to_go[space])
            canvas.put(x + 1 - len(steps), y, steps, "foam on water bold")


def signs(chart: RiverChart, view: View) -> Iterator[tuple[Rect, list[Span]]]:
    """The place and the text of each stop's sign, in the longest form that overlaps no other."""
    river = view.setup.river
    area = chart.picture.area
    # For each row, the first column that no sign has taken.
    free = dict.fromkeys(range(area.height), 0)
    stops = sorted((*river.outposts, *river.clues, 0), key=lambda space: chart.spots[space])
    stop_spots = [chart.spots[space] for space in stops]
    for space in stops:
        x, y = chart.spots[space]
        # The signs go on the bank: below the main channel, or above a long arm.
        rows = range(y + 1 + chart.girth, area.height) if y == chart.main_row else [0]
        limit = area.width - HOUSE_WIDTH - 1
        following = [other_x for other_x, other_y in stop_spots if other_y == y and other_x > x]
        if following and len(rows) == 1:
            # The next stop's sign has no other row to go to.
            limit = min(limit, following[0])
        for spans, row in product(_sign_forms(view, space), rows):
            wide = sum(width_of(text) for text, _ in spans)
            start = max(free[row], min(x - wide // 2, limit - wide - 1))
            if start <= x <= start + wide <= limit:
                free[row] = start + wide + 1
                yield Rect(start, row, wide, 1), spans
                break


def _sign_forms(view: View, space: int) -> list[list[Span]]:
    """The ways to write the sign of a stop, from the fullest to the shortest."""
    if space == 0:
        return [[("Dock", "white on crate")]]
    river = view.setup.river
    more: list[Span] = []
    if space in river.outposts:
        ink = "white on crate"
        if stock := view.stock[river.outposts.index(space)]:
            more = [(" ", ink), *(cargo_sign(view, kind) for kind in stock)]
    else:
        ink = "white on purple"
        if family := view.clues[river.clues.index(space)]:
            more = [(f" ×{piece_name(family)}", f"black on {family}")]
    name = space_name(river, space)
    number = name.split()[-1]
    return [[(name, ink), *more], [(name, ink)], [(name[0] + number, ink), *more], [(number, ink)]]


def _draw_headquarters(canvas: Canvas, chart: RiverChart, view: View) -> None:
    area = canvas.area
    sign = Rect(area.right - HOUSE_WIDTH, area.height - 2, HOUSE_WIDTH, 2)
    wide, high = (14, 5) if chart.girth else (HOUSE_WIDTH, min(4, sign.y))
    house = Rect(area.right - wide, sign.y - high, wide, high)
    read_art(__file__)["headquarters"].draw(canvas, house, "white on ground")
    tips = " ".join(map(str, view.tips)) or "gone"
    canvas.fill(sign, "black on paper")
    canvas.centre(sign.row(0), "Headquarters", "black on paper bold")
    forms = f"Tips {tips}", f"+{tips}", tips.replace(" ", "")
    fitting = next(text for text in forms if len(text) <= HOUSE_WIDTH)
    canvas.centre(sign.row(1), fitting, "print on paper")


def _draw_boats(
    canvas: Canvas, chart: RiverChart, scene: Scene[View], boats: dict[int, int], in_sight: range
) -> None:
    """Draws the boats, side by side if they share a space. One out of sight is at the edge."""
    in_turn = scene.view.seat
    seats_at: dict[tuple[int, int], list[int]] = {}
    # The boat in turn comes first, and so gets the space itself.
    for seat in sorted(boats, key=lambda seat: 0 if seat == in_turn else 1):
        true_x, y = chart.spots[boats[seat]]
        x = min(max(true_x, in_sight[0]), in_sight[-1])
        seats_at.setdefault((x, y), []).append(seat)
    letters = []
    for (x, y), seats in seats_at.items():
        large = canvas.pixels and chart.girth and len(seats) < 3
        # Every second boat moves towards the islands, which leaves the signs in sight.
        step = 2 if large else 1
        second_row = y - step if y == chart.main_row else y + step
        for index, seat in enumerate(seats):
            true_x, _ = chart.spots[boats[seat]]
            row = second_row if index % 2 else y
            if large and true_x == x:
                wide, high = (9, 3) if chart.pitch > 6 else (5, 2)
                place = Rect(x - wide // 2, row + 1 - high, wide, high)
                read_art(__file__)["boat"].draw(canvas, place, tint=f"seat{seat}")
            elif index < 2:
                canvas.put(x - 1, row, _small_boat(x, true_x), f"seat{seat} on water art")
            letters.append((x + index // 2, row, scene.letters[seat - 1], seat_ink(seat)))
    # The letters come last, so that no hull hides one.
    for letter in letters:
        canvas.put(*letter)


def _small_boat(shown_x: int, true_x: int) -> str:
    """A hull to go around a boat's letter, or an arrow towards a boat that is out of sight."""
    if true_x < shown_x:
        return "◄"
    if true_x > shown_x:
        return "  ►"
    return "◥ ◤"


def _route_ahead(scene: Scene[View]) -> list[int]:
    """The spaces that the highlighted move would sail through."""
    view = scene.view
    if scene.move not in (*ARMS, "steady", "boost"):
        return []
    arm = ARMS.index(scene.move) if scene.move in ARMS else None
    steps = view.leg.speed - view.leg.sailed
    if scene.move == "boost":
        steps += 1
    return view.setup.river.sail(view.boat.space, steps, arm)[0]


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
