"""A table before its seats are full, as one who is at it sees it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from core.errors import Refusal
from core.games import GAMES
from core.players import BOT_WORDS
from core.text import counted
from tui.hosting.players.staying import Staying
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.codes import without_codes
from tui.hosting.registry.table import Presence
from tui.hosting.store.entries import unnamed
from tui.hosting.tables import inviting, seating, starting
from tui.hosting.tables.attendance import clock_of
from tui.hosting.tables.lobby_rows import online_in_words, terms_of
from tui.play.seen.description import ClockShown
from tui.play.seen.replies import (
    Confirmation,
    Copied,
    Handlers,
    Item,
    Menu,
    Performer,
    Reply,
    TextQuestion,
    Verbatim,
)
from tui.play.seen.talk import Talk

_MOST_OFFERED = 9


class WaitingSeat(Struct, frozen=True):
    number: int
    name: str
    is_free: bool
    # Who has it, or that it is free.
    words: str


class Waiting(Struct, frozen=True, kw_only=True):
    code: str
    title: str
    has_started: bool
    headline: str
    # The time that is left, once the game has started.
    clock: ClockShown | None
    can_start: bool
    seats: Sequence[WaitingSeat]
    own_seat: int
    # Whether they came to play, and each free seat has someone's name.
    must_choose: bool
    # A sentence for each player who was asked, and has no seat yet.
    answers: Sequence[str]
    terms: Sequence[str]
    invitation: str
    talk: Talk
    items: Sequence[Item]


class WaitingRoom(Performer):
    def __init__(self, visitor: Visitor, presence: Presence) -> None:
        self._visitor = visitor
        self._registry = visitor.registry
        self._presence = presence
        self._table = presence.table
        self._staying = Staying(visitor, presence)

    def listen(self, on_change: Callable[[], object] = lambda: None) -> None:
        self._presence.on_change = on_change

    def describe(self) -> Waiting:
        table = self._table
        presence = self._presence
        record = table.record
        return Waiting(
            code=table.code,
            title=": ".join(filter(None, [GAMES[record.game].title, record.rules.name])),
            has_started=table.running is not None and presence in table.present,
            headline=self._headline(),
            clock=clock_of(self._table),
            can_start=self._can_start,
            seats=[self._seat(number) for number in range(1, len(record.seats) + 1)],
            own_seat=presence.seat,
            must_choose=presence.role == "playing" and not presence.seat,
            answers=inviting.answers(self._registry, table),
            terms=terms_of(table, table.header) if table.header else [],
            invitation=self._visitor.invitation(table),
            talk=self._staying.talk,
            items=[*self._items(), *self._staying.items()],
        )

    @property
    def _can_start(self) -> bool:
        return not starting.why_it_cannot_start(self._table.record, self._visitor.account.id)

    def _headline(self) -> str:
        record = self._table.record
        if not record.free_seats:
            return "The game has started."
        waiting = f"Waiting for {counted(len(record.free_seats), 'more player')}."
        if self._can_start or starting.why_it_cannot_start(record, record.maker):
            return waiting
        return f"{waiting} {self._registry.players.records[record.maker].name} can start now."

    def _seat(self, number: int) -> WaitingSeat:
        table = self._table
        seat = table.record.seats[number - 1]
        if not seat.taken:
            words = "free" if seat.name == unnamed(number) else f"free, was {seat.name}'s"
        elif number == self._presence.seat:
            words = f"{seat.name} (you)"
        elif not seat.owner:
            planned = table.header.seats[number - 1].bot if table.header else None
            words = f"{seat.name} ({BOT_WORDS[planned or 'normal']})"
        else:
            words = seat.name if table.presence_in(number) else f"{seat.name} (away)"
        return WaitingSeat(number, seat.name, not seat.taken, words)

    def _items(self) -> list[Item]:
        if not self._presence.seat:
            taking = [
                item._replace(comes_and_goes=True) for item in self._for_free_seats("take_seat")
            ]
            # An Enter that was meant for the lobby must not seat a spectator.
            return taking if self._presence.role == "playing" else [Item("Look on"), *taking]
        record = self._table.record
        items = [
            Item("Ask a friend", "invite"),
            Item("Add a bot", "ask_about_a_bot"),
            Item("Change seats", "take_seat"),
        ]
        if record.maker == self._visitor.account.id and not record.imported:
            items.insert(0, Item("Start with those who are here", "ask_to_start"))
        return items

    def _for_free_seats(self, action: str, verb: str = "Take") -> list[Item]:
        record = self._table.record
        items = []
        for seat in record.free_seats:
            name = record.seats[seat - 1].name
            label = f"{verb} seat {seat}" if name == unnamed(seat) else f"{verb} {name}'s seat"
            items.append(Item(label, action, str(seat)))
        return items

    def _handlers(self) -> Handlers:
        return {
            **self._staying.actions(),
            "start": self._start,
            "ask_to_start": self._ask_to_start,
            "show_the_invitation": self._show_the_invitation,
            "who": lambda _: online_in_words(self._registry),
            "invite": self._invite,
            "ask_for_a_name": lambda _: TextQuestion("Ask", "invite"),
            "take_seat": self._take_seat,
            "add_a_bot": self._add_a_bot,
            "ask_about_a_bot": self._ask_about_a_bot,
            "copy_the_invitation": lambda _: Copied(self._visitor.invitation(self._table)),
        }

    async def _invite(self, name: str) -> Reply:
        registry = self._registry
        account = self._visitor.account
        if name:
            said = await inviting.invite(registry, self._table, account, name)
            return said if self._visitor.uses_codes else without_codes(said)
        online = registry.online
        items = [
            Item(f"{p.name} (online)" if p.id in online else p.name, "invite", p.name)
            for p in inviting.players_to_ask(registry, self._table, account.id)[:_MOST_OFFERED]
        ]
        if len(items) == _MOST_OFFERED or self._visitor.uses_codes:
            items.append(Item("Type a name", "ask_for_a_name"))
        way = "line" if self._visitor.has_commands else "link"
        items.append(Item(f"Show a {way} to send", "show_the_invitation"))
        return Menu("Ask a friend", items=items)

    def _show_the_invitation(self, _: str) -> Menu:
        lines = ["It brings a friend to this table:", Verbatim(self.describe().invitation)]
        return Menu("To send", lines, [Item("Copy it", "copy_the_invitation"), Item("Done")])

    async def _ask_to_start(self, _: str) -> Reply:
        if self._table.record.open_invitations:
            answers = " ".join(inviting.answers(self._registry, self._table))
            return Confirmation("Start?", answers, Item("Yes, start without them", "start"))
        return await self._start("")

    async def _start(self, _: str) -> Reply:
        await starting.start(self._registry, self._table, self._visitor.account)
        return None

    async def _take_seat(self, number: str) -> Reply:
        if not number:
            return Menu("Change seats", items=self._for_free_seats("take_seat"))
        await seating.take_seat(self._registry, self._presence, _seat_number(number))
        return None

    def _ask_about_a_bot(self, _: str) -> Reply:
        items = self._for_free_seats("add_a_bot", "A bot takes")
        if len(items) == 1:
            return Confirmation("A bot?", "That is the last seat, so the game starts.", items[0])
        return Menu("A bot", items=items)

    async def _add_a_bot(self, number: str) -> None:
        seat = _seat_number(number) if number else 0
        await seating.fill_with_a_bot(self._registry, self._presence, seat)

    async def leave(self) -> None:
        await self._visitor.leave(self._presence)


def _seat_number(typed: str) -> int:
    if typed not in ("1", "2", "3", "4"):
        raise Refusal(f"{typed[:20]!r} is not the number of a seat.")
    return int(typed)
