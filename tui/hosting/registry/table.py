"""One table in memory: its record, who is present, and its room and talk while anyone is."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol

from core.errors import Refusal
from core.events import SPECTATOR
from saves.decoding.lines import read_save_bytes
from saves.log.format import Header
from saves.log.save import Save
from saves.log.verifying import judged
from tui.hosting import limits
from tui.hosting.host_log import log
from tui.hosting.registry.access import Access
from tui.hosting.registry.attendee import Attendee
from tui.hosting.registry.codes import TableRefusal
from tui.hosting.registry.table_clock import TableClock
from tui.hosting.store.entries import News, OpenVote, SaveSummary, Seen, Spent, TableRecord
from tui.hosting.store.records import Change, Dropped, Records
from tui.hosting.store.summaries import summarize_save
from tui.hosting.store.table_files import TableFiles
from tui.hosting.times import Countdown, countdown
from tui.play.clock import Clock
from tui.play.room.room import Room
from tui.play.room.votes import Votes
from tui.play.seen.description import Circumstances
from tui.play.seen.replies import Destination
from tui.play.seen.talk import Remark

# "passing" only keeps the game open for a command. Nobody sees such a presence.
Role = Literal["playing", "watching", "passing"]


class Presence(Destination):
    """One connection at one table."""

    def __init__(
        self, table: "HostedTable", visitor: Attendee, role: Role, returning: bool
    ) -> None:
        self.table = table
        self.visitor = visitor
        self.role = role
        # What their seat had seen when they came back, until they have been told the rest.
        self.seen_before = table.seen_by(self.seat) if returning and self.seat else None
        # The news of this table that was kept for them, if what they missed does not cover it.
        self.news = ""
        # Called when the seats, the talk or those present change.
        self.on_change: Callable[[], object] = lambda: None
        # Called with the reason, when they cannot stay.
        self.on_end: Callable[[str], object] = lambda why: visitor.dismiss(
            table.with_a_command(why)
        )
        # Called when the same player has taken the seat from elsewhere.
        self.on_displaced: Callable[[str], object] = visitor.dismiss

    @property
    def access(self) -> Access:
        return self.table.access(self.visitor.account.id)

    @property
    def seat(self) -> int:
        return SPECTATOR if self.role == "watching" else self.access.seat


class RunningGame(Protocol):
    """What a full table has in memory while anyone is at it."""

    room: Room
    votes: Votes
    # As of the room's latest change. An alarm makes one whenever a clock's words change.
    circumstances: Circumstances

    async def stop(self) -> None: ...


class HostedTable:
    def __init__(self, folder: Path, record: TableRecord, clock: Clock, records: Records) -> None:
        self.code = record.code
        self.record = record
        self.clock = clock
        self._folder = folder
        self._records = records
        # When the server started, if the table is older than that.
        self.restarted: float | None = None
        # Each seat's first request to undo in each decision. Only that one pauses its own clock.
        self.first_requests: dict[tuple[int, int], tuple[int, float]] = {}
        # For askers who were away when their requests failed, until it is stored.
        self.news_of_votes: list[News] = []
        # Whether the next move is one that the table makes itself, so that nobody is due.
        self.has_a_forced_move = False
        self.progress = SaveSummary(record.code, 0, int(record.created * 1e9))
        # What its players are told, if its save was not whole when it was last read.
        self.damage = ""
        self.present: list[Presence] = []
        # These three are held only while someone is present, and the header only until the start.
        self.running: RunningGame | None = None
        self.remarks: tuple[Remark, ...] = ()
        self.header: Header[Any] | None = None

    @cached_property
    def table_clock(self) -> TableClock:
        notes = (self._records.get(Spent, self.code, seat) for seat in self.due)
        # A move after the note began another decision.
        spent = {note.seat: note.seconds for note in notes if note and self.moved <= note.noted}
        clock = TableClock(self.restarted, spent)
        clock.resume(() if self.vote else self.waited_for, self.moved)
        return clock

    @cached_property
    def vote(self) -> OpenVote | None:
        """The request that waits for answers. The running game keeps it up to date."""
        return self._records.get(OpenVote, self.code)

    def take_newly_voted(self) -> list[Change]:
        """What is not yet stored of votes: their news, and at a slow table the vote or its end."""
        changes: list[Change] = [*self.news_of_votes]
        self.news_of_votes = []
        stored = self._records.get(OpenVote, self.code)
        if self.vote and self.vote != stored and self.record.rules.is_slow:
            changes.append(self.vote)
        elif stored and not self.vote:
            changes.append(Dropped(stored))
        return changes

    def newly_spent(self) -> list[Spent]:
        """The time that those who are due have spent, where that is not yet stored."""
        allowed = self.record.rules.clock
        now = self.clock.utc()
        notes = []
        for seat in self.waited_for if allowed else ():
            seconds = min(allowed, self.table_clock.spent(seat, now))
            old = self._records.get(Spent, self.code, seat)
            if not old or old.seconds != seconds or old.noted < self.moved:
                notes.append(Spent(self.code, seat, seconds, now))
        return notes

    @cached_property
    def files(self) -> TableFiles:
        return TableFiles(self._folder, self.code)

    def read_save(self) -> Save:
        """Reads the sound part of the table's save, and notes any damage."""
        path = self.files.current(self.record)
        try:
            save = judged(read_save_bytes(path), str(path))
        except Refusal as refusal:
            self._note_damage(str(refusal), "missing or damaged, and none of it can be read")
            raise Refusal(self.damage) from None
        has_lost_its_end = self.over and len(save.history.entries) < self.progress.version
        if save.damage or has_lost_its_end:
            cause = save.damage or f"{path} has lost the end of its game."
            self._note_damage(cause, f"damaged after step {save.history.head.step}")
        else:
            self.damage = ""
        return save

    def _note_damage(self, cause: str, extent: str) -> None:
        told = f"The save of table {self.code} is {extent}. Ask the host to restore it."
        if told != self.damage:
            log.error("table %s is damaged: %s", self.code, cause)
        self.damage = told

    def require_whole(self) -> None:
        if self.damage:
            raise Refusal(self.damage)

    def fresh_progress(self) -> list[SaveSummary]:
        """Reads the save if it has changed since its summary. A damaged one keeps that summary."""
        file = -1, 0
        with suppress(OSError):
            status = self.files.current(self.record).stat()
            file = status.st_size, status.st_mtime_ns
        if self.record.pruned or (self.progress.size, self.progress.changed_ns) == file:
            return []
        with suppress(Refusal):
            save = self.read_save()
            self.require_whole()
            return [summarize_save(self.code, save, *file)]
        return []

    def newly_ended(self) -> list[SaveSummary]:
        """The summary, if it holds or takes back a result that is not yet stored so."""
        stored = self._records.get(SaveSummary, self.code)
        is_news = self.progress != stored and (self.over or (stored and stored.over))
        return [self.progress] if is_news else []

    @property
    def counts(self) -> bool:
        """Whether the table counts in the standings."""
        return not (self.record.imported or self.progress.other_box)

    @property
    def room(self) -> Room | None:
        return self.running.room if self.running else None

    @property
    def over(self) -> bool:
        return self.progress.over

    @property
    def due(self) -> tuple[int, ...]:
        is_in_play = not (self.record.free_seats or self.record.closed or self.damage)
        return self.progress.due if is_in_play and not self.has_a_forced_move else ()

    @property
    def moved(self) -> float:
        return self.progress.changed_ns / 1e9

    @property
    def goes_on_by_itself(self) -> bool:
        if self.vote:
            seats = (self.record.seats[seat - 1] for seat in (self.vote.asker, *self.vote.waiting))
            return self.vote.ends <= self.clock.utc() or any(seat.given_up for seat in seats)
        due = (self.record.seats[seat - 1] for seat in self.due)
        return self.has_a_forced_move or any(seat.bot or seat.stand_in for seat in due)

    @property
    def people(self) -> list[Presence]:
        return [presence for presence in self.present if presence.role != "passing"]

    @property
    def watchers(self) -> list[str]:
        return list(dict.fromkeys(p.visitor.account.name for p in self.people if not p.seat))

    def is_held_for(self, player: str) -> bool:
        return not self.over and self.record.seat_of(player) in self.record.stand_ins

    def presence_in(self, seat: int) -> Presence | None:
        owner = self.record.seats[seat - 1].owner
        playing = (presence for presence in self.present if presence.role == "playing")
        return next((each for each in playing if each.visitor.account.id == owner), None)

    def seconds_left(self, seat: int) -> float | None:
        """Returns the time until a bot may take this seat, or None if no time is running for it."""
        record = self.record.seats[seat - 1]
        if seat not in self.due or record.bot or record.stand_in:
            return None
        now = self.clock.utc()
        spent = self.table_clock.spent(seat, now)
        if not self.record.rules.clock:
            spent = min(spent, self.table_clock.since_arrival(seat, now))
        return self.table_clock.grace_left(seat, now) + max(0, self.seconds_allowed - spent)

    @property
    def seconds_allowed(self) -> int:
        return self.record.rules.clock or limits.IDLE_SECONDS

    def keeps_others_waiting(self, seat: int) -> bool:
        """Whether another person still plays here. Only they can have a bot take this seat."""
        others = (each for number, each in enumerate(self.record.seats, 1) if number != seat)
        return any(each.owner and not each.stand_in for each in others)

    @property
    def waited_for(self) -> list[int]:
        return [seat for seat in self.due if self.keeps_others_waiting(seat)]

    @property
    def time_left(self) -> float | None:
        """The least time that anyone who is due has left, or None if no time is running."""
        waits = map(self.seconds_left, self.waited_for)
        return min((seconds for seconds in waits if seconds is not None), default=None)

    @property
    def is_clock_running(self) -> bool:
        """Whether anyone's time is going down just now."""
        return bool(self.time_left) and not all(map(self.table_clock.is_paused, self.due))

    @property
    def deadline(self) -> float | None:
        """When time is up. None at a table with no clock, and while the clock is paused."""
        left = self.time_left if self.record.rules.clock else None
        if left is None or (left and not self.is_clock_running):
            return None
        return self.clock.utc() + left

    @property
    def countdown(self) -> Countdown | None:
        """The time left, as it is shown. With no clock, only the last minute of idling is."""
        left = self.time_left
        if left is None or not (self.record.rules.clock or 0 < left <= 60):
            return None
        return countdown(left)

    def with_a_command(self, news: str) -> str:
        """Adds what to type in answer to news of this table, for one who has no screen."""
        if self.record.closed and not self.record.pruned:
            return f"{news} To keep its game: export {self.code}"
        return news

    def require_open(self) -> None:
        if self.record.closed:
            raise TableRefusal(f"Table {self.code} is closed.", "To see the others: list")

    def access(self, player: str) -> Access:
        return Access(self.record, player)

    def changed(self) -> None:
        for presence in list(self.present):
            presence.on_change()
        if self.room:
            self.room.changed()

    def admit(self, visitor: Attendee, role: Role, *, returning: bool) -> Presence:
        presence = Presence(self, visitor, role, returning)
        if role == "playing" and presence.seat:
            self.table_clock.note_present(presence.seat, self.clock.utc())
            if stale := self.presence_in(presence.seat):
                self.present.remove(stale)
                stale.on_displaced("You joined this table from somewhere else.")
            if self.room and returning:
                self.room.announce(f"{self.room.names[presence.seat - 1]} is back.")
        self.present.append(presence)
        self.changed()
        return presence

    async def release(self, presence: Presence) -> None:
        self.present.remove(presence)
        if self.present:
            if self.room and presence.role == "playing" and presence.seat and self.due:
                name = self.room.names[presence.seat - 1]
                self.room.announce(f"{name} has gone. Their seat is kept.")
            self.changed()
            return
        self.remarks = ()
        self.header = None
        if running := self.running:
            await running.stop()
            self.running = None
            await asyncio.to_thread(self.files.close, running.room.open_game)

    def seen_by(self, seat: int) -> Seen:
        return self._records.get(Seen, self.code, seat) or Seen(self.code, seat)

    def newly_seen(self, presences: Iterable[Presence], new_remark: int = 0) -> list[Seen]:
        """What those who are looking at the game have seen, where that is not yet stored.

        `new_remark` is the number of a remark that is about to be stored along with this.
        """
        version = self.room.version if self.room else 0
        latest_remark = self.remarks[-1].number if self.remarks else 0
        remark = new_remark or latest_remark
        # One whose seat a bot took has not been looking.
        seats = {p.seat for p in presences if p.role == "playing"} - {0, *self.record.stand_ins}
        seen = (Seen(self.code, seat, version, remark) for seat in sorted(seats))
        return [each for each in seen if each != self.seen_by(each.seat)]
