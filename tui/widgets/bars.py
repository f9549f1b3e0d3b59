"""The bars at the top and the bottom of a screen, and the notice that lies over it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size
from textual.widgets import Static

from tui.drawing.canvas import Canvas, Rect, Span, width_of
from tui.settings.keys import Keymap
from tui.terminal.driver import SMALLEST_SCREEN
from tui.terminal.keyboard import Press
from tui.widgets.app import BaseApp, inked
from tui.widgets.panel import Panel

# The ids of some actions, or the name of a key, and the words for it.
KeyHint = tuple[str, str]


class TitleBar(Panel[Sequence[Span]]):
    def draw(self, canvas: Canvas, content: Sequence[Span]) -> None:
        canvas.fill(canvas.area, "text on bar")
        canvas.write(canvas.area, content)


class Hints(NamedTuple):
    keymap: Keymap
    # The most useful first, as those that do not fit are left out.
    left: Sequence[KeyHint]
    right: Sequence[KeyHint]


class KeyBar(Panel[Hints]):
    """The keys on offer. They change with every move, which would take Textual's Footer 20 ms."""

    def draw(self, canvas: Canvas, content: Hints) -> None:
        keymap = content.keymap

        def width(actions: str, words: str) -> int:
            return width_of(keymap.shown(actions)) + width_of(words) + 3

        def put(x: int, actions: str, words: str) -> int:
            end = canvas.put(x, 0, keymap.shown(actions), "gold on bar bold")
            end = canvas.put(end + 1, 0, words, "text on bar")
            canvas.clickable(Rect(x, 0, end - x, 1), keymap.first_key(actions.split()[-1]))
            return end + 2

        canvas.fill(canvas.area, "text on bar")
        x = 1
        stop = canvas.area.width + 1 - sum(width(*hint) for hint in content.right)
        for actions, words in content.left:
            # A hint that is too long may still fit without the quotation at its end.
            short_words = words.partition(' "')[0]
            if x + width(actions, words) <= stop:
                x = put(x, actions, words)
            elif x + width(actions, short_words) <= stop:
                x = put(x, actions, short_words)
        x = stop
        for actions, words in content.right:
            x = put(x, actions, words)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        """Turns a click on a hint into a press of its key, so that every hint can be clicked."""
        message.stop()
        click = self.app.press
        self.app.gate.put([Press(str(message.target), click.time, click.gap)])


class Notice(Static):
    app: BaseApp
    _shown: object = None

    def show(self) -> None:
        size = self.app.terminal_size
        too_small = size != self.app.layout_size
        notice = _too_small_notice(size) if too_small else self.app.notice
        wanted = (notice, size, self.app.palette) if notice else None
        if wanted == self._shown:
            return
        self._shown = wanted
        self.display = bool(notice)
        if notice:
            _, ink = notice
            background = self.app.palette.style(ink).bgcolor
            assert background is not None
            self.set_class(too_small, "too-small")
            self.styles.width = size.width
            self.styles.background = background.name
            self.update(inked(notice))


def _too_small_notice(size: Size) -> Span:
    text = (
        f"jungletable needs {SMALLEST_SCREEN.width}x{SMALLEST_SCREEN.height}, "
        f"and this is {size.width}x{size.height}. "
        "Make the window larger, or press l for line mode."
    )
    return text, "text"
