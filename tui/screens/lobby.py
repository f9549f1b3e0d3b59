"""A server's lobby, and the wait for a table to fill."""

from collections.abc import Sequence
from functools import partial

from core.games import GAMES
from core.text import counted
from saves.save import Save
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import jungle
from tui.hosting.table import HostedTable, Presence
from tui.hosting.visitor import Visitor
from tui.panels.skin import seat_ink
from tui.screens.dialogs import Choice, Entry
from tui.screens.front import FrontPage
from tui.screens.hosted_game import HostedGamePage
from tui.screens.page import KeyHint, Page
from tui.screens.reading import choose_rules
from tui.screens.settings import SettingsPage
from tui.screens.setup import SetupPage

_MOST_TABLES_SHOWN = 100


class LobbyPage(FrontPage):
    def __init__(self, ssh: Visitor) -> None:
        super().__init__()
        self._ssh = ssh
        self.tagline = f"Welcome, {ssh.account.name[:40]}. Pick a table, or open one."

    def uncovered(self) -> None:
        self._ssh.registry.lobbies.add(self._tables_changed)
        self._list_tables()
        self.cursor.index = 0

    def covered(self) -> None:
        self._ssh.registry.lobbies.discard(self._tables_changed)

    async def closed(self) -> None:
        self.covered()

    def _tables_changed(self) -> None:
        self.table_app.call_later(self._list_again)

    def _list_again(self) -> None:
        """The highlight stays on its choice, so that an Enter on its way takes no other."""
        chosen = self.choices[self.cursor.index][0].split()[:2]
        self._list_tables()
        same = (n for n, (label, _) in enumerate(self.choices) if label.split()[:2] == chosen)
        self.cursor.index = next(same, 0)
        self.table_app.repaint_soon()

    def _list_tables(self) -> None:
        ssh, show = self._ssh, self.table_app.open
        tables = ssh.registry.listed_for(ssh.account.id)[:_MOST_TABLES_SHOWN]
        self.choices = [
            *(self._choice(table) for table in tables if self._is_urgent(table)),
            ("New table", lambda: show(SetupPage(self._open_table, hosted=True))),
            *(self._choice(table) for table in tables if not self._is_urgent(table)),
            ("Join by code", lambda: self.ask(Entry("Table code", [], self._join_by_code))),
            ("Rules", partial(choose_rules, self)),
            ("Settings", lambda: show(SettingsPage())),
            ("Quit", self.do_quit),
        ]

    def _is_urgent(self, table: HostedTable) -> bool:
        return not table.over and bool(
            table.record.seat_of(self._ssh.account.id) or table.record.free_seats
        )

    def _choice(self, table: HostedTable) -> Choice:
        key = self._ssh.account.id
        verb = (
            "Play "
            if table.record.seat_of(key)
            else "Join "
            if table.record.free_seats
            else "Watch"
        )
        return f"{verb} {table.describe(key)}", partial(self._enter, table, watch=verb == "Watch")

    async def _join_by_code(self, code: str) -> None:
        await self._enter(self._ssh.registry.find(code), watch=False)

    async def _open_table(self, save: Save) -> None:
        await self._enter(await self._ssh.registry.open_table(save, self._ssh.account), watch=False)

    async def _enter(self, table: HostedTable, *, watch: bool) -> None:
        presence = await self._ssh.attend(table, watch=watch)
        await self.table_app.start_over_with(table_page(self._ssh, presence))


def table_page(ssh: Visitor, presence: Presence) -> Page:
    room = presence.table.room
    return HostedGamePage(ssh, presence) if room else WaitingPage(ssh, presence)


class WaitingPage(Page):
    def __init__(self, ssh: Visitor, presence: Presence) -> None:
        super().__init__()
        self._ssh, self._presence, self._table = ssh, presence, presence.table
        self.heading = GAMES[self._table.record.game].title
        self._started = False

    def opened(self) -> None:
        self._presence.on_seating = self._seating_changed
        self._seating_changed()

    def _seating_changed(self) -> None:
        self.table_app.call_later(self._look_again)

    async def _look_again(self) -> None:
        if self._table.room and self.table_app.page is self:
            self._started = True
            self.table_app.bell()
            await self.table_app.start_over_with(table_page(self._ssh, self._presence))
        self.table_app.repaint()

    async def closed(self) -> None:
        if not self._started:
            await self._ssh.registry.leave(self._ssh, self._presence)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("confirm", "copy the invitation"), ("back", "lobby")]

    def do_confirm(self) -> None:
        self.copy(self._ssh.invitation(self._table))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        table, chairs = self._table, self._table.record.seats
        canvas.paste(jungle(area.width, area.height, 4), area.x, area.y)
        box = area.centred(68, len(chairs) + 9)
        inner = canvas.frame(box, "plank", f"Table {table.code}", "gold bold").inset(2, 1)
        canvas.text(
            inner.row(0), f"Waiting for {counted(len(table.record.free_seats), 'more player')}."
        )
        for seat, chair in enumerate(chairs, 1):
            note = " (bot)" if chair.bot else " (you)" * (seat == self._presence.seat)
            who = (f" {chair.name}{note}", "text") if chair.taken else (" free", "dim")
            canvas.write(inner.row(seat + 1), [(f" {seat} ", seat_ink(seat)), who])
        canvas.text(inner.row(len(chairs) + 3), "Send this to your friends:", "dim")
        canvas.text(inner.row(len(chairs) + 4), self._ssh.invitation(table), "info bold")
