"""How the commands find and read a save, and print a position."""

import json
import sys
from typing import Any

from core.errors import Refusal
from core.events import SPECTATOR
from core.history import Position
from saves.decoding import read_limited, read_stream
from saves.folder import SaveFolder
from saves.reading import parse_save
from saves.save import Save
from tui.output import say, warn


def say_json(value: Any) -> None:
    say([json.dumps(value)])


def source_name(text: str) -> str:
    return "standard input" if text == "-" else str(SaveFolder().find(text, examples=True))


def read_source(text: str) -> bytes:
    """`-` is standard input."""
    if text == "-":
        return read_stream(sys.stdin.buffer, source_name(text))
    return read_limited(SaveFolder().find(text, examples=True))


def load(text: str, *, quiet: bool = False) -> Save:
    """For reading only."""
    save = parse_save(read_source(text), source_name(text))
    if not quiet:
        warn(*save.notes)
    return save


def seat_of(save: Save, seat: int | None) -> int:
    if seat is not None and not 1 <= seat <= len(save.names):
        raise Refusal(f"There is no seat {seat}. This game has seats 1 to {len(save.names)}.")
    return seat or SPECTATOR


def position_at(save: Save, step: int | None) -> Position:
    """Steps before any damage can be had; the end of a damaged save cannot."""
    if step is None or step > save.history.head.step:
        save.require_whole()
    elif save.damage:
        warn(save.damage)
    return save.history.head if step is None else save.history.at_step(step)


def show(save: Save, position: Position, seat: int, as_json: bool) -> None:
    game, state, names = save.game, position.state, save.names
    due, view = game.due(state), game.view(state, seat)
    mover = seat or min(due, default=SPECTATOR)
    moves = game.moves(state, mover)
    lines = game.wording.describe(view, names)
    if state.over:
        lines += game.wording.result(view, names)
    elif moves:
        lines.append(
            f"{names[mover - 1]} (seat {mover}): {game.wording.ask(view, mover, names).text}"
        )
    else:
        lines.append(f"{names[due[0] - 1]} (seat {due[0]}) is to move.")
    if as_json:
        say_json({
            "game": game.name,
            "step": position.step,
            "seats": [{"name": player.name, "bot": player.bot} for player in save.header.seats],
            "to_act": due,
            "moves": moves,
            "over": state.over,
            "winners": state.winners,
            "text": lines,
        })  # fmt: skip
        return
    widest = max(map(len, moves), default=0)
    labelled = (f"  {move:<{widest}}  {game.wording.label(view, move, names)}" for move in moves)
    say([f"{game.title}, step {position.step}", *lines, *labelled])
