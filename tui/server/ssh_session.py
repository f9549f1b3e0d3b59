"""One player's session, from the command that they typed to the exit status."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from core.errors import Refusal
from tui.app import TableApp
from tui.crash import where_it_broke
from tui.hosting.logging import log
from tui.hosting.records import Account
from tui.hosting.registry import TableRegistry
from tui.hosting.table import HostedTable, Presence
from tui.screens.page import Page
from tui.server.channel import Channel
from tui.settings import Preferences
from tui.terminal.abilities import abilities_of


class SshSession:
    def __init__(self, channel: Channel, registry: TableRegistry, account: Account) -> None:
        self.channel, self.registry, self.account = channel, registry, account
        self._folder = registry.folder / "players" / account.id
        self._app: TableApp | None = None
        self._dismissed = asyncio.Event()
        self.parting_words = ""
        channel.on_lost = lambda: self.dismiss("")

    def dismiss(self, why: str) -> None:
        self.parting_words = why or self.parting_words
        self._dismissed.set()
        if self._app:
            self._app.exit()

    def invitation(self, table: HostedTable) -> str:
        return f"ssh -t {self.channel.address} join {table.code}"

    async def attend(self, table: HostedTable, *, watch: bool) -> Presence:
        presence = await self.registry.attend(table, self, watch=watch)
        if presence.seat:
            self.parting_words = f"Your seat is kept. To come back: {self.invitation(table)}"
        return presence

    async def leave(self, presence: Presence) -> None:
        await self.registry.leave(self, presence)

    async def end(self) -> None:
        await self.registry.leave(self)
        self.channel.on_lost = lambda: None

    async def show(self, pages: Callable[[], list[Page]]) -> None:
        preferences = await asyncio.to_thread(Preferences, self._folder)
        if self._dismissed.is_set():
            return
        app = self._app = TableApp(
            pages, preferences, abilities_of(self.channel.environ), self.channel
        )
        try:
            # In a task of its own, so that Textual's context variables end with it.
            await asyncio.create_task(app.run_async())
        finally:
            self._app = None
        if app.crash:
            log.error("a screen of %s crashed: %s", self.account.key, where_it_broke(app.crash))
            raise Refusal("Your screen crashed. The game is safe: connect again.")

    async def until_dismissed(self, work: "asyncio.Task[None]") -> None:
        dismissal = asyncio.create_task(self._dismissed.wait())
        await asyncio.wait([work, dismissal], return_when=asyncio.FIRST_COMPLETED)
        dismissal.cancel()
        work.cancel()
        with suppress(asyncio.CancelledError):
            await work
