"""A history as a list: turn by turn, with each abandoned line under the step that it left."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from core.history import SET_UP, History, Position


class TimelineRow(Struct, frozen=True):
    """A turn's heading or a fold has the first position that belongs to it."""

    kind: Literal["turn", "step", "fold"]
    position: Position
    depth: int = 0
    # For a fold, the moves on its line.
    moves: int = 0


def rows_of(history: History, unfolded: Collection[int]) -> Iterator[TimelineRow]:
    """`unfolded` has the first record of each abandoned line that is to be shown."""
    children = defaultdict(list)
    for entry in history.entries[1:]:
        if isinstance(entry, Position):
            children[entry.parent].append(entry)

    def line_from(position: Position) -> list[Position]:
        """Where it forks, the later way."""
        line = [position]
        while following := children[line[-1].number]:
            line.append(following[-1])
        return line

    def walk(line: list[Position], depth: int) -> Iterator[TimelineRow]:
        turn = None
        on_line = {position.number for position in line}
        for position in line:
            before = history.state_before(position)
            if not depth and position.number != SET_UP and before.turn != turn:
                turn = before.turn
                yield TimelineRow("turn", position)
            yield TimelineRow("step", position, depth)
            for other in children[position.number]:
                if other.number not in on_line:
                    abandoned = line_from(other)
                    yield TimelineRow(
                        "fold", other, depth + 1, sum(bool(p.seat) for p in abandoned)
                    )
                    yield from walk(abandoned, depth + 1) if other.number in unfolded else ()

    return walk(history.path_to(history.head), 0)
