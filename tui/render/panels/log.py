"""The panel that shows the game in sentences, newest last."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from tui.play.seen.story import LogLine
from tui.render.drawing.canvas import Canvas, Rect, Span, wrap
from tui.render.widgets.panel import Panel

# For each kind of line but a move's: the sign in its margin, and the ink of both.
_MARKS = {
    "undo": ("◄", "info"),
    "redo": ("►", "info"),
    "abandoned": ("×", "faint"),
    "talk": ("•", "title"),
    "note": (" ", "dim"),
}


def mark_of(line: LogLine) -> Span:
    return _MARKS.get(line.kind) or ("•", f"seat{line.seat}" if line.seat else "faint")


def ink_of(line: LogLine) -> str:
    return "text" if line.kind == "move" else _MARKS[line.kind][1]


class DeskText(Struct, frozen=True):
    # What the player should read now. It comes first, and the log has the rest of the room.
    notes: Sequence[Span]
    latest_first: Sequence[LogLine]


class LogPanel(Panel[DeskText]):
    def show_latest(self, latest_first: Iterable[LogLine], notes: Sequence[Span] = ()) -> None:
        lines = list(islice(latest_first, self.outer_size.height))
        self.show(DeskText([note for note in notes if note[0]], lines))

    def on_resize(self) -> None:
        # It may have room for more lines than it was given.
        self.app.show_again()

    def draw(self, canvas: Canvas, text: DeskText) -> None:
        draw_desk(canvas, canvas.area, text)


def draw_desk(canvas: Canvas, area: Rect, text: DeskText) -> None:
    for index, (note, ink) in enumerate(text.notes):
        # Only the most urgent note is ever shown in part.
        if index == 0 or len(wrap(note, area.width)) <= area.height:
            area = area.without_top(canvas.paragraph(area, note, ink))
    canvas.clickable(area, "log")
    y = area.bottom
    for line in text.latest_first:
        rows = wrap(line.sentence.text, area.width - 2)
        if y - len(rows) < area.y:
            # Only the latest sentence is shown in part.
            if y < area.bottom or text.notes:
                return
            rows = rows[: area.height]
        is_latest = y == area.bottom
        ink = "dim" if line.kind == "move" and not is_latest else ink_of(line)
        y -= len(rows)
        canvas.put(area.x, y, *mark_of(line))
        for index, row in enumerate(rows):
            canvas.put(area.x + 2, y + index, row, ink)


class TalkPanel(LogPanel):
    """What the players at a table have said. Only a roomy screen shows it."""
