"""The question, some lines beside it, and the choices.

Textual's OptionList takes twice as long for a key, and longer still for new choices.
"""

from collections.abc import Sequence

from msgspec import Struct
from textual.geometry import Size
from textual.widget import Widget

from tui.drawing.canvas import Canvas, Rect, Span, pad, wrap
from tui.widgets.panel import Panel

_FEWEST_LOG_ROWS, _FEWEST_CHOICE_ROWS, _WIDEST_CHOICE = 2, 3, 60


class Prompt(Struct, frozen=True):
    heading: Sequence[Span]
    # Each is wrapped.
    asides: Sequence[Span] = ()
    labels: Sequence[str] = ()
    highlighted: int = 0
    last_line: Sequence[Span] = ()
    least_rows: int = 1


class ChoiceClicked(Struct, frozen=True):
    index: int


class PromptPanel(Panel[Prompt]):
    def show(self, prompt: Prompt) -> None:
        if prompt != self.content and isinstance(self.parent, Widget):
            desk = self.parent.outer_size
            if _height(prompt, desk) != self.outer_size.height:
                self.refresh(layout=True)
        super().show(prompt)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _height(self.content or Prompt(()), container)

    def draw(self, canvas: Canvas, prompt: Prompt) -> None:
        area = canvas.area
        canvas.fill(area.row(0), "text on bar")
        canvas.write(area.row(0), prompt.heading)
        room = area.height - 1 - min(len(prompt.labels), _FEWEST_CHOICE_ROWS)
        asides = _asides(prompt, area.width)[:room]
        for y, (row, ink) in enumerate(asides, 1):
            canvas.put(0, y, row, ink)
        canvas.write(area.row(area.height - 1), prompt.last_line)
        below = area.split_top(1 + len(asides))[1]
        _draw_choices(canvas, below._replace(width=min(area.width, _WIDEST_CHOICE)), prompt)


def _height(prompt: Prompt, desk: Size) -> int:
    above = 1 + len(_asides(prompt, desk.width))
    choices = max(_FEWEST_CHOICE_ROWS, desk.height - _FEWEST_LOG_ROWS - above)
    below = min(len(prompt.labels), choices) + bool(prompt.last_line)
    return min(desk.height, max(prompt.least_rows, above + below))


def _asides(prompt: Prompt, width: int) -> list[Span]:
    return [(row, ink) for text, ink in prompt.asides for row in wrap(text, width)]


def _draw_choices(canvas: Canvas, area: Rect, prompt: Prompt) -> None:
    labels, chosen = prompt.labels, prompt.highlighted
    top = max(0, chosen - area.height + 1)
    for y, index in enumerate(range(top, min(len(labels), top + area.height)), area.y):
        digit = str((index + 1) % 10) if index < 10 else " "
        label = pad(labels[index], area.width - 4)
        if index == chosen:
            canvas.put(0, y, f"► {digit} {label}", "black on select bold")
        else:
            canvas.put(2, y, digit, "gold")
            canvas.put(4, y, label)
        canvas.clickable(Rect(0, y, area.width, 1), ChoiceClicked(index))
    if top:
        canvas.put(area.right - 1, area.y, "▲", "gold on bar")
    if top + area.height < len(labels):
        canvas.put(area.right - 1, area.bottom - 1, "▼", "gold on bar")
