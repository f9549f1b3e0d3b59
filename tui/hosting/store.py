"""The server's records in SQLite. Each call that writes is one transaction."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import astuple

from core.errors import Refusal
from saves.disk import NotWritten
from tui.hosting.records import Account, Progress, SeatRecord, TableRecord

# The statements that lead to each version of the store. A released one is never changed.
_MIGRATIONS = (
    (
        "CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL)",
        """CREATE TABLE credentials (
            kind TEXT NOT NULL, digest TEXT NOT NULL, player TEXT NOT NULL REFERENCES players,
            PRIMARY KEY (kind, digest))""",
        """CREATE TABLE tables (
            code TEXT PRIMARY KEY, game TEXT NOT NULL, maker TEXT NOT NULL REFERENCES players,
            created REAL NOT NULL, closed INTEGER NOT NULL, rematch TEXT)""",
        """CREATE TABLE seats (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
            name TEXT NOT NULL, bot INTEGER NOT NULL, player TEXT REFERENCES players,
            stand_in INTEGER NOT NULL, PRIMARY KEY (code, number))""",
        """CREATE TABLE progress (
            code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, size INTEGER NOT NULL,
            changed_ns INTEGER NOT NULL, over INTEGER NOT NULL)""",
    ),
)
# The rollback journal and not WAL, which does not work on shared folders.
_PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON")


class Store:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reading():
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._migrate()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _migrate(self) -> None:
        with self._reading():
            for pragma in _PRAGMAS:
                self._db.execute(f"PRAGMA {pragma}")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(_MIGRATIONS):
            raise Refusal(f"{self._path} is from a newer jungletable. Upgrade to serve it.")
        if version < len(_MIGRATIONS):
            with self._transaction():
                for migration in _MIGRATIONS[version:]:
                    for statement in migration:
                        self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")

    def players_by_key(self) -> dict[str, str]:
        with self._reading():
            return dict(
                self._db.execute("SELECT digest, player FROM credentials WHERE kind = 'key'")
            )

    def tables(self) -> list[TableRecord]:
        """Oldest first, closed ones too."""
        seats = defaultdict(list)
        with self._reading():
            for code, name, bot, player, stand_in in self._db.execute(
                "SELECT code, name, bot, player, stand_in FROM seats ORDER BY code, number"
            ):
                seats[code].append(SeatRecord(name, bool(bot), player, bool(stand_in)))
            rows = self._db.execute(
                "SELECT code, game, maker, created, closed, rematch FROM tables ORDER BY created"
            )
            return [
                TableRecord(code, game, maker, created, tuple(seats[code]), bool(closed), rematch)
                for code, game, maker, created, closed, rematch in rows
            ]

    def write(self, accounts: Sequence[Account], tables: Sequence[TableRecord]) -> None:
        """Adds the players that are new, and adds or changes the tables."""
        try:
            with self._transaction():
                for account in accounts:
                    self._add_account(account)
                for table in tables:
                    self._put_table(table)
        except NotWritten:
            # A commit can fail after it has taken effect, and then it has to count.
            with suppress(Refusal):
                if set(tables) <= set(self.tables()):
                    return
            raise

    def _add_account(self, account: Account) -> None:
        self._db.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (account.id, account.name))
        self._db.execute(
            "INSERT OR IGNORE INTO credentials VALUES ('key', ?, ?)", (account.key, account.id)
        )

    def _put_table(self, table: TableRecord) -> None:
        self._db.execute(
            """INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (code)
            DO UPDATE SET closed = excluded.closed, rematch = excluded.rematch""",
            (table.code, table.game, table.maker, table.created, table.closed, table.rematch),
        )
        self._db.executemany(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            [(table.code, number, *astuple(seat)) for number, seat in enumerate(table.seats, 1)],
        )

    def progress(self) -> dict[str, Progress]:
        with self._reading():
            rows = self._db.execute("SELECT code, size, changed_ns, over FROM progress")
            return {code: Progress(size, ns, bool(over)) for code, size, ns, over in rows}

    def write_progress(self, progress: Mapping[str, Progress]) -> None:
        with self._transaction():
            self._db.executemany(
                "INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)",
                [(code, *astuple(each)) for code, each in progress.items()],
            )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Refusal(f"Cannot read {self._path}: {error}.") from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.commit()
            finally:
                self._db.rollback()
        except sqlite3.Error as error:
            raise NotWritten(f"Cannot write {self._path}: {error}.") from None
