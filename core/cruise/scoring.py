"""What a boat scores at Headquarters (C17)."""

from functools import lru_cache

from msgspec import Struct

from core.cruise.placard import CARETAKER_POINTS, EMPTY, PASSENGER_POINTS, cargo_points, families_of
from core.cruise.state import Boat


class Score(Struct, frozen=True):
    caretakers: int
    others: int
    cargo: tuple[int, ...]
    tips: int

    @property
    def points(self) -> tuple[int, int, int, int]:
        """The points for the caretakers, the other Passengers, the Cargo and the Tips."""
        return (
            CARETAKER_POINTS * self.caretakers,
            PASSENGER_POINTS * self.others,
            cargo_points(self.cargo),
            self.tips,
        )

    @property
    def total(self) -> int:
        return sum(self.points)


@lru_cache(maxsize=1024)
def score(boat: Boat, cargo: tuple[str, ...], caretakers: str | None) -> Score:
    """The boat's score. If `caretakers` is None, no Passenger counts as a caretaker."""
    passengers = [piece for piece in boat.placard if piece != EMPTY and piece not in cargo]
    related = sum(caretakers in families_of(passenger) for passenger in passengers)
    counts = tuple(boat.placard.count(kind) for kind in cargo)
    return Score(related, len(passengers) - related, counts, sum(boat.tips))
