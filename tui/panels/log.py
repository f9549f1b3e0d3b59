"""The log panel: the game in sentences, newest last."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from core import narration
from core.game import Names, Sentence
from core.history import History, Position, Rewind
from tui.drawing.canvas import Canvas, Rect, wrap
from tui.panels.reel import Shot


class LogLine(Struct, frozen=True):
    sentence: Sentence
    # A sign and its ink in the margin, and the ink of the text.
    mark: str
    mark_ink: str
    ink: str


class Log:
    def __init__(self, history: History, seat: int, names: Names) -> None:
        self._history, self.seat, self._names = history, seat, names
        self._told: dict[int, list[Sentence]] = {}

    def sentences(self, entry: Position | Rewind) -> list[Sentence]:
        if entry.number not in self._told:
            self._told[entry.number] = narration.tell(self._history, entry, self.seat, self._names)
        return self._told[entry.number]

    def lines(
        self, latest_first: Iterable[Position | Rewind], shot: Shot | None = None
    ) -> Iterator[LogLine]:
        """Latest first, and no further than `shot` has got."""
        fresh = True
        for entry in latest_first:
            sentences = self.sentences(entry)
            if shot and entry.number >= shot.record:
                sentences = sentences[: shot.told * (entry.number == shot.record)]
            if isinstance(entry, Rewind):
                style = "◄" if entry.kind == "undo" else "►", "info", "info"
            elif not self._history.in_force(entry):
                style = "×", "faint", "faint"
            else:
                ink = f"seat{entry.seat}" if entry.seat else "faint"
                style = "•", ink, "text" if fresh else "dim"
            fresh &= not sentences
            for sentence in reversed(sentences):
                yield LogLine(sentence, *style)


def draw_log(canvas: Canvas, area: Rect, latest_first: Iterable[LogLine]) -> None:
    y = area.bottom
    for line in latest_first:
        rows = wrap(line.sentence.text, area.width - 2)
        if y - len(rows) < area.y and y < area.bottom:
            return
        y -= len(rows)
        for index, row in enumerate(rows):
            if y + index >= area.y:
                canvas.put(area.x, y + index, " " if index else line.mark, line.mark_ink)
                canvas.put(area.x + 2, y + index, row, line.ink)
        if y <= area.y:
            return
