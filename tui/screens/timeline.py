"""The timeline: every record, abandoned lines too, with the table as it stood at each."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from core import narration
from core.history import SET_UP, Position, Rewind
from saves.save import Save
from tui.drawing.canvas import Canvas, Rect, pad
from tui.screens.lists import Cursor, draw_more
from tui.screens.page import KeyHint
from tui.screens.prompt import draw_heading
from tui.screens.table_page import TablePage


class TimelinePage(TablePage):
    place = "game"

    def __init__(
        self, save: Save, viewer: int, go_back: Callable[[Position], Awaitable[None]]
    ) -> None:
        super().__init__(save, viewer)
        self._go_back = go_back
        self._cursor = Cursor(len(self.history.entries) - 1, round_the_ends=False)

    @property
    def position(self) -> Position:
        entry = self.history.entries[self._cursor.index]
        return self.history.position(entry.target) if isinstance(entry, Rewind) else entry

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "look"), ("confirm", "go back to this step"), ("back", "close")]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        desk = self.draw_table(canvas, area, self.scene())
        position, entries = self.position, self.history.entries
        where = "in force" if self.history.in_force(position) else "abandoned"
        where = "where the game stands" if position is self.history.head else where
        title = [
            (" Timeline ", "black on select bold"),
            (f" step {position.step}, {where}", "text on bar"),
        ]
        draw_heading(canvas, desk, title)
        desk = desk.split_top(1)[1]
        rows = self._cursor.window(len(entries), desk.height)
        for y, number in enumerate(rows):
            text, ink = self._row(entries[number])
            chosen = number == self._cursor.index
            text = pad(f"{'►' if chosen else ' '}{text}", desk.width)
            canvas.text(desk.row(y), text, "black on select bold" if chosen else ink)
            canvas.clickable(desk.row(y), partial(self._click, number))
        draw_more(canvas, desk, rows, len(entries))

    def _row(self, entry: Position | Rewind) -> tuple[str, str]:
        if isinstance(entry, Rewind):
            return f"     {self.narration.sentences(entry)[0].text}", "info"
        what = "Set-up" if entry.number == SET_UP else "New dice"
        if entry.seat:
            what = narration.name_move(self.history, entry, self.names)
        if self.history.in_force(entry):
            return f"{entry.step:>4} {what}", "text"
        return f"{entry.step:>4}  × {what}", "dim"

    async def _click(self, number: int) -> None:
        if number == self._cursor.index:
            await self.do_confirm()
        self._cursor.index = number

    def steer(self, action: str) -> None:
        self._cursor.move(action, len(self.history.entries))

    async def do_confirm(self) -> None:
        await (
            self.do_back() if self.position is self.history.head else self._go_back(self.position)
        )

    async def do_timeline(self) -> None:
        await self.do_back()
