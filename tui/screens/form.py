"""A page of rows, each a value to change with the arrows or something to do with Enter."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec import Struct

from tui.drawing.canvas import Canvas, Handler, Rect, pad
from tui.screens.dialogs import run
from tui.screens.list_page import ListPage
from tui.screens.lists import draw_more
from tui.screens.page import KeyHint


class Row(Struct, frozen=True):
    label: str
    value: str = ""
    help: str = ""
    # Changes the value by one step, forward or back.
    turn: Callable[[int], Awaitable[None] | None] | None = None
    enter: Handler | None = None
    enter_words: str = "choose"


def stepped(values: Sequence[str], value: str, step: int) -> str:
    return values[(values.index(value) + step) % len(values)]


class FormPage(ListPage):
    def rows(self) -> list[Row]:
        raise NotImplementedError

    def count(self) -> int:
        return len(self.rows())

    async def do_left(self) -> None:
        await self._turn(-1)

    async def do_right(self) -> None:
        await self._turn(1)

    async def _turn(self, step: int) -> None:
        turn = self.rows()[self.cursor.index].turn
        await run(turn and partial(turn, step))

    async def choose(self, index: int) -> None:
        row = self.rows()[index]
        await run(row.enter or (row.turn and partial(row.turn, 1)))

    def key_hints(self) -> Sequence[KeyHint]:
        row = self.rows()[self.cursor.index]
        change = [("left right", "change")] * bool(row.turn)
        enter = [("confirm", row.enter_words)] * bool(row.enter)
        return [("up down", "move"), *change, *enter, ("back", "back")]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        rows = self.rows()
        box, below = area.centred(72, 22).split_top(19)
        inner = canvas.frame(box, "plank").inset(1)
        shown = self.cursor.window(len(rows), inner.height)
        for y, index in enumerate(shown):
            row, chosen, place = rows[index], index == self.cursor.index, inner.row(y)
            value = f"◄ {row.value} ►" if row.turn and chosen else f"  {row.value}"
            label = f"{'►' if chosen else ' '} {row.label}"
            spans = [
                (pad(label, 31 if row.value else inner.width), "text" if row.value else "good bold")
            ]
            spans.append((pad(value, inner.width - 31), "gold"))
            if chosen:
                spans = [(text, "black on select bold") for text, _ in spans]
            canvas.write(place, spans)
            canvas.clickable(place, partial(self.pick, index))
        draw_more(canvas, inner, shown, len(rows))
        canvas.paragraph(below.inset(2), rows[self.cursor.index].help, "info")
