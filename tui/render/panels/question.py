"""The line across the play area: it asks the question, and says what Enter will do."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui.play.settings.keys import Keymap
from tui.render.drawing.canvas import Canvas, Rect, Span, clip, width_of, wrap
from tui.render.drawing.palette import CURSOR
from tui.render.panels.picking import Picker
from tui.render.widgets.app import FINGER_ROWS
from tui.render.widgets.bars import KeyHint
from tui.render.widgets.buttons import draw_button
from tui.render.widgets.panel import KeyClicked, Panel

# The button's words are shortened to this before the question loses any.
_SHORTEST_BUTTON = 12
# The bar of a replay starts here, so that it stays still while the words change.
_ROOM_FOR_WORDS = 27


class Button(Struct, frozen=True):
    key: str
    # The key as it is shown, and what it does.
    key_name: str
    words: str
    ink: str = CURSOR


class StepClicked(Struct, frozen=True):
    step: int


class QuestionLine(Struct, frozen=True):
    lead: Sequence[Span]
    text: str
    # It goes before the text, if there is room.
    name: str = ""
    button: Button | None = None
    ink: str = "text on bar"
    # For a replay: the step on show, and the last one. A bar in the spare room shows them.
    place: tuple[int, int] | None = None


def enter_button(keymap: Keymap, words: str) -> Button:
    return Button(keymap.first_key("confirm"), keymap.shown("confirm"), words)


def picker_button(picker: Picker, keymap: Keymap) -> Button:
    """Says what Enter will do. Until that is anything, it is dim and names the keys that choose."""
    answer = picker.on_enter
    button = enter_button(keymap, answer.words)
    if not answer.is_idle:
        return button
    digits = [key for key in map(picker.digit, picker.spots) if key.isdigit()]
    keys = f"1-{max(digits)}"
    return replace(button, key_name=keys, ink="gold on dialog")


def picker_hints(picker: Picker, keymap: Keymap) -> list[KeyHint]:
    """The keys for a choice, besides the one on the button."""
    hints = [(picker.arrows, picker.noun)] if len(picker.spots) > 1 else []
    if picker.on_space and keymap.space_marks:
        hints.append(("space", picker.on_space.words.lower()))
        if picker.count > 1:
            # The bar has room for one: the arrows until they have brought a cursor, then Space.
            return hints[1:] if picker.at else hints[:1]
    return hints


class QuestionBar(Panel[QuestionLine]):
    """It has one row, or two on a phone. On an upright one, its button has rows below those."""

    def show(self, line: QuestionLine) -> None:
        if line.button and not self.app.has_keys:
            line = replace(line, button=replace(line.button, key_name=""))
        super().show(line)

    def draw(self, canvas: Canvas, line: QuestionLine) -> None:
        area = canvas.area
        canvas.fill(area, "text on bar")
        if area.height > FINGER_ROWS:
            area, below = area.split_top(area.height - FINGER_ROWS)
            _draw_for_a_finger(canvas, below.inset(1), line)
            line = replace(line, button=None, place=None)
        inner = area.inset(1)
        x = canvas.write(inner, line.lead) + 1
        width = inner.right - x
        button_width = _width_of(line.button) if line.button else 0
        text = f"{line.name}: {line.text}" if line.name else line.text
        if not _fits(text, width, area.height, button_width):
            text = line.text
        rows = _rows(text, width, area.height)
        room = width - width_of(rows[-1]) - 1 if rows[-1] else inner.width
        right = inner.right
        if line.button:
            right = _draw_button(canvas, inner.row(area.height - 1), line.button, room) - 1
        for y, row in enumerate(rows):
            stop = right if y == area.height - 1 else inner.right
            canvas.text(Rect(x, y, stop - x, 1), row, line.ink)
        if line.place:
            left = inner.x if area.height > 1 else x + max(_ROOM_FOR_WORDS, width_of(text) + 1)
            _draw_bar(canvas, Rect(left, area.height - 1, inner.right - left, 1), *line.place)


def _draw_for_a_finger(canvas: Canvas, place: Rect, line: QuestionLine) -> None:
    if line.button:
        draw_button(canvas, place, _label(line.button, line.button.words), line.button.ink, "bar")
        canvas.clickable(place, KeyClicked(line.button.key))
    elif line.place:
        _draw_bar(canvas, place, *line.place)


def _draw_bar(canvas: Canvas, area: Rect, step: int, last: int) -> None:
    row = area.row(area.height // 2)
    if row.width < 2:
        return
    knob = round(step / max(1, last) * (row.width - 1))
    rest = row.width - 1 - knob
    spans = [("─" * knob, "title on bar bold"), ("●", "text on bar"), ("·" * rest, "faint on bar")]
    canvas.write(row, spans)
    for x in range(row.width):
        column = replace(area, x=area.x + x, width=1)
        canvas.clickable(column, StepClicked(round(x / (row.width - 1) * last)))


def _label(button: Button, words: str) -> str:
    return f" {button.key_name}  {words} " if button.key_name else f" {words} "


def _width_of(button: Button) -> int:
    return width_of(_label(button, button.words))


def _rows(text: str, width: int, height: int) -> list[str]:
    """The text in exactly `height` rows. The last has all that is left, however long."""
    wrapped = wrap(text, width)
    rows = [*wrapped[: height - 1], " ".join(wrapped[height - 1 :])]
    return rows + [""] * (height - len(rows))


def _fits(text: str, width: int, height: int, button_width: int) -> bool:
    last_row = _rows(text, width, height)[-1]
    return not last_row or width_of(last_row) + 1 + button_width <= width


def _draw_button(canvas: Canvas, row: Rect, button: Button, room: int) -> int:
    """Draws the button at the end of the row, and returns its first column."""
    around_the_words = _width_of(button) - width_of(button.words)
    words = clip(button.words, max(_SHORTEST_BUTTON, room - around_the_words))
    text = _label(button, words)
    place = Rect(row.right - width_of(text), row.y, width_of(text), 1)
    canvas.text(place, text, button.ink)
    canvas.clickable(place, KeyClicked(button.key))
    return place.x
