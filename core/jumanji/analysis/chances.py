"""Each pawn's chance to win. What is left of 1 is the chance of doom.

A rescue under way is worked out exactly. From the next roll on it is an estimate, with the weights
of weights.py.
"""

from collections.abc import Sequence
from math import log
from typing import TypeVar

from msgspec.structs import replace

from core.events import Play
from core.game import Levels
from core.jumanji import odds, rules
from core.jumanji.analysis.weights import DOOM, WIN
from core.jumanji.moves import moves
from core.jumanji.state import State
from core.review.estimates import Contest, shares_of_the_win

T = TypeVar("T")
# A run of failures in the jungle is followed until it is this unlikely.
_NEGLIGIBLE = 0.03


class _Rigged:
    """Every die shows `face`. The next card is the middle one, whichever really comes."""

    def __init__(self, face: object) -> None:
        self._face = face

    def pick(self, options: Sequence[T], purpose: str) -> T:
        is_card = purpose.removeprefix("card ").isdigit()
        return options[len(options) // 2 if is_card else options.index(self._face)]

    def uncover(self, items: Sequence[str], known: Sequence[str | None], place: int) -> None:
        return None


def after(state: State, move: str, face: object = None) -> State:
    rules.resolve(play := Play(state, _Rigged(face)), state.roller, move)
    return play.state


def miss_face(state: State) -> str:
    item = state.open_rescue.card.item
    return next((face for face in state.setup.box.rescue_die if not odds.matches(face, item)), item)


def ends_of_the_rescue(state: State) -> tuple[State, State]:
    """If all who still roll match, and if none does."""
    state = replace(state, setup=replace(state.setup, live=False), decision="timer")
    match, miss = state.open_rescue.card.item, miss_face(state)
    return after(state, "timer", match), after(state, "timer", miss)


def chances(state: State, levels: Levels = (), weight: float = 1) -> list[float]:
    if state.over:
        return shares_of_the_win(state.winners, len(state.pawns))
    if state.decision == "rhino":
        return chances(after(state, moves(state, state.roller)[0]))
    if state.decision in ("timer", "rescue") and weight > _NEGLIGIBLE:
        chance = odds.rescue_chance(state.setup, state.open_rescue)
        saved, failed = ends_of_the_rescue(state)
        pairs = zip(chances(saved), chances(failed, weight=weight * (1 - chance)), strict=True)
        return [chance * good + (1 - chance) * bad for good, bad in pairs]
    no_doom = DOOM.chances(doom_contest(state))[1]
    return [no_doom * chance for chance in WIN.chances(win_contest(state))]


def _rolls_to_go(state: State) -> list[float]:
    """In average rolls of the movement die."""
    die, stuck = state.setup.movement_die, state.decision == "five-or-eight"
    slips = 1 / max(0.05, odds.five_or_eight_chance(state.setup)) - 1
    return [
        (state.setup.centre - space + (min(slips, space) if stuck and seat == state.seat else 0))
        * len(die)
        / sum(die)
        for seat, space in enumerate(state.pawns, 1)
    ]


def _failure_chance(state: State) -> float:
    setup = state.setup
    miss = (1 - odds.match_chance(setup, setup.box.cards[0].item)) ** setup.rescue_rolls
    return 1 - (1 - miss) ** (len(state.pawns) - 1)


def win_contest(state: State) -> Contest:
    """Who wins, if anybody does."""
    setup, rolls, players = state.setup, _rolls_to_go(state), len(state.pawns)
    first = state.seat + (state.decision != "roll")
    rows = []
    for seat, space in enumerate(state.pawns, 1):
        behind, blocked = rolls[seat - 1] - min(rolls), state.blocked == seat
        wait, to_go = (seat - first) % players, setup.centre - space
        faces = [face for face in setup.movement_die if not (blocked and face % 2)]
        home = sum(face == to_go or (face > to_go and not setup.exact_finish) for face in faces)
        home_next = home / len(setup.movement_die)
        rows.append(
            {
                "behind": behind,
                "far behind": max(0, behind - 1),
                "behind, exact finish": behind * setup.exact_finish,
                "behind, per rival": behind / (players - 1),
                "behind, with failures": behind * _failure_chance(state),
                "wait": wait / players,
                "wait, exact finish": wait / players * setup.exact_finish,
                "blocked": blocked,
                "home next roll": home_next,
                "home this roll": -log(1.02 - home_next) * (wait == 0),
            }
        )
    return Contest(min(rolls), rows)


def doom_contest(state: State) -> Contest:
    """Whether the grid fills first. The stage is the number of its free places."""
    setup, rolls, fails = state.setup, _rolls_to_go(state), _failure_chance(state)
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
        "only rescuers move": not setup.reward_all,
        "exact finish": setup.exact_finish,
        "exact finish, near": setup.exact_finish / (1 + min(rolls)),
        "next to roll": log(rolls[state.seat - 1] + 0.3),
    }
    return Contest(setup.box.grid_places - len(state.grid), [features, {}])
