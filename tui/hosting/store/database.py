"""The server's records in SQLite. Each call that writes is one transaction."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import convert, to_builtins
from msgspec.structs import asdict

from core.errors import Refusal
from saves.disk.writing import NotWritten
from tui.hosting import limits
from tui.hosting.store.entries import (
    BroughtTable,
    Change,
    Credential,
    Dropped,
    Member,
    News,
    SaveSummary,
    Seen,
    Spent,
    TableRecord,
    TalkLine,
)
from tui.hosting.store.migrations import MIGRATIONS

T = TypeVar("T")

# With a write-ahead log, another program that reads the store holds up no write.
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "journal_mode = WAL")
# Each table, with the columns of its primary key.
_KEYS = {
    "players": "id",
    "credentials": "kind, digest",
    "tables": "code",
    "seats": "code, number",
    "progress": "code",
    "talk": "code, number",
    "notices": "player, code",
    "brought": "key, code",
    "seen": "code, seat",
    "spent": "code, seat",
}
_SEAT_LISTS = ("due", "winners", "absent")


def _connect(path: Path, locking: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        if _version_of(db) > len(MIGRATIONS):
            raise Refusal(f"{path} is from a newer jungletable. Upgrade to serve it.")
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        # Only a write shows whether the log can be used.
        db.execute("BEGIN IMMEDIATE")
        db.rollback()
    except (sqlite3.Error, Refusal):
        db.close()
        raise
    return db


def _version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


class Store:
    """The open database. Only one thread may use it at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reading():
            try:
                self._db = _connect(path, "NORMAL")
            except sqlite3.OperationalError:
                # The log needs shared memory, which some shared folders lack. Alone, it needs none.
                self._db = _connect(path, "EXCLUSIVE")
        try:
            self._migrate()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _migrate(self) -> None:
        with self._reading():
            version = _version_of(self._db)
        if version < len(MIGRATIONS):
            with self._transaction():
                for migration in MIGRATIONS[version:]:
                    for statement in migration:
                        self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def players(self) -> list[Member]:
        """Returns the players, oldest first."""
        return self._convert(Member, self._rows("players ORDER BY rowid"))

    def credentials(self) -> list[Credential]:
        return self._convert(Credential, self._rows("credentials"))

    def notices(self) -> list[News]:
        return self._convert(News, self._rows("notices ORDER BY rowid"))

    def brought(self) -> list[BroughtTable]:
        return self._convert(BroughtTable, self._rows("brought"))

    def spent(self) -> list[Spent]:
        return self._convert(Spent, self._rows("spent"))

    def seen(self) -> list[Seen]:
        return self._convert(Seen, self._rows("seen"))

    def talk(self, code: str) -> list[TalkLine]:
        return self._convert(TalkLine, self._rows("talk WHERE code = ? ORDER BY number", code))

    def tables(self) -> list[TableRecord]:
        """Returns the tables, closed ones too, oldest first."""
        seats = defaultdict(list)
        for seat in self._rows("seats ORDER BY code, number"):
            seats[seat["code"]].append(seat)
        rows = self._rows("tables ORDER BY created")
        for row in rows:
            row["invitations"] = json.loads(row["invitations"])
        return self._convert(
            TableRecord, [{**r, "seats": seats[r["code"]], "rules": r} for r in rows]
        )

    def progress(self) -> list[SaveSummary]:
        rows = self._rows("progress")
        lists = [{**row, **{key: json.loads(row[key]) for key in _SEAT_LISTS}} for row in rows]
        return self._convert(SaveSummary, lists)

    def _rows(self, source: str, *values: object) -> list[dict[str, Any]]:
        with self._reading():
            return [dict(row) for row in self._db.execute(f"SELECT * FROM {source}", values)]

    @staticmethod
    def _convert(kind: type[T], rows: Sequence[Mapping[str, Any]]) -> list[T]:
        return [convert(row, kind, strict=False) for row in rows]

    def write(self, changes: Sequence[Change]) -> None:
        commits_after = None
        try:
            with self._transaction():
                for change in changes:
                    self._apply(change)
                self._db.execute("UPDATE commits SET count = count + 1")
                commits_after = self._rows("commits")
        except NotWritten:
            # A commit can report a failure after it has taken effect. The counter tells.
            with suppress(Refusal):
                if self._rows("commits") == commits_after:
                    return
            raise

    def _apply(self, change: Change) -> None:
        row = asdict(change)
        run = self._db.execute
        match change:
            case Member():
                self._put("players", row)
            case Credential():
                self._put("credentials", row)
            case News():
                self._put("notices", row)
            case BroughtTable():
                self._put("brought", row)
            case Seen():
                self._put("seen", row)
            case Spent():
                self._put("spent", row)
            case SaveSummary():
                self._put("progress", row | {key: json.dumps(row[key]) for key in _SEAT_LISTS})
            case TalkLine(code, number):
                self._put("talk", row)
                oldest = number - limits.TALK_LINES_KEPT
                run("DELETE FROM talk WHERE code = ? AND number <= ?", (code, oldest))
            case TableRecord(code, seats=seats, rules=rules):
                del row["seats"], row["rules"]
                row["invitations"] = json.dumps(to_builtins(change.invitations))
                self._put("tables", row | asdict(rules))
                for number, seat in enumerate(seats, 1):
                    self._put("seats", {"code": code, "number": number, **asdict(seat)})
                if change.pruned:
                    run("DELETE FROM talk WHERE code = ?", (code,))
            case Dropped(Credential(kind, digest)):
                run("DELETE FROM credentials WHERE kind = ? AND digest = ?", (kind, digest))
            case Dropped(BroughtTable(key, code)):
                run("DELETE FROM brought WHERE key = ? AND code = ?", (key, code))
            case Dropped(News(player, code)):
                run("DELETE FROM notices WHERE player = ? AND code = ?", (player, code))

    def _put(self, table: str, row: Mapping[str, object]) -> None:
        values = ", ".join(f":{column}" for column in row)
        updates = ", ".join(f"{column} = :{column}" for column in row)
        self._db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values}) "
            f"ON CONFLICT ({_KEYS[table]}) DO UPDATE SET {updates}",
            row,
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
