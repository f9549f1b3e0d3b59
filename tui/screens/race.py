"""A race on the game screen: its keys, its countdown and its call to act."""

from math import ceil
from typing import Any

from tui.drawing.canvas import Span
from tui.panels.game_panels import Scene
from tui.panels.prompt import Prompt
from tui.session.race_clock import RaceClock
from tui.session.session import Session
from tui.terminal.keyboard import Press

FRAME_SECONDS = 0.15
# After a race, its keys answer nothing until they have been let alone for this long.
_QUIET_SECONDS = 0.8
_METER = 4


class RaceKeys:
    def __init__(self, session: Session) -> None:
        self._session, self._room = session, session.room
        self._was_racing, self._deaf_until = False, 0.0

    def follow(self) -> None:
        if self._was_racing and not self._room.race_clock:
            self._deaf_until = self._room.clock.now() + _QUIET_SECONDS
        self._was_racing = self._room.race_clock is not None

    async def takes(self, press: Press, action: str) -> bool:
        self.follow()
        if not (action == "confirm" or action.startswith("rescue_") or press.key.isdigit()):
            return False
        if self._room.race_clock:
            for seat in self._session.seats:
                if action in (self._action_of(seat), f"rescue_{seat}"):
                    await self._room.try_in_race(seat)
            return True
        if deaf := press.time < self._deaf_until:
            self._deaf_until = press.time + _QUIET_SECONDS
        return deaf

    def _action_of(self, seat: int) -> str:
        return "confirm" if len(self._session.seats) == 1 else f"rescue_{seat}"

    def prompt(self, timer: RaceClock, scene: Scene[Any]) -> Prompt:
        session, now, due = self._session, self._room.clock.now(), self._room.open_game.due
        keymap = session.preferences.keymap
        countdown: Span = f" GO! {ceil(timer.end - now)} ", "white on red bold"
        if now < timer.start:
            countdown = f" Ready… {ceil(timer.start - now)} ", "black on amber bold"
        keys: list[Span] = []
        for seat in due:
            if seat in session.seats and not self._room.is_bot(seat):
                action, ready = self._action_of(seat), int(_METER * timer.readiness(seat, now))
                key = "Space" if "space" in keymap.keys[action] else keymap.shown(action)
                keys += [
                    scene.chip(seat),
                    (" hammer ", "text"),
                    (f" {key} ", "black on select bold"),
                ]
                keys += [("█" * ready, "good"), ("░" * (_METER - ready), "faint"), ("  ", "text")]
        call = session.game.wording.ask(session.view, due[0], session.names).text
        last_line = keys or [("The others are rolling. Hold your breath.", "dim")]
        return Prompt([countdown, (f" {call}", "text on bar bold")], last_line=last_line)
