"""The game screen's listener to its session.

At a server it is called from other players' tasks, where a widget's `app` would be theirs. So it
touches no widget, and only asks its own app to catch up.
"""

from collections.abc import Sequence

from tui.fronts.screens.game.race_keys import RaceKeys
from tui.play.clock import Alarm
from tui.play.room.listener import Listener
from tui.play.session.session import Session
from tui.play.settings.preferences import BOT_PAUSE_SECONDS
from tui.render.panels.play_area import PlayArea
from tui.render.widgets.app import BaseApp

# An unasked move mostly follows within this long, and the position before it need not be drawn.
_PASSING_SECONDS = 0.03


class ScreenListener(Listener):
    def __init__(self, app: BaseApp, session: Session, area: PlayArea, race: RaceKeys) -> None:
        self.racer: RaceKeys = race
        self._app = app
        self._session = session
        self._story = session.story
        self._area = area
        self.first_version = self._version = session.story.version
        self._skipping = False
        self._wait: Alarm | None = None

    def _only_bots_are_due(self) -> bool:
        now = self._session.describe()
        return bool(now.seats and now.sight.due) and now.bots.issuperset(now.sight.due)

    def skip_to_own_decision(self) -> None:
        self._skipping = self._only_bots_are_due()
        self._session.hurry_the_bots()

    def play_back(self, records: Sequence[int]) -> None:
        app = self._app
        now = self._session.describe()
        for record in records if now.decision or now.sight.over else ():
            self._area.play_out(record, app.animation_scale, app.clock.now(), keep_up=False)
            # So that an ending among them is staged.
            self.first_version = record

    def game_changed(self) -> None:
        app = self._app
        has_moved = self._version != self._story.version
        for made in map(self._story.made, range(self._version, self._story.version)):
            if self._skipping or made.is_rewind or self.racer.is_running:
                self._area.animation.skip()
            elif not (made.is_rearranging and made.seat in self._session.describe().seats):
                self._area.play_out(made.record, app.animation_scale, app.clock.now())
        self._version = self._story.version
        # A person at another terminal cannot be skipped, and a race has to be seen.
        if self._skipping and (self.racer.is_running or not self._only_bots_are_due()):
            self._skipping = False
        if self._skipping:
            return
        if self._wait:
            self._wait.cancel()
        if self._session.is_due:
            app.changed()
        elif has_moved and self._is_passing():
            self._wait = app.clock.after(_PASSING_SECONDS, app.changed_in_turn)
        else:
            app.changed_in_turn()

    def _is_passing(self) -> bool:
        """Whether another screen is likely to move on at once, with nothing to play out here."""
        if self._area.animation.playing(self._app.clock.now()):
            return False
        return self._session.is_moving_on

    def hear(self, news: str) -> None:
        self._app.tell(news)

    def fail(self, bug: Exception) -> None:
        self._app.fail(bug)

    def pause_wanted(self) -> float:
        if self._skipping:
            return 0
        pause = BOT_PAUSE_SECONDS[self._app.settings.bots]
        if self._story.made(self._story.version - 1).is_rearranging:
            pause /= 3
        return self._area.animation.seconds_left(self._app.clock.now()) + pause
