"""All the tables of one server, and every change to them.

Changes run one at a time, and each to its end. A change makes any file that it needs, commits one
transaction, and only then touches memory. A file without its record means nothing.
"""

import asyncio
import os
import secrets
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import nullcontext, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from core.errors import Refusal
from core.events import SPECTATOR
from core.text import printable
from saves import disk
from saves.open_game import OpenGame
from saves.reading import read_save
from saves.save import Save, rematch_of
from tui.clock import Clock
from tui.hosting import limits
from tui.hosting.logging import hiding_folder, log
from tui.hosting.records import Account, Progress, SeatRecord, TableRecord, first_id_of
from tui.hosting.store import Store
from tui.hosting.table import Guest, HostedTable, Presence, RunningGame
from tui.hosting.takeover import take_over
from tui.session.room import Room

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[Concatenate["TableRegistry", P], Coroutine[Any, Any, T]]

# No vowels, so no words, and nothing that can be misread.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


def _in_order(change: Change[P, T]) -> Change[P, T]:
    """Shielded, so that a player who drops cannot leave the store ahead of memory."""

    @wraps(change)
    async def shielded(registry: "TableRegistry", /, *args: P.args, **kwargs: P.kwargs) -> T:
        async def locked() -> T:
            async with registry._lock:
                with hiding_folder(registry.folder):
                    return await change(registry, *args, **kwargs)

        return await asyncio.shield(locked())

    return shielded


