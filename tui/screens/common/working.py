"""A page that has something to work out first, and shows how far that has got."""

import asyncio
from collections.abc import Iterator
from contextlib import nullcontext

from core.errors import Refusal
from tui.screens.common.page import Page
from tui.session.slices import Turn, in_slices

_BAR = 20


class WorkingPage(Page):
    def __init__(self, work: Iterator[float], turn: Turn = nullcontext) -> None:
        super().__init__()
        self._work, self._turn, self._done = work, turn, 0
        self.is_working = True

    def on_mount(self) -> None:
        self._task_at_work = asyncio.create_task(self._run_work())

    def on_unmount(self) -> None:
        self._task_at_work.cancel()

    @property
    def progress_bar(self) -> str:
        return f"{'█' * self._done:░<{_BAR}}"

    async def _run_work(self) -> None:
        try:
            async for progress in in_slices(self._work, self._turn):
                if int(progress * _BAR) > self._done:
                    self._done = int(progress * _BAR)
                    self.app.changed()
        except Refusal as refusal:
            self.app.warn(str(refusal))
        except Exception as bug:
            self.app.fail(bug)
        self.is_working = False
        self.app.changed()
