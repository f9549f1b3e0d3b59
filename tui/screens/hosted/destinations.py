"""The screen for each place that a visitor to a server can go to."""

from functools import partial

from tui.hosting.players.at_a_table import session_at
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import Presence
from tui.screens.common.base import BaseScreen
from tui.screens.game.screen import GameScreen
from tui.screens.hosted.lobby import LobbyScreen
from tui.screens.hosted.waiting_room import WaitingScreen
from tui.session.replies import Destination
from tui.session.session import Session
from tui.widgets.app import BaseApp


def screen_at_a_server(visitor: Visitor, destination: Destination | None) -> BaseScreen:
    if isinstance(destination, Session):
        return GameScreen(destination)
    if not isinstance(destination, Presence):
        return LobbyScreen(visitor)
    screen: BaseScreen
    if destination.table.running:
        screen = GameScreen(session_at(visitor, destination))
    else:
        screen = WaitingScreen(visitor, destination)
    app = screen.app
    destination.on_end = lambda why: app.do(partial(_to_the_lobby, app, why))
    return screen


def _to_the_lobby(app: BaseApp, why: str) -> None:
    app.start_over()
    app.tell(why)
