"""The components, as box.toml gives them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from core.box import CAPITALS, MOST_CARDS, Card, Component, Id, check_ids_differ
from core.cruise.river import read_river

Section = Literal["port", "starboard", "center", "stern"]
Family = Literal["denyle", "lyons", "temple", "cruz"]
Special = Literal["flare-cache", "drifting-crate", "castaway", "sudden-swell"]
Specialty = Literal["lookout", "mechanic", "signaller", "quartermaster", "tracker", "helmsman"]

SECTIONS: tuple[Section, ...] = get_args(Section)
FAMILIES: tuple[Family, ...] = get_args(Family)
SPECIALTIES: tuple[Specialty, ...] = get_args(Specialty)
FOUND_PASSENGER = "found-passenger"
CARDS_REVEALED = 4

Speed = Annotated[int, Meta(ge=1, le=6)]
Few = Annotated[int, Meta(ge=1, le=3)]
Tokens = Annotated[int, Meta(ge=0, le=30)]


class NavigationCard(Card, frozen=True, kw_only=True):
    danger: Annotated[int, Meta(ge=0, le=3)] = 0
    section: Section | None = None
    special: Special | None = None

    def __post_init__(self) -> None:
        if bool(self.danger) != bool(self.section):
            raise ValueError(f"{self.id} needs both a danger and a section, or neither")
        if self.special and self.danger:
            raise ValueError(f"{self.id} is a special, so it cannot have a danger")


class LostAndFound(Component, frozen=True):
    of_each_cargo: Tokens
    found_passengers: Tokens


class Powers(Component, frozen=True):
    lookout_cards: Annotated[int, Meta(ge=CARDS_REVEALED, le=5)]
    mechanic_top_speed: Speed
    signaller_flares: Few
    quartermaster_actions: Few
    tracker_tokens: Few
    tracker_tokens_after_a_loss: Annotated[int, Meta(ge=0, le=3)]
    helmsman_dice_fewer: Few


class Box(Component, frozen=True):
    river: Annotated[str, Meta(max_length=300), CAPITALS]
    speed_die: Annotated[tuple[Speed, ...], Meta(min_length=1, max_length=20)]
    peril_die: Annotated[tuple[bool, ...], Meta(min_length=1, max_length=20)]
    passengers: Annotated[tuple[Id, ...], Meta(min_length=12, max_length=12)]
    cargo: tuple[Id, Id, Id]
    tips: Annotated[tuple[Annotated[int, Meta(ge=0, le=9)], ...], Meta(min_length=1, max_length=8)]
    lost_and_found: LostAndFound
    specialties: Powers
    cards: Annotated[tuple[NavigationCard, ...], Meta(min_length=5, max_length=MOST_CARDS)]

    def __post_init__(self) -> None:
        read_river(self.river)
        check_ids_differ(self.cards)
        for passenger in self.passengers:
            families = passenger.split("-")
            if len(families) > 2 or len(set(families) & set(FAMILIES)) < len(families):
                raise ValueError(
                    f"passengers: {passenger!r} is not one or two of {', '.join(FAMILIES)}"
                )
        reserved = {*self.passengers, *FAMILIES, FOUND_PASSENGER, "empty"}
        if len(set(self.cargo) - reserved) < len(self.cargo):
            raise ValueError("cargo: it needs three different names, none of them a Passenger's")
