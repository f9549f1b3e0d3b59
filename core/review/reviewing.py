"""A game looked at again: each seat's chance to win, its decisions and its luck."""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.events import SECRETS_OPEN, SPECTATOR
from core.game import Judge, Levels, Names, Swing
from core.history import History, Position
from core.narration import narrator
from core.rates import verdict_on
from core.review.estimates import shares_of_the_win

_TURNING_POINTS = 5
# A smaller change of the chances turns nothing, and a smaller cost is within the estimate's error.
_LEAST_TURN, _LEAST_COST = 0.08, 0.1


class Mistake(Struct, frozen=True):
    """`step` is the move's number, so it was chosen at the step before."""

    step: int
    seat: int
    move: str
    better: str
    cost: float
    label: str
    better_label: str
    why: str


class TurningPoint(Struct, frozen=True):
    """The move `step` changed the chance of `seat` by `change`. Seat 0 stands for no winner."""

    step: int
    seat: int
    change: float
    text: str


class SeatReview(Struct, frozen=True):
    """All but the name is null for a seat that may not be reviewed yet.

    `spread` is the standard deviation that its luck could be expected to have.
    """

    name: str
    decisions: int | None = None
    given_up: float | None = None
    luck: float | None = None
    spread: float | None = None
    verdict: str | None = None


class Review(Struct, frozen=True):
    """`chances` and `no_winner` have an entry for each step, from 0. A shared win is split."""

    unit: str
    seats: list[SeatReview]
    mistakes: list[Mistake]
    chances: list[list[float]]
    no_winner: list[float]
    turning_points: list[TurningPoint]


def judge_of(history: History) -> Judge[Any]:
    if (judge := history.game.judge) is None:
        raise Refusal(f"{history.game.title} has no review.")
    return judge


def chances_at(history: History, position: Position, levels: Levels) -> list[float]:
    state = position.state
    if state.over:
        return shares_of_the_win(state.winners, len(levels))
    return [round(chance, 4) for chance in judge_of(history).chances(state, levels)]


def no_winner(chances: Sequence[float]) -> float:
    """Rounding leaves a little, even in a game that somebody must win."""
    return rest if (rest := round(1 - sum(chances), 4)) > 0.0005 else 0


def turning_points(
    history: History, chances: Sequence[Sequence[float]], names: Names
) -> list[TurningPoint]:
    """In the order of play, and one a turn at most."""
    shares, line = [[no_winner(row), *row] for row in chances], history.line()
    by_turn: dict[int, tuple[float, int, int, float]] = {}
    for step in range(1, len(shares)):
        changes = [now - was for was, now in zip(shares[step - 1], shares[step], strict=True)]
        # The mover's own change, unless another's is clearly larger.
        mover, turn = line[step - 1].state.seat, line[step - 1].state.turn
        seat = max(range(len(changes)), key=lambda s: abs(changes[s]) + 0.01 * (s == mover))
        found = abs(changes[seat]), step, seat, round(changes[seat], 4)
        by_turn[turn] = max(found, by_turn.get(turn, found))
    largest = sorted(by_turn.values(), reverse=True)[:_TURNING_POINTS]
    return [
        TurningPoint(step, seat, change, tell_step(history, step, names))
        for size, step, seat, change in sorted(largest, key=lambda found: found[1])
        if size >= _LEAST_TURN
    ]


def tell_step(history: History, step: int, names: Names) -> str:
    position = history.at_step(step)
    # New dice stand for the step of the move before them.
    move = next(history.back_from(position), position)
    # The history holds only what its reader may know.
    seen = [s for s in narrator.seen_events(history, move, SECRETS_OPEN, names) if s.sentence]
    told = [s for s in seen if not isinstance(s.event, judge_of(history).untold)] or seen
    words = " ".join(s.sentence.text for s in told if s.sentence)
    return words or (narrator.name_move(history, move, names) if move.seat else "")


def judged(history: History, move: Position, names: Names) -> Mistake | None:
    """None if there was nothing to decide. The best move is a mistake that cost nothing."""
    game, state = history.game, history.state_before(move)
    legal = game.moves(state, move.seat)
    if move.stand_in or len(legal) < 2 or move.move not in legal:
        return None
    if not (found := judge_of(history).decision(state, move.move, names)):
        return None
    view = game.view(state, SPECTATOR)
    label, better = (game.wording.label(view, each, names) for each in (move.move, found.better))
    return Mistake(
        move.step,
        move.seat,
        move.move,
        found.better,
        found.cost,
        found.label or label,
        better,
        found.why,
    )


class Reviewing:
    """A review under way. `history` holds only what its reader may know."""

    def __init__(
        self, history: History, names: Names, levels: Levels, seats: Collection[int]
    ) -> None:
        self._history, self._names, self._levels, self._seats = history, names, levels, seats
        self.judge = judge_of(history)
        self._chances: list[list[float]] = []
        self._decisions: list[Mistake] = []
        self._swings: list[Swing] = []

    def steps(self) -> Iterator[float]:
        """Works through the game, and yields how far it has got after each step."""
        history = self._history
        for position in history.path_to(history.head):
            self._chances[position.step :] = [chances_at(history, position, self._levels)]
            if position.seat in self._seats and (found := judged(history, position, self._names)):
                self._decisions.append(found)
            if position.seat:
                self._swings += self.judge.luck(history.state_before(position), position.events)
            yield (position.step + 1) / (history.head.step + 1)

    def result(self) -> Review:
        mistakes = [
            replace(found, cost=round(found.cost, 2))
            for found in sorted(self._decisions, key=lambda found: -found.cost)
            if found.cost >= _LEAST_COST
        ]
        return Review(
            self.judge.unit,
            [self._seat(seat, name) for seat, name in enumerate(self._names, 1)],
            mistakes,
            self._chances,
            list(map(no_winner, self._chances)),
            turning_points(self._history, self._chances, self._names),
        )

    def _seat(self, seat: int, name: str) -> SeatReview:
        if seat not in self._seats:
            return SeatReview(name)
        costs = [found.cost for found in self._decisions if found.seat == seat]
        swings = [swing for swing in self._swings if swing.seat == seat]
        luck, variance = sum(s.points for s in swings), sum(s.variance for s in swings)
        given_up, spread = round(sum(costs), 2), round(sqrt(variance), 2)
        return SeatReview(
            name, len(costs), given_up, round(luck, 2), spread, verdict_on(luck, variance)
        )
