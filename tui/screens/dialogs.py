"""Boxes that lie over a page. A page has room for one, so they never stack."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from inspect import isawaitable
from time import monotonic
from typing import TYPE_CHECKING

from core.text import printable
from tui.drawing.canvas import Canvas, Handler, Rect, Span, cells, width_of, wrap
from tui.screens.lists import STEPS, Cursor, draw_choices, draw_more
from tui.terminal.keyboard import Paste

if TYPE_CHECKING:
    from tui.screens.page import KeyHint, Page

Choice = tuple[str, Handler | None]
_WIDEST, _NARROWEST = 72, 44


async def run(handler: Handler | None) -> None:
    if handler and isawaitable(result := handler()):
        await result


class Dialog:
    """Text, and perhaps choices. `opener` is the action that closes it again."""

    def __init__(
        self,
        title: str,
        lines: Sequence[Span | str] = (),
        choices: Sequence[Choice] = (),
        *,
        opener: str = "",
    ) -> None:
        self.title = title
        self.lines = [(line, "text") if isinstance(line, str) else line for line in lines]
        self.choices = choices
        self._opener = opener
        self._cursor = Cursor()
        self._top = 0
        self._scrolls = False
        self.answers_from = monotonic()

    def key_hints(self) -> list["KeyHint"]:
        if self.choices:
            scroll = [("page_down", "read on")] * self._scrolls
            return [("up down", "move"), ("confirm", "choose"), *scroll, ("back", "close")]
        return [*[("up down", "scroll")] * self._scrolls, ("confirm", "close")]

    def open_box(self, canvas: Canvas, area: Rect, width: int, height: int) -> Rect:
        box = area.centred(width + 4, height + 2)
        return canvas.frame(box, "gold on dialog", self.title, "gold on dialog bold").inset(1)

    def draw(self, canvas: Canvas, area: Rect, page: "Page") -> None:
        labels = [label for label, _ in self.choices]
        below = self.draw_text(canvas, area, len(labels), max(map(width_of, labels), default=0) + 5)
        if labels:
            draw_choices(
                canvas, below, labels, self._cursor, partial(self.pick, page=page), "dialog"
            )

    def draw_text(self, canvas: Canvas, area: Rect, rows_below: int, least_width: int) -> Rect:
        """Draws the box and its text, and returns the rows kept free below it."""
        widths = (width_of(text) for text, _ in self.lines)
        width = min(_WIDEST, max(_NARROWEST, least_width, *widths))
        rows = [
            (row, ink)
            for text, ink in self.lines
            for row in ((text,) if width_of(text) <= width else wrap(text, width))
        ]
        gap = bool(rows and rows_below)
        inner = self.open_box(canvas, area, width, len(rows) + gap + rows_below)
        above, below = inner.split_top(inner.height - rows_below)
        height = above.height - gap
        self._scrolls = len(rows) > height
        self._top = max(0, min(self._top, len(rows) - height))
        shown = range(self._top, min(len(rows), self._top + height))
        for y, index in enumerate(shown, inner.y):
            colour, *rest = rows[index][1].split()
            canvas.put(inner.x, y, rows[index][0], " ".join([colour, "on dialog", *rest]))
        draw_more(canvas, above._replace(width=above.width + 1, height=height), shown, len(rows))
        return below

    async def act(self, action: str, page: "Page") -> None:
        if action in ("back", self._opener):
            page.ask(None)
        elif action == "confirm":
            await self.pick(self._cursor.index, page)
        elif action in STEPS and self.choices and not (self._scrolls and abs(STEPS[action]) > 1):
            self._cursor.move(action, len(self.choices))
        else:
            self._top += STEPS.get(action, 0)

    async def pick(self, index: int, page: "Page") -> None:
        if index < max(1, len(self.choices)) and page.seen_since(self.answers_from):
            page.ask(None)
            await run(self.choices[index][1] if self.choices else None)

    def takes_key(self, key: str) -> bool:
        """Whether `type_key` wants this key, whatever action it has elsewhere."""
        return False

    async def type_key(self, key: str, page: "Page") -> None:
        pass

    async def paste(self, paste: Paste, page: "Page") -> None:
        pass


class Picture(Dialog):
    def __init__(
        self, title: str, size: tuple[int, int], draw: Callable[[Canvas, Rect], None], opener: str
    ) -> None:
        super().__init__(title, opener=opener)
        self._size, self._draw = size, draw

    def draw(self, canvas: Canvas, area: Rect, page: "Page") -> None:
        width, height = self._size
        inner = canvas.frame(area.centred(width + 4, height + 2), "gold", self.title, "gold bold")
        self._draw(canvas, inner.inset(1))


class Entry(Dialog):
    """One line to type. If `submit` refuses it, the dialog stays, with the text in it."""

    def __init__(
        self,
        title: str,
        lines: Sequence[Span | str],
        submit: Callable[[str], Awaitable[None] | None],
        value: str = "",
        longest: int = 200,
    ) -> None:
        super().__init__(title, lines)
        self.value, self._submit, self._longest = value, submit, longest
        # The first letter typed replaces what was offered.
        self._offered = bool(value)

    def key_hints(self) -> list["KeyHint"]:
        return [("confirm", "done"), ("back", "cancel")]

    def draw(self, canvas: Canvas, area: Rect, page: "Page") -> None:
        field = self.draw_text(canvas, area, 1, 56)
        canvas.fill(field, "black on paper")
        tail = "".join(cells(self.value)[2 - field.width :])
        ink = "black on select bold" if self._offered else "black on paper"
        canvas.put(canvas.put(field.x, field.y, tail, ink), field.y, "_", "black on paper bold")

    def takes_key(self, key: str) -> bool:
        return len(key) == 1 or key in ("space", "backspace", "ctrl+u", "enter", "right", "end")

    async def type_key(self, key: str, page: "Page") -> None:
        if key == "enter":
            await self.pick(0, page)
        elif key in ("right", "end"):
            self._offered = False
        elif key in ("backspace", "ctrl+u"):
            self.value, self._offered = self.value[:-1] if key == "backspace" else "", False
        else:
            self._add(" " if key == "space" else key)

    async def pick(self, index: int, page: "Page") -> None:
        await run(partial(self._submit, self.value.strip()))
        if page.dialog is self:
            page.ask(None)

    async def paste(self, paste: Paste, page: "Page") -> None:
        if paste.marked:
            self._add(printable(" ".join(paste.text[: 2 * self._longest].split())))
            return
        # Perhaps only fast typing on a slow line, so its Enter counts.
        typed, enter, _ = paste.text.replace("\n", "\r").partition("\r")
        self._add(printable(typed[: self._longest]))
        if enter:
            await self.pick(0, page)

    def _add(self, text: str) -> None:
        self.value = (("" if self._offered else self.value) + text)[: self._longest]
        self._offered = False
