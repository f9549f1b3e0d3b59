"""Plays out the events of new moves, one after another, by the clock."""

from collections.abc import Iterable

from msgspec import Struct

from core.game import SeenEvent

FRAME_SECONDS = 1 / 12
# An alarm may ring this much too early.
_ALARM_ERROR = 0.001


class TimedEvent(Struct, frozen=True):
    """An event, with the times at which its animation starts and ends."""

    # The number of the record that the event belongs to.
    record: int
    # How many of the record's sentences come before the event.
    told: int
    seen: SeenEvent
    start: float
    end: float

    def progress(self, now: float) -> float:
        """Goes in whole frames, so that the screens at one table ask for the same drawings."""
        played = self._frames_played(now) * FRAME_SECONDS
        return round(min(1.0, max(0.0, played / (self.end - self.start))), 4)

    def next_frame(self, now: float) -> float:
        return self.start + (self._frames_played(now) + 1) * FRAME_SECONDS

    def _frames_played(self, now: float) -> float:
        return (now + _ALARM_ERROR - self.start) // FRAME_SECONDS


class AnimationQueue:
    def __init__(self) -> None:
        self._events: list[TimedEvent] = []

    def add(self, record: int, timed: Iterable[tuple[SeenEvent, float]], now: float) -> None:
        self._events = [event for event in self._events if event.end > now]
        start = now + self.seconds_left(now)
        told = 0
        for seen, seconds in timed:
            if seconds:
                # In whole frames, so that an event's end needs no frame of its own.
                end = start + max(1, round(seconds / FRAME_SECONDS)) * FRAME_SECONDS
                self._events.append(TimedEvent(record, told, seen, start, end))
                start = end
            if seen.sentence is not None:
                told += 1

    def playing(self, now: float) -> TimedEvent | None:
        return next((event for event in self._events if event.end > now + _ALARM_ERROR), None)

    def seconds_left(self, now: float) -> float:
        return max(0.0, self._events[-1].end - now) if self._events else 0.0

    def skip(self) -> None:
        self._events.clear()
