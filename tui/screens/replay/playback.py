"""A game to look back on, and what its viewer may do with it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from core.history import Position
from saves.log.save import Save
from tui.session.slices import Turn


class Playback(NamedTuple):
    save: Save
    viewer: int
    # The seats whose secrets may be seen before the game is over.
    seats: Sequence[int]
    # Plays on from a position, with new dice or not.
    take_over: Callable[[Position, bool], object]
    allows_help: bool = True
    turn: Turn = nullcontext
    # If not, `take_over` refuses, and says why.
    can_take_over: bool = True
