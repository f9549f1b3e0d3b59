"""A table's game while anyone is at it, and what ties its room to the server."""

from contextlib import AbstractAsyncContextManager, AbstractContextManager

from core.history import History, Rewind
from saves.log.open_game import OpenGame
from tui.hosting import limits
from tui.hosting.host_log import hiding_folder
from tui.hosting.registry.registry import TableRegistry, in_order
from tui.hosting.registry.table import HostedTable
from tui.hosting.store.entries import News, OpenVote
from tui.hosting.store.summaries import summarize_save
from tui.hosting.tables.attendance import circumstances_at
from tui.hosting.tables.forced_moves import forced_move
from tui.hosting.times import countdown
from tui.play.clock import Alarm
from tui.play.room.room import Room
from tui.play.room.surroundings import Surroundings
from tui.play.room.votes import Request, Votes

# Lobbies give the time of the last move in minutes.
_QUIET_SECONDS = 60


class OnAServer(Surroundings):
    """The surroundings of any room in the server's process: at a table, or for practice."""

    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry

    def bot_turn(self) -> AbstractAsyncContextManager[None]:
        return self._registry.turns.for_a_bot()

    def review_turn(self) -> AbstractAsyncContextManager[None]:
        return self._registry.turns.for_a_review()

    def around_writes(self) -> AbstractContextManager[None]:
        return hiding_folder(self._registry.folder)


def _decision_number(history: History) -> int:
    moves = history.back_from(history.head)
    return sum(not history.game.is_rearranging(made.move) for made in moves)


@in_order
async def _store_the_vote(registry: TableRegistry, table: HostedTable) -> None:
    await registry.commit_if_possible(*table.take_newly_voted())


class GameAtATable(OnAServer):
    def __init__(self, registry: TableRegistry, table: HostedTable, opened: OpenGame) -> None:
        super().__init__(registry)
        self._table = table
        opened.retire_shown_seeds()
        self.room = Room(opened, registry.clock, self)
        rules = table.record.rules
        self.votes = Votes(self.room, rules.clock if rules.is_slow else limits.VOTE_SECONDS)
        self._version_noted = self.room.version
        self._decision = _decision_number(self.room.history)
        self._time_up: Alarm | None = None
        self._take_up_the_vote()
        self._note_who_is_needed()
        self._resume_the_clock()
        self.circumstances = circumstances_at(table)

    def _take_up_the_vote(self) -> None:
        vote = self._table.vote
        if vote and vote.version == self.room.version:
            target = self.room.history.position(vote.target)
            waiting = set(vote.waiting)
            self.votes.open(
                Request(
                    vote.number, vote.asker, target, vote.redo, vote.version, waiting, vote.ends
                )
            )

    async def keep_the_vote(self) -> None:
        if self._table.record.rules.is_slow:
            await _store_the_vote(self._registry, self._table)

    def request_failed(self, asker: int, what: str, why: str) -> None:
        table = self._table
        player = table.record.seats[asker - 1].owner
        if player and not table.presence_in(asker):
            text = f"There was no {what} at table {table.code}. {why}"
            table.news_of_votes.append(News(player, table.code, text))

    @property
    def forced_move(self) -> tuple[int, str] | None:
        history = self.room.history
        due = self.room.open_game.due
        if not (due and self._table.record.rules.is_slow):
            return None
        seat = due[0]
        is_here = self._table.presence_in(seat) is not None
        undo = history.latest_undo
        # One who has just undone wants to stay where they are.
        if is_here and undo and undo.seat == seat and not history.game.race(history.head.state):
            return None
        move = forced_move(history, history.head, seat, is_here=is_here)
        return (seat, move) if move else None

    @property
    def stand_ins(self) -> set[int]:
        return self._table.record.stand_ins

    @property
    def given_up(self) -> set[int]:
        return {number for number, seat in enumerate(self._table.record.seats, 1) if seat.given_up}

    async def stop(self) -> None:
        self.votes.cancel_the_deadline()
        if not self._table.record.rules.is_slow:
            self.votes.end()
        await self.room.stop()
        self.game_changed()
        self._cancel_time_up()

    def game_changed(self) -> None:
        table = self._table
        if table.running is not self:
            return
        was_running = table.is_clock_running
        table.table_clock.pause(self._registry.clock.utc())
        if self._version_noted != self.room.version:
            self._version_noted = self.room.version
            self._note_the_decision()
            self._note_the_move()
        old_vote = table.vote
        self._note_who_is_needed()
        self._resume_the_clock()
        self.circumstances = circumstances_at(table)
        has_begun = not was_running and table.record.rules.clock and table.is_clock_running
        if has_begun or table.vote != old_vote:
            self._registry.lobbies.tell(table.record.owners, everyone=False)
        self._cancel_time_up()
        if waits := self._waits():
            self._time_up = self._registry.clock.after(min(waits) + 0.01, table.changed)

    def _note_who_is_needed(self) -> None:
        table = self._table
        table.has_a_forced_move = self.forced_move is not None
        table.vote = None
        if request := self.votes.request:
            table.vote = OpenVote(
                table.code,
                request.number,
                request.asker or 0,
                request.target.number,
                request.version,
                request.redo,
                tuple(sorted(request.waiting)),
                request.ends,
            )

    def _note_the_decision(self) -> None:
        clock = self._table.table_clock
        history = self.room.history
        old, self._decision = self._decision, _decision_number(history)
        clock.change_decision(old, self._decision)
        if isinstance(latest := history.entries[-1], Rewind):
            # One player undid, so each other seat gets a full clock.
            clock.reset_all_but(latest.seat)

    def _resume_the_clock(self) -> None:
        """A vote keeps every clock paused, but that of a seat that asks again in one decision."""
        seats = self._table.waited_for
        if vote := self._table.vote:
            this = vote.number, vote.ends
            first = self._table.first_requests.setdefault((vote.asker, self._decision), this)
            seats = [seat for seat in seats if seat == vote.asker and this != first]
        self._table.table_clock.resume(seats, self._registry.clock.utc())

    def _waits(self) -> list[float]:
        """The seconds until what the screens say of anyone's time will change."""
        table = self._table
        running = (seat for seat in table.waited_for if not table.table_clock.is_paused(seat))
        lefts = filter(None, map(table.seconds_left, running))
        # With no clock, only the last minute is shown.
        is_shown = table.record.rules.clock
        return [countdown(left).lasts if is_shown or left <= 60 else left - 60 for left in lefts]

    def _cancel_time_up(self) -> None:
        if self._time_up:
            self._time_up.cancel()
            self._time_up = None

    def _note_the_move(self) -> None:
        """Brings the table's progress up to date, and tells the lobbies that would show it."""
        registry = self._registry
        table = self._table
        registry.turns.note_a_move()
        now = registry.clock.utc()
        was_quiet = now - table.moved >= _QUIET_SECONDS
        old = table.progress
        new = summarize_save(table.code, self.room.open_game.save, 0, int(now * 1e9))
        table.progress = new
        if old.over != new.over:
            registry.index.update(table, table.record)
        seats_changed = set(old.due) ^ set(new.due)
        concerns_a_person = any(not table.record.seats[seat - 1].bot for seat in seats_changed)
        if was_quiet or concerns_a_person or new.over or table.record.rules.clock:
            registry.lobbies.tell(table.record.owners, everyone=was_quiet or old.over != new.over)
