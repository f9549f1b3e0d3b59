"""Work that can wait is spread out, so that a person's move never queues behind it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager

from tui.clock import Alarm, Clock

_LOBBY_GAP_SECONDS = 0.04
# While bots queue, they leave the server alone for this many times as long as they use it.
_BOT_REST, _LONGEST_BOT_REST = 4, 0.1

Watcher = Callable[[], object]


class Lobbies:
    """Those who watch the list of tables, each with their player."""

    def __init__(self, clock: Clock) -> None:
        self.watchers: dict[Watcher, str] = {}
        self._clock = clock
        self._queue: dict[Watcher, None] = {}
        self._alarm: Alarm | None = None

    def tell(self, at_once: Collection[str], *, everyone: bool) -> None:
        for watcher, player in list(self.watchers.items()):
            if player in at_once:
                watcher()
            elif everyone:
                self._queue[watcher] = None
        if self._queue and not self._alarm:
            self._alarm = self._clock.after(0, self._tell_next)

    def _tell_next(self) -> None:
        del self._queue[watcher := next(iter(self._queue))]
        self._alarm = (
            self._clock.after(_LOBBY_GAP_SECONDS, self._tell_next) if self._queue else None
        )
        if watcher in self.watchers:
            watcher()


class BotTurns:
    """The bots of all tables move one at a time."""

    def __init__(self) -> None:
        self._lock, self._wanted = asyncio.Lock(), 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._wanted += 1
        try:
            async with self._lock:
                begun = time.monotonic()
                yield
                if self._wanted > 1:
                    await asyncio.sleep(
                        min(_LONGEST_BOT_REST, _BOT_REST * (time.monotonic() - begun))
                    )
        finally:
            self._wanted -= 1
