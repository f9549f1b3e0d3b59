"""A table at a server: the wait for it to fill, and then its game."""

from functools import partial

from tui.drawing.canvas import Span
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import Presence
from tui.hosting.tables import making
from tui.hosting.tables.lobby_rows import terms_of
from tui.hosting.tables.standings import series
from tui.reports.record_text import series_line
from tui.screens.common.dialogs import Dialog, confirm
from tui.screens.common.page import Page
from tui.screens.game.screen import GameScreen
from tui.screens.hosted.practice import playback_with_practice
from tui.screens.hosted.table_dialogs import title_of, ways_out
from tui.screens.hosted.waiting_room import WaitingScreen
from tui.screens.replay.playback import Playback
from tui.session.session import who_watches
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


def table_screen(app: BaseApp, visitor: Visitor, presence: Presence) -> Page:
    def to_the_lobby(why: str) -> None:
        app.start_over()
        app.tell(why)

    presence.on_end = lambda why: app.do(partial(to_the_lobby, why))
    if not presence.table.running:
        return WaitingScreen(visitor, presence, partial(table_screen, app, visitor, presence))
    venue = _HostedVenue(app, visitor, presence)
    return GameScreen(venue.session, venue)


class _HostedVenue:
    def __init__(self, app: BaseApp, visitor: Visitor, presence: Presence) -> None:
        self._app, self._visitor, self._presence = app, visitor, presence
        self._table, self.session = presence.table, visitor.session_at(presence)
        # The rematch that this player knows of.
        self._rematch_known = self._table.record.rematch

    def save_dialog(self) -> Dialog:
        table = self._table
        lines: list[Span | str] = [*terms_of(table, self.session.save.header)]
        lines += who_watches(table.watchers)
        choices = [Choice("Back to the game"), *ways_out(self._app, self._visitor, self._presence)]
        return Dialog(title_of(table), [*lines, "", *self.export_note()], choices, opener="save")

    def export_note(self) -> list[Span | str]:
        code = self._table.code
        fetch = f"{self._visitor.ssh_line(f'export {code}')} > {code}.jsonl", "info"
        return ["The server saves every move. For a file of your own:", fetch]

    def ways_to_export(self, data: bytes, seat: int) -> list[Choice]:
        return []

    def playback(self) -> Playback:
        return playback_with_practice(self._app, self.session)

    def news(self) -> list[str]:
        return series_line(self.session.names, series(self._visitor.registry, self._table))

    def offer_rematch(self) -> None:
        if self.session.seats and self._table.record.rematch != self._rematch_known:
            self._ask_about_a_rematch()

    async def rematch(self) -> None:
        self.session.require_seat()
        self._ask_about_a_rematch()

    def _ask_about_a_rematch(self) -> None:
        registry, self._rematch_known = self._visitor.registry, self._table.record.rematch
        words = "It opens a new table. The others are asked, and their seats are open to anyone."
        if made := registry.tables.get(self._rematch_known or ""):
            words = (
                f"{registry.players.records[made.record.maker].name} wants a rematch. Are you in?"
            )
        confirm(self._app, "Rematch", words, Choice("I am in", self._join_rematch), "Not now")

    async def _join_rematch(self) -> None:
        visitor, own = self._visitor, self._presence.seat
        table = await making.rematch(visitor.registry, self._table, visitor.account)
        self._rematch_known = table.code
        is_free = own in table.record.free_seats and not table.record.seat_of(visitor.account.id)
        presence = await visitor.attend(table, seat=own if is_free else 0)
        self._app.start_over(table_screen(self._app, visitor, presence))
        # The news of the rematch is for the others.
        self._app.notice = None

    async def leave(self) -> None:
        await self._visitor.leave(self._presence)
