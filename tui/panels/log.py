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
        self.history = history
        self.seat = seat
        self._names = names
        self._told: dict[int, list[Sentence]] = {}

    def sentences(self, entry: Position | Rewind) -> list[Sentence]:
        if entry.number not in self._told:
            self._told[entry.number] = narrator.tell(self.history, entry, self.seat, self._names)
        return self._told[entry.number]

    def lines(
        self, latest_first: Iterable[Position | Rewind], playing: TimedEvent | None = None
    ) -> Iterator[LogLine]:
        """The lines of these entries, latest first, less those that `playing` has not reached."""
        is_latest = True
        for entry in latest_first:
            sentences = self.sentences(entry)
            if playing and entry.number > playing.record:
                sentences = []
            elif playing and entry.number == playing.record:
                sentences = sentences[: playing.told]
            mark, mark_ink, ink = self._mark_and_inks(entry, is_latest)
            for sentence in reversed(sentences):
                yield LogLine(sentence, mark, mark_ink, ink)
            if sentences:
                is_latest = False

    def _mark_and_inks(self, entry: Position | Rewind, is_latest: bool) -> tuple[str, str, str]:
        if isinstance(entry, Rewind):
            mark = "◄" if entry.kind == "undo" else "►"
            return mark, "info", "info"
        if not self.history.in_force(entry):
            return "×", "faint", "faint"
        mark_ink = f"seat{entry.seat}" if entry.seat else "faint"
        ink = "text" if is_latest else "dim"
        return "•", mark_ink, ink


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
    """What the players at a table have said. Only a roomy screen shows it."""
