"""All that can happen. The tags and fields are part of the save format.

An event without a seat is about the skipper whose turn it is.
"""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from core.cruise import specialties
from core.cruise.box import FOUND_PASSENGER, Family, Specialty
from core.cruise.placard import EMPTY
from core.cruise.state import Boat, Decision, Encounter, Leg, State
from core.errors import Impossible, require
from core.events import SECRETS_OPEN, Event, Seat
from core.tuples import replaced, without

PlacardSpace = Annotated[int, Meta(ge=0, le=11)]
ClueNumber = Annotated[int, Meta(ge=1, le=3)]


class CruiseEvent(Event[State], frozen=True):
    pass


def _seated(state: State, seat: int) -> int:
    if seat > len(state.boats):
        raise Impossible(f"there is no seat {seat} in this game")
    return seat


def _boats(state: State, boat: Boat) -> tuple[Boat, ...]:
    """The boats, with that of the skipper in turn exchanged."""
    boats = list(state.boats)
    boats[state.seat - 1] = boat
    return tuple(boats)


def _encounters(state: State, **changes: Any) -> tuple[Encounter, ...]:
    """The leg's encounters, with the latest one changed."""
    *earlier, latest = state.leg.encounters
    return (*earlier, replace(latest, **changes))


def _latest(state: State) -> Encounter:
    if not state.leg.encounters:
        raise Impossible("no card is being faced")
    return state.leg.encounters[-1]


def _clues(state: State, index: int, family: str | None) -> tuple[str | None, ...]:
    if family is None or state.clues[index] == family:
        return state.clues
    require(not state.clues[index], "this Clue showed another family before")
    require(family not in state.clues, f"{family} is already on another Clue")
    return replaced(state.clues, index, family)


class LotDrawn(CruiseEvent, frozen=True, tag="lot"):
    """`seat` is drawn by lot to go first."""

    by_chance = "seat"
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(state, seat=_seated(state, self.seat))


class _SpecialtyTaken(Event[State], frozen=True):
    seat: Seat
    specialty: Specialty

    def apply(self, state: State) -> State:
        require(all(b.specialty != self.specialty for b in state.boats), "that Specialty is taken")
        boat = replace(state.boats[_seated(state, self.seat) - 1], specialty=self.specialty)
        flares = specialties.flares_carried(state.setup.box.specialties, boat)
        return replace(
            state, boats=replaced(state.boats, self.seat - 1, replace(boat, flares=flares))
        )


class SpecialtyDealt(_SpecialtyTaken, CruiseEvent, frozen=True, tag="dealt"):
    """`seat` is dealt `specialty`."""

    by_chance = "specialty"


class SpecialtyPicked(_SpecialtyTaken, CruiseEvent, frozen=True, tag="picked"):
    """`seat` picks `specialty`."""


class PickAwaited(CruiseEvent, frozen=True, tag="to_pick"):
    """The game waits for `seat` to pick a Specialty."""

    seat: Seat

    def apply(self, state: State) -> State:
        return replace(state, seat=_seated(state, self.seat), decision="pick")


class TurnBegan(CruiseEvent, frozen=True, tag="turn"):
    """The turn of `seat` begins."""

    seat: Seat

    def apply(self, state: State) -> State:
        seat = _seated(state, self.seat)
        return replace(state, turn=state.turn + 1, seat=seat, decision="roll", swaps_made=0)


class Asked(CruiseEvent, frozen=True, tag="ask"):
    """The game waits for `decision`."""

    decision: Decision

    def apply(self, state: State) -> State:
        return replace(state, decision=self.decision)


class Swapped(CruiseEvent, frozen=True, tag="swap"):
    """Two `spaces` trade pieces: 0 to 2 are port, then starboard, center and stern."""

    spaces: tuple[PlacardSpace, PlacardSpace]

    def apply(self, state: State) -> State:
        boat, (here, there) = state.boat, self.spaces
        pieces = list(boat.placard)
        pieces[here], pieces[there] = pieces[there], pieces[here]
        boats = _boats(state, replace(boat, placard=tuple(pieces)))
        return replace(state, boats=boats, swaps_made=state.swaps_made + 1)


