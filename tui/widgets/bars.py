"""The bars at the top and the bottom of a screen, and the notice that lies over it."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """Textual's Footer takes 20 ms to change, and this changes with every move."""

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
        x, stop = 1, canvas.area.width + 1 - sum(width(*hint) for hint in content.right)
        for hint in content.left:
            # One that is too long may still fit as its first word.
            forms = hint, (hint[0], hint[1].partition(' "')[0])
            x = next((put(x, *form) for form in forms if x + width(*form) <= stop), x)
        for hint in content.right:
            stop = put(stop, *hint)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        """A click is that key, so whatever is offered here works."""
        message.stop()
        click = self.app.press
        self.app.gate.put([Press(str(message.target), click.time, click.gap)])


class Notice(Static):
    app: BaseApp
    _shown: object = None

    def show(self) -> None:
        size, notice = self.app.terminal_size, self.app.notice
        if too_small := size != self.app.layout_size:
            need = "needs {}x{}, and this is {}x{}".format(*SMALLEST_SCREEN, *size)
            notice = (
                f"jungletable {need}. Make the window larger, or press l for line mode.",
                "text",
            )
        if self._shown != (shown := notice and (notice, size, self.app.palette)):
            self._shown, self.display = shown, bool(notice)
            if notice:
                self.set_class(too_small, "too-small")
                self.styles.width = size.width
                self.styles.background = str(self.app.palette.style(notice[1]).bgcolor.name)  # type: ignore[union-attr]
                self.update(inked(notice))
