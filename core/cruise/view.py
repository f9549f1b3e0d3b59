"""What a seat sees. A new field of the state stays hidden until it is added here."""

from msgspec import Struct

from core.cruise.box import FAMILIES
from core.cruise.state import Boat, Decision, Leg, Preference, Setup, State
from core.events import SECRETS_OPEN, SPECTATOR

_NO_CLUES = (None,) * (len(FAMILIES) - 1)


class View(Struct, frozen=True, gc=False):
    setup: Setup
    boats: tuple[Boat, ...]
    # What is left to draw, which anyone could count. These have no order.
    deck: tuple[str, ...]
    tokens: tuple[str, ...]
    stock: tuple[tuple[str, ...], ...]
    tips: tuple[int, ...]
    lost: tuple[str, ...]
    preferences: tuple[Preference, ...]
    # The family on each Clue space, or None where this seat has not looked.
    clues: tuple[str | None, ...]
    caretakers: str | None
    turn: int
    seat: int
    decision: Decision
    swaps_made: int
    leg: Leg
    over: bool
    winners: tuple[int, ...]

    @property
    def boat(self) -> Boat:
        return self.boats[self.seat - 1]

    @property
    def candidates(self) -> tuple[str, ...]:
        """The families that can still be the caretakers, for all that this seat knows."""
        if self.caretakers:
            return (self.caretakers,)
        return tuple(family for family in FAMILIES if family not in self.clues)


def view(state: State, seat: int) -> View:
    return View(
        setup=state.setup,
        boats=state.boats,
        deck=state.deck,
        tokens=state.tokens,
        stock=state.stock,
        tips=state.tips,
        lost=state.lost,
        preferences=state.preferences,
        clues=_clues_known(state, seat),
        caretakers=state.clues[-1] if state.over else None,
        turn=state.turn,
        seat=state.seat,
        decision=state.decision,
        swaps_made=state.swaps_made,
        leg=state.leg,
        over=state.over,
        winners=state.winners,
    )


def _clues_known(state: State, seat: int) -> tuple[str | None, ...]:
    if seat == SECRETS_OPEN:
        return state.clues[:-1]
    if seat == SPECTATOR:
        return _NO_CLUES
    seen = state.boats[seat - 1].clues_seen
    if not seen:
        return _NO_CLUES
    return tuple([state.clues[clue - 1] if clue in seen else None for clue in (1, 2, 3)])
