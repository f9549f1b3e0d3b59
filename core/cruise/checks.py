"""Whether a position from a save is one from which play can go on.

Events cannot make or lose a piece, so what is left to check is that the decision fits the table.
"""

from collections.abc import Callable

from core.cruise.moves import cards_to_face, dice_for, specials_wait
from core.cruise.placard import load
from core.cruise.state import Decision, State
from core.errors import Impossible


def check(state: State) -> None:
    if state.over:
        if not state.winners:
            raise Impossible("the game is over, but nobody has won")
    elif not (state.seat and state.tips):
        raise Impossible("the game goes on with no skipper in turn or no Tip left")
    elif len(state.leg.turned_up) > 1 and state.decision != "keep":
        raise Impossible("more than one token is turned up")
    elif state.leg.turned_up and state.decision not in ("keep", "find"):
        raise Impossible("a token was turned up and forgotten")
    elif not _FITS[state.decision](state):
        raise Impossible(f"the decision {state.decision!r} does not fit the position")


def _ways_onward(state: State) -> int:
    return len(state.setup.river.onward[state.boat.space])


def _under_way(state: State) -> bool:
    leg = state.leg
    return (
        not leg.landed and not leg.revealed and leg.sailed < leg.speed and _ways_onward(state) > 0
    )


def _marks_to_pay(state: State) -> bool:
    if state.leg.landed or not state.leg.encounters:
        return False
    encounter = state.leg.encounters[-1]
    return (
        any(encounter.dice)
        and len(encounter.dice) == encounter.dice_due
        and bool(load(state.boat.placard, encounter.card.section or ""))
    )


def _dangers_wait(state: State) -> bool:
    return bool(state.leg.waiting) and all(dice_for(state, card) for card in state.leg.waiting)


# For each decision: what must be true of a position in which the game waits for it.
_FITS: dict[Decision, Callable[[State], object]] = {
    "pick": lambda state: state.turn == 0 and state.leg.landed and not state.boat.specialty,
    "roll": lambda state: state.turn and state.leg.landed and _ways_onward(state),
    "boost": _under_way,
    "fork": lambda state: _under_way(state) and _ways_onward(state) == 2,
    "special": specials_wait,
    "avoid": lambda s: len(s.leg.waiting) > cards_to_face(s) and not specials_wait(s),
    "face": _dangers_wait,
    "flare": lambda state: _marks_to_pay(state) and state.boat.flares,
    "lose": _marks_to_pay,
    "keep": lambda state: state.leg.turned_up,
    "find": lambda state: state.leg.turned_up,
    "castaway": lambda state: not state.leg.landed,
    "outpost": lambda state: state.leg.landed and state.boat.space in state.setup.river.outposts,
    "look": lambda state: state.leg.landed and state.boat.space in state.setup.river.clues,
    "tip": lambda state: state.leg.landed and not _ways_onward(state),
}
