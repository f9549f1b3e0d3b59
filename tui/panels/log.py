"""The log panel: the game in sentences, newest last."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from core.game import Names, Sentence
from core.history import History, Position, Rewind
from core.narration import narrator
from tui.drawing.canvas import Canvas, wrap
from tui.panels.animation import TimedEvent
from tui.widgets.panel import Panel


class LogLine(Struct, frozen=True):
    sentence: Sentence
    # A sign and its ink in the margin, and the ink of the text.
    mark: str
    mark_ink: str
    ink: str


class Log:
    def __init__(self, history: History, seat: int, names: Names) -> None:
        self.history, self.seat, self._names = history, seat, names
        self._told: dict[int, list[Sentence]] = {}

    def sentences(self, entry: Position | Rewind) -> list[Sentence]:
        if entry.number not in self._told:
            self._told[entry.number] = narrator.tell(self.history, entry, self.seat, self._names)
        return self._told[entry.number]

    def lines(
        self, latest_first: Iterable[Position | Rewind], playing: TimedEvent | None = None
    ) -> Iterator[LogLine]:
        """Latest first, and no further than `playing` has got."""
        fresh = True
        for entry in latest_first:
            sentences = self.sentences(entry)
            if playing and entry.number >= playing.record:
                sentences = sentences[: playing.told if entry.number == playing.record else 0]
            if isinstance(entry, Rewind):
                style = "◄" if entry.kind == "undo" else "►", "info", "info"
            elif not self.history.in_force(entry):
                style = "×", "faint", "faint"
            else:
                ink = f"seat{entry.seat}" if entry.seat else "faint"
                style = "•", ink, "text" if fresh else "dim"
            fresh &= not sentences
            for sentence in reversed(sentences):
                yield LogLine(sentence, *style)


class LogPanel(Panel[Sequence[LogLine]]):
    def show_latest(self, latest_first: Iterable[LogLine]) -> None:
        self.show(list(islice(latest_first, self.app.size.height // 2)))

    def draw(self, canvas: Canvas, latest_first: Sequence[LogLine]) -> None:
        canvas.clickable(canvas.area, "log")
        y = canvas.area.height
        for line in latest_first:
            rows = wrap(line.sentence.text, canvas.area.width - 2)
            # Only the latest sentence is shown in part.
            if len(rows) > y and y < canvas.area.height:
                return
            y -= len(rows)
            for index, row in enumerate(rows):
                canvas.put(0, y + index, " " if index else line.mark, line.mark_ink)
                canvas.put(2, y + index, row, line.ink)
            if y <= 0:
                return


class TalkPanel(LogPanel):
    """Shown only where there is room for it."""