class TableRegistry:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self.folder, self._saves, self.clock = folder, folder / "tables", clock
        disk.make_folder(self._saves)
        self._store = Store(folder / "server.db")
        self._lock = asyncio.Lock()
        self.tables: dict[str, HostedTable] = {}
        # Told when the list of tables, who sits at one, or whether it is over, has changed.
        self.lobbies: set[Callable[[], object]] = set()
        records = self._store.tables()
        records += take_over(self._saves, self._store, {record.code for record in records})
        self._codes = {record.code for record in records}
        self._players = self._store.players_by_key()
        self._load(sorted((r for r in records if not r.closed), key=lambda record: record.created))

    def _load(self, records: Sequence[TableRecord]) -> None:
        cached, fresh = self._store.progress(), {}
        for record in records:
            table = HostedTable(self._saves, record)
            try:
                status = table.save_path.stat()
            except OSError as error:
                log.error("table %s is passed over: %s", record.code, error)
                continue
            self.tables[record.code] = table
            known, file = cached.get(record.code), (status.st_size, status.st_mtime_ns)
            if known and (known.size, known.changed_ns) == file:
                table.was_over = known.over
                continue
            # A save that cannot be read says why to whoever joins.
            with suppress(Refusal):
                table.was_over = read_save(table.save_path).history.head.state.over
                fresh[record.code] = Progress(*file, table.was_over)
        if fresh:
            with suppress(Refusal):
                self._store.write_progress(fresh)

    def close(self) -> None:
        self._store.close()

    def account(self, key: str, name: str) -> Account:
        return Account(self._players.get(key) or first_id_of(key), key, printable(name))

    def find(self, code: str) -> HostedTable:
        if code.strip().upper() not in self.tables:
            raise Refusal(f"There is no table {printable(code[:20])!r}. To see them all: list")
        return self.tables[code.strip().upper()]

    def listed_for(self, player: str) -> list[HostedTable]:
        """Your own, then those to join, then those to watch; the newest first within each."""
        tables = [
            t for t in reversed(self.tables.values()) if not t.over or t.record.seat_of(player)
        ]
        return sorted(
            tables, key=lambda t: (t.over, not t.record.seat_of(player), not t.record.free_seats)
        )

    @_in_order
    async def read(self, table: HostedTable) -> Save:
        return await self._read(table)

    async def _read(self, table: HostedTable) -> Save:
        if table.room:
            return table.room.open_game.save
        return await asyncio.to_thread(read_save, table.save_path)

    @_in_order
    async def open_table(self, save: Save, maker: Account) -> HostedTable:
        if not save.humans:
            raise Refusal("A table needs at least one seat that is not a bot's.")
        seats = tuple(SeatRecord(player.name, bool(player.bot)) for player in save.header.seats)
        return await self._add(self._new_table(save, maker, seats), save, maker)

    @_in_order
    async def rematch(self, table: HostedTable, asker: Account) -> HostedTable:
        """The first to ask makes the new table, and the others find it."""
        self._require_open(table)
        if made := self.tables.get(table.record.rematch or ""):
            return made
        save = await asyncio.to_thread(rematch_of, await self._read(table))
        seats = tuple(replace(seat, stand_in=False) for seat in table.record.seats)
        new = self._new_table(save, asker, seats)
        await self._add(new, save, asker, replace(table.record, rematch=new.code))
        if table.room:
            table.room.announce("A rematch is ready. Choose Rematch to take your seat.")
        return new

    @_in_order
    async def close_table(self, table: HostedTable, asker: Account) -> None:
        """Its save stays in the folder."""
        self._require_open(table)
        if asker.id != table.record.maker:
            raise Refusal("Only the key that made a table can close it.")
        if table.present:
            raise Refusal("Someone is at that table. Close it when they have left.")
        await self._commit(replace(table.record, closed=True))
        log.info("table %s: closed", table.code)

    @_in_order
    async def attend(self, table: HostedTable, visitor: Guest, *, watch: bool) -> Presence:
        self._require_open(table)
        before, account = table.record, visitor.account
        record = before if watch else table.record_with(account)
        seat = SPECTATOR if watch else record.seat_of(account.id)
        changed = [record] if record != before else []

        def store() -> OpenGame | None:
            needs_room = not (record.free_seats or table.room)
            with table.opening(record) if needs_room else nullcontext() as opened:
                if changed:
                    self._store.write([account], changed)
                return opened

        if opened := await asyncio.to_thread(store):
            room = Room(opened, self.clock, partial(hiding_folder, self.folder))
            room.stand_ins, table.running = record.stand_ins, RunningGame(room)
            room.on_change = partial(self._follow_ending, table)
        self._remember(*changed)
        if seat in before.free_seats:
            log.info("table %s: %s takes seat %d", table.code, account.key, seat)
        return table.admit(visitor, seat, returning=bool(seat) and not before.free_seats)

    @_in_order
    async def leave(self, visitor: Guest, presence: Presence | None = None) -> None:
        """Without a presence, every table that the visitor is at."""
        tables = [presence.table] if presence else [t for t in self.tables.values() if t.present]
        for table in tables:
            for own in [p for p in table.present if p.visitor is visitor and presence in (None, p)]:
                await table.release(own)

    @_in_order
    async def stand_in_for(self, table: HostedTable, seat: int) -> None:
        if not table.room or any(presence.seat == seat for presence in table.present):
            raise Refusal("They are back, so they need no bot.")
        await self._commit(table.record.with_seat(seat, stand_in=True))
        table.room.announce(f"A bot holds {table.room.names[seat - 1]}'s seat until they return.")

    def _require_open(self, table: HostedTable) -> None:
        if table.record.closed:
            raise Refusal(f"Table {table.code} is closed. To see the others: list")

    def _new_table(self, save: Save, maker: Account, seats: tuple[SeatRecord, ...]) -> HostedTable:
        self._require_room_for(maker)
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
            record = TableRecord(code, save.game.name, maker.id, time.time(), seats)
            table = HostedTable(self._saves, record)
            if not (code in self._codes or any(map(os.path.lexists, table.paths))):
                table.was_over = save.history.head.state.over
                return table

    async def _add(
        self, table: HostedTable, save: Save, maker: Account, *others: TableRecord
    ) -> HostedTable:
        def store() -> None:
            with disk.provisional_file(table.waiting_path, save.to_bytes()):
                self._store.write([maker], [table.record, *others])

        await asyncio.to_thread(store)
        self.tables[table.code] = table
        self._codes.add(table.code)
        self._remember(table.record, *others)
        log.info("table %s: %s made by %s", table.code, save.game.name, maker.key)
        return table

    async def _commit(self, record: TableRecord) -> None:
        await asyncio.to_thread(self._store.write, [], [record])
        self._remember(record)

    def _remember(self, *records: TableRecord) -> None:
        """Brings memory up to what has been committed."""
        for record in records:
            table = self.tables.pop(record.code) if record.closed else self.tables[record.code]
            table.record = record
            if table.room and table.room.stand_ins != record.stand_ins:
                table.room.stand_ins = record.stand_ins
                table.room.changed()
        if records:
            self._tell_lobbies()

    def _follow_ending(self, table: HostedTable) -> None:
        if table.was_over != table.over:
            table.was_over = table.over
            self._tell_lobbies()

    def _tell_lobbies(self) -> None:
        for lobby in list(self.lobbies):
            lobby()

    def _require_room_for(self, maker: Account) -> None:
        if len(self.tables) >= limits.TABLES:
            raise Refusal(f"This server is at its limit of {limits.TABLES} tables.")
        # A finished game that nobody here played is an upload, and counts too.
        mine = (table for table in self.tables.values() if table.record.maker == maker.id)
        if sum(not t.over or bool(t.record.free_seats) for t in mine) >= limits.TABLES_PER_KEY:
            raise Refusal(
                f"You are at the limit of {limits.TABLES_PER_KEY} unfinished tables for one key. "
                "Finish one, or give one up with: close CODE"
            )
