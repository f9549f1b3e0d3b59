"""Why a Special finds nothing to do."""

from core.cruise import specialties
from core.cruise.placard import EMPTY
from core.cruise.state import State


def why_idle(state: State, special: str) -> str:
    """Empty if it does something."""
    boat = state.boat
    if special == "flare-cache":
        loaded = boat.flares >= specialties.flares_carried(state.setup.box.specialties, boat)
        return "no flare is spent" if loaded else ""
    if special == "sudden-swell":
        return "the sides match" if sorted(boat.placard[:3]) == sorted(boat.placard[3:6]) else ""
    if EMPTY not in boat.placard:
        return "the boat is full"
    if special == "castaway":
        return "" if state.lost else "nobody is lost"
    return "" if state.tokens else "no token is left"
