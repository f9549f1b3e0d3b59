"""The screen for each place that a player on this machine can go to."""

from tui.screens.common.base import BaseScreen
from tui.session.home import Home
from tui.session.replies import Destination
from tui.session.session import Session


def screen_at_home(home: Home, destination: Destination | None) -> BaseScreen:
    # Each is imported when it is needed, so that the first screen waits for no other.
    if isinstance(destination, Session):
        from tui.screens.game.screen import GameScreen

        return GameScreen(destination)
    from tui.screens.local.menu import MenuScreen

    return MenuScreen(home)
