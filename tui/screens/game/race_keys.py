"""A race on the game screen: its keys, its countdown and its call to act."""

from math import ceil
from typing import Any

from tui.clock import Clock
from tui.drawing.canvas import Span
from tui.panels.game_panels import Scene
from tui.panels.prompt import Prompt
from tui.session.race_clock import RaceClock
from tui.session.session import Session
from tui.terminal.keyboard import Press

FRAME_SECONDS = 0.15
# After a race, its keys answer nothing until they have been let alone for this long.
_QUIET_SECONDS = 0.8
_KEY_INK = "black on select bold"


class RaceKeys:
    def __init__(self, session: Session, clock: Clock) -> None:
        self._session = session
        self._clock = clock
        self._was_racing = False
        self._ignored_until = 0.0

    def follow(self) -> None:
        if self._was_racing and not self._session.race_clock:
            self._ignored_until = self._clock.now() + _QUIET_SECONDS
        self._was_racing = self._session.race_clock is not None

    async def takes(self, press: Press, action: str) -> bool:
        """Handles a key of a race, or drops one just after it.

        Returns whether the key is used up.
        """
        self.follow()
        if not (action == "confirm" or action.startswith("rescue_") or press.key.isdigit()):
            return False
        if self._session.race_clock:
            for seat in self._session.seats:
                if action in (self._action_of(seat), f"rescue_{seat}"):
                    await self._session.try_in_race(seat)
            return True
        if press.time >= self._ignored_until:
            return False
        self._ignored_until = press.time + _QUIET_SECONDS
        return True

    def _action_of(self, seat: int) -> str:
        return "confirm" if len(self._session.seats) == 1 else f"rescue_{seat}"

    def _key_and_meter(self, seat: int, readiness: float) -> list[Span]:
        keymap = self._session.preferences.keymap
        action = self._action_of(seat)
        key = "Space" if "space" in keymap.keys[action] else keymap.shown(action)
        # On a shared keyboard, four keys and their meters have to fit in 32 columns.
        is_shared = len(self._session.seats) > 1
        label = f"{key} " if is_shared else f" {key} "
        width = 2 if is_shared else 8
        filled = int(width * readiness)
        return [(label, _KEY_INK), ("█" * filled, "good"), ("░" * (width - filled) + " ", "faint")]

    def prompt(self, timer: RaceClock, scene: Scene[Any]) -> Prompt:
        session = self._session
        now = self._clock.now()
        due = session.due
        countdown: Span = f" GO! {ceil(timer.end - now)} ", "white on red bold"
        if now < timer.start:
            countdown = f" Ready… {ceil(timer.start - now)} ", "black on amber bold"
        keys: list[Span] = []
        for seat in due:
            if seat in session.seats and not session.is_bot(seat):
                keys += [scene.chip(seat), *self._key_and_meter(seat, timer.readiness(seat, now))]
        call = session.game.wording.ask(session.view, due[0], session.names).text
        aside = "Hammer your key:" if keys else "The others are rolling. Hold your breath."
        heading = [countdown, (f" {call}", "text on bar bold")]
        return Prompt(heading, [(aside, "text" if keys else "dim")], last_line=keys)
