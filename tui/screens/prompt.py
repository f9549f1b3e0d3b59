"""The decision in front of a player: its question, its choices, and the highlight among them."""

from collections.abc import Awaitable, Callable, Sequence
from math import inf
from time import monotonic
from typing import Any

from core.game import AnyGame, Names, is_rearranging
from tui.drawing.canvas import Canvas, Rect, Span, wrap
from tui.panels.skin import Arranger
from tui.screens.lists import Cursor, draw_choices

REARRANGE = "rearrange"
_FEWEST_LOG_ROWS = 2


class Prompt:
    def __init__(
        self, game: AnyGame, view: Any, seat: int, legal: Sequence[str], names: Names, version: int
    ) -> None:
        self.seat, self.version, self.legal = seat, version, legal
        self.question = game.wording.ask(view, seat, names)
        self.moves = [move for move in legal if not is_rearranging(move)]
        self.labels = [game.wording.label(view, move, names) for move in self.moves]
        if len(self.moves) < len(legal):
            self.moves.append(REARRANGE)
            self.labels.append("Rearrange (or press →)")
        self.cursor = Cursor()
        self.arranger: Arranger | None = None
        self.hint = ""
        # When it was first painted. A key pressed before that cannot be its answer.
        self.shown = inf
        # Time to notice it, when it came up by itself while the player was pressing keys.
        self.grace = 0.0

    @property
    def move(self) -> str:
        return "" if self.arranger else self.moves[self.cursor.index]

    def highlight_next_with(self, word: str) -> bool:
        """Move on to a choice that names `word`. True if it already is the only such one."""
        naming = [i for i, move in enumerate(self.moves) if word in move.replace(",", " ").split()]
        if naming == [self.cursor.index]:
            return True
        later = [index for index in naming if index > self.cursor.index]
        self.cursor.index = (later or naming or [self.cursor.index])[0]
        return False

    def draw(
        self,
        canvas: Canvas,
        desk: Rect,
        asker: Sequence[Span],
        asides: Sequence[Span],
        choose: Callable[[int], Awaitable[None]],
    ) -> Rect:
        """Takes the bottom of the desk, and returns the rest."""
        self.shown = min(self.shown, monotonic() + self.grace)
        rows = wrapped(asides, desk.width)
        wanted = 0 if self.arranger else len(self.moves)
        choices = min(wanted, max(3, desk.height - _FEWEST_LOG_ROWS - 1 - len(rows)))
        rows = rows[: desk.height - 1 - choices]
        rest, mine = desk.split_top(desk.height - 1 - len(rows) - choices)
        draw_heading(canvas, mine, asker, rows)
        if choices:
            area = mine.split_top(1 + len(rows))[1]
            draw_choices(
                canvas, area._replace(width=min(area.width, 60)), self.labels, self.cursor, choose
            )
        return rest


def draw_heading(
    canvas: Canvas, area: Rect, spans: Sequence[Span], below: Sequence[Span] = ()
) -> None:
    canvas.fill(area.row(0), "text on bar")
    canvas.write(area.row(0), spans)
    for index, (row, ink) in enumerate(below, 1):
        canvas.text(area.row(index), row, ink)


def wrapped(lines: Sequence[Span], width: int) -> list[Span]:
    return [(row, ink) for text, ink in lines for row in wrap(text, width)]
