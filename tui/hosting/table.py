"""One table in memory: its record, its save files, who is present, and its room while anyone is.

The save is CODE.waiting until the seats are full and the names known, and then CODE.jsonl.
"""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from core.errors import Refusal
from core.games import GAMES
from core.players import LONGEST_NAME, Player, name_key
from core.text import counted, printable
from saves import disk
from saves.decoding import read_limited
from saves.open_game import OpenGame
from saves.reading import read_save
from tui.hosting import limits
from tui.hosting.logging import log
from tui.hosting.records import Account, TableRecord
from tui.hosting.talk import Talk
from tui.session.room import Room
from tui.session.votes import Votes, other_players


class Guest(Protocol):
    """What a table needs of a visitor."""

    account: Account

    def dismiss(self, why: str) -> None: ...


class Presence:
    """One connection at one table, in a seat or watching."""

    def __init__(self, table: "HostedTable", visitor: Guest, seat: int, returning: bool) -> None:
        self.table, self.visitor, self.seat, self.returning = table, visitor, seat, returning
        # Called when someone takes a seat, and when the game starts.
        self.on_seating: Callable[[], object] = lambda: None


class RunningGame:
    """What a full table has in memory while anyone is at it."""

    def __init__(self, room: Room) -> None:
        self.room, self.talk = room, Talk(room)
        self.votes = Votes(room, other_players, limits.VOTE_SECONDS)


class HostedTable:
    def __init__(self, folder: Path, record: TableRecord) -> None:
        self.code, self.record = record.code, record
        self.waiting_path = folder / f"{record.code}.waiting"
        self.running_path = folder / f"{record.code}.jsonl"
        self.paths = self.waiting_path, self.running_path
        self.running: RunningGame | None = None
        self.present: list[Presence] = []
        # The version of the game that each seat saw last.
        self.left_at: dict[int, int] = {}
        # Whether the game was over when its save was last read.
        self.was_over = False

    @property
    def room(self) -> Room | None:
        return self.running.room if self.running else None

    @property
    def over(self) -> bool:
        return bool(self.room.history.head.state.over) if self.room else self.was_over

    @property
    def save_path(self) -> Path:
        started = not self.record.free_seats and os.path.lexists(self.running_path)
        waits = not started and os.path.lexists(self.waiting_path)
        return self.waiting_path if waits else self.running_path

    def describe(self, player: str) -> str:
        record = self.record
        names = ", ".join(printable(seat.name) for seat in record.seats if seat.taken)
        state = "finished" if self.over else "in play"
        if record.free_seats:
            state = f"{counted(len(record.free_seats), 'seat')} free"
        if record.seat_of(player):
            state += ", your seat"
        return f"{self.code}  {GAMES[record.game].title}, {state}: {names or 'nobody yet'}"

    def record_with(self, account: Account) -> TableRecord:
        """The record once this player has a seat, and plays it."""
        record, seats = self.record, self.record.seats
        if seat := record.seat_of(account.id):
            return record.with_seat(seat, stand_in=False)
        if not record.free_seats:
            raise Refusal(f"Table {self.code} is full. To look on: watch {self.code}")
        # An imported game knows its players' names.
        named = (
            n for n in record.free_seats if name_key(seats[n - 1].name) == name_key(account.name)
        )
        taken = {name_key(seat.name) for seat in seats if seat.taken}
        base = printable(account.name).strip()[: LONGEST_NAME - 2] or "guest"
        names = (base, f"{base} 2", f"{base} 3", f"{base} 4")
        name = next(name for name in names if name_key(name) not in taken)
        return record.with_seat(next(named, record.free_seats[0]), name=name, player=account.id)

    @contextmanager
    def opening(self, record: TableRecord) -> Iterator[OpenGame]:
        """Opens the game of a full table. If the block is refused, the files are as they were."""
        self._remove_unplayed_start()
        with ExitStack() as undo:
            if self.waiting_path.exists() and not os.path.lexists(self.running_path):
                save = read_save(self.waiting_path)
                save.require_whole()
                pairs = zip(record.seats, save.header.seats, strict=True)
                save.header = replace(
                    save.header, seats=tuple(Player(s.name, p.bot) for s, p in pairs)
                )
                undo.enter_context(disk.provisional_file(self.running_path, save.to_bytes()))
            opened = OpenGame.open(self.running_path)
            try:
                yield opened
            except Refusal:
                opened.close()
                raise
        disk.remove(self.waiting_path)

    def _remove_unplayed_start(self) -> None:
        """A kill during the last join leaves a copy of the waiting save, with the names in it."""
        if self.record.free_seats and all(path.exists() for path in self.paths):
            waiting, running = (read_limited(path).partition(b"\n")[2] for path in self.paths)
            if waiting == running:
                with disk.writing(self.running_path):
                    os.unlink(self.running_path)

    def admit(self, visitor: Guest, seat: int, *, returning: bool) -> Presence:
        for stale in [old for old in self.present if seat and old.seat == seat]:
            self._forget(stale)
            stale.visitor.dismiss("You joined this table from somewhere else.")
        if self.room and returning:
            self.room.announce(f"{self.room.names[seat - 1]} is back.")
        for other in self.present:
            other.on_seating()
        self.present.append(presence := Presence(self, visitor, seat, returning))
        return presence

    async def release(self, presence: Presence) -> None:
        self._forget(presence)
        if not self.running:
            return
        room = self.running.room
        if not self.present:
            self.running.votes.end()
            await room.stop()
            self.was_over, self.running = self.over, None
            await asyncio.to_thread(self._close_safely, room.open_game)
        elif presence.seat and not self.over:
            room.announce(f"{room.names[presence.seat - 1]} has gone. Their seat is kept.")

    def _forget(self, presence: Presence) -> None:
        self.present.remove(presence)
        if self.room and presence.seat:
            self.left_at[presence.seat] = self.room.version

    def _close_safely(self, opened: OpenGame) -> None:
        """Saves the game anew if its file was removed or replaced."""
        try:
            if not opened.is_saved():
                opened.save_as(path := disk.free_path(self.running_path))
                log.error("table %s: its save was lost or changed. It is now %s", self.code, path)
        except Refusal as refusal:
            log.error("table %s: its save was lost or changed. %s", self.code, refusal)
        finally:
            opened.close()
