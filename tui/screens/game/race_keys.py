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
        self._deaf_until = 0.0

    def follow(self) -> None:
        if self._was_racing and not self._session.race_clock:
            self._deaf_until = self._clock.now() + _QUIET_SECONDS
        self._was_racing = self._session.race_clock is not None

    async def takes(self, press: Press, action: str) -> bool:
        self.follow()
        if not (action == "confirm" or action.startswith("rescue_") or press.key.isdigit()):
            return False
        if self._session.race_clock:
            for seat in self._session.seats:
                if action in (self._action_of(seat), f"rescue_{seat}"):
                    await self._session.try_in_race(seat)
            return True
        if deaf := press.time < self._deaf_until:
            self._deaf_until = press.time + _QUIET_SECONDS
        return deaf

    def _action_of(self, seat: int) -> str:
        return "confirm" if len(self._session.seats) == 1 else f"rescue_{seat}"

    def prompt(self, timer: RaceClock, scene: Scene[Any]) -> Prompt:
        session = self._session
        now = self._clock.now()
        due = self._session.due
        keymap = session.preferences.keymap
        countdown: Span = f" GO! {ceil(timer.end - now)} ", "white on red bold"
        if now < timer.start:
            countdown = f" Ready… {ceil(timer.start - now)} ", "black on amber bold"
        keys: list[Span] = []
        # Four keys and their meters have to fit in 32 columns.
        meter, shared = (2, True) if len(session.seats) > 1 else (8, False)
        for seat in due:
            if seat in session.seats and not self._session.is_bot(seat):
                action = self._action_of(seat)
                ready = int(meter * timer.readiness(seat, now))
                key = "Space" if "space" in keymap.keys[action] else keymap.shown(action)
                keys += [scene.chip(seat), (f"{key} " if shared else f" {key} ", _KEY_INK)]
                keys += [("█" * ready, "good"), ("░" * (meter - ready) + " ", "faint")]
        call = session.game.wording.ask(session.view, due[0], session.names).text
        aside = "Hammer your key:" if keys else "The others are rolling. Hold your breath."
        heading = [countdown, (f" {call}", "text on bar bold")]
        return Prompt(heading, [(aside, "text" if keys else "dim")], last_line=keys)
