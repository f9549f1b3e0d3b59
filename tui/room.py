"""A table with people around it: it keeps moves in order, runs the bots, and tells everyone."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol

from core.autoplay import ENDLESS, MOST_BOT_MOVES
from core.errors import IllegalMove, Refusal, StaleMove
from core.history import Position
from saves.format import Record
from saves.open_game import OpenGame
from saves.save_file import FileLost
from tui.hourglass import Hourglass

_RETRY_SECONDS = 5


class Guest(Protocol):
    """A screen or a line-mode session."""

    @property
    def seats(self) -> tuple[int, ...]: ...

    @property
    def keeps_time(self) -> bool:
        """Whether it can show a running hourglass."""

    def room_changed(self) -> None: ...

    def hear(self, news: str) -> None: ...

    def fail(self, bug: Exception) -> None:
        """End with this crash, which happened while someone else had the floor."""

    def pause_wanted(self) -> float:
        """The seconds that it needs to show the last move, before a bot makes the next."""


class Room:
    def __init__(self, opened: OpenGame) -> None:
        self.open_game = opened
        self.history = opened.history
        self.guests: list[Guest] = []
        self.hourglass: Hourglass | None = None
        # Set while no bot is about to move.
        self.settled = asyncio.Event()
        self._held = self._stopped = False
        self._in_order = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._bot_moves = 0
        self._bot_wakes = (0, 0.0)

    @property
    def version(self) -> int:
        """Names the position. A move carries the version of the one that it was chosen for."""
        return len(self.history.entries)

    def is_bot(self, seat: int) -> bool:
        return seat not in self.open_game.save.humans

    def due_among(self, seats: tuple[int, ...]) -> int:
        """The first of `seats` whose player is due, or 0."""
        return next((s for s in self.open_game.due if s in seats and not self.is_bot(s)), 0)

    def enter(self, guest: Guest) -> None:
        self.guests.append(guest)
        self.changed()

    def leave(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self.changed()

    async def stop(self) -> None:
        """Waits for the move that is being written, and takes no more."""
        self.hold(True)
        async with self._in_order:
            self._stopped = True

    async def close(self) -> None:
        await self.stop()
        self.open_game.close()

    def hold(self, held: bool) -> None:
        """Stop the bots and the hourglass, or let them go on."""
        if held != self._held:
            self._held = held
            self._plan()

    def hurry(self) -> None:
        """Let a waiting bot move now."""
        if self._alarm and not self.hourglass:
            self._bot_wakes = self.version, 0
            self._plan()

    def announce(self, news: str) -> None:
        for guest in list(self.guests):
            guest.hear(news)

    def changed(self) -> None:
        self._set_hourglass()
        for guest in list(self.guests):
            try:
                guest.room_changed()
            except Exception as bug:
                guest.fail(bug)
        while self.guests and self.open_game.notes:
            self.announce(self.open_game.notes.pop(0))
        self._plan()

    async def move(self, seat: int, move: str, version: int) -> None:
        def plan() -> list[Record]:
            if not self._still_stands(version, seat):
                raise StaleMove("The game moved on before that arrived. Choose again.")
            return self.open_game.plan_move(seat, move)

        await self._commit(plan)

    async def try_in_race(self, seat: int) -> None:
        """A rescuer's key. It does nothing before the start, or while their die still tumbles."""
        glass = self.hourglass
        if glass and seat in self.open_game.due and glass.take_try(seat, monotonic()):
            with suppress(StaleMove, IllegalMove):
                await self.move(seat, glass.race.try_move, self.version)

    async def go_to(self, target: Position, seat: int | None, version: int, *, redo: bool) -> None:
        def plan() -> list[Record]:
            if version != self.version:
                raise StaleMove("The game moved on before that arrived, so nothing was undone.")
            return (
                self.open_game.plan_redo(seat) if redo else self.open_game.plan_undo(target, seat)
            )

        await self._commit(plan, restart_race=True)

    def _still_stands(self, version: int, seat: int) -> bool:
        """In a race, the tries of others do not make a move stale."""
        race = self.open_game.game.race
        return all(
            isinstance(entry, Position)
            and race(self.history.state_before(entry))
            and race(entry.state)
            and seat in self.open_game.due
            for entry in self.history.entries[version:]
        )

    async def _commit(self, plan: Callable[[], list[Record]], restart_race: bool = False) -> None:
        async def in_order() -> None:
            async with self._in_order:
                if self._stopped:
                    raise StaleMove("The game has been closed.")
                records = plan()
                self.open_game.check(records)
                await asyncio.to_thread(self._write, records)
                self.open_game.apply(records)
                if restart_race:
                    self.hourglass = None
                self.changed()

        # A player who leaves in mid-write must not leave the file ahead of the game in memory.
        await asyncio.shield(in_order())

    def _write(self, records: Sequence[Record]) -> None:
        try:
            self.open_game.write(records)
        except FileLost as lost:
            raise FileLost(f"{lost.cause} The game will be saved anew when it is left.") from None

    @property
    def _paused(self) -> bool:
        return self._held or self._stopped or not self.guests

    def _set_hourglass(self) -> None:
        race = self.open_game.game.race(self.history.head.state)
        timed = all(guest.keeps_time for guest in self.guests if guest.seats)
        if not race or self._paused or not timed:
            self.hourglass = None
        elif self.hourglass is None:
            self.hourglass = Hourglass(race, monotonic())

    def _plan(self) -> None:
        """Set the alarm for the next thing that happens by itself."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        self._set_hourglass()
        due, glass, version = self.open_game.due, self.hourglass, self.version
        bots = [] if self._paused else [seat for seat in due if self.is_bot(seat)]
        if len(bots) < len(due):
            self._bot_moves = 0
        if glass:
            when, seat = min(
                ((glass.bot_time(seat), seat) for seat in bots), default=(glass.end, 0)
            )
            if when < glass.end:
                self._ring(when, lambda: self._bot_tries(seat))
            else:
                self._ring(glass.end, lambda: self.move(due[0], glass.race.time_up_move, version))
        elif bots:
            # Table talk, or someone coming in, must not put off a bot that already waits.
            if self._bot_wakes[0] != version:
                pause = max(guest.pause_wanted() for guest in self.guests)
                self._bot_wakes = version, monotonic() + pause
            self._ring(self._bot_wakes[1], lambda: self._bot_acts(bots[0], version))
        (self.settled.clear if bots else self.settled.set)()

    def _ring(self, when: float, act: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def start() -> None:
            self._alarm = None
            task = asyncio.create_task(self._by_itself(act))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        self._alarm = asyncio.get_running_loop().call_later(when - monotonic(), start)

    async def _by_itself(self, act: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await act()
        except StaleMove:
            pass
        except Refusal as refusal:
            self.announce(str(refusal))
            self.settled.set()
            # A full disk may get room again.
            self._ring(monotonic() + _RETRY_SECONDS, self._retry)
        except Exception as bug:
            self.settled.set()
            for guest in list(self.guests):
                guest.fail(bug)

    async def _retry(self) -> None:
        self._plan()

    async def _bot_acts(self, seat: int, version: int) -> None:
        self._bot_moves += 1
        if self._bot_moves > MOST_BOT_MOVES:
            raise Refusal(ENDLESS)
        if version == self.version:
            move = await asyncio.to_thread(self.open_game.bot_move, seat, self.history.head)
            if not self._paused and self.is_bot(seat):
                await self.move(seat, move, version)

    async def _bot_tries(self, seat: int) -> None:
        if glass := self.hourglass:
            glass.tried(seat, monotonic())
            await self.move(seat, glass.race.try_move, self.version)
