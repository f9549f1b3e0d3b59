"""One player's session, from the command that they typed to the exit status."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from core.errors import Refusal
from tui.app import TableApp
from tui.crash import where_it_broke
from tui.screens.page import Page
from tui.server.channel import Channel
from tui.server.hall import Hall
from tui.server.hosted_room import log
from tui.server.hosted_table import Attendance, HostedTable
from tui.settings import Preferences
from tui.terminal.abilities import abilities_of


class Visit:
    def __init__(self, channel: Channel, hall: Hall, folder: Path, key: str, name: str) -> None:
        self.channel, self.hall, self.key, self.name = channel, hall, key, name
        self._folder = folder / "players" / sha256(key.encode()).hexdigest()[:24]
        self._attendances: list[Attendance] = []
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

    async def attend(self, table: HostedTable, *, watch: bool) -> Attendance:
        attendance = await table.attend(self, watch=watch)
        self._attendances.append(attendance)
        if attendance.seat:
            self.parting_words = f"Your seat is kept. To come back: {self.invitation(table)}"
        return attendance

    async def leave(self, attendance: Attendance) -> None:
        if attendance in self._attendances:
            self._attendances.remove(attendance)
            with suppress(Refusal):
                await attendance.table.leave(attendance)

    async def end(self) -> None:
        for attendance in list(self._attendances):
            await self.leave(attendance)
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
            log.error("a screen of %s crashed: %s", self.key, where_it_broke(app.crash))
            raise Refusal("Your screen crashed. The game is safe: connect again.")

    async def until_dismissed(self, work: "asyncio.Task[None]") -> None:
        dismissal = asyncio.create_task(self._dismissed.wait())
        await asyncio.wait([work, dismissal], return_when=asyncio.FIRST_COMPLETED)
        dismissal.cancel()
        work.cancel()
        with suppress(asyncio.CancelledError):
            await work
