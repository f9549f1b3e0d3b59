"""What the events share."""

from typing import Annotated

from msgspec import Meta

from core.cruise.state import Boat, Preference, State
from core.events import Event

PlacardSpace = Annotated[int, Meta(ge=0, le=11)]
_REMEMBERED = 60


class CruiseEvent(Event[State], frozen=True):
    pass


def boats_with(state: State, boat: Boat) -> tuple[Boat, ...]:
    """The state's boats, with `boat` in place of that of the skipper in turn."""
    boats = list(state.boats)
    boats[state.seat - 1] = boat
    return tuple(boats)


def preferring(
    state: State, favoured: tuple[str, ...], others: tuple[str, ...]
) -> tuple[Preference, ...]:
    """The state's preferences, with this choice of the skipper in turn added.

    A skipper who has seen no Clue gives nothing away, so then nothing is added.
    """
    if not (clues := state.boat.clues_seen):
        return state.preferences
    return (*state.preferences[-_REMEMBERED:], Preference(state.seat, clues, favoured, others))
