"""The bars at the top and the bottom of a screen, and the notice that lies over it."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from textual.geometry import Size
from textual.widgets import Static

from tui.play.settings.keys import Keymap
from tui.render.drawing.canvas import Canvas, Rect, Span, clip, width_of
from tui.render.terminal.driver import SMALLEST_SCREEN
from tui.render.widgets.app import BaseApp, inked
from tui.render.widgets.panel import KeyClicked, Panel

# The ids of some actions, or the name of a key, and the words for it.
KeyHint = tuple[str, str]
_GAP = 2
_LONGEST_QUOTATION = 28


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
            return width_of(keymap.shown(actions)) + width_of(words) + 1 + _GAP

        def put(x: int, actions: str, words: str) -> int:
            end = canvas.put(x, 0, keymap.shown(actions), "gold on bar bold")
            end = canvas.put(end + 1, 0, words, "dim on bar")
            key = keymap.first_key(actions.split()[-1])
            canvas.clickable(Rect(x, 0, end - x, 1), KeyClicked(key))
            return end + _GAP

        canvas.fill(canvas.area, "text on bar")
        stop = canvas.area.width - 1 + _GAP - sum(starmap(width, content.right))
        spare = stop - 1
        shown: list[KeyHint] = []
        quotations: dict[str, str] = {}
        for actions, words in content.left:
            short_words, mark, quoted = words.removesuffix('"').partition(' "')
            if (needed := width(actions, short_words)) <= spare:
                spare -= needed
                shown.append((actions, short_words))
                quotations[actions] = f' "{clip(quoted, _LONGEST_QUOTATION)}"' if mark else ""
        x = 1
        for actions, words in shown:
            # A quotation at the end of a hint gets only the room that no hint needs.
            quotation = quotations[actions] if width_of(quotations[actions]) <= spare else ""
            spare -= width_of(quotation)
            x = put(x, actions, words + quotation)
        x = stop
        for actions, words in content.right:
            x = put(x, actions, words)


class Notice(Static):
    app: BaseApp
    _shown: object = None

    def show(self, clock: Sequence[Span] = ()) -> None:
        """It lies over the title bar, and so repeats any `clock` that is running there."""
        size = self.app.terminal_size
        too_small = size != self.app.layout_size
        notice = _too_small_notice(size, self.app.has_keys) if too_small else self.app.notice
        wanted = (notice, clock, size, self.app.palette) if notice else None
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
            self.update(inked(*clock, " ", notice) if clock else inked(notice))


def _too_small_notice(size: Size, has_keys: bool) -> Span:
    if not has_keys:
        return "This screen is too small for jungletable. Try holding it upright.", "text"
    text = (
        f"jungletable needs {SMALLEST_SCREEN.width}x{SMALLEST_SCREEN.height}, "
        f"and this is {size.width}x{size.height}. "
        "Make the window larger, or press l for line mode."
    )
    return text, "text"
