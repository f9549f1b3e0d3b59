"""A highlight that moves in a list."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from tui.drawing.canvas import Canvas, Rect, pad

# The actions that move a highlight, and how far.
STEPS = {
    "up": -1, "left": -1, "page_up": -10, "first": -(10**9),
    "down": 1, "right": 1, "page_down": 10, "last": 10**9,
}  # fmt: skip


class Cursor:
    def __init__(self, index: int = 0, *, round_the_ends: bool = True) -> None:
        self.index = index
        self._round_the_ends = round_the_ends
        self._top = 0

    def move(self, action: str, count: int) -> None:
        step = STEPS[action]
        if abs(step) == 1 and self._round_the_ends and count:
            self.index = (self.index + step) % count
        else:
            self.index = max(0, min(count - 1, self.index + step))

    def window(self, count: int, height: int) -> range:
        """The rows to show, scrolled no more than it takes to keep the highlight in sight."""
        self.index = max(0, min(self.index, count - 1))
        self._top = max(0, self.index - height + 1, min(self._top, self.index, count - height))
        return range(self._top, min(count, self._top + height))


def draw_choices(
    canvas: Canvas,
    area: Rect,
    labels: Sequence[str],
    cursor: Cursor,
    choose: Callable[[int], Awaitable[None] | None],
    behind: str = "page",
) -> None:
    rows = cursor.window(len(labels), area.height)
    for y, index in enumerate(rows, area.y):
        digit = str((index + 1) % 10) if index < 10 else " "
        label = pad(labels[index], area.width - 4)
        if index == cursor.index:
            canvas.put(area.x, y, f"► {digit} {label}", "black on select bold")
        else:
            canvas.put(area.x + 2, y, digit, f"gold on {behind}")
            canvas.put(area.x + 4, y, label, f"text on {behind}")
        canvas.clickable(Rect(area.x, y, area.width, 1), partial(choose, index))
    draw_more(canvas, area, rows, len(labels))


def draw_more(canvas: Canvas, area: Rect, rows: range, count: int) -> None:
    if rows.start:
        canvas.put(area.right - 1, area.y, "▲", "gold on bar")
    if rows.stop < count:
        canvas.put(area.right - 1, area.bottom - 1, "▼", "gold on bar")
