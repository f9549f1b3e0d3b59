"""A page that is mostly one list."""

from tui.screens.lists import Cursor
from tui.screens.page import Page


class ListPage(Page):
    round_the_ends = True

    def __init__(self) -> None:
        super().__init__()
        self.cursor = Cursor(round_the_ends=self.round_the_ends)

    def count(self) -> int:
        raise NotImplementedError

    async def choose(self, index: int) -> None:
        raise NotImplementedError

    async def pick(self, index: int) -> None:
        if 0 <= index < self.count():
            self.cursor.index = index
            await self.choose(index)

    async def do_confirm(self) -> None:
        await self.pick(self.cursor.index)

    def steer(self, action: str) -> None:
        self.cursor.move(action, self.count())
