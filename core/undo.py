"""Where an undo goes, and who has to agree to it."""

from collections.abc import Collection
from typing import Literal, get_args

from core.history import History, Position

UndoPolicy = Literal["free", "fair", "off"]
UNDO_POLICIES: tuple[UndoPolicy, ...] = get_args(UndoPolicy)
# For each policy, its name in set-up and what it means.
UNDO_WORDS = {
    "free": ("Any time", "Anyone can undo anything at once. Undos are counted."),
    "fair": ("If all agree", "A misclick is undone at once. More needs everyone's yes."),
    "off": ("Never", "What is done is done."),
}


def undo_target(
    history: History, seats: Collection[int], *, chosen_only: bool = False
) -> Position | None:
    """The position just before the last move of one of `seats`, or None if they have made none.

    The moves of a race against the clock are undone together. With `chosen_only`, a move that
    was the only one possible is undone together with the choice before it.
    """

    def counts(move: Position) -> bool:
        if move.seat not in seats:
            return False
        return not (chosen_only and history.game.is_forced(history.state_before(move)))

    moves = history.back_from(history.head)
    move = next(filter(counts, moves), None)
    if move is None:
        return None
    while history.game.race(history.state_before(move)):
        earlier = next(moves, None)
        if earlier is None:
            break
        move = earlier
    if move.seat not in seats:
        # Someone else started the race, and would only start it again: stop just after that.
        return move
    return history.position(move.parent)


def is_misclick(history: History, target: Position, seat: int) -> bool:
    """Whether going to `target` touches only moves of `seat` that revealed nothing."""
    taken, restored = history.between(history.head, target)
    own = all(move.seat == seat for move in (*taken, *restored))
    return own and not history.reveals_since(target)
