"""A widget that draws on a canvas, and repaints only the rows that have changed."""

from collections import deque
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.render.drawing.canvas import Canvas
from tui.render.drawing.palette import Palette
from tui.render.terminal.keyboard import Press
from tui.render.terminal.linked_screen import LinkedScreen
from tui.render.terminal.painter import Cells
from tui.render.terminal.shades import Shade, shade_of
from tui.render.widgets.app import BaseApp

T = TypeVar("T")


class KeyClicked(NamedTuple):
    """A place in a panel that stands for a key. A click there is a press of that key."""

    key: str


class _Inputs(NamedTuple):
    """All that a panel's drawing depends on."""

    size: Size
    palette: Palette | None
    content: object


class _Row:
    """One row of a drawing. Most equal rows are one object, and so are converted only once."""

    def __init__(self, glyphs: tuple[str, ...], inks: tuple[str, ...], palette: Palette) -> None:
        self._glyphs = glyphs
        self._inks = inks
        self._palette = palette
        if not palette.depth:
            both = zip(glyphs, inks, strict=True)
            glyphs = tuple(" " if palette.style(ink).conceal else glyph for glyph, ink in both)
        self.cells = Cells(glyphs, tuple(map(_shades_in(palette).__getitem__, inks)))

    @cached_property
    def strip(self) -> Strip:
        segments = []
        start = 0
        for ink, run in groupby(self._inks):
            stop = start + len(list(run))
            segments.append(Segment("".join(self._glyphs[start:stop]), self._palette.style(ink)))
            start = stop
        return Strip(segments, len(self._glyphs))


_one_row = lru_cache(maxsize=1024)(_Row)


class _Shades(dict[str, Shade]):
    """The shade of each ink in a palette."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette

    def __missing__(self, ink: str) -> Shade:
        self[ink] = shade_of(self._palette.style(ink), self._palette.depth)
        return self[ink]


_shades_in = cache(_Shades)


class _Drawing(NamedTuple):
    inputs: _Inputs
    rows: list[_Row]


# By game and class of panel, for as long as such a panel exists.
_LATEST: WeakValueDictionary[tuple[str, type], deque[_Drawing]] = WeakValueDictionary()


class Panel(Widget, Generic[T]):
    """A widget that draws its own cells. For speed it ignores borders and padding in styles."""

    app: BaseApp

    class Clicked(Message):
        def __init__(self, target: object) -> None:
            super().__init__()
            self.target = target

    def __init__(self, content: T | None = None) -> None:
        super().__init__()
        self.content = content
        self._drawn = _Drawing(_Inputs(Size(), None, None), [])

    def draw(self, canvas: Canvas, content: T) -> None:
        """Draws from the content and the canvas's size alone, since the result is cached."""
        raise NotImplementedError

    def finish(self, canvas: Canvas, content: T) -> None:
        """Draws over what `draw` has drawn. This is for a base class to override."""

    def show(self, content: T) -> None:
        if content == self.content and self._drawn.inputs.palette is self.app.palette:
            return
        self.content = content
        old = self._drawn.rows
        self._drawn = self._drawing()
        new = self._drawn.rows
        changed = [y for y, row in enumerate(new) if y >= len(old) or row is not old[y]]
        if not changed:
            return
        if place := self._screen.open_place_of(self):
            # There is nothing to compose, which would take a quarter of a server's time.
            put = self.app.painter.put_cells
            for y in changed:
                put(place.x, place.y + y, new[y].cells)
        else:
            self.refresh()

    @cached_property
    def _screen(self) -> LinkedScreen:
        return cast(LinkedScreen, self.screen)

    @cached_property
    def _latest(self) -> deque[_Drawing]:
        """The latest drawings of this kind on all screens of this game. Most show the same."""
        return _LATEST.setdefault((self._screen.game_id, type(self)), deque(maxlen=4))

    def _drawing(self) -> _Drawing:
        """The drawing of the present content: one of the latest if it matches, or a new one."""
        palette = self.app.palette
        inputs = _Inputs(self.outer_size, palette, self.content)
        for drawing in self._latest:
            if drawing.inputs == inputs:
                return drawing
        canvas = self.canvas()
        rows = [
            _one_row(tuple(glyphs), tuple(inks), palette)
            for glyphs, inks in zip(canvas.glyphs, canvas.inks, strict=True)
        ]
        drawing = _Drawing(inputs, rows)
        self._latest.appendleft(drawing)
        return drawing

    def canvas(self) -> Canvas:
        """Draws the content afresh. No canvas is kept, since only a click needs it again."""
        width, height = self.outer_size
        canvas = Canvas(width, height, pixels=self.app.palette.pixels)
        if width and height and self.content is not None:
            self.draw(canvas, self.content)
            self.finish(canvas, self.content)
        return canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        inputs = self._drawn.inputs
        if inputs.size != self.outer_size or inputs.palette is not self.app.palette:
            self._drawn = self._drawing()
        rows = [row.strip for row in self._drawn.rows[crop.y : crop.bottom]]
        is_whole = crop.width == self._drawn.inputs.size.width
        return rows if is_whole else [row.crop(crop.x, crop.right) for row in rows]

    def on_click(self, event: events.Click) -> None:
        target = self.canvas().target_at(event.x, event.y)
        if isinstance(target, KeyClicked):
            click = self.app.press
            self.app.gate.put([Press(target.key, click.time, click.gap)])
        elif target is not None:
            self.post_message(self.Clicked(target))
