"""Judging a save again: every move by the rules, and every die by the seed."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import Any

import msgspec

from core.chance import Chance, Recorded, Seeded, seed_hash
from core.errors import Impossible, Refusal, require
from core.events import Event, Play
from core.history import SET_UP, Position, Rewind
from core.narration import undo_count
from core.text import counted, printable
from saves import boxes
from saves.save import Save


def verify(save: Save, name: str) -> list[str]:
    """Say what was checked, or refuse with the first wrong line."""
    header, history = save.header, save.history
    if header.seed is not None and seed_hash(header.seed) != header.seed_hash:
        raise Refusal(f"{name}, line 1: the seed does not match its hash, so one was changed.")
    judged = header.rules == save.game.revision
    seeded = cache(Seeded)
    for entry in history.entries if judged else ():
        try:
            if isinstance(entry, Rewind):
                require(header.undo != "off", "undo is off in this game")
            else:
                _judge(save, entry, seeded(entry.seed) if entry.seed else _recorded(entry))
        except Refusal as fault:
            line = save.line_numbers[entry.number]
            raise Refusal(printable(f"{name}, line {line}: {str(fault)[:300]}")) from None
    if save.damage:
        raise Refusal(save.damage)
    return _findings(save, judged)


def _recorded(position: Position) -> Recorded:
    return Recorded(getattr(e, e.by_chance) for e in position.events if e.by_chance)


def _judge(save: Save, position: Position, chance: Chance) -> None:
    game, before = save.game, save.history.state_before(position)
    if position.seat:
        _compare(position.events, game.decide(before, position.seat, position.move, chance).events)
        return
    if position.number == SET_UP:
        play = Play(before, chance)
        game.set_up(play)
    elif position.seed:
        require(seed_hash(position.seed) == position.seed_hash, "the seed does not match its hash")
        play = Play(before, chance)
        game.deal_again(play)
    else:
        # An export hides more than was hidden when these dice were taken up, so which secrets
        # were dealt again cannot be told. That nothing else happened can.
        play = Play(before, Seeded("any"))
        game.deal_again(play)
        kinds = {type(event) for event in play.events}
        require(all(type(e) in kinds for e in position.events), "new dice may only deal secrets")
        return
    _compare(position.events, play.events)


def _compare(recorded: Sequence[Event[Any]], due: Sequence[Event[Any]]) -> None:
    if list(recorded) == due:
        return
    for found, expected in zip_longest(recorded, due):
        if found != expected:
            judge = (
                "seed gives" if type(found) is type(expected) and found.by_chance else "rules give"
            )
            raise Impossible(f"it records {_shown(found)} where the {judge} {_shown(expected)}.")


def _shown(event: Event[Any] | None) -> str:
    return msgspec.json.encode(event).decode() if event else "nothing more"


def _findings(save: Save, judged: bool) -> list[str]:
    header, history = save.header, save.history
    positions = [entry for entry in history.entries if isinstance(entry, Position)]
    moves = [position for position in positions if position.seat]
    unseeded = sum(move.seed is None for move in moves)
    if not judged:
        verdict = (
            f"played under rules revision {header.rules}, not {save.game.revision}, "
            "so only its structure and state were checked."
        )
    elif unseeded or header.seed is None:
        verdict = (
            f"{counted(len(moves), 'move')} by the rules. "
            f"No seed for {unseeded} of them, so those dice are not checked."
        )
    else:
        verdict = f"{counted(len(moves), 'move')} by the rules, and every die by the seed."
    findings = [f"ok: {verdict}", f"Seed hash {header.seed_hash}.", undo_count(history)]
    findings += [f"New dice after step {p.step}." for p in positions[1:] if not p.seat]
    if not boxes.is_shipped(save.game, header.box):
        findings.append("Its components are not those that ship with this version.")
    return findings + save.notes
