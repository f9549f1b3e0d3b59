"""A table at a server: the wait for it to fill, and then its game."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from core.games import GAMES
from core.text import counted
from tui.hosting.table import Presence
from tui.hosting.visitor import Visitor
from tui.panels.game_panels import seat_ink
from tui.screens.dialogs import Dialog
from tui.screens.front import Jungle
from tui.screens.game import GameScreen
from tui.screens.page import Page
from tui.screens.replay import ReplayScreen
from tui.widgets.app import BaseApp, bind, inked
from tui.widgets.bars import KeyHint
from tui.widgets.controls import Choice


def table_screen(app: BaseApp, visitor: Visitor, presence: Presence) -> Page:
    if not presence.table.running:
        return WaitingScreen(visitor, presence)
    venue = _HostedVenue(app, visitor, presence)
    return GameScreen(venue.session, venue)


class _HostedVenue:
    def __init__(self, app: BaseApp, visitor: Visitor, presence: Presence) -> None:
        self._app, self._visitor, self._presence = app, visitor, presence
        self.session = visitor.session_at(presence)

    def save_dialog(self) -> Dialog:
        code = self._presence.table.code
        fetch = f"ssh {self._visitor.address} export {code} > {code}.jsonl", "info"
        return Dialog(
            "Save", ["The server saves every move. For a copy of your own:", fetch], opener="save"
        )

    def ways_to_export(self, data: bytes) -> list[Choice]:
        return []

    def replay(self) -> ReplayScreen:
        return ReplayScreen(self.session.save, self.session.viewer, self.session.seats)

    async def rematch(self) -> None:
        self.session.require_seat()
        visitor = self._visitor
        table = await visitor.registry.rematch(self._presence.table, visitor.account)
        self._app.start_over(table_screen(self._app, visitor, await visitor.attend(table)))
        # The news of the rematch is for the others.
        self._app.notice = None

    async def leave(self) -> None:
        await self._visitor.registry.leave(self._visitor, self._presence)


class WaitingScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = bind("confirm")
    DEFAULT_CLASSES = "centred"

    def __init__(self, visitor: Visitor, presence: Presence) -> None:
        super().__init__()
        self._visitor, self._presence, self._table = visitor, presence, presence.table
        self.heading = GAMES[self._table.record.game].title
        self._text, self._started = Static(classes="box"), False
        self._text.border_title = f"Table {self._table.code}"
        presence.on_seating = self.app.changed

    def body(self) -> ComposeResult:
        yield Jungle(4)
        yield self._text

    def follow(self) -> None:
        if self._table.running and not self._started:
            self._started = True
            self.app.bell()
            self.app.start_over(table_screen(self.app, self._visitor, self._presence))

    def show(self) -> None:
        record = self._table.record
        lines = [
            inked(),
            inked(f"Waiting for {counted(len(record.free_seats), 'more player')}."),
            inked(),
        ]
        for number, seat in enumerate(record.seats, 1):
            note = " (bot)" if seat.bot else " (you)" if number == self._presence.seat else ""
            who = (f" {seat.name}{note}", "text") if seat.taken else (" free", "dim")
            lines.append(inked((f" {number} ", seat_ink(number)), who))
        lines += [inked(), inked(("Send this to your friends:", "dim"))]
        lines += [inked((self._visitor.invitation(self._table), "info bold")), inked()]
        self._text.update(Content("\n").join(lines))
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("confirm", "copy the invitation"), ("back", "lobby")]

    def action_confirm(self) -> None:
        self.app.copy(self._visitor.invitation(self._table))

    async def on_unmount(self) -> None:
        if not self._started:
            await self._visitor.registry.leave(self._visitor, self._presence)
