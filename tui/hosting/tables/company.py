"""The others at a server's table, for one player's session."""

from collections.abc import Sequence

from core.errors import Refusal
from core.history import Position, Rewind
from core.narration import narrator
from core.text import counted
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.registry.table import Presence
from tui.hosting.tables import seating, talk
from tui.hosting.times import roughly
from tui.session.room import Room
from tui.session.session import Remark

_MISSED_RECORDS, _MISSED_SENTENCES, _MISSED_REMARKS = 40, 12, 6


class TableTalk:
    """It begins in the waiting room, where there is no session yet."""

    def __init__(self, registry: TableRegistry, presence: Presence) -> None:
        self._registry, self._presence, self._table = registry, presence, presence.table

    @property
    def remarks(self) -> Sequence[Remark]:
        """One who came to a private table by its code hears nothing until they sit."""
        return self._table.remarks if self._presence.access.is_welcome else ()

    @property
    def watchers(self) -> list[str]:
        return self._table.watchers if self._presence.access.is_welcome else []

    async def say(self, words: str) -> None:
        await talk.say(self._registry, self._table, self._presence.visitor.account, words)


class TableCompany:
    def __init__(self, registry: TableRegistry, presence: Presence, room: Room) -> None:
        self._registry, self._presence, self._table = registry, presence, presence.table
        self._room, self._seat = room, presence.seat
        self.talk = TableTalk(registry, presence)
        self.code, self.allows_help = self._table.code, not self._table.record.rules.no_help

    def status_of(self, seat: int) -> str:
        if seat in self._room.stand_ins:
            return "bot"
        return "" if self._room.is_bot(seat) or self._table.presence_in(seat) else "away"

    def _others(self) -> list[int]:
        return [seat for seat in self._room.open_game.save.humans if seat != self._seat]

    def overdue(self) -> list[int]:
        return [seat for seat in self._others() if self._table.seconds_left(seat) == 0]

    def require_overdue(self) -> list[int]:
        if seats := self.overdue():
            return seats
        for seat in self._others():
            if left := self._table.seconds_left(seat):
                name = self._room.names[seat - 1]
                raise Refusal(f"{name} still has {roughly(left)} before a bot may play for them.")
        raise Refusal("Nobody has gone, or is keeping you waiting.")

    async def stand_in_for(self, seat: int) -> None:
        await seating.stand_in_for(self._registry, self._table, seat)

    async def come_back(self) -> list[str]:
        await seating.take_seat(self._registry, self._presence)
        self._presence.returning = True
        return self.missed()

    def missed(self) -> list[str]:
        """Since they left or, if that is not known, since their own last move."""
        history, seat, names = self._room.history, self._seat, self._room.names
        if not (seat and self._presence.returning):
            return []
        own = (e for e in reversed(history.entries) if isinstance(e, Position) and e.seat == seat)
        moved = next((move.number for move in own if not move.stand_in), 0)
        since, heard = self._table.left_at.get(seat, (0, 0))
        since = max(since, moved + 1)
        entries = history.entries[since:]
        by_bot = sum(isinstance(e, Position) and e.stand_in and e.seat == seat for e in entries)
        undos = sum(isinstance(entry, Rewind) and entry.kind == "undo" for entry in entries)
        lines = (
            [f"A bot made {counted(by_bot, 'move')} for you. The log marks each."] if by_bot else []
        )
        lines += [f"The others made {counted(undos, 'undo')}."] if undos else []
        start = max(since, len(history.entries) - _MISSED_RECORDS)
        said = [remark.text for remark in self._table.remarks if remark.number > heard]
        told = narrator.tell_from(history, start, seat, names)
        return [*lines, *said[-_MISSED_REMARKS:], *told[-_MISSED_SENTENCES:]]
