"""A view as `show --json` gives it. Programs rely on this shape, so fields are only added."""

from msgspec import Struct

from core.cruise.box import SECTIONS
from core.cruise.placard import load
from core.cruise.scoring import score
from core.cruise.view import View


class Boat(Struct, frozen=True):
    """`placard` has the pieces in each section. `space` counts in the box's order, from 0."""

    space: int
    to_go: int
    specialty: str | None
    flares: int
    placard: dict[str, list[str]]
    tips: tuple[int, ...]
    clues_seen: tuple[int, ...]


class Card(Struct, frozen=True):
    id: str
    danger: int
    section: str | None
    special: str | None


class Outpost(Struct, frozen=True):
    space: int
    to_go: int
    stock: tuple[str, ...]


class Leg(Struct, frozen=True):
    """The turn under way. `marks` are those on the card that is being faced."""

    speed: int
    sailed: int
    waiting: list[Card]
    facing: Card | None
    marks: int
    tokens: tuple[str, ...]


class CruiseView(Struct, frozen=True):
    """`clues` has null where this seat has not looked. `caretakers` has the families left."""

    turn: int
    seat: int
    boats: list[Boat]
    leg: Leg | None
    outposts: list[Outpost]
    lost: tuple[str, ...]
    tips: tuple[int, ...]
    clues: tuple[str | None, ...]
    caretakers: tuple[str, ...]


def public_view(view: View) -> CruiseView:
    river = view.setup.river
    boats = [
        Boat(
            boat.space, river.to_go[boat.space], boat.specialty, boat.flares,
            {section: load(boat.placard, section) for section in SECTIONS},
            boat.tips, boat.clues_seen,
        )
        for boat in view.boats
    ]  # fmt: skip
    stocks = zip(river.outposts, view.stock, strict=True)
    outposts = [Outpost(space, river.to_go[space], stock) for space, stock in stocks]
    return CruiseView(
        view.turn, view.seat, boats, _leg(view), outposts, view.lost, view.tips, view.clues,
        view.candidates,
    )  # fmt: skip


def _leg(view: View) -> Leg | None:
    def card(card_id: str) -> Card:
        found = view.setup.cards[card_id]
        return Card(found.id, found.danger, found.section, found.special)

    leg = view.leg
    if view.over or view.decision in ("pick", "roll", "tip"):
        return None
    faced = leg.encounters[-1] if view.decision in ("flare", "lose") else None
    facing, marks = (card(faced.card.id), sum(faced.dice)) if faced else (None, 0)
    return Leg(leg.speed, leg.sailed, list(map(card, leg.waiting)), facing, marks, leg.turned_up)


def scores(view: View) -> tuple[int, ...]:
    """Until the caretakers are named, every Passenger counts 3."""
    return tuple(score(boat, view.setup.box.cargo, view.caretakers).total for boat in view.boats)
