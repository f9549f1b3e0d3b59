"""Pickups, Clues, Tips and the end."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from core.cruise.box import FOUND_PASSENGER, Family
from core.cruise.events.base import CruiseEvent, PlacardSpace, boats_with, preferring
from core.cruise.placard import EMPTY
from core.cruise.state import Leg, State
from core.errors import require
from core.events import SECRETS_OPEN, Seat, seated
from core.tuples import replaced, without

ClueNumber = Annotated[int, Meta(ge=1, le=3)]


def _clues(state: State, index: int, family: str | None) -> tuple[str | None, ...]:
    """The state's Clues, with `family` known at `index`. None stands for a family kept secret."""
    if family is None or state.clues[index] == family:
        return state.clues
    require(not state.clues[index], "this Clue showed another family before")
    require(family not in state.clues, f"{family} is already on another Clue")
    return replaced(state.clues, index, family)


class TokenDrawn(CruiseEvent, frozen=True, tag="token"):
    """The Lost & Found `token` is turned up."""

    by_chance = "token"
    token: str

    def apply(self, state: State) -> State:
        return replace(
            state,
            tokens=without(state.tokens, self.token, "in the Lost & Found pile"),
            tokens_drawn=state.tokens_drawn + 1,
            leg=replace(state.leg, turned_up=(*state.leg.turned_up, self.token)),
        )


def _token_taken(state: State, token: str) -> Leg:
    return replace(state.leg, turned_up=without(state.leg.turned_up, token, "turned up"))


class TokenMixedBack(CruiseEvent, frozen=True, tag="mix_back"):
    """The Tracker returns `token` to the pile."""

    token: str

    def apply(self, state: State) -> State:
        leg = _token_taken(state, self.token)
        return replace(state, tokens=(*state.tokens, self.token), leg=leg)


class TokenRemoved(CruiseEvent, frozen=True, tag="remove"):
    """`token` leaves the game."""

    token: str

    def apply(self, state: State) -> State:
        return replace(state, leg=_token_taken(state, self.token))


class PieceTaken(CruiseEvent, frozen=True, tag="take"):
    """`piece` comes aboard on placard `space`, from `source`."""

    piece: str
    space: PlacardSpace
    source: Literal["token", "lost", "outpost"]

    def apply(self, state: State) -> State:
        boat = state.boat
        leg = state.leg
        outposts = state.setup.river.outposts
        require(boat.placard[self.space] == EMPTY, "that space of the placard is not empty")
        require(self.piece != FOUND_PASSENGER, "a Found Passenger token cannot come aboard")
        if self.source == "token":
            leg = _token_taken(state, self.piece)
        elif self.source == "lost":
            left = without(state.lost, self.piece, "a Lost Passenger")
            state = replace(state, lost=left, preferences=preferring(state, (self.piece,), left))
        else:
            require(boat.space in outposts, "the boat is not at an Outpost")
            outpost = outposts.index(boat.space)
            stock = without(state.stock[outpost], self.piece, "in this Outpost's stock")
            state = replace(state, stock=replaced(state.stock, outpost, stock))
        if state.decision == "outpost":
            leg = replace(leg, outpost_actions=leg.outpost_actions + 1)
        boat = replace(boat, placard=replaced(boat.placard, self.space, self.piece))
        return replace(state, boats=boats_with(state, boat), leg=leg)


class Declined(CruiseEvent, frozen=True, tag="decline"):
    """The skipper takes nothing aboard."""


class ClueSeen(CruiseEvent, frozen=True, tag="clue"):
    """`seat` sees `family` on Clue number `clue`. It is null where the reader may not know."""

    by_chance = "family"
    seat: Seat
    clue: ClueNumber
    family: Family | None

    def apply(self, state: State) -> State:
        boat = state.boats[seated(state.setup.seats, self.seat) - 1]
        boat = replace(boat, clues_seen=tuple(sorted({*boat.clues_seen, self.clue})))
        clues = _clues(state, self.clue - 1, self.family)
        return replace(state, boats=replaced(state.boats, self.seat - 1, boat), clues=clues)

    def seen_by(self, seat: int) -> Self:
        return self if seat in (self.seat, SECRETS_OPEN) else replace(self, family=None)


class TipTaken(CruiseEvent, frozen=True, tag="tip"):
    """The Tip worth `points` is taken."""

    points: int

    def apply(self, state: State) -> State:
        boat = replace(state.boat, tips=(*state.boat.tips, self.points))
        tips = without(state.tips, self.points, "among the Tips")
        return replace(state, boats=boats_with(state, boat), tips=tips)


class CaretakersNamed(CruiseEvent, frozen=True, tag="caretakers"):
    """All boats go to Headquarters, where the Clue shows `family`."""

    by_chance = "family"
    family: Family

    def apply(self, state: State) -> State:
        home = state.setup.river.headquarters
        boats = tuple(replace(boat, space=home) for boat in state.boats)
        return replace(state, boats=boats, clues=_clues(state, -1, self.family), over=True)


class GameEnded(CruiseEvent, frozen=True, tag="end"):
    """`winners` have the highest score."""

    winners: Annotated[tuple[Seat, ...], Meta(min_length=1)]

    def apply(self, state: State) -> State:
        require(state.over, "the caretakers have not been named")
        winners = tuple(seated(state.setup.seats, seat) for seat in sorted(set(self.winners)))
        return replace(state, winners=winners)