class SpeedRolled(CruiseEvent, frozen=True, tag="speed"):
    """The Speed die shows `face`."""

    by_chance = "face"
    face: int

    def apply(self, state: State) -> State:
        if self.face not in state.setup.box.speed_die:
            raise Impossible(f"the Speed die has no face {self.face}")
        require(state.leg.landed and not state.leg.turned_up, "the last turn is not finished")
        return replace(state, leg=Leg(state.seat, self.face))


class Boosted(CruiseEvent, frozen=True, tag="boost"):
    """The Mechanic adds 1 to the Speed."""

    def apply(self, state: State) -> State:
        return replace(state, leg=replace(state.leg, speed=state.leg.speed + 1))


class Sailed(CruiseEvent, frozen=True, tag="sail"):
    """The boat goes `steps` spaces, to space `to`. Spaces count from 0, in the box's order."""

    to: int
    steps: int

    def apply(self, state: State) -> State:
        leg = state.leg
        if not 0 <= self.to < len(state.setup.river.kinds):
            raise Impossible(f"the river has no space {self.to}")
        require(0 < self.steps <= leg.speed - leg.sailed, "the boat cannot go that far")
        boats = _boats(state, replace(state.boat, space=self.to))
        return replace(state, boats=boats, leg=replace(leg, sailed=leg.sailed + self.steps))


class DeckRebuilt(CruiseEvent, frozen=True, tag="deck_rebuilt"):
    """The discards become the deck."""

    def apply(self, state: State) -> State:
        return replace(state, deck=state.deck + state.discards, discards=())


class CardRevealed(CruiseEvent, frozen=True, tag="card"):
    """`card` is revealed."""

    by_chance = "card"
    card: str

    def apply(self, state: State) -> State:
        leg, card = state.leg, self.card
        if leg.landed or len(leg.revealed) >= state.setup.box.specialties.lookout_cards:
            raise Impossible("no card can be revealed now")
        return replace(
            state,
            deck=without(state.deck, card, "in the deck"),
            cards_drawn=state.cards_drawn + 1,
            leg=replace(leg, revealed=(*leg.revealed, card), waiting=(*leg.waiting, card)),
        )


class Avoided(CruiseEvent, frozen=True, tag="avoid"):
    """`cards` are avoided."""

    cards: Annotated[tuple[str, ...], Meta(min_length=1)]

    def apply(self, state: State) -> State:
        leg, waiting = state.leg, state.leg.waiting
        for card in self.cards:
            waiting = without(waiting, card, "waiting to be faced")
        return replace(state, leg=replace(leg, waiting=waiting, avoided=leg.avoided + self.cards))


class Encountered(CruiseEvent, frozen=True, tag="meet"):
    """`card` is encountered, and calls for this many `dice`."""

    card: str
    dice: Annotated[int, Meta(ge=0, le=3)]

    def apply(self, state: State) -> State:
        leg = state.leg
        waiting = without(leg.waiting, self.card, "waiting to be faced")
        card = state.setup.cards[self.card]
        require(self.dice <= card.danger, "the card is not that dangerous")
        encounters = (*leg.encounters, Encounter(card, self.dice))
        return replace(state, leg=replace(leg, waiting=waiting, encounters=encounters))


class PerilRolled(CruiseEvent, frozen=True, tag="peril"):
    """One Peril die is rolled. `mark` is true if it shows the peril mark."""

    by_chance = "mark"
    mark: bool

    def apply(self, state: State) -> State:
        latest = _latest(state)
        require(len(latest.dice) < latest.dice_due, "too many Peril dice")
        encounters = _encounters(state, dice=(*latest.dice, self.mark))
        return replace(state, leg=replace(state.leg, encounters=encounters))


