"""What a boat is worth once the turn is over, and what the landing adds to it.

The end of the turn is as far as the expert calculates. Beyond it these estimates take over.
Their constants were tuned by play on the shipped box.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

from core.cruise import specialties
from core.cruise.bots.guessing import passenger_worths
from core.cruise.box import FOUND_PASSENGER
from core.cruise.placard import EMPTY, SPACES, Placard, cargo_points
from core.cruise.river import OUTPOST, REGULAR
from core.cruise.rules.pickups import tokens_due
from core.cruise.view import View

# How many of each Cargo.
Hold = tuple[int, ...]
ROOM = sum(map(len, SPACES.values()))

# How far a set that could still be completed counts as if it were.
_HOPE = 0.7
_STEPS_TO_A_DRAW = 6
_CARGO_IN_A_DRAW = 0.6
# Cargo from an Outpost is taken in place of a Passenger.
_PASSENGER_FORGONE = 3.5
_FARTHEST_CHANCES = 4
# A flare saves about this much, if a roll that needs it comes before the next reload.
_FLARE = 1.6
_NO_NEED_IN_A_STEP = 0.7
_PLAIN_PASSENGER = 3.5
# Boats with this much room lose nothing by filling it.
_ROOMY = 5


class Stage(NamedTuple):
    """How things weigh at some distance from Headquarters."""

    to_go: float
    # The share of a point aboard that is left at the end. Later losses and finds even things out.
    lasting: float
    # A better Passenger is sheltered and stays, so the difference outlasts a mere piece.
    rank: float
    # What it costs a full boat that it can pick nothing up.
    crowding: float


_STAGES = (
    Stage(0, 1.0, 1.0, 0.0),
    Stage(2, 0.93, 1.0, 1.4),
    Stage(4.5, 0.6, 1.1, 3.3),
    Stage(7, 0.38, 1.25, 5.5),
    Stage(10.5, 0.24, 1.7, 5.5),
    Stage(14.5, 0.12, 3.0, 4.0),
    Stage(20, 0.07, 4.0, 4.0),
)


def stage(to_go: int) -> Stage:
    for near, far in pairwise(_STAGES):
        if to_go <= far.to_go:
            share = (to_go - near.to_go) / (far.to_go - near.to_go)
            return Stage(*[a + share * (b - a) for a, b in zip(near, far, strict=True)])
    return _STAGES[-1]


class Prospects:
    """For the boat in turn, if it ends the turn on `space`."""

    def __init__(self, view: View, space: int) -> None:
        box, river = view.setup.box, view.setup.river
        self.cargo = box.cargo
        self.flares_carried = specialties.flares_carried(box.specialties, view.boat)
        self._tokens_due = [tokens_due(view.setup, view.boat, loss) for loss in (False, True)]
        self._view, self._space, self._worths = view, space, passenger_worths(view)
        self._stop = river.kinds[space]
        to_go = river.to_go[space]
        ahead = [
            (river.to_go[outpost], stock)
            for outpost, stock in zip(river.outposts, view.stock, strict=True)
            if outpost > space and river.to_go[outpost] < to_go and _on_the_way(view, outpost)
        ]
        self._stocks = tuple([self.hold(stock) for _, stock in ahead[:_FARTHEST_CHANCES]])
        self._draws = min(_FARTHEST_CHANCES, (to_go + _STEPS_TO_A_DRAW // 2) // _STEPS_TO_A_DRAW)
        self._needed = 1 - _NO_NEED_IN_A_STEP ** (to_go - (ahead[0][0] if ahead else 0))
        _, _, self._rank, crowding = stage(to_go)
        # By the number of empty spaces.
        self.crowding = [crowding * max(0, 1 - room / _ROOMY) ** 2 for room in range(ROOM + 1)]
        self._tokens = [view.tokens.count(kind) for kind in (*box.cargo, FOUND_PASSENGER)]
        self._holds: dict[Hold, float] = {}

    def hold(self, pieces: Sequence[str]) -> Hold:
        return tuple(map(pieces.count, self.cargo))

    def passenger(self, piece: str) -> float:
        return _PLAIN_PASSENGER + self._rank * (self._worths[piece] - _PLAIN_PASSENGER)

    def passengers(self, pieces: Sequence[str]) -> list[float]:
        """What each Passenger among the pieces is worth, the best first."""
        worths = [self.passenger(p) for p in pieces if p != EMPTY and p not in self.cargo]
        return sorted(worths, reverse=True)

    def freight(self, hold: Hold) -> float:
        if (worth := self._holds.get(hold)) is None:
            hoped = _hoped(hold, self._stocks, self._draws)
            worth = _HOPE * hoped + (1 - _HOPE) * cargo_points(hold)
            self._holds[hold] = worth
        return worth

    def flares(self, count: int) -> float:
        return sum([_FLARE * self._needed**nth for nth in range(1, count + 1)])

    def pieces(self, pieces: Placard) -> float:
        worth = sum(self.passengers(pieces)) + self.freight(self.hold(pieces))
        return worth - self.crowding[pieces.count(EMPTY)]

    def flares_on_landing(self, count: int) -> float:
        return self.flares(max(count, self.flares_carried) if self._stop == OUTPOST else count)

    def landing(self, hold: Hold, room: int, lost: Sequence[float], after_a_loss: bool) -> float:
        """What the best pickup adds. `lost` is the worth of the Lost Passengers, best first."""
        if self._stop == OUTPOST:
            return self.outpost(hold, room, lost, self.stock(), self.outpost_actions())
        return self.draw(hold, room, lost, after_a_loss) if self._stop == REGULAR else 0.0

    def stock(self) -> Hold:
        return self.hold(self._view.stock[self._view.setup.river.outposts.index(self._space)])

    def outpost_actions(self) -> int:
        return specialties.outpost_actions(self._view.setup.box.specialties, self._view.boat)

    def outpost(
        self, hold: Hold, room: int, lost: Sequence[float], stock: Hold, actions: int
    ) -> float:
        if not (room and actions):
            return 0.0
        gains = []
        if lost:
            gains.append(lost[0] + self.outpost(hold, room - 1, lost[1:], stock, actions - 1))
        for kind, count in enumerate(stock):
            if count:
                more, left = changed(hold, kind, 1), changed(stock, kind, -1)
                later = self.outpost(more, room - 1, lost, left, actions - 1)
                gains.append(self.freight(more) - self.freight(hold) + later)
        return max(0.0, max(gains, default=0.0) - self._filling(room))

    def _filling(self, room: int) -> float:
        return self.crowding[room - 1] - self.crowding[room]

    def draw(self, hold: Hold, room: int, lost: Sequence[float], after_a_loss: bool) -> float:
        """What a Lost & Found draw adds on average."""
        left = len(self._view.tokens)
        turned_up = min(left, self._tokens_due[after_a_loss])
        if not (room and turned_up):
            return 0.0
        gains = self.token_gains(hold, room, lost).values()
        hands, total = comb(left, turned_up), 0.0
        for gain, count in sorted(zip(gains, self._tokens, strict=True), reverse=True):
            if gain:
                total += gain * (comb(left, turned_up) - comb(left - count, turned_up))
            left -= count
        return total / hands

    def token_gains(self, hold: Hold, room: int, lost: Sequence[float]) -> dict[str, float]:
        """What each kind of token would add, or 0 if it is better turned down."""
        now, filling = self.freight(hold), self._filling(room)
        gains = {
            kind: max(0.0, self.freight(changed(hold, index, 1)) - now - filling)
            for index, kind in enumerate(self.cargo)
        }
        gains[FOUND_PASSENGER] = max(0.0, (lost[0] if lost else 0.0) - filling)
        return gains


def changed(hold: Hold, kind: int, by: int) -> Hold:
    return (*hold[:kind], hold[kind] + by, *hold[kind + 1 :])


def _on_the_way(view: View, outpost: int) -> bool:
    """An Outpost on an arm counts only for a boat that is on that arm."""
    for fork in view.setup.river.forks:
        for arm in (fork.short, fork.long):
            if outpost in arm:
                return view.boat.space in arm
    return True


@lru_cache(maxsize=16384)
def _hoped(hold: Hold, stocks: tuple[Hold, ...], draws: int) -> float:
    """What the Cargo scores after the Outposts and the draws that are still to come."""
    if draws:
        drawn = [_hoped(changed(hold, kind, 1), stocks, draws - 1) for kind in range(len(hold))]
        missed = _hoped(hold, stocks, draws - 1)
        return missed + _CARGO_IN_A_DRAW * (sum(drawn) / len(drawn) - missed)
    if not stocks:
        return cargo_points(hold)
    bought = [
        _hoped(changed(hold, kind, 1), stocks[1:], 0) - _PASSENGER_FORGONE
        for kind, count in enumerate(stocks[0])
        if count
    ]
    return max([_hoped(hold, stocks[1:], 0), *bought])
