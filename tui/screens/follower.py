"""The game screen's listener in the room.

At a server it is called from other players' tasks, where a widget's `app` would be theirs. So it
touches no widget, and only asks its own app to catch up.
"""

from core.game import is_rearranging
from core.history import Position
from tui.panels.table import TableView
from tui.session.room import Listener
from tui.session.session import Session
from tui.session.settings import BOT_PAUSE_SECONDS
from tui.widgets.app import BaseApp


class Follower(Listener):
    keeps_time = True

    def __init__(self, app: BaseApp, session: Session, table: TableView) -> None:
        self._app, self._session, self._table = app, session, table
        self.first_version = self._version = session.room.version

    def game_changed(self) -> None:
        session, app = self._session, self._app
        for entry in session.history.entries[self._version :]:
            if not isinstance(entry, Position):
                self._table.animation.skip()
            elif not (entry.seat in session.seats and is_rearranging(entry.move)):
                self._table.play_out(entry, app.animation_scale, app.clock.now())
        self._version = session.room.version
        app.changed()

    def hear(self, news: str) -> None:
        self._app.tell(news)

    def fail(self, bug: Exception) -> None:
        self._app.fail(bug)

    def pause_wanted(self) -> float:
        pause = BOT_PAUSE_SECONDS[self._app.settings.bots]
        pause /= 3 if is_rearranging(self._session.history.head.move) else 1
        return self._table.animation.seconds_left(self._app.clock.now()) + pause