class FlareFired(CruiseEvent, frozen=True, tag="flare"):
    """A flare is spent, and the dice with the mark are picked up."""

    def apply(self, state: State) -> State:
        boat, kept = state.boat, tuple(mark for mark in _latest(state).dice if not mark)
        require(boat.flares, "no flare is loaded")
        leg = replace(state.leg, encounters=_encounters(state, dice=kept, flared=True))
        return replace(state, boats=_boats(state, replace(boat, flares=boat.flares - 1)), leg=leg)


class Reloaded(CruiseEvent, frozen=True, tag="reload"):
    """The boat now has this many `flares` loaded."""

    flares: Annotated[int, Meta(ge=1, le=3)]

    def apply(self, state: State) -> State:
        return replace(state, boats=_boats(state, replace(state.boat, flares=self.flares)))


class PieceLost(CruiseEvent, frozen=True, tag="lose"):
    """`piece` goes overboard from placard `space`."""

    piece: str
    space: PlacardSpace

    def apply(self, state: State) -> State:
        boat, leg, lost = state.boat, state.leg, state.lost
        if boat.placard[self.space] != self.piece or self.piece == EMPTY:
            raise Impossible(f"{self.piece!r} is not on that space of the placard")
        leg = replace(
            leg, encounters=_encounters(state, losses=(*_latest(state).losses, self.piece))
        )
        if self.piece not in state.setup.box.cargo:
            leg, lost = replace(leg, lost_a_passenger=True), (*lost, self.piece)
        boat = replace(boat, placard=replaced(boat.placard, self.space, EMPTY))
        return replace(state, boats=_boats(state, boat), lost=lost, leg=leg)


class SidesTraded(CruiseEvent, frozen=True, tag="swell"):
    """Port and starboard trade their loads."""

    def apply(self, state: State) -> State:
        old = state.boat.placard
        boat = replace(state.boat, placard=old[3:6] + old[:3] + old[6:])
        return replace(state, boats=_boats(state, boat))


class CardsDiscarded(CruiseEvent, frozen=True, tag="discard"):
    """The encounters are over, and the revealed cards are discarded."""

    def apply(self, state: State) -> State:
        leg = state.leg
        require(not leg.landed and not leg.waiting, "the cards cannot be discarded now")
        return replace(state, discards=state.discards + leg.revealed, leg=replace(leg, landed=True))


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
        boat, leg, outposts = state.boat, state.leg, state.setup.river.outposts
        require(boat.placard[self.space] == EMPTY, "that space of the placard is not empty")
        require(self.piece != FOUND_PASSENGER, "a Found Passenger token cannot come aboard")
        if self.source == "token":
            leg = _token_taken(state, self.piece)
        elif self.source == "lost":
            state = replace(state, lost=without(state.lost, self.piece, "a Lost Passenger"))
        else:
            require(boat.space in outposts, "the boat is not at an Outpost")
            outpost = outposts.index(boat.space)
            stock = without(state.stock[outpost], self.piece, "in this Outpost's stock")
            state = replace(state, stock=replaced(state.stock, outpost, stock))
        if state.decision == "outpost":
            leg = replace(leg, outpost_actions=leg.outpost_actions + 1)
        boat = replace(boat, placard=replaced(boat.placard, self.space, self.piece))
        return replace(state, boats=_boats(state, boat), leg=leg)


class Declined(CruiseEvent, frozen=True, tag="decline"):
    """The skipper takes nothing aboard."""


class ClueSeen(CruiseEvent, frozen=True, tag="clue"):
    """`seat` sees `family` on Clue number `clue`. It is null where the reader may not know."""

    by_chance = "family"
    seat: Seat
    clue: ClueNumber
    family: Family | None

    def apply(self, state: State) -> State:
        boat = state.boats[_seated(state, self.seat) - 1]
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
        return replace(state, boats=_boats(state, boat), tips=tips)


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
        return replace(state, winners=tuple(_seated(state, s) for s in sorted(set(self.winners))))


EVENT_TYPES = tuple(CruiseEvent.__subclasses__())
