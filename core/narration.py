"""A history in sentences, as one seat may hear it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from core.events import SPECTATOR
from core.game import Luck, Names, SeenEvent, Sentence
from core.history import SET_UP, History, Position, Rewind
from core.text import counted

# The rules pages explain undo and new dice under this mark.
UNDO_RULE = "U"


def seen_events(
    history: History, position: Position, seat: int, names: Names
) -> Iterator[SeenEvent]:
    game, state = history.game, history.state_before(position)
    before = game.view(state, seat)
    for event in position.events:
        state = event.apply(state)
        visible, after = event.seen_by(seat), game.view(state, seat)
        yield SeenEvent(visible, before, after, game.wording.tell(visible, after, names))
        before = after


def tell(history: History, entry: Position | Rewind, seat: int, names: Names) -> list[Sentence]:
    if isinstance(entry, Rewind):
        return [Sentence(_tell_rewind(history, entry, names), UNDO_RULE)]
    told = [seen.sentence for seen in seen_events(history, entry, seat, names) if seen.sentence]
    if entry.number != SET_UP and not entry.seat:
        return [Sentence("New dice from here on.", UNDO_RULE), *told]
    if entry.stand_in and told:
        told[0] = Sentence(
            f"{told[0].text} (A bot moved for {names[entry.seat - 1]}.)", told[0].rule
        )
    return told


def tell_from(history: History, record: int, seat: int, names: Names) -> list[str]:
    """All from this record on. A negative number counts from the end."""
    entries = history.entries[record:]
    return [sentence.text for entry in entries for sentence in tell(history, entry, seat, names)]


def recap(
    history: History, moves: Iterable[Position], seat: int, names: Names
) -> list[tuple[int, str]]:
    """For each turn that these moves are part of: whose it was, and what it came to."""
    events = (seen for move in moves for seen in seen_events(history, move, seat, names))
    turns = [list(turn) for _, turn in groupby(events, lambda seen: seen.before.turn)]
    told = ((turn[0].before.seat, history.game.wording.recap(turn, names)) for turn in turns)
    return [(player, text) for player, text in told if text]


def _tell_rewind(history: History, rewind: Rewind, names: Names) -> str:
    step = history.position(rewind.target).step
    who = f" by {names[rewind.seat - 1]}" if rewind.seat else ""
    if rewind.kind == "redo":
        return f"Redo{who}: on to step {step}."
    seen = ", after seeing dice or cards" if rewind.revealed else ""
    if history.between(history.position(rewind.source), history.position(rewind.target))[1]:
        return f"Undo{who}: over to another line of play, at step {step}{seen}."
    return f"Undo{who}: back to step {step}{seen}."


def name_move(history: History, move: Position, names: Names) -> str:
    """Who did what, in the words of the choice that they took."""
    game, state = history.game, history.state_before(move)
    # Only `verify` judges a recorded move, so it may be anything.
    legal = move.move in game.moves(state, move.seat)
    what = game.wording.label(game.view(state, SPECTATOR), move.move, names) if legal else move.move
    return f"{'A bot for ' if move.stand_in else ''}{names[move.seat - 1]}: {what}"


def list_rewind(history: History, target: Position, names: Names) -> list[str]:
    """Exactly which moves would go, and which come back, if play went to `target`."""
    taken, restored = history.between(history.head, target)
    return [
        f"{verb} step {move.step}, {name_move(history, move, names)}"
        for verb, moves in (("Takes back", taken), ("Restores", restored))
        for move in moves
    ]


def footnotes(history: History, names: Names) -> list[str]:
    """What a result has to be read with: the undos, and the moves that were not a person's own."""
    return [_undo_count(history), *stand_in_counts(history, names)]


def _stood_in_for(history: History) -> dict[int, tuple[int, int]]:
    """By seat, on the line in force: how many moves a bot made for a person, and of how many."""
    if not any(isinstance(entry, Position) and entry.stand_in for entry in history.entries):
        return {}
    moves = list(history.back_from(history.head))
    made = Counter(move.seat for move in moves)
    by_bot = Counter(move.seat for move in moves if move.stand_in)
    return {seat: (count, made[seat]) for seat, count in sorted(by_bot.items())}


def mostly_absent(history: History) -> tuple[int, ...]:
    """The people for whom a bot made most of the moves. The game does not count for them."""
    return tuple(s for s, (by_bot, made) in _stood_in_for(history).items() if 2 * by_bot > made)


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
    """Each seat's dice on the line in force, summed by kind."""
    dice: dict[tuple[str, int, bool], list[Luck]] = defaultdict(list)
    for move in history.back_from(history.head):
        for seen in seen_events(history, move, SPECTATOR, names):
            if die := history.game.luck(seen.event, seen.after):
                dice[die.what, die.seat, die.more_is_better].append(die)
    return [
        Luck(
            seat,
            what,
            sum(d.got for d in rolled),
            sum(d.expected for d in rolled),
            sum(d.variance for d in rolled),
            better,
        )
        for (what, seat, better), rolled in sorted(dice.items())
    ]


def tell_luck(history: History, names: Names) -> list[str]:
    return [
        f"{luck.what}: {names[luck.seat - 1]} got {luck.got:g}; expected {luck.expected:.1f}."
        for luck in luck_report(history, names)
    ]
