"""Each pawn's chance to win. What is left of 1 is the chance of doom.

A rescue under way is worked out exactly. From the next roll on it is an estimate, with the weights
of weights.py.
"""

from collections.abc import Sequence
from math import log
from typing import TypeVar

from msgspec.structs import replace

from core.events import Play, left_of
from core.game import Levels
from core.jumanji import odds, rules
from core.jumanji.analysis.weights import DOOM, WIN
from core.jumanji.moves import moves
from core.jumanji.state import State
from core.review.estimates import Contest, shares_of_the_win

T = TypeVar("T")
# A run of failures in the jungle is followed until it is this unlikely.
_NEGLIGIBLE = 0.03


class _FixedChance:
    """Chance in which every die shows `face`, and every draw is the middle card of the deck."""

    def __init__(self, face: object) -> None:
        self._face = face

    def pick(self, options: Sequence[T], purpose: str) -> T:
        # The purpose of a draw is "card N". That of a rescue die goes on after the number.
        is_card = purpose.removeprefix("card ").isdigit()
        if is_card:
            return options[len(options) // 2]
        return options[options.index(self._face)]

    def uncover(self, items: Sequence[str], known: Sequence[str | None], place: int) -> None:
        return None


def after(state: State, move: str, face: object = None) -> State:
    """The state after the move, if every die in it shows `face`."""
    play = Play(state, _FixedChance(face))
    rules.resolve(play, state.roller, move)
    return play.state


def miss_face(state: State) -> str:
    """A face of the rescue die that does not match the card, or its item if all faces match."""
    item = state.open_rescue.card.item
    return next((face for face in state.setup.box.rescue_die if not odds.matches(face, item)), item)


def ends_of_the_rescue(state: State) -> tuple[State, State]:
    """The state after the open rescue if every remaining roll matches, and if none does."""
    state = replace(state, setup=replace(state.setup, live=False), decision="timer")
    match = state.open_rescue.card.item
    miss = miss_face(state)
    return after(state, "timer", match), after(state, "timer", miss)


def chances(state: State, levels: Levels = (), weight: float = 1) -> list[float]:
    """Each seat's chance to win. In the recursion, `weight` is how likely `state` is to arise."""
    if state.over:
        return shares_of_the_win(state.winners, len(state.pawns))
    if state.decision == "rhino":
        return chances(after(state, moves(state, state.roller)[0]))
    if state.decision in ("timer", "rescue") and weight > _NEGLIGIBLE:
        chance = odds.rescue_chance(state.setup, state.open_rescue)
        saved, failed = ends_of_the_rescue(state)
        pairs = zip(chances(saved), chances(failed, weight=weight * (1 - chance)), strict=True)
        return [chance * good + (1 - chance) * bad for good, bad in pairs]
    _, no_doom = DOOM.chances(doom_contest(state))
    return [no_doom * chance for chance in WIN.chances(win_contest(state))]


def _rolls_to_go(state: State) -> list[float]:
    """Each pawn's distance from the centre, in average rolls of the movement die."""
    die = state.setup.movement_die
    # How far a pawn that waits for a 5 or an 8 slips back on average.
    slips = 1 / max(0.05, odds.five_or_eight_chance(state.setup)) - 1
    rolls = []
    for seat, space in enumerate(state.pawns, 1):
        to_go: float = state.setup.centre - space
        if state.decision == "five-or-eight" and seat == state.seat:
            to_go += min(slips, space)
        rolls.append(to_go * len(die) / sum(die))
    return rolls


def _failure_chance(state: State) -> float:
    """The chance that a rescue outside the jungle fails."""
    setup = state.setup
    miss = (1 - odds.match_chance(setup, setup.box.cards[0].item)) ** setup.rescue_rolls
    return 1 - (1 - miss) ** (len(state.pawns) - 1)


def _home_chance(state: State, seat: int) -> float:
    """The chance that the seat's next roll takes its pawn to the centre."""
    setup = state.setup
    to_go = setup.centre - state.pawns[seat - 1]
    faces = list(setup.movement_die)
    if state.blocked == seat:
        faces = [face for face in faces if face % 2 == 0]
    enough = faces.count(to_go) if setup.exact_finish else sum(face >= to_go for face in faces)
    return enough / len(setup.movement_die)


def win_contest(state: State) -> Contest:
    """The inputs for the model of who wins, given that somebody does."""
    exact_finish = state.setup.exact_finish
    rolls = _rolls_to_go(state)
    players = len(state.pawns)
    next_to_roll = state.seat if state.decision == "roll" else left_of(state.seat, players)
    rows = []
    for seat in state.setup.seats:
        behind = rolls[seat - 1] - min(rolls)
        wait = (seat - next_to_roll) % players
        home_next = _home_chance(state, seat)
        rows.append(
            {
                "behind": behind,
                "far behind": max(0, behind - 1),
                "behind, exact finish": behind if exact_finish else 0,
                "behind, per rival": behind / (players - 1),
                "behind, with failures": behind * _failure_chance(state),
                "wait": wait / players,
                "wait, exact finish": wait / players if exact_finish else 0,
                "blocked": 1 if state.blocked == seat else 0,
                "home next roll": home_next,
                "home this roll": -log(1.02 - home_next) if wait == 0 else 0,
            }
        )
    return Contest(min(rolls), rows)


def doom_contest(state: State) -> Contest:
    """The inputs for the model of whether the grid fills before anybody wins.

    The outcomes are doom and no doom. The stage is the number of free places on the grid.
    """
    setup = state.setup
    rolls = _rolls_to_go(state)
    fails = _failure_chance(state)
    features = {
        "any": 1,
        "leader": log(min(rolls) + 0.3),
        "field": log(sum(rolls) / len(rolls) + 0.3),
        "players": log(len(rolls)),
        "failures": log(fails + 0.005),
        "many failures": fails,
        "most failures": fails**2,
        "failures, with more players": fails * log(len(rolls)),
        "failures ahead": fails * min(rolls),
        "failures, far from home": fails * log(min(rolls) + 0.3),
        "failures, far behind": fails * log(sum(rolls) / len(rolls) + 0.3),
        "only rescuers move": 0 if setup.reward_all else 1,
        "exact finish": 1 if setup.exact_finish else 0,
        "exact finish, near": 1 / (1 + min(rolls)) if setup.exact_finish else 0,
        "next to roll": log(rolls[state.seat - 1] + 0.3),
    }
    return Contest(setup.box.grid_places - len(state.grid), [features, {}])
