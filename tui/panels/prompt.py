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
from tui.widgets.controls import digit_for
from tui.widgets.panel import Panel

_WIDEST_CHOICE = 60
_MARGIN = len("► 1 ")


class Prompt(Struct, frozen=True):
    # If it is too wide, its last span is wrapped onto further rows.
    heading: Sequence[Span]
    # The lines below the heading. Where the choices need the room, the last ones are left out.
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
        below = area.without_top(len(fitted.heading) + len(fitted.asides))
        if prompt.offers and below.height > 0:
            _draw_choices(canvas, below, prompt, fitted)


def _height(prompt: Prompt, desk: Size) -> int:
    """The rows that the prompt takes. It leaves one to the log, unless it needs them all."""
    fitted = _fit(prompt, desk.width, desk.height - 1)
    if fitted.height >= desk.height:
        return desk.height
    return max(min(prompt.least_rows, desk.height - 1), fitted.height)


def _fit(prompt: Prompt, width: int, height: int) -> _Fitted:
    """The fullest form of the prompt that fits, or else the shortest, which may be too high.

    Full labels give way to brief ones first, and then the asides go, from the last to the first.
    """
    offers = prompt.offers
    heading = _heading_rows(prompt.heading, width)
    fixed_rows = len(heading) + (1 if prompt.last_line else 0)
    least_room = 1 if offers else 0
    full = [offer.label for offer in offers]
    brief = [offer.brief for offer in offers]
    full_width = _column_width(full, offers)
    brief_width = _column_width(brief, offers)
    for kept in range(len(prompt.asides), -1, -1):
        asides = [(row, ink) for text, ink in prompt.asides[:kept] for row in wrap(text, width)]
        room = height - fixed_rows - len(asides)
        if room < least_room:
            continue
        columns = max(1, ceil(len(offers) / max(1, room)))
        rows = fixed_rows + len(asides) + ceil(len(offers) / columns)
        for labels, wide in ((full, full_width), (brief, brief_width)):
            if columns * (wide + 1) <= width + 1:
                return _Fitted(heading, asides, labels, columns, rows)
    columns = max(1, (width + 1) // (brief_width + 1))
    return _Fitted(heading, [], brief, columns, fixed_rows + ceil(len(offers) / columns))


def _column_width(labels: Sequence[str], offers: Sequence[Offer]) -> int:
    texts = (f"{label} {offer.price}".strip() for label, offer in zip(labels, offers, strict=True))
    return _MARGIN + max(map(width_of, texts), default=0)


def _heading_rows(spans: Sequence[Span], width: int) -> list[Sequence[Span]]:
    *lead, (text, ink) = spans
    taken = sum(width_of(part) for part, _ in lead)
    if taken + width_of(text) <= width:
        return [spans]
    # Underscores stand in for the spans before it, so that the first row leaves room for them.
    first, *rest = wrap("_" * taken + text, max(width, taken + 1))
    rows: list[Sequence[Span]] = [[*lead, (first[taken:], ink)]]
    for row in rest:
        rows.append([(row, ink)])
    return rows


def _draw_choices(canvas: Canvas, area: Rect, prompt: Prompt, fitted: _Fitted) -> None:
    count = len(fitted.labels)
    chosen = prompt.highlighted
    rows = min(area.height, ceil(count / fitted.columns))
    wide = min(_WIDEST_CHOICE, (area.width + 1) // fitted.columns - 1)
    page = rows * fitted.columns
    first = chosen - chosen % page
    for index in range(first, min(count, first + page)):
        column, row = divmod(index - first, rows)
        place = Rect(column * (wide + 1), area.y + row, wide, 1)
        price = prompt.offers[index].price
        gap = 1 if price else 0
        room = wide - _MARGIN - width_of(price)
        label = pad(clip_middle(fitted.labels[index], room - gap), room)
        digit = digit_for(index)
        if index == chosen:
            canvas.text(place, f"► {digit} {label}{price}", "black on select bold")
        else:
            canvas.write(place, [(f"  {digit} ", "gold"), (label, "text"), (price, "gold")])
        canvas.clickable(place, ChoiceClicked(index))
    if first + page < count:
        canvas.put(0, area.y + rows - 1, "▼", "gold on bar")
