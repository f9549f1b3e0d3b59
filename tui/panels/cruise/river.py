"""The river with all that is on it: signs, Tips and boats."""

from collections.abc import Iterator

from core.cruise import events
from core.cruise.moves import ARMS
from core.cruise.river import REGULAR
from core.cruise.text.names import piece_name, space_name
from core.cruise.view import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect, Span, width_of
from tui.panels.cruise.chart import HOUSE_WIDTH, Chart, chart_of
from tui.panels.cruise.pieces import cargo_sign
from tui.panels.game_panels import GamePanel, Scene, seat_ink

_SCROLL_STEP = 12


class River(GamePanel[View]):
    animates = (events.Sailed,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_river(canvas, scene)


def draw_river(canvas: Canvas, scene: Scene[View]) -> None:
    view, area = scene.view, canvas.area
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


def _draw_distances(canvas: Canvas, chart: Chart, view: View, taken: list[int]) -> None:
    """At every fifth space of the main channel, unless something would cover a digit."""
    river, near = view.setup.river, {chart.spots[space] for space in taken}
    for space, (x, y) in chart.spots.items():
        shown = river.kinds[space] == REGULAR and river.to_go[space] % 5 == 0
        if shown and y == chart.main_row and not near & {(x + off, y) for off in range(-2, 2)}:
            steps = str(river.to_go[space])
            canvas.put(x + 1 - len(steps), y, steps, "foam on water bold")


def signs(chart: Chart, view: View) -> Iterator[tuple[Rect, list[Span]]]:
    """Each on the bank beside its space, in the longest form that overlaps no other."""
    river, area = view.setup.river, chart.picture.area
    free = dict.fromkeys(range(area.height), 0)
    stops = sorted((*river.outposts, *river.clues, 0), key=chart.spots.__getitem__)
    for space in stops:
        x, y = chart.spots[space]
        on_main = y == chart.main_row
        rows = range(y + 1 + chart.girth, area.height) if on_main else [0]
        following = [
            chart.spots[s][0] for s in stops if chart.spots[s][1] == y and chart.spots[s][0] > x
        ]
        stop = min([*following[: len(rows) == 1], area.width - HOUSE_WIDTH - 1])
        for spans, row in ((spans, row) for spans in _sign_forms(view, space) for row in rows):
            wide = sum(width_of(text) for text, _ in spans)
            start = max(free[row], min(x - wide // 2, stop - wide - 1))
            if start <= x < start + wide + 1 and start + wide <= stop:
                free[row] = start + wide + 1
                yield Rect(start, row, wide, 1), spans
                break


def _sign_forms(view: View, space: int) -> list[list[Span]]:
    river, name = view.setup.river, space_name(view.setup.river, space)
    if space == 0:
        return [[("Dock", "white on crate")]]
    more: list[Span] = []
    if space in river.outposts:
        ink, stock = "white on crate", view.stock[river.outposts.index(space)]
        more = [(" ", ink), *(cargo_sign(view, kind) for kind in stock)] if stock else []
    else:
        ink, family = "white on purple", view.clues[river.clues.index(space)]
        more = [(f" ×{piece_name(family)}", f"black on {family}")] if family else []
    number = name.split()[-1]
    return [[(name, ink), *more], [(name, ink)], [(name[0] + number, ink), *more], [(number, ink)]]


def _draw_headquarters(canvas: Canvas, chart: Chart, view: View) -> None:
    area = canvas.area
    sign = Rect(area.right - HOUSE_WIDTH, area.height - 2, HOUSE_WIDTH, 2)
    wide, high = (14, 5) if chart.girth else (HOUSE_WIDTH, min(4, sign.y))
    house = Rect(area.right - wide, sign.y - high, wide, high)
    read_art(__file__)["headquarters"].draw(canvas, house, "white on ground")
    tips = " ".join(map(str, view.tips)) or "gone"
    canvas.fill(sign, "black on paper")
    canvas.centre(sign.row(0), "Headquarters", "black on paper bold")
    forms = f"Tips {tips}", f"+{tips}", tips.replace(" ", "")
    canvas.centre(
        sign.row(1), next(text for text in forms if len(text) <= HOUSE_WIDTH), "print on paper"
    )


def _draw_boats(
    canvas: Canvas, chart: Chart, scene: Scene[View], boats: dict[int, int], in_sight: range
) -> None:
    """Those on one space lie side by side, and one that is out of sight is marked at the edge."""
    moored: dict[tuple[int, int], list[int]] = {}
    letters = []
    for seat, space in sorted(boats.items(), key=lambda boat: boat[0] != scene.view.seat):
        x, y = chart.spots[space]
        moored.setdefault((min(max(x, in_sight[0]), in_sight[-1]), y), []).append(seat)
    for (x, y), seats in moored.items():
        large = canvas.pixels and chart.girth and len(seats) < 3
        # Towards the islands, which leaves the signs in sight.
        step = (2 if large else 1) * (-1 if y == chart.main_row else 1)
        for index, seat in enumerate(seats):
            true_x, row = chart.spots[boats[seat]][0], y + index % 2 * step
            if large and true_x == x:
                high, wide = (3, 9) if chart.pitch > 6 else (2, 5)
                place = Rect(x - wide // 2, row + 1 - high, wide, high)
                read_art(__file__)["boat"].draw(canvas, place, tint=f"seat{seat}")
            elif index < 2:
                hull = "◥ ◤" if true_x == x else "◄" if true_x < x else "  ►"
                canvas.put(x - 1, row, hull, f"seat{seat} on water art")
            letters.append((x + index // 2, row, scene.letters[seat - 1], seat_ink(seat)))
    # Last, so that no hull hides one.
    for letter in letters:
        canvas.put(*letter)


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
