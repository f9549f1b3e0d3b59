"""The clock of a race: a countdown, the time that is left, and the pace of each seat's tries."""

from core.game import Race

COUNTDOWN_SECONDS = 3.0


class RaceClock:
    def __init__(self, race: Race, now: float) -> None:
        self.race = race
        self.start = now + COUNTDOWN_SECONDS
        self.end = self.start + race.seconds
        # The time between tries. It is a little under an even share, so a fast player gets them
        # all.
        self._gap = 0.85 * race.seconds / race.tries
        self._ready: dict[int, float] = {}

    def take_try(self, seat: int, now: float) -> bool:
        if not self._ready.get(seat, self.start) <= now < self.end:
            return False
        self.tried(seat, now)
        return True

    def tried(self, seat: int, now: float) -> None:
        self._ready[seat] = now + self._gap

    def bot_time(self, seat: int) -> float:
        """Returns when a bot makes its next try. Each seat takes its own moment to react."""
        return self._ready.get(seat, self.start + self._gap * (0.2 + 0.1 * seat))

    def readiness(self, seat: int, now: float) -> float:
        """From 0 just after a try, to 1 when the next is allowed."""
        wait = self._ready.get(seat, self.start) - now
        return min(1.0, max(0.0, 1 - wait / self._gap))

    def time_left(self, now: float) -> float:
        """From 1 at the start to 0 at the end."""
        return min(1.0, max(0.0, (self.end - now) / self.race.seconds))
