"""When the server collects garbage.

A closed screen is full of cycles, which only a full collection frees. That takes about 3 ms for
each screen, open or closed, and nothing else runs meanwhile. So it waits until nobody is playing.
"""

import gc

from tui.hosting.registry.pacing import Turns
from tui.play.clock import Alarm, Clock

_WORTH_COLLECTING = 25
# With so many closed screens in memory, which is about 300 MB, it waits no longer.
_MOST_KEPT = 300
_QUIET_SECONDS = 10
_NEVER = 2**30


def tune_the_collector() -> None:
    """Leaves Python only the short collections of young objects."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(3_000, 2, _NEVER)


class Garbage:
    def __init__(self, clock: Clock, turns: Turns) -> None:
        self._clock = clock
        self._turns = turns
        self._closed_screens = 0
        self._alarm: Alarm | None = None

    def note_a_closed_screen(self) -> None:
        self._closed_screens += 1
        if self._closed_screens >= _WORTH_COLLECTING and not self._alarm:
            self._alarm = self._clock.after(0.5, self._collect_if_quiet)

    def _collect_if_quiet(self) -> None:
        self._alarm = None
        if (
            self._turns.seconds_without_a_move < _QUIET_SECONDS
            and self._closed_screens < _MOST_KEPT
        ):
            self._alarm = self._clock.after(1, self._collect_if_quiet)
            return
        self._closed_screens = 0
        gc.collect()
