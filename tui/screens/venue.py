"""What differs between a game in a file of one's own and a game at a server."""

from typing import Protocol

from tui.screens.base import BaseScreen
from tui.widgets.controls import Choice


class Venue(Protocol):
    def save_dialog(self) -> BaseScreen: ...

    def ways_to_export(self, data: bytes) -> list[Choice]:
        """Besides the clipboard."""

    def replay(self) -> BaseScreen: ...

    async def rematch(self) -> None: ...

    async def leave(self) -> None: ...
