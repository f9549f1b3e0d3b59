"""A history in sentences, as one seat may hear it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from core.events import SPECTATOR
from core.game import Names, SeenEvent, Sentence
from core.history import SET_UP, History, Position, Rewind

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
