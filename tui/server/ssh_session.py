"""One SSH session: a visitor, their channel, and the front end that runs on it."""

import asyncio
from contextlib import suppress

from core.errors import Refusal
from tui.app import JungleApp
from tui.crash import where_it_broke
from tui.hosting.logging import log
from tui.hosting.records import Account
from tui.hosting.registry import TableRegistry
from tui.hosting.table import Presence
from tui.hosting.visitor import Visitor
from tui.screens.hosted import table_screen
from tui.screens.lobby import LobbyScreen
from tui.server.channel import Channel
from tui.server.line_mode import attend_in_lines
from tui.terminal.abilities import abilities_of


class SshSession:
    def __init__(self, channel: Channel, registry: TableRegistry, account: Account) -> None:
        self.channel, self.registry, self.account = channel, registry, account
        self.visitor = Visitor(registry, account, channel.address)
        self._app: JungleApp | None = None
        self._dismissed = asyncio.Event()
        channel.on_lost = self.visitor.on_dismissal = self._stop

    def _stop(self) -> None:
        self._dismissed.set()
        if self._app:
            self._app.exit()

    async def end(self) -> None:
        await self.registry.leave(self.visitor)
        self.channel.on_lost = self.visitor.on_dismissal = lambda: None

    async def show(self, presence: Presence | None = None) -> None:
        """The lobby, or a table."""
        if self._dismissed.is_set():
            return
        channel, visitor = self.channel, self.visitor
        app: JungleApp = JungleApp(
            channel, abilities_of(channel.environ), self.registry.clock, visitor.preferences,
            lambda: LobbyScreen(visitor),
            lambda: table_screen(app, visitor, presence) if presence else LobbyScreen(visitor),
        )  # fmt: skip
        self._app = app
        try:
            # In a task of its own, so that Textual's context variables end with it.
            await asyncio.create_task(app.run_async())
        finally:
            self._app = None
        if app.crash:
            log.error("a screen of %s crashed: %s", self.account.key, where_it_broke(app.crash))
            raise Refusal("Your screen crashed. The game is safe: connect again.")
        if app.wants_lines and visitor.last_visit:
            table, watch = visitor.last_visit
            await self.in_lines(await visitor.attend(table, watch=watch))
        elif app.wants_lines:
            channel.write([f"For line mode: ssh {channel.address} list, and then join CODE"])

    async def in_lines(self, presence: Presence) -> None:
        front_end = attend_in_lines(self.visitor, presence, self.channel)
        work, dismissal = (
            asyncio.create_task(front_end),
            asyncio.create_task(self._dismissed.wait()),
        )
        await asyncio.wait([work, dismissal], return_when=asyncio.FIRST_COMPLETED)
        dismissal.cancel()
        work.cancel()
        with suppress(asyncio.CancelledError):
            await work
