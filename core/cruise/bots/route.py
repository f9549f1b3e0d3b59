"""Forks and the Mechanic's boost: Tips, Clues, Outposts and perils from here to Headquarters."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from core.cruise import specialties
from core.cruise.bots.prospects import stage
from core.cruise.bots.stowage import Hazards, short_way
from core.cruise.moves import ARMS
from core.cruise.river import CLUE, OUTPOST, REGULAR, River
from core.cruise.rules.pickups import tokens_due
from core.cruise.view import View

_LASTING = 1.0
_DRAW = 3.0
# The points at risk that make it an even chance to lose a Passenger, and with it the draw.
_EVEN_RISK = 2.0
_PICKUP = 3.0
_RELOAD = 1.2
_CLUE = 0.6
_CLUE_STEPS = 8
# Nobody's Tips are counted more turns ahead than this.
_HORIZON = 24


class Course(Struct, frozen=True):
    """One way to end this move."""

    space: int
    tips: float
    worth: float


def weigh_courses(view: View, legal: Sequence[str]) -> dict[str, Course]:
    """For the decisions fork and boost."""
    chart, leg, space = _Chart(view), view.leg, view.boat.space
    if view.decision == "fork":
        steps = leg.speed - leg.sailed
        return {arm: chart.course(space, steps, leg.sailed, ARMS.index(arm)) for arm in legal}
    return {move: chart.course(space, leg.speed + (move == "boost"), 0, None) for move in legal}


def weigh_speeds(view: View) -> dict[int, float]:
    """Before the roll: what each face of the Speed die is worth."""
    chart, box, worths = _Chart(view), view.setup.box, {}
    for face in dict.fromkeys(box.speed_die):
        speeds = range(face, face + 1 + specialties.may_boost(box.specialties, view.boat, face))
        worths[face] = max(chart.course(view.boat.space, s, 0, None).worth for s in speeds)
    return worths


class _Chart:
    def __init__(self, view: View) -> None:
        self._view, self._river = view, view.setup.river
        self._die = view.setup.box.speed_die
        hazards = Hazards(view, self._river.headquarters)
        self._risk = [
            hazards.loss(view.boat.placard, hazards.faced([steps]))
            for steps in range(max(*self._die, view.leg.speed) + 2)
        ]
        self._onward: dict[int, float] = {}
        self._tips = self._tips_by_arrival()

    def course(self, space: int, steps: int, sailed: int, arm: int | None) -> Course:
        path, steps = self._river.sail(space, steps, arm)
        space, sailed = path[-1] if path else space, sailed + len(path)
        if steps:
            ways = [self.course(space, steps, sailed, arm) for arm in range(len(ARMS))]
            return max(ways, key=lambda course: round(course.worth, 9))
        arrivals = arrivals_from(self._river, self._die)[space]
        tips = sum(chance * tips for chance, tips in zip(arrivals, self._tips, strict=True))
        # A Tip that is taken is also one that the others do not get.
        players = len(self._view.boats)
        return Course(space, tips, tips * players / (players - 1) + self._from(space, sailed))

    def _from(self, space: int, sailed: int) -> float:
        """What it is worth to stop here after so many steps, and then go on by the short arms."""
        if space not in self._onward:
            stops = _stops(self._river, self._die)[space]
            self._onward[space] = sum(p * self._from(stop, steps) for stop, steps, p in stops)
        return self._stop(space, self._risk[sailed]) + self._onward[space]

    def _stop(self, space: int, risk: float) -> float:
        view, kind, gain, clue = self._view, self._river.kinds[space], 0.0, 0.0
        if kind == REGULAR:
            barred = not tokens_due(view.setup, view.boat, lost_a_passenger=True)
            gain = _DRAW * (_EVEN_RISK / (_EVEN_RISK + risk) if barred else 1)
        elif kind == OUTPOST:
            actions = specialties.outpost_actions(view.setup.box.specialties, view.boat)
            gain = _PICKUP * actions + _RELOAD
        elif kind == CLUE:
            clue = _CLUE * min(1, self._river.to_go[space] / _CLUE_STEPS)
        return clue + _LASTING * stage(self._river.to_go[space]).lasting * (gain - risk)

    def _tips_by_arrival(self) -> list[float]:
        """The Tips to expect on reaching Headquarters in this turn, in the next, and so on."""
        view, arrivals = self._view, arrivals_from(self._river, self._die)
        rivals = [boat for seat, boat in enumerate(view.boats, 1) if seat != view.seat]
        # For each of this skipper's turns, the chance that the others have taken 0, 1, ... Tips.
        taken = []
        for turn in range(_HORIZON + len(view.tips)):
            chances = [1.0] + [0.0] * (len(view.tips) - 1)
            for boat in rivals:
                chances = _with_rival(chances, arrivals[boat.space], turn)
            taken.append(chances)
        return [
            sum(
                chance * tip
                for own in range(len(view.tips))
                for chance, tip in zip(taken[turn + own], view.tips[own:], strict=False)
            )
            for turn in range(_HORIZON)
        ]


def _with_rival(chances: list[float], arrivals: Sequence[float], turns: int) -> list[float]:
    """Add the Tips that one more boat takes in so many turns."""
    own = [0.0] * len(chances)
    own[0] = 1 - sum(arrivals[: turns + 1]) if turns else 1.0
    for arrival, chance in enumerate(arrivals[: turns + 1] if turns else ()):
        if (tips := turns + 1 - max(1, arrival)) < len(own):
            own[tips] += chance
    total = [0.0] * len(chances)
    for count, chance in enumerate(own):
        if chance:
            for before in range(len(chances) - count):
                total[before + count] += chance * chances[before]
    return total


@lru_cache(maxsize=8)
def _stops(river: River, die: tuple[int, ...]) -> Sequence[Sequence[tuple[int, int, float]]]:
    """From each space by the short arms: where a turn ends, in how many steps, and how often."""
    stops = []
    for space in range(river.headquarters):
        paths = Counter(tuple(short_way(river, space, speed)) for speed in die)
        stops.append(tuple((path[-1], len(path), n / len(die)) for path, n in paths.items()))
    return (*stops, ())


@lru_cache(maxsize=8)
def arrivals_from(river: River, die: tuple[int, ...]) -> Sequence[Sequence[float]]:
    """From each space, the chance to reach Headquarters in exactly 0, 1, ... turns."""
    table = [[0.0] * _HORIZON for _ in river.kinds]
    table[-1][0] = 1.0
    for space, stops in reversed(list(enumerate(_stops(river, die)))):
        for stop, _, chance in stops:
            for turn in range(1, _HORIZON):
                table[space][turn] += chance * table[stop][turn - 1]
    return tuple(map(tuple, table))
