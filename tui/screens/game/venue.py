"""What differs between a game in a file of one's own and a game at a server."""

from typing import Protocol

from tui.drawing.canvas import Span
from tui.screens.common.base import BaseScreen
from tui.screens.replay.playback import Playback
from tui.widgets.controls import Choice


class Venue(Protocol):
    def save_dialog(self) -> BaseScreen: ...

    def export_note(self) -> list[Span | str]:
        """What the dialogs for an export say."""

    def ways_to_export(self, data: bytes, seat: int) -> list[Choice]:
        """Besides the clipboard. `data` is an export for `seat`."""

    def playback(self) -> Playback: ...

    def news(self) -> list[str]:
        """For the result: the score of the series, and any personal best."""

    def offer_rematch(self) -> None:
        """While the result is shown: asks this player once, if another wants one."""

    async def rematch(self) -> None: ...

    async def leave(self) -> None: ...
