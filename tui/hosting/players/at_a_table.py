"""The venue of one player or spectator at a server's table."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager
from functools import partial

from core.errors import Refusal
from core.history import Position, Rewind
from core.narration import narrator
from core.text import counted
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import HostedTable, Presence
from tui.hosting.tables import making, seating
from tui.hosting.tables.lobby_rows import terms_of
from tui.hosting.tables.running import OnAServer
from tui.hosting.tables.standings import series
from tui.hosting.tables.talk import TableTalk
from tui.hosting.times import roughly
from tui.reports.record_text import series_lines
from tui.session.practice import Practice
from tui.session.replies import Confirmation, Item, Menu
from tui.session.room import Room
from tui.session.session import Session
from tui.session.talk import who_watches
from tui.session.venue import Venue

_MISSED_RECORDS = 40
_MISSED_SENTENCES = 12
_MISSED_REMARKS = 6


def session_at(visitor: Visitor, presence: Presence) -> Session:
    if (running := presence.table.running) is None:
        raise Refusal("You are no longer at that table.")
    venue = AtATable(visitor, presence, running.room)
    return Session(running.room, running.votes, venue, visitor.preferences)


def title_of(table: HostedTable) -> str:
    name = table.record.rules.name
    return f"Table {table.code}: {name}" if name else f"Table {table.code}"


def leaving_items(visitor: Visitor, presence: Presence) -> Iterator[Item]:
    """Yields the menu items to give up a seat or close the table, before or after the start."""
    table = presence.table
    registry = visitor.registry
    account = visitor.account

    async def give_up() -> None:
        await visitor.give_up_seat(table)

    if presence.seat and table.record.free_seats:
        yield Item("Give up my seat", give_up)
    elif presence.seat and not table.over:
        warning = "A bot plays your seat to the end, and you cannot come back to it."
        leave = Confirmation("Leave?", warning, Item("Yes, leave for good", give_up))
        yield Item("Leave for good", lambda: leave)
    if account.id == table.record.maker:
        warning = "It ends for everyone. Its players are told, and can still export the game."
        if presence.seat and table.due and not table.record.imported:
            warning += " It counts as your loss."
        yes = Item("Yes, close it", partial(making.close_table, registry, table, account))
        close = Confirmation("Close?", warning, yes)
        yield Item("Close the table", lambda: close)


class AtATable(Venue):
    has_others_online = True
    extra_actions = frozenset({"talk", "say", "stand_in"})

    def __init__(self, visitor: Visitor, presence: Presence, room: Room) -> None:
        self._seat = presence.seat
        super().__init__(room.open_game.save, (self._seat,) if self._seat else ())
        self._visitor = visitor
        self._registry = visitor.registry
        self._presence = presence
        self._table = presence.table
        self._room = room
        self.label = self._table.code
        self.allows_help = not self._table.record.rules.no_help
        self.talk = TableTalk(self._registry, presence)
        self._rematch_known = self._table.record.rematch

    @property
    def asker(self) -> int | None:
        return self._seat or None

    def voters(self, *, redo: bool) -> set[int]:
        """The other people's seats. One who is away keeps their vote, even while a bot plays."""
        return set(self.save.humans) - self._room.surroundings.given_up - {self._seat}

    # Players at other terminals.

    def status_of(self, seat: int) -> str:
        if seat in self._table.record.stand_ins:
            return "bot"
        return "" if self._room.is_bot(seat) or self._table.presence_in(seat) else "away"

    def _others(self) -> list[int]:
        return [seat for seat in self.save.humans if seat != self._seat]

    def overdue(self) -> list[int]:
        if not self._seat:
            return []
        return [seat for seat in self._others() if self._table.seconds_left(seat) == 0]

    def stand_in_menu(self) -> Menu:
        self.require_seat()
        names = self.save.names
        if seats := self.overdue():
            hold = partial(seating.stand_in_for, self._registry, self._table)
            items = [Item(f"Let a bot play for {names[s - 1]}", partial(hold, s)) for s in seats]
            promise = "They keep their vote, and get their seat back when they return."
            return Menu("Not playing", [promise], items)
        for seat in self._others():
            if left := self._table.seconds_left(seat):
                name = names[seat - 1]
                raise Refusal(f"{name} still has {roughly(left)} before a bot may play for them.")
        raise Refusal("Nobody has gone, or is keeping you waiting.")

    async def come_back(self) -> list[str]:
        await seating.take_seat(self._registry, self._presence)
        self._presence.returning = True
        return self.missed()

    def missed(self) -> list[str]:
        """Tells what happened since the player left or, if that is not known, last moved."""
        history = self.save.history
        seat = self._seat
        if not (seat and self._presence.returning):
            return []
        own_moves = [e for e in history.entries if isinstance(e, Position) and e.seat == seat]
        last_move = max((move.number for move in own_moves if not move.stand_in), default=0)
        version_seen, last_heard = self._table.left_at.get(seat, (0, 0))
        since = max(version_seen, last_move + 1)
        lines = []
        if by_bot := sum(move.stand_in for move in own_moves if move.number >= since):
            lines.append(f"A bot made {counted(by_bot, 'move')} for you. The log marks each.")
        rewinds = (entry for entry in history.entries[since:] if isinstance(entry, Rewind))
        if undos := sum(rewind.kind == "undo" for rewind in rewinds):
            lines.append(f"The others made {counted(undos, 'undo')}.")
        said = [remark.text for remark in self._table.remarks if remark.number > last_heard]
        start = max(since, len(history.entries) - _MISSED_RECORDS)
        told = narrator.tell_from(history, start, seat, self.save.names)
        return [*lines, *said[-_MISSED_REMARKS:], *told[-_MISSED_SENTENCES:]]

    # The save.

    def about(self) -> Menu:
        table = self._table
        note = self.export_note()
        lines = [*terms_of(table, self.save.header), *who_watches(table.watchers), "", *note.lines]
        items = [Item("Back to the game"), *leaving_items(self._visitor, self._presence)]
        return Menu(title_of(table), lines, items, note.command)

    def export_note(self) -> Menu:
        code = self._table.code
        fetch = f"{self._visitor.ssh_line(f'export {code}')} > {code}.jsonl"
        return Menu("Export", ["The server saves every move. For a file of your own:"], (), fetch)

    @property
    def may_export_dice(self) -> bool:
        return False

    # After the end.

    @property
    def can_take_over(self) -> bool:
        return self.save.history.head.state.over

    def take_over(self, position: Position, new_dice: bool) -> Session:
        registry = self._registry
        practice = Practice(self._visitor.preferences, registry.clock, OnAServer(registry))
        return practice.take_over(self.save, position, new_dice)

    def review_turn(self) -> AbstractAsyncContextManager[None]:
        return self._registry.turns.for_a_review()

    def news(self) -> list[str]:
        return series_lines(self.save.names, series(self._registry, self._table))

    def rematch_offered(self) -> Confirmation | None:
        is_news = self._table.record.rematch != self._rematch_known
        return self.rematch() if self._seat and is_news else None

    def rematch(self) -> Confirmation:
        self.require_seat()
        self._rematch_known = self._table.record.rematch
        words = "It opens a new table. The others are asked, and their seats are open to anyone."
        if made := self._registry.tables.get(self._rematch_known or ""):
            asker = self._registry.players.records[made.record.maker].name
            words = f"{asker} wants a rematch. Are you in?"
        return Confirmation("Rematch", words, Item("I am in", self._join_rematch), "Not now")

    async def _join_rematch(self) -> Presence:
        account = self._visitor.account
        table = await making.rematch(self._registry, self._table, account)
        self._rematch_known = table.code
        is_free = self._seat in table.record.free_seats and not table.record.seat_of(account.id)
        return await self._visitor.attend(table, seat=self._seat if is_free else 0)

    async def leave(self) -> None:
        await self._visitor.leave(self._presence)
