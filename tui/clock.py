"""The one source of time for sessions and screens, so that tests can set it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

# Between two frames of any screens in the process.
_LEAST_FRAME_GAP, _GAP_PER_LATENESS = 0.005, 10
_LONGEST_WAIT = 0.15


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    _frames_booked_until, _frame_gap = 0.0, _LEAST_FRAME_GAP

    def now(self) -> float:
        return time.monotonic()

    def utc(self) -> float:
        """Seconds since 1970, for what has to outlast the process."""
        return time.time()

    def after(self, seconds: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, callback)

    @property
    def has_frames_to_spare(self) -> bool:
        """False while so many are booked that one more animation would only jerk."""
        return self._frames_booked_until - self.now() < _LONGEST_WAIT

    def frame_after(
        self, seconds: float, at_latest: float, callback: Callable[[], object]
    ) -> Alarm:
        """Frames thin out while the process is busy, so that at a full server moves come first."""
        now = self.now()
        self._frames_booked_until = max(now, self._frames_booked_until) + self._frame_gap
        seconds = min(at_latest, max(seconds, self._frames_booked_until - now))

        def due() -> None:
            late = min(self.now() - now - seconds, _LONGEST_WAIT)
            self._frame_gap += (_LEAST_FRAME_GAP + _GAP_PER_LATENESS * late - self._frame_gap) / 20
            callback()

        self._frames_booked_until = min(self._frames_booked_until, now + 1)
        return self.after(seconds, due)
