"""What is reported with a game's result: undos, moves that bots made for people, and luck."""

from collections import Counter, defaultdict

from core.events import SPECTATOR
from core.game import Luck, Names
from core.history import History, Position, Rewind
from core.narration.narrator import seen_events
from core.text import counted


def footnotes(history: History, names: Names) -> list[str]:
    """The notes under a result: how many undos there were, and how many moves bots stood in for."""
    return [_undo_count(history), *stand_in_counts(history, names)]


def _stood_in_for(history: History) -> dict[int, tuple[int, int]]:
    """For each seat that a bot stood in for: the bot's moves, and all the moves of that seat.

    Moves that were undone do not count.
    """
    if not any(isinstance(entry, Position) and entry.stand_in for entry in history.entries):
        return {}
    moves = list(history.back_from(history.head))
    made = Counter(move.seat for move in moves)
    by_bot = Counter(move.seat for move in moves if move.stand_in)
    return {seat: (count, made[seat]) for seat, count in sorted(by_bot.items())}


def mostly_absent(history: History) -> tuple[int, ...]:
    """The seats of people for whom a bot made most moves. The game does not count for them."""
    counts = _stood_in_for(history)
    return tuple(seat for seat, (by_bot, made) in counts.items() if 2 * by_bot > made)


def stand_in_counts(history: History, names: Names) -> list[str]:
    return [
        f"A bot made {by_bot} of {names[seat - 1]}'s {counted(made, 'move')}."
        for seat, (by_bot, made) in _stood_in_for(history).items()
    ]


def _undo_count(history: History) -> str:
    undos = [
        entry for entry in history.entries if isinstance(entry, Rewind) and entry.kind == "undo"
    ]
    if not undos:
        return "No undos."
    seen = sum(undo.revealed for undo in undos)
    return f"{counted(len(undos), 'undo')}, {seen} of them after seeing dice or cards."


def luck_report(history: History, names: Names) -> list[Luck]:
    """Each seat's rolls, summed for each kind of die. Rolls that were undone do not count."""
    dice: dict[tuple[str, int, bool], list[Luck]] = defaultdict(list)
    for move in history.back_from(history.head):
        for seen in seen_events(history, move, SPECTATOR, names):
            if die := history.game.luck(seen.event, seen.after):
                dice[die.what, die.seat, die.more_is_better].append(die)
    return [
        Luck(
            seat,
            what,
            got=sum(die.got for die in rolled),
            expected=sum(die.expected for die in rolled),
            variance=sum(die.variance for die in rolled),
            more_is_better=more_is_better,
        )
        for (what, seat, more_is_better), rolled in sorted(dice.items())
    ]


def luck_in_a_line(history: History, names: Names) -> str:
    """Names only the rolls that were out of the ordinary."""
    unusual = [
        f"{names[luck.seat - 1]} had {luck.verdict} luck with {luck.what}: {luck.got:g}, "
        f"where {luck.expected:.0f} is usual."
        for luck in luck_report(history, names)
        if luck.verdict != "fair"
    ]
    return " ".join(unusual[:2]) or "The dice favoured nobody."


def tell_luck(history: History, names: Names) -> list[str]:
    return [
        f"{luck.what}: {names[luck.seat - 1]} got {luck.got:g}; expected {luck.expected:.1f}."
        for luck in luck_report(history, names)
    ]
