"""What a server keeps besides the saves. A change makes a new record, which is stored first."""

from hashlib import sha256
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from core.events import SPECTATOR
from core.tuples import replaced


class Account(Struct, frozen=True):
    """A player, with the key and the name that they logged in with."""

    id: str
    key: str
    name: str


def first_id_of(key: str) -> str:
    """The id of a player who first came with this key. It also names their settings folder."""
    return sha256(key.encode()).hexdigest()[:24]


class SeatRecord(Struct, frozen=True):
    name: str
    bot: bool = False
    # The id of the player who owns it.
    player: str | None = None
    # Whether a bot plays it until that player is back.
    stand_in: bool = False

    @property
    def taken(self) -> bool:
        return self.bot or self.player is not None


class TableRecord(Struct, frozen=True):
    """Whether it has started or ended is not here, since the save shows that."""

    code: str
    game: str
    maker: str
    # Seconds since 1970.
    created: float
    seats: tuple[SeatRecord, ...]
    closed: bool = False
    rematch: str | None = None

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if not seat.taken]

    @property
    def stand_ins(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats, 1) if seat.stand_in}

    def seat_of(self, player: str) -> int:
        owned = (number for number, seat in enumerate(self.seats, 1) if seat.player == player)
        return next(owned, SPECTATOR)

    def with_seat(self, number: int, **changes: object) -> Self:
        seat = replace(self.seats[number - 1], **changes)
        return replace(self, seats=replaced(self.seats, number - 1, seat))


class Progress(Struct, frozen=True):
    """What a save showed when it had this size and time. Only a cache."""

    size: int
    changed_ns: int
    over: bool
