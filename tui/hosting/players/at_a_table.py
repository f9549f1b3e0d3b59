"""The venue of one player or spectator at a server's table."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

from msgspec.structs import replace

from core.errors import Refusal
from core.history import Position
from core.narration import absence
from tui.hosting.players.rematches import Rematches
from tui.hosting.players.staying import Staying
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.codes import without_codes
from tui.hosting.registry.table import Presence, RunningGame
from tui.hosting.tables import seating
from tui.hosting.tables.attendance import clock_of, overdue_at, short_seconds
from tui.hosting.tables.forced_moves import may_have_been_forced
from tui.hosting.tables.lobby_rows import terms_of
from tui.hosting.tables.running import OnAServer
from tui.hosting.tables.standings import series
from tui.hosting.times import roughly
from tui.play.reports.record_text import series_lines
from tui.play.seen.description import Circumstances, Ending
from tui.play.seen.replies import Alert, Handlers, Item, Menu, Missed, Reply, Verbatim
from tui.play.seen.story import Story
from tui.play.session.practice import Practice
from tui.play.session.session import Session
from tui.play.session.venue import Consent, Sharing, Venue

_MISSED_REMARKS = 6


def session_at(visitor: Visitor, presence: Presence) -> Session:
    if (running := presence.table.running) is None:
        raise Refusal("You are no longer at that table.")
    venue = AtATable(visitor, presence, running)
    return Session(running.room, running.votes, venue, visitor.preferences)


class AtATable(Venue):
    def __init__(self, visitor: Visitor, presence: Presence, running: RunningGame) -> None:
        self._seat = presence.seat
        super().__init__(running.room.open_game.save, (self._seat,) if self._seat else ())
        self._visitor = visitor
        self._registry = visitor.registry
        self._presence = presence
        self._table = presence.table
        self._running = running
        self._room = running.room
        self._staying = Staying(visitor, presence)
        self._rematches = Rematches(visitor, presence)
        self._others = [seat for seat in self.save.humans if seat != self._seat]
        self._missed = self._what_was_missed()
        self._notices: list[Reply] = [self._missed] if self._missed.lines else []
        self._warned = ""

    def circumstances(self) -> Circumstances:
        here = self._running.circumstances
        return replace(
            here,
            overdue=self._others_among(here.overdue),
            talk=here.talk if self._presence.access.is_welcome else self._staying.talk,
            rematch_offer=self._rematches.offer(),
        )

    def consent(self) -> Consent:
        """One who is away keeps their vote, even while a bot plays."""
        voters = set(self._others) - self._room.surroundings.given_up
        return Consent(self._seat or None, voters, redo_voters=voters)

    def sharing(self) -> Sharing:
        code = self._table.code
        fetch = Verbatim(f"{self._visitor.ssh_line(f'export {code}')} > {code}.jsonl")
        note: tuple[str, ...] = "The server saves every move. For a file of your own:", fetch
        page = f"{self._visitor.ssh_line(f'export {code} --html')} > {code}.html"
        if not self._visitor.has_commands:
            note = ("The server saves every move.",)
        return Sharing(
            "", note, may_export_dice=False, can_take_over=self._table.over, page_command=page
        )

    def ending(self) -> Ending:
        return Ending(series_lines(self.save.names, series(self._registry, self._table)))

    def actions(self) -> Handlers:
        return {
            **self._staying.actions(),
            **self._rematches.actions(),
            "save": self._about,
            "talk": self._tell_the_talk,
            "time": self._tell_the_time,
            "missed": self._tell_the_missed_moves,
            "come_back": self._come_back,
            "stand_in": self._offer_stand_ins,
            "let_bots_play": self._let_bots_play,
        }

    def take_notices(self) -> list[Reply]:
        notices, self._notices = self._notices, []
        stage, warning = self._clock_warning()
        if stage and stage != self._warned:
            notices.append(Alert(warning))
        self._warned = stage
        return notices

    def _about(self, _: str) -> Menu:
        terms = terms_of(self._table, self.save.header)
        lines = [*terms, *self._staying.talk.who_watches, "The server saves every move."]
        return Menu(self._staying.title, lines, [Item("Back to the game"), *self._staying.items()])

    def _tell_the_talk(self, _: str) -> Menu:
        talk = self._staying.talk
        return Menu("Table talk", [*(said.text for said in talk.remarks), *talk.footnotes])

    # The clock.

    def _tell_the_time(self, _: str) -> str:
        clock = clock_of(self._table)
        return f"The clock: {clock.words}." if clock else "No clock is running."

    def _clock_warning(self) -> tuple[str, str]:
        """Whether this player's time is "short" or "up", with the words for that."""
        table = self._table
        is_timed = self._seat in table.due and table.keeps_others_waiting(self._seat)
        left = table.seconds_left(self._seat) if is_timed else None
        if left is None or left > short_seconds(table):
            return "", ""
        if left:
            return "short", "Your time is nearly up. After it, a bot may be put in your seat."
        return "up", "Your time is up. You can still move, until someone lets a bot play for you."

    # Those who are away.

    def _others_among(self, seats: Sequence[int]) -> list[int]:
        return [seat for seat in seats if self._seat and seat != self._seat]

    def _require_overdue(self) -> list[int]:
        self.require_seat()
        if seats := self._others_among(overdue_at(self._table)):
            return seats
        for seat in self._others:
            if left := self._table.seconds_left(seat):
                name = self.save.names[seat - 1]
                raise Refusal(f"{name} still has {roughly(left)} before a bot may play for them.")
        raise Refusal("Nobody is keeping you waiting.")

    def _offer_stand_ins(self, _: str) -> Menu:
        items = [
            Item(f"Let a bot play for {self.save.names[seat - 1]}", "let_bots_play", str(seat))
            for seat in self._require_overdue()
        ]
        promise = "They keep their vote, and get their seat back when they return."
        return Menu("Not playing", [promise], items)

    async def _let_bots_play(self, chosen: str) -> None:
        """Lets a bot hold the chosen seat or, if none is named, every seat that is overdue."""
        overdue = self._require_overdue()
        seats = [seat for seat in overdue if chosen in ("", str(seat))]
        if not seats:
            raise Refusal("Nobody is waiting for that seat, so it needs no bot.")
        for seat in seats:
            await seating.stand_in_for(self._registry, self._table, seat)

    async def _come_back(self, _: str) -> Missed:
        await seating.take_seat(self._registry, self._presence)
        self._missed = self._what_was_missed()
        return self._missed

    def _what_was_missed(self) -> Missed:
        seen = self._presence.seen_before
        if not seen:
            return Missed()
        history = self.save.history
        own_moves = (e for e in history.entries if isinstance(e, Position) and e.seat == self._seat)
        last_move = max((move.number for move in own_moves if self._was_chosen(move)), default=0)
        # A kill stores nothing of what was seen, but a player has seen their own move.
        version = min(max(seen.version, last_move + 1), len(history.entries))
        told = absence.tell_absence(history, version, self._seat, self.save.names)
        unheard = (remark for remark in self._table.remarks if remark.number > seen.remark)
        said = [remark.text for remark in unheard if remark.name != self.save.names[self._seat - 1]]
        moves = [move.number for move in absence.moves_since(history, version)]
        if news := self._presence.news:
            told.insert(0, without_codes(news))
        return Missed([*told, *said[-_MISSED_REMARKS:]], moves)

    def _was_chosen(self, move: Position) -> bool:
        is_slow = self._table.record.rules.is_slow
        return not (move.stand_in or (is_slow and may_have_been_forced(self.save.history, move)))

    def _tell_the_missed_moves(self, _: str) -> Menu:
        if not self._missed.moves:
            raise Refusal("You have missed no move.")
        return Menu("What you missed", Story(self.save, self._seat).told_of(self._missed.moves))

    # After the end.

    def take_over(self, position: Position, new_dice: bool) -> Session:
        registry = self._registry
        practice = Practice(self._visitor.preferences, registry.clock, OnAServer(registry))
        return practice.take_over(self.save, position, new_dice)

    def review_turn(self) -> AbstractAsyncContextManager[None]:
        return self._registry.turns.for_a_review()

    async def leave(self) -> None:
        await self._visitor.leave(self._presence)
