"""The one source of time for sessions and screens, so that tests can set it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

# The fewest seconds between two frames of animation, over all screens in the process.
_LEAST_FRAME_GAP = 0.005
# When frames run late, the gap grows by this many times their lateness.
_GAP_PER_LATENESS = 10
# An animation whose frames wait longer than this looks jerky.
_LONGEST_WAIT = 0.15
# With more callbacks than this waiting for their turn, the process is busy.
_SHORT_QUEUE = 8


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self) -> None:
        self._frames_booked_until = 0.0
        self._frame_gap = _LEAST_FRAME_GAP
        self._queue: dict[Callable[[], object], None] = {}

    def now(self) -> float:
        return time.monotonic()

    def utc(self) -> float:
        """The seconds since 1970, for times that are stored and must hold after a restart."""
        return time.time()

    def after(self, seconds: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, callback)

    def in_turn(self, callback: Callable[[], object]) -> None:
        """Queues a callback, unless it waits already. Each round of the event loop calls one.

        So all other work goes ahead of the queue, and the queue still moves however busy that is.
        """
        if not self._queue:
            self.after(0, self._call_the_next)
        self._queue[callback] = None

    def _call_the_next(self) -> None:
        callback = next(iter(self._queue))
        del self._queue[callback]
        if self._queue:
            self.after(0, self._call_the_next)
        callback()

    @property
    def is_busy(self) -> bool:
        return len(self._queue) > _SHORT_QUEUE

    @property
    def has_frames_to_spare(self) -> bool:
        """Whether little enough is waiting for one more animation to run smoothly."""
        is_booked = self._frames_booked_until - self.now() >= _LONGEST_WAIT
        return not (is_booked or self.is_busy)

    def frame_after(
        self, seconds: float, at_latest: float, callback: Callable[[], object]
    ) -> Alarm:
        """Schedules a frame of animation in `seconds`, or up to `at_latest` if the process is busy.

        A busy server thus draws fewer frames, and keeps its time for moves.
        """
        now = self.now()
        self._frames_booked_until = max(now, self._frames_booked_until) + self._frame_gap
        seconds = min(at_latest, max(seconds, self._frames_booked_until - now))

        def due() -> None:
            late = min(self.now() - now - seconds, _LONGEST_WAIT)
            wanted_gap = _LEAST_FRAME_GAP + _GAP_PER_LATENESS * late
            # A moving average, so that one late frame changes little.
            self._frame_gap += (wanted_gap - self._frame_gap) / 20
            callback()

        self._frames_booked_until = min(self._frames_booked_until, now + 1)
        return self.after(seconds, due)
