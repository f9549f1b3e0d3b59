"""All the tables of one server."""

import secrets
from collections.abc import Callable
from pathlib import Path

import msgspec

from core.errors import Refusal
from core.games import GAMES
from core.text import counted, printable
from saves.files import create_file, free_path
from saves.save import Save, rematch_of
from tui.server import limits
from tui.server.hosted_room import log
from tui.server.hosted_table import Chair, HostedTable, Seating, off_loop

# No vowels, so no words, and nothing that can be misread.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


class Hall:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)
        self.tables: dict[str, HostedTable] = {}
        # Told when the list of tables, or who sits at one, has changed.
        self.lobbies: set[Callable[[], None]] = set()
        for path in sorted(folder.glob("*.json"), key=lambda path: path.stat().st_mtime):
            try:
                seating = msgspec.json.decode(path.read_bytes(), type=Seating)
                if seating.format != 1 or seating.game not in GAMES:
                    raise ValueError("it is from a newer jungletable")
            except (OSError, ValueError) as error:
                log.error("%s is passed over: %s", path, error)
                continue
            self.tables[path.stem] = HostedTable(folder, path.stem, seating, self._changed)

    def _changed(self) -> None:
        for lobby in self.lobbies:
            lobby()

    def find(self, code: str) -> HostedTable:
        if code.upper() not in self.tables:
            raise Refusal(f"There is no table {printable(code[:20])!r}. To see them all: list")
        return self.tables[code.upper()]

    async def open_table(
        self, save: Save, maker: str, keys: list[str] | None = None
    ) -> HostedTable:
        """With `keys`, the seats already belong to those players."""
        if not save.humans:
            raise Refusal("A table needs at least one seat that is not a bot's.")
        self._require_room_for(maker)
        chairs = [
            Chair(player.name, bot=bool(player.bot), key=keys[index] if keys else "")
            for index, player in enumerate(save.header.seats)
        ]
        while (code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))) in self.tables:
            pass
        over = save.history.head.state.over
        seating = Seating(game=save.game.name, maker=maker, chairs=chairs, over=over)
        table = self.tables[code] = HostedTable(self._folder, code, seating, self._changed)
        async with table.in_order:
            try:
                await off_loop(create_file, table.waiting_path, save.to_bytes())
                await table.keep_seating()
            except Refusal:
                del self.tables[code]
                raise
        log.info("table %s: %s made by %s", code, save.game.name, maker)
        return table

    async def rematch(self, table: HostedTable, asker: str) -> HostedTable:
        """The first to ask makes the new table, and the others find it."""
        async with table.in_order:
            if table.seating.rematch not in self.tables:
                save = rematch_of(await table.read())
                keys = [chair.key for chair in table.seating.chairs]
                table.seating.rematch = (await self.open_table(save, asker, keys)).code
                await table.keep_seating()
                if table.room:
                    table.room.announce("A rematch is ready. Choose Rematch to take your seat.")
            return self.tables[table.seating.rematch]

    async def close_table(self, table: HostedTable, asker: str) -> None:
        """Its save stays in the folder."""
        async with table.in_order:
            if asker != table.seating.maker:
                raise Refusal("Only the key that made a table can close it.")
            if table.present:
                raise Refusal("Someone is at that table. Close it when they have left.")
            closed = free_path(table.seating_path.with_suffix(".closed"))
            await off_loop(table.seating_path.rename, closed)
            del self.tables[table.code]
        self._changed()
        log.info("table %s: closed", table.code)

    def _require_room_for(self, maker: str) -> None:
        if len(self.tables) >= limits.TABLES:
            raise Refusal(f"This server is at its limit of {limits.TABLES} tables.")
        # A finished game that nobody here played is an upload, and counts too.
        mine = [table for table in self.tables.values() if table.seating.maker == maker]
        if (
            sum(not (table.over and table.seating.started) for table in mine)
            >= limits.TABLES_PER_KEY
        ):
            raise Refusal(
                f"You are at the limit of {limits.TABLES_PER_KEY} unfinished tables for one key. "
                "Finish one, or give one up with: close CODE"
            )

    def listed_for(self, key: str) -> list[HostedTable]:
        """Your own, then those to join, then those to watch; the newest first within each."""
        tables = [t for t in reversed(self.tables.values()) if not t.over or t.seat_of(key)]
        return sorted(tables, key=lambda t: (t.over, not t.seat_of(key), not t.free_seats))


def describe(table: HostedTable, key: str) -> str:
    chairs = table.seating.chairs
    names = ", ".join(printable(chair.name) for chair in chairs if chair.bot or chair.key)
    state = "finished" if table.over else "in play"
    if table.free_seats:
        state = f"{counted(len(table.free_seats), 'seat')} free"
    if table.seat_of(key):
        state += ", your seat"
    return f"{table.code}  {GAMES[table.seating.game].title}, {state}: {names or 'nobody yet'}"
