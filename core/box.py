"""What the components of all games have in common."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

# Ids are typed in moves, so they hold no space, comma or colon.
Id = Annotated[
    str,
    Meta(
        pattern=r"^[a-z0-9][a-z0-9-]*$(?!\n)",
        max_length=24,
        extra={
            "words": "up to 24 of the letters a to z, digits and hyphens, with no hyphen first",
            "spelling": lambda typed: "-".join(typed.lower().replace("_", " ").split()),
        },
    ),
]
# For a board that is written as one capital or sign for each space.
CAPITALS = Meta(extra={"spelling": str.upper})
MOST_CARDS = 150


class Component(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a box file.

    If its `__post_init__` raises ValueError, msgspec adds the path of the field to the message.
    """


class Card(Component, frozen=True, kw_only=True):
    id: Id
    name: Annotated[str, Meta(max_length=30)] = ""
    text: Annotated[str, Meta(max_length=160)] = ""

    @property
    def title(self) -> str:
        return self.name or self.id.replace("-", " ").title()


def check_ids_differ(cards: Sequence[Card]) -> None:
    for card_id, count in Counter(card.id for card in cards).items():
        if count > 1:
            raise ValueError(f"cards: {count} cards have the id {card_id!r}")
