"""One table on the server: whose seat is whose, who is here, and its room while anyone is.

CODE.json says who sits where. CODE.jsonl is an ordinary save. Until the seats are full and the
names known, that save waits as CODE.waiting.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from core.events import SPECTATOR
from core.players import LONGEST_NAME, Player, name_key
from core.text import printable
from saves.files import replace_file
from saves.open_game import OpenGame
from saves.reading import read_save
from saves.save import Save
from tui.server.hosted_room import HostedRoom, log, without_paths

T = TypeVar("T")


class Visitor(Protocol):
    key: str
    name: str

    def dismiss(self, why: str) -> None: ...


class Chair(msgspec.Struct, omit_defaults=True):
    name: str
    bot: bool = False
    # The fingerprint of the SSH key that owns it.
    key: str = ""


class Seating(msgspec.Struct, kw_only=True):
    format: int = 1
    game: str
    maker: str
    chairs: list[Chair]
    started: bool = False
    over: bool = False
    stand_ins: set[int] = set()
    rematch: str = ""


async def off_loop(work: Callable[..., T], *arguments: Any) -> T:
    """Disk work, which would otherwise stall every table."""
    try:
        return await asyncio.to_thread(work, *arguments)
    except Refusal as refusal:
        log.error("%s", refusal)
        raise without_paths(refusal) from None


class Attendance:
    """One connection at one table, in a seat or watching."""

    def __init__(self, table: "HostedTable", visitor: Visitor, seat: int, returning: bool) -> None:
        self.table, self.visitor, self.seat, self.returning = table, visitor, seat, returning
        self.seats = (seat,) if seat else ()
        # Called when someone takes a seat, and when the game starts.
        self.on_seating: Callable[[], None] = lambda: None

    def missed(self) -> list[str]:
        room = self.table.room
        if not (room and self.returning):
            return []
        return room.missed_by(self.seat, self.table.left_at.get(self.seat))


class HostedTable:
    def __init__(
        self, folder: Path, code: str, seating: Seating, changed: Callable[[], None]
    ) -> None:
        self.code, self.seating, self._changed = code, seating, changed
        self.seating_path = folder / f"{code}.json"
        self.waiting_path = folder / f"{code}.waiting"
        self.save_path = folder / f"{code}.jsonl"
        self.room: HostedRoom | None = None
        self.present: list[Attendance] = []
        self.left_at: dict[int, int] = {}
        self.in_order = asyncio.Lock()

    @property
    def free_seats(self) -> list[int]:
        return [n for n, chair in enumerate(self.seating.chairs, 1) if not (chair.bot or chair.key)]

    @property
    def over(self) -> bool:
        return bool(self.room.history.head.state.over) if self.room else self.seating.over

    def seat_of(self, key: str) -> int:
        return next((n for n, c in enumerate(self.seating.chairs, 1) if c.key == key), SPECTATOR)

    async def keep_seating(self) -> None:
        self.seating.over = self.over
        await off_loop(replace_file, self.seating_path, msgspec.json.encode(self.seating))
        self._changed()

    async def read(self) -> Save:
        if self.room:
            return self.room.open_game.save
        return await off_loop(
            read_save, self.save_path if self.seating.started else self.waiting_path
        )

    async def attend(self, visitor: Visitor, *, watch: bool) -> Attendance:
        async with self.in_order:
            seat = SPECTATOR if watch else self.seat_of(visitor.key)
            returning = bool(seat) and self.seating.started
            if not (watch or seat):
                seat = await self._take_seat(visitor)
            if not self.free_seats and not self.room:
                await self._open_room()
            for stale in [old for old in self.present if seat and old.seat == seat]:
                self._forget(stale)
                stale.visitor.dismiss("You joined this table from somewhere else.")
            if seat in self.seating.stand_ins:
                self.seating.stand_ins.discard(seat)
                await self.keep_seating()
            if self.room and returning:
                self.room.announce(f"{self.room.names[seat - 1]} is back.")
            attendance = Attendance(self, visitor, seat, returning)
            for other in self.present:
                other.on_seating()
            self.present.append(attendance)
            return attendance

    async def leave(self, attendance: Attendance) -> None:
        async with self.in_order:
            if attendance not in self.present:
                return
            self._forget(attendance)
            if not (room := self.room):
                return
            if not self.present:
                self.room = None
                await room.close()
                if self.seating.over != room.history.head.state.over:
                    self.seating.over = not self.seating.over
                    await self.keep_seating()
            elif attendance.seat and not self.over:
                room.announce(f"{room.names[attendance.seat - 1]} has gone. Their seat is kept.")

    async def stand_in_for(self, seat: int) -> None:
        async with self.in_order:
            if not self.room or any(attendance.seat == seat for attendance in self.present):
                raise Refusal("They are back, so they need no bot.")
            self.seating.stand_ins.add(seat)
            await self.keep_seating()
            self.room.changed()
            self.room.announce(f"A bot holds {self.room.names[seat - 1]}'s seat until they return.")

    def _forget(self, attendance: Attendance) -> None:
        self.present.remove(attendance)
        if self.room and attendance.seat:
            self.left_at[attendance.seat] = self.room.version

    async def _take_seat(self, visitor: Visitor) -> int:
        chairs, free = self.seating.chairs, self.free_seats
        if not free:
            raise Refusal(f"Table {self.code} is full. To look on: watch {self.code}")
        # An imported game knows its players' names.
        seat = next(
            (n for n in free if name_key(chairs[n - 1].name) == name_key(visitor.name)), free[0]
        )
        taken = {name_key(chair.name) for chair in chairs if chair.bot or chair.key}
        base = printable(visitor.name).strip()[: LONGEST_NAME - 2] or "guest"
        name = next(
            n for n in (base, f"{base} 2", f"{base} 3", f"{base} 4") if name_key(n) not in taken
        )
        before, chairs[seat - 1] = chairs[seat - 1], Chair(name, key=visitor.key)
        try:
            await self.keep_seating()
        except Refusal:
            chairs[seat - 1] = before
            raise
        log.info("table %s: %s takes seat %d", self.code, visitor.key, seat)
        return seat

    async def _open_room(self) -> None:
        if not self.seating.started:
            save = await self.read()
            pairs = zip(self.seating.chairs, save.header.seats, strict=True)
            save.header = replace(save.header, seats=tuple(Player(c.name, p.bot) for c, p in pairs))
            await off_loop(replace_file, self.save_path, save.to_bytes())
            self.seating.started = True
            await self.keep_seating()
            await off_loop(self.waiting_path.unlink, True)
        self.room = HostedRoom(
            await off_loop(OpenGame.open, self.save_path), self.seating.stand_ins
        )
