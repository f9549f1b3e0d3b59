"""Tables as one player sees them: in the lobby, in `list`, and from a seat."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from core.games import GAMES
from core.text import counted, printable
from core.undo import UNDO_WORDS
from saves.log.format import Header
from tui.hosting import limits
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.registry.table import HostedTable
from tui.hosting.store.entries import TableRecord
from tui.hosting.times import ago, exactly


class LobbyRow(Struct, frozen=True):
    table: HostedTable
    # Each player's name, with whether they are online.
    players: tuple[tuple[str, bool], ...]
    free_seats: int
    over: bool
    seated: bool
    your_move: bool
    # Whether a bot holds this player's seat.
    held: bool
    # How long ago the last move was, in words.
    moved: str

    @property
    def state(self) -> str:
        if self.free_seats:
            return f"{counted(self.free_seats, 'seat')} free"
        return "finished" if self.over else "in play"

    def as_line(self) -> str:
        """Returns the line for `list`. Scripts read it, so without a name it is as in 1.0.0."""
        record = self.table.record
        state = f"{self.state}, your seat" if self.seated else self.state
        names = ", ".join(name for name, _ in self.players) or "nobody yet"
        line = f"{record.code}  {GAMES[record.game].title}, {state}: {names}"
        return f'{line}  "{record.rules.name}"' if record.rules.name else line

    def as_json(self) -> dict[str, Any]:
        record = self.table.record
        return {
            "code": record.code,
            "game": record.game,
            "name": record.rules.name,
            "players": [name for name, _ in self.players],
            "your_move": self.your_move,
            "over": self.over,
            "last_move": f"{datetime.fromtimestamp(self.table.moved, UTC):%Y-%m-%dT%H:%M:%SZ}",
        }


def waiting_for(registry: TableRegistry, player: str) -> list[HostedTable]:
    """The tables where it is this player's move. The one that has waited longest comes first."""
    due = [t for t in registry.tables_of(player) if t.record.seat_of(player) in t.due]
    return sorted(due, key=lambda table: table.moved)


def listed_for(registry: TableRegistry, player: str, most: int | None = None) -> list[LobbyRow]:
    """Returns the rows of a player's lobby.

    Tables where it is their move come first, then their other games, tables to join, tables to
    watch, and their finished games. Of each of the last three kinds, only the `most` newest are
    listed.
    """
    due = waiting_for(registry, player)
    own = [
        table
        for table in registry.tables_of(player)
        if table not in due and (table.record.seat_of(player) or _is_unlisted(table))
    ]

    def others(tables: dict[str, HostedTable]) -> Iterator[HostedTable]:
        return islice((t for t in reversed(tables.values()) if not t.record.seat_of(player)), most)

    tables = chain(
        due,
        (table for table in own if not table.over),
        others(registry.joinable),
        others(registry.watchable),
        islice((table for table in own if table.over), most),
    )
    online = registry.online
    now = registry.clock.utc()
    return [_listed(table, player, online, now) for table in tables]


def _is_unlisted(table: HostedTable) -> bool:
    """Whether a table is in no public list, so that its maker would lose its code."""
    return table.record.rules.private or table.record.came_finished


def _listed(table: HostedTable, player: str, online: set[str], now: float) -> LobbyRow:
    record = table.record
    seat = record.seat_of(player)
    free = len(record.free_seats)
    return LobbyRow(
        table=table,
        players=tuple((printable(s.name), s.owner in online) for s in record.seats if s.taken),
        free_seats=free,
        over=table.over,
        seated=bool(seat),
        your_move=seat in table.due,
        held=table.is_held_for(player),
        moved=f"{'opened' if free else 'moved'} {ago(now - table.moved)}",
    )


def import_mark(record: TableRecord) -> str:
    if record.came_with_dice:
        return "Imported: its maker knows the dice."
    return "Imported, with new dice." if record.imported else ""


def terms_of(table: HostedTable, header: Header[Any]) -> list[str]:
    """What a player agrees to by sitting down."""
    rules = table.record.rules
    game = GAMES[header.game]
    options = []
    for option in game.options:
        value = header.options[option.name]
        default = option.values(len(header.seats))[0]
        if value != default:
            words = f"seat {value}" if option.names_a_seat else option.words.get(value, value)
            options.append(f"{option.title}: {words}")
    clock = f"No clock. A bot may play for you if you go, or idle {exactly(limits.IDLE_SECONDS)}."
    if rules.clock:
        clock = f"Clock: {exactly(rules.clock)} a decision. After that, a bot may play for you."
    flags = []
    if rules.private:
        flags.append("Private.")
    if rules.no_help:
        flags.append("No hints or odds.")
    if table.record.imported:
        flags.append(f"{import_mark(table.record)} It counts in no standings.")
    return [
        " ".join([f"{'; '.join(options) or 'The usual options'}.", *flags]),
        f"Undo is {header.undo}. {UNDO_WORDS[header.undo][1]}",
        clock,
    ]
