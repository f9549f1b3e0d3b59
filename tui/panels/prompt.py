"""The question, some lines beside it, and the choices, fitted so that none is cut or hidden.

Textual's OptionList takes twice as long for a key, and longer still for new choices.
"""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from textual.geometry import Size
from textual.widget import Widget

from tui.drawing.canvas import Canvas, Rect, Span, clip_middle, pad, width_of, wrap
from tui.session.decision import Offer
from tui.widgets.panel import Panel

_WIDEST_CHOICE, _MARGIN = 60, len("► 1 ")


class Prompt(Struct, frozen=True):
    # The last span goes on in further rows.
    heading: Sequence[Span]
    # Each is wrapped. Where the choices need the room, the last ones are left out.
    asides: Sequence[Span] = ()
    offers: Sequence[Offer] = ()
    highlighted: int = 0
    last_line: Sequence[Span] = ()
    least_rows: int = 1


class ChoiceClicked(Struct, frozen=True):
    index: int


class _Fitted(Struct, frozen=True):
    heading: list[Sequence[Span]]
    asides: list[Span]
    labels: list[str]
    columns: int
    height: int


class PromptPanel(Panel[Prompt]):
    def show(self, prompt: Prompt) -> None:
        if prompt != self.content and isinstance(self.parent, Widget):
            desk = self.parent.outer_size
            if _height(prompt, desk) != self.outer_size.height:
                self.refresh(layout=True)
        super().show(prompt)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _height(self.content or Prompt([("", "text")]), container)

    def draw(self, canvas: Canvas, prompt: Prompt) -> None:
        area = canvas.area
        fitted = _fit(prompt, area.width, area.height)
        for y, spans in enumerate(fitted.heading):
            canvas.fill(area.row(y), "text on bar")
            canvas.write(area.row(y), spans)
        for y, (row, ink) in enumerate(fitted.asides, len(fitted.heading)):
            canvas.put(0, y, row, ink)
        canvas.write(area.row(area.height - 1), prompt.last_line)
        below = area.split_top(len(fitted.heading) + len(fitted.asides))[1]
        if prompt.offers and below.height > 0:
            _draw_choices(canvas, below, prompt, fitted)


def _height(prompt: Prompt, desk: Size) -> int:
    """The log keeps a row, unless that would cost the prompt anything that it must show."""
    fitted = _fit(prompt, desk.width, desk.height - 1)
    if fitted.height >= desk.height:
        return desk.height
    return max(min(prompt.least_rows, desk.height - 1), fitted.height)


def _fit(prompt: Prompt, width: int, height: int) -> _Fitted:
    """Tries all the asides and full labels first, and then ever less. It may pass `height`."""
    heading, offers = _heading_rows(prompt.heading, width), prompt.offers
    fixed = len(heading) + bool(prompt.last_line)
    forms = [[offer.label for offer in offers], [offer.brief for offer in offers]]
    widths = [
        _MARGIN
        + max(
            (
                width_of(f"{label} {o.price}".strip())
                for label, o in zip(labels, offers, strict=True)
            ),
            default=0,
        )
        for labels in forms
    ]
    for kept in range(len(prompt.asides), -1, -1):
        asides = [(row, ink) for text, ink in prompt.asides[:kept] for row in wrap(text, width)]
        room = height - fixed - len(asides)
        for labels, wide in zip(forms, widths, strict=True):
            columns = ceil(len(offers) / max(1, room)) or 1
            if room >= bool(offers) and columns * (wide + 1) <= width + 1:
                rows = ceil(len(offers) / columns)
                return _Fitted(heading, asides, labels, columns, fixed + len(asides) + rows)
    columns = max(1, (width + 1) // (widths[1] + 1))
    return _Fitted(heading, [], forms[1], columns, fixed + ceil(len(offers) / columns))


def _heading_rows(spans: Sequence[Span], width: int) -> list[Sequence[Span]]:
    *lead, (text, ink) = spans
    taken = sum(width_of(part) for part, _ in lead)
    if taken + width_of(text) <= width:
        return [spans]
    first, *rest = wrap("_" * taken + text, max(width, taken + 1))
    return [[*lead, (first[taken:], ink)], *([(row, ink)] for row in rest)]


def _draw_choices(canvas: Canvas, area: Rect, prompt: Prompt, fitted: _Fitted) -> None:
    count, chosen = len(fitted.labels), prompt.highlighted
    rows = min(area.height, ceil(count / fitted.columns))
    wide = min(_WIDEST_CHOICE, (area.width + 1) // fitted.columns - 1)
    first = chosen - chosen % (page := rows * fitted.columns)
    for index in range(first, min(count, first + page)):
        place = Rect((index - first) // rows * (wide + 1), area.y + (index - first) % rows, wide, 1)
        price = prompt.offers[index].price
        room = wide - _MARGIN - (width_of(price) + 1 if price else 0)
        label = pad(clip_middle(fitted.labels[index], room), room + bool(price))
        digit = str((index + 1) % 10) if index < 10 else " "
        if index == chosen:
            canvas.text(place, f"► {digit} {label}{price}", "black on select bold")
        else:
            canvas.write(place, [(f"  {digit} ", "gold"), (label, "text"), (price, "gold")])
        canvas.clickable(place, ChoiceClicked(index))
    if first + page < count:
        canvas.put(0, area.y + rows - 1, "▼", "gold on bar")
