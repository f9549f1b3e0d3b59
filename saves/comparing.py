"""How two saves stand to each other: the same, one newer, parted, or of different games."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from core.events import SPECTATOR, Event
from core.history import SET_UP, History, Position
from core.players import name_key
from saves import boxes
from saves.save import Save

# "altered" is for two that claim one start, of which one has other dice, players or options.
Relation = Literal["same", "newer", "older", "parted", "altered", "unrelated"]


class Comparison(Struct, frozen=True):
    relation: Relation
    words: str
    # Whether it has the other's line in force, and keeps the other's seed.
    continues: bool = False


def compare(save: Save, other: Save, other_name: str) -> Comparison:
    """`save` as seen from `other`. Neither is judged here."""
    if difference := _other_start(save, other):
        if save.header.id != other.header.id:
            return Comparison("unrelated", f"Another game than {other_name}: {difference}.")
        return Comparison("altered", f"It has the id of {other_name}, but {difference}.")
    line, other_line = (each.history.path_to(each.history.head) for each in (save, other))
    shared = _shared_length(line, other_line)
    holds, is_held = _holds(save.history, other_line), _holds(other.history, line)
    if holds and is_held and not shared == len(line) == len(other_line):
        # Each has been where the other stands, so the longer log has undone or redone since.
        more_records = len(save.history.entries) - len(other.history.entries)
        holds, is_held = more_records > 0, more_records < 0
    if holds:
        return _held(line, other_line, shared, other_name)
    if is_held:
        steps = f"This is at step {line[-1].step}, and that at step {other_line[-1].step}"
        return Comparison("older", f"{other_name} is newer. {steps}.")
    return _parted(
        line[shared:], other_line[shared:], line[shared - 1].step if shared else -1, other_name
    )


def shared_line(save: Save, other: Save) -> list[Position]:
    """As much of the line in force of `save` as `other` has in force too."""
    line, other_line = (each.history.path_to(each.history.head) for each in (save, other))
    return line[: _shared_length(line, other_line)]


def _other_start(save: Save, other: Save) -> str:
    def facts(of: Save) -> dict[str, Any]:
        header = of.header
        same_id = save.header.id == other.header.id
        one, several = ("was changed", "were changed") if same_id else ("differs", "differ")
        return {
            "the game is another": (header.game, header.rules),
            f"the seed {one}": header.seed_hash,
            f"the players {several}": [(name_key(p.name), p.bot) for p in header.seats],
            f"the options {several}": (header.options, header.undo),
            f"the components {several}": boxes.with_shipped_text(of.game, header.box),
        }

    pairs = zip(facts(save).items(), facts(other).values(), strict=True)
    return next((words for (words, ours), theirs in pairs if ours != theirs), "")


def _held(
    line: Sequence[Position], earlier: Sequence[Position], shared: int, name: str
) -> Comparison:
    """For a save whose log has the whole of the `earlier` line."""
    start, end = earlier[-1].step, line[-1].step
    if shared < len(earlier):
        undone = f"it takes back the moves after step {line[shared - 1].step}"
        return Comparison("newer", f"Newer than {name}, but {undone}.")
    relation: Relation = "same" if len(line) == shared else "newer"
    words = f"The same game as {name}, at the same step"
    if relation == "newer":
        words = f"Newer than {name}: it continues the same game from step {start} to step {end}"
    if new_dice := [position.step for position in line[shared:] if not position.seat]:
        return Comparison(relation, f"{words}, but with new dice after step {new_dice[0]}.")
    if any(theirs.seed and not ours.seed for ours, theirs in zip(line, earlier, strict=False)):
        return Comparison(relation, f"{words}, but it leaves out the seed.")
    if not line[-1].seed and line[-1].state.over:
        return Comparison(relation, f"{words}, but it is finished and does not show the seed.")
    if line[-1].seed and not earlier[-1].seed:
        words += ", and it shows the seed whose hash that gives"
    return Comparison(relation, f"{words}.", continues=True)


def _parted(
    rest: Sequence[Position], other_rest: Sequence[Position], last_shared: int, name: str
) -> Comparison:
    words = f"It parts from {name} at step {last_shared + 1}"
    if rest and other_rest:
        ours, theirs = rest[0], other_rest[0]
        if ours.seed_hash != theirs.seed_hash:
            return Comparison("altered", f"{words}, where the seed was changed.")
        if (ours.seat, ours.move) == (theirs.seat, theirs.move):
            return Comparison("altered", f"{words}, where the same move has other dice.")
    return Comparison("parted", f"{words}, and neither continues the other.")


def _shared_length(line: Sequence[Position], other: Sequence[Position]) -> int:
    pairs = enumerate(zip(line, other, strict=False))
    return next((n for n, pair in pairs if not _alike(*pair)), min(len(line), len(other)))


def _holds(history: History, line: Sequence[Position]) -> bool:
    """Whether all of `line` is in the log, in force or abandoned."""
    # For each record that is on the line, how much of the line leads to it.
    matched: dict[int, int] = {}
    for entry in history.entries:
        if isinstance(entry, Position):
            index = 0 if entry.number == SET_UP else matched.get(entry.parent)
            if index is not None and _alike(entry, line[index]):
                if index + 1 == len(line):
                    return True
                matched[entry.number] = index + 1
    return False


def _alike(one: Position, other: Position) -> bool:
    return (
        (one.seat, one.move, one.seed_hash) == (other.seat, other.move, other.seed_hash)
        and len(one.events) == len(other.events)
        and all(map(_agree, one.events, other.events))
    )


def _agree(one: Event[Any], other: Event[Any]) -> bool:
    """An export may hide what the other shows."""
    return one == other or one.seen_by(SPECTATOR) == other or one == other.seen_by(SPECTATOR)
