"""A game with people around it: it keeps moves in order, runs the bots, and tells everyone."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from core.autoplay import ENDLESS, MOST_BOT_MOVES
from core.errors import IllegalMove, Refusal, StaleMove
from core.history import Position
from saves.log.format import Record
from saves.log.open_game import OpenGame
from saves.log.save_file import FileLost
from tui.clock import Alarm, Clock
from tui.session.race_clock import RaceClock
from tui.session.slices import Turn

_RETRY_SECONDS = 5


class Listener:
    """A front end. At a server its methods are called from other players' tasks."""

    # Whether it can show the running clock of a race.
    keeps_time = False

    def game_changed(self) -> None:
        pass

    def hear(self, news: str) -> None:
        pass

    def fail(self, bug: Exception) -> None:
        """End with this crash, which a bot or another player's move ran into."""

    def pause_wanted(self) -> float:
        """The seconds that it needs to show the last move, before a bot makes the next."""
        return 0


class _Waiter(Listener):
    def __init__(self) -> None:
        self.news: list[str] = []
        self.bug: Exception | None = None

    def hear(self, news: str) -> None:
        self.news.append(news)

    def fail(self, bug: Exception) -> None:
        self.bug = bug


class Room:
    def __init__(
        self,
        opened: OpenGame,
        clock: Clock,
        around_writes: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self.open_game, self.history, self.names = opened, opened.history, opened.save.names
        self.clock, self._around_writes = clock, around_writes
        # For one who is not in the room, and so does not keep its bots playing.
        self.on_change: Callable[[], object] = lambda: None
        # These wait for a turn, where rooms share a process.
        self.bot_turn: Turn = nullcontext
        self.review_turn: Turn = nullcontext
        # Each listener, with the seats that are played from its terminal.
        self.listeners: dict[Listener, tuple[int, ...]] = {}
        # People's seats that a bot plays, and those of them whose people have left for good.
        self.stand_ins: set[int] = set()
        self.given_up: set[int] = set()
        self.race_clock: RaceClock | None = None
        # Set while no bot is about to move. `bot_fault` says why, if one could not.
        self.settled = asyncio.Event()
        self.bot_fault: Refusal | None = None
        self._holders: set[object] = set()
        self._stopped = False
        self._in_order = asyncio.Lock()
        self._alarm: Alarm | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._bot_moves = 0
        self._bot_wakes = (0, 0.0)

    @property
    def version(self) -> int:
        """Names the position. A move carries the version that it was chosen for."""
        return len(self.history.entries)

    def is_bot(self, seat: int) -> bool:
        return seat in self.stand_ins or seat not in self.open_game.save.humans

    def enter(self, listener: Listener, seats: tuple[int, ...]) -> None:
        self.listeners[listener] = seats
        self.changed()

    def leave(self, listener: Listener) -> None:
        if self.listeners.pop(listener, None) is not None:
            self.changed()

    async def play_bots(self) -> list[str]:
        """Stays in the room until no bot is about to move. Returns the news of that time."""
        self.enter(waiter := _Waiter(), ())
        try:
            await self.settled.wait()
        finally:
            self.leave(waiter)
        if waiter.bug:
            raise waiter.bug
        return waiter.news

    async def stop(self) -> None:
        """Waits for the move that is being written, and takes no more."""
        self.hold(self, True)
        async with self._in_order:
            self._stopped = True

    def hold(self, holder: object, held: bool) -> None:
        """Bots and the race clock wait while anything holds the room."""
        if held != (holder in self._holders):
            self._holders ^= {holder}
            self._plan()

    def hurry(self) -> None:
        """Lets a waiting bot move now."""
        if self._alarm and not self.race_clock:
            self._bot_wakes = self.version, 0
            self._plan()

    def announce(self, news: str) -> None:
        for listener in list(self.listeners):
            listener.hear(news)

    def changed(self) -> None:
        self._set_race_clock()
        self.on_change()
        for listener in list(self.listeners):
            try:
                listener.game_changed()
            except Exception as bug:
                listener.fail(bug)
        while self.listeners and self.open_game.notes:
            self.announce(self.open_game.notes.pop(0))
        self._plan()

    async def move(self, seat: int, move: str, version: int, *, by_bot: bool = False) -> None:
        def plan() -> list[Record]:
            if not self._still_stands(version, seat):
                raise StaleMove("The game moved on before that arrived. Choose again.")
            stand_in = by_bot and seat in self.open_game.save.humans
            return self.open_game.plan_move(seat, move, stand_in=stand_in)

        await self._commit(plan)

    async def try_in_race(self, seat: int) -> None:
        """Does nothing before the start, or too soon after that seat's last try."""
        timer = self.race_clock
        if timer and seat in self.open_game.due and timer.take_try(seat, self.clock.now()):
            with suppress(StaleMove, IllegalMove):
                await self.move(seat, timer.race.try_move, self.version)

    async def go_to(self, target: Position, seat: int | None, version: int, *, redo: bool) -> None:
        def plan() -> list[Record]:
            if version != self.version:
                raise StaleMove("The game moved on before that arrived, so nothing was undone.")
            opened = self.open_game
            return opened.plan_redo(seat) if redo else opened.plan_undo(target, seat)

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
                self.bot_fault = None
                if restart_race:
                    self.race_clock = None
                self.changed()

        # A player who leaves in mid-write must not leave the file ahead of the game in memory.
        await asyncio.shield(in_order())

    def _write(self, records: list[Record]) -> None:
        with self._around_writes():
            try:
                self.open_game.write(records)
            except FileLost as lost:
                raise FileLost(f"{lost.cause} The game is saved anew when it is left.") from None

    @property
    def _paused(self) -> bool:
        return bool(self._holders) or not self.listeners

    def _set_race_clock(self) -> None:
        race = self.open_game.game.race(self.history.head.state)
        if not race or self._paused or not self._can_be_timed:
            self.race_clock = None
        elif self.race_clock is None:
            self.race_clock = RaceClock(race, self.clock.now())

    @property
    def _can_be_timed(self) -> bool:
        """Nobody loses a race for not being there, or for having no clock to see."""
        timed = all(listener.keeps_time for listener, seats in self.listeners.items() if seats)
        here = {seat for seats in self.listeners.values() for seat in seats}
        return timed and all(seat in here or self.is_bot(seat) for seat in self.open_game.due)

    def _plan(self) -> None:
        """Schedules the next thing that happens with no key: a bot's move, or a race's end."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        self._set_race_clock()
        due, timer, version = self.open_game.due, self.race_clock, self.version
        bots = [] if self._paused else [seat for seat in due if self.is_bot(seat)]
        if len(bots) < len(due):
            self._bot_moves = 0
        if timer:
            when, seat = min(((timer.bot_time(s), s) for s in bots), default=(timer.end, 0))
            if when < timer.end:
                self._schedule(when, lambda: self._bot_tries(seat))
            else:
                time_up = timer.race.time_up_move
                self._schedule(
                    timer.end,
                    lambda: self.move(due[0], time_up, version, by_bot=self.is_bot(due[0])),
                )
        elif bots:
            # Talk, or someone coming in, must not put off a bot that already waits.
            if self._bot_wakes[0] != version:
                pause = max(listener.pause_wanted() for listener in self.listeners)
                self._bot_wakes = version, self.clock.now() + pause
            self._schedule(self._bot_wakes[1], lambda: self._bot_acts(bots[0], version))
        (self.settled.clear if bots else self.settled.set)()

    def _schedule(self, when: float, act: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def start() -> None:
            self._alarm = None
            task = asyncio.create_task(self._run_scheduled(act))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        self._alarm = self.clock.after(when - self.clock.now(), start)

    async def _run_scheduled(self, act: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await act()
        except StaleMove:
            pass
        except Refusal as refusal:
            self.bot_fault = refusal
            self.announce(str(refusal))
            self.settled.set()
            # A full disk may get room again.
            self._alarm = self.clock.after(_RETRY_SECONDS, self._plan)
        except Exception as bug:
            self.settled.set()
            for listener in list(self.listeners):
                listener.fail(bug)

    async def _bot_acts(self, seat: int, version: int) -> None:
        self._bot_moves += 1
        if self._bot_moves > MOST_BOT_MOVES:
            raise Refusal(ENDLESS)
        async with self.bot_turn():
            if version == self.version and not self._paused:
                move = await asyncio.to_thread(self.open_game.bot_move, seat, self.history.head)
                if not self._paused and self.is_bot(seat):
                    await self.move(seat, move, version, by_bot=True)

    async def _bot_tries(self, seat: int) -> None:
        if timer := self.race_clock:
            timer.tried(seat, self.clock.now())
            await self.move(seat, timer.race.try_move, self.version, by_bot=True)
