"""A race on the game screen: its keys and taps, and what the panels are told of its clock."""

from math import ceil

from tui.play.actions import SEAT_ACTIONS, seat_action
from tui.play.room.listener import Racer
from tui.play.session.session import Session
from tui.render.panels.game_panels import RaceScene
from tui.render.panels.question import enter_button
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.app import BaseApp
from tui.render.widgets.bars import KeyHint

_FRAME_SECONDS = 0.125
# After a race its keys and all taps answer nothing for this long, since the hand has yet to notice.
_AFTERMATH_SECONDS = 0.8
# They go on answering nothing for as long as they follow each other faster than this.
_HAMMERING_SECONDS = 0.3


class RaceKeys(Racer):
    def __init__(self, app: BaseApp, session: Session) -> None:
        self._app = app
        self._session = session
        self._is_typing = False
        self._was_running = False
        self._ignored_until = 0.0

    @property
    def is_running(self) -> bool:
        return self._session.race_clock is not None

    def is_ready(self) -> bool:
        """A race has no clock by mail, or while one of those in it is typing."""
        now = self._session.describe()
        return not (now.offers("send") or (self._is_typing and now.decision))

    def lag(self) -> float:
        return self._app.terminal.lag if self._app.terminal else 0

    def follow(self, is_in_sight: bool) -> None:
        app = self._app
        if app.is_typing != self._is_typing:
            self._is_typing = app.is_typing
            self._session.front_end_changed()
        self._notice_the_end()
        timer = self._session.race_clock
        if not (timer and is_in_sight):
            return
        app.changes_in(_FRAME_SECONDS)
        if app.terminal and app.clock.now() < timer.start and self._own_racers():
            app.terminal.measure_lag()

    def _notice_the_end(self) -> None:
        if self._was_running and not self.is_running:
            self._ignored_until = self._app.clock.now() + self.lag() + _AFTERMATH_SECONDS
        self._was_running = self.is_running

    async def takes(self, press: Press | Click, action: str, opens_a_field: bool) -> bool:
        """Handles a key of a race, or drops a key or a tap just after it.

        Returns whether the press is used up.
        """
        self._notice_the_end()
        timer = self._session.race_clock
        if timer and opens_a_field and self._own_racers():
            # Typing would stop the clock.
            self._app.say_briefly("That can wait until the time has run out.")
            return True
        if isinstance(press, Click):
            # During the race a tap goes to its panel, and comes back as the key that it stands for.
            return not timer and self._is_late(press)
        if not (action == "confirm" or action in SEAT_ACTIONS or press.key.isdigit()):
            return False
        if not timer:
            return self._is_late(press)
        for seat in self._own_racers():
            if action in (self._action_of(seat), seat_action(seat)):
                await timer.press(seat, press.time)
        return True

    def _is_late(self, press: Press | Click) -> bool:
        """Drops a press that was still meant for the race, and says so."""
        if press.time >= self._ignored_until:
            return False
        self._ignored_until = max(self._ignored_until, press.time + _HAMMERING_SECONDS)
        self._app.say_briefly("That is settled. You can stop now.")
        return True

    def _action_of(self, seat: int) -> str:
        return "confirm" if len(self._session.describe().seats) == 1 else seat_action(seat)

    def _own_racers(self) -> list[int]:
        now = self._session.describe()
        return [seat for seat in now.sight.due if seat in now.seats and seat not in now.bots]

    def scene(self) -> RaceScene | None:
        timer = self._session.race_clock
        if not timer:
            return None
        now = self._app.clock.now()
        keymap = self._app.preferences.keymap
        dice = {seat: timer.dice[seat] for seat in self._session.describe().sight.due}
        frame = int(now / _FRAME_SECONDS)
        actions = {seat: self._action_of(seat) for seat in self._own_racers()}
        has_a_button = self._app.is_upright and "confirm" in actions.values()
        return RaceScene(
            countdown=max(0, ceil(timer.start - now)),
            seconds_left=ceil(timer.time_left(now) * timer.seconds),
            # In whole frames, so that the screens at one table ask for the same drawings.
            time_left=timer.time_left(frame * _FRAME_SECONDS),
            in_the_air={seat: frame + seat for seat, die in dice.items() if die.in_the_air},
            hits={seat: die.hit for seat, die in dice.items() if die.hit},
            keys={seat: (keymap.first_key(a), keymap.shown(a)) for seat, a in actions.items()},
            button=enter_button(keymap, "Throw") if has_a_button else None,
        )

    def key_hints(self) -> list[KeyHint]:
        now = self._session.describe()
        names = now.sight.names
        is_alone = len(now.seats) == 1
        hints = [
            (self._action_of(seat), "throw" if is_alone else names[seat - 1])
            for seat in self._own_racers()
        ]
        return [*hints, ("redo", "redo")] if now.is_after_an_undo else hints
