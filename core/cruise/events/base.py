"""What the events share."""

from typing import Annotated

from msgspec import Meta

from core.cruise.state import Boat, State
from core.events import Event

PlacardSpace = Annotated[int, Meta(ge=0, le=11)]


class CruiseEvent(Event[State], frozen=True):
    pass


def boats_with(state: State, boat: Boat) -> tuple[Boat, ...]:
    """The boats, with that of the skipper in turn exchanged."""
    boats = list(state.boats)
    boats[state.seat - 1] = boat
    return tuple(boats)
