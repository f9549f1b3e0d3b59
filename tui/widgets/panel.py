"""A widget that draws on a canvas, and repaints only the rows that have changed."""

from collections import defaultdict, deque
from functools import lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.canvas import Canvas
from tui.drawing.palette import Palette
from tui.terminal.driver import repaint
from tui.widgets.app import BaseApp

T = TypeVar("T")


class _Drawing(NamedTuple):
    size: Size
    palette: Palette | None
    content: object
    canvas: Canvas
    strips: list[Strip]


_LATEST: dict[type, deque[_Drawing]] = defaultdict(lambda: deque(maxlen=16))


class Panel(Widget, Generic[T]):
    """It takes no border or padding from the style sheet, which is what makes it quick."""

    app: BaseApp

    class Clicked(Message):
        def __init__(self, target: object) -> None:
            super().__init__()
            self.target = target

    def __init__(self, content: T | None = None) -> None:
        super().__init__()
        self.content = content
        self._drawn = _Drawing(Size(), None, None, Canvas(0, 0), [])

    def draw(self, canvas: Canvas, content: T) -> None:
        """From the content and the size alone, as it is not called while they stay the same."""
        raise NotImplementedError

    def show(self, content: T) -> None:
        if content == self.content and self._drawn.palette is self.app.palette:
            return
        self.content, old = content, self._drawn.strips
        new = self._draw().strips
        changed = [y for y, strip in enumerate(new) if y >= len(old) or strip is not old[y]]
        if changed:
            repaint(
                self, Region(0, changed[0], self.outer_size.width, changed[-1] + 1 - changed[0])
            )

    def _draw(self) -> _Drawing:
        """The screens at one table mostly show the same, so the latest drawings are shared."""
        wanted, latest = (self.outer_size, self.app.palette, self.content), _LATEST[type(self)]
        if not (drawn := next((each for each in latest if each[:3] == wanted), None)):
            canvas = Canvas(*self.outer_size, pixels=self.app.palette.pixels)
            if all(self.outer_size) and self.content is not None:
                self.draw(canvas, self.content)
            rows = zip(map(tuple, canvas.glyphs), map(tuple, canvas.inks), strict=True)
            drawn = _Drawing(*wanted, canvas, [_strip(*row, self.app.palette) for row in rows])
            latest.appendleft(drawn)
        self._drawn = drawn
        return drawn

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn[:2] != (self.outer_size, self.app.palette):
            self._draw()
        return [
            strip.crop(crop.x, crop.right) for strip in self._drawn.strips[crop.y : crop.bottom]
        ]

    def on_click(self, event: events.Click) -> None:
        if (target := self._drawn.canvas.target_at(event.x, event.y)) is not None:
            self.post_message(self.Clicked(target))


@lru_cache(maxsize=1024)
def _strip(glyphs: tuple[str, ...], inks: tuple[str, ...], palette: Palette) -> Strip:
    """Equal rows are one strip, so a row that has not changed is known at a glance."""
    segments, start = [], 0
    for ink, run in groupby(inks):
        stop = start + len(list(run))
        segments.append(Segment("".join(glyphs[start:stop]), palette.style(ink)))
        start = stop
    return Strip(segments, len(glyphs))
