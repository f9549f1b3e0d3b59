"""New saves from old ones: exports and branches."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.events import SPECTATOR
from core.history import Position
from saves.log.format import Record, encode_save, record_of
from saves.log.save import Save, new_dice_record, new_id, new_seed, require_known_rules


def export(save: Save, seat: int = SPECTATOR, *, full: bool = False) -> bytes:
    """Returns a save for sharing, with no secrets but those of `seat`.

    With `full`, or once the game is over, it is the whole save.
    """
    history = save.history
    if full or history.head.state.over:
        return save.to_bytes()
    censored = [
        replace(position, seed=None, events=[event.seen_by(seat) for event in position.events])
        for position in history.path_to(history.head)
    ]
    return encode_save(replace(save.header, seed=None), _renumbered(censored))


def branch(save: Save, position: Position, *, new_dice: bool) -> Save:
    """Makes a new game that plays on from `position`. If that has no seed, the dice are new."""
    require_known_rules(save.header, "This save")
    path = save.history.path_to(position)
    new_dice = new_dice or position.seed is None
    if new_dice:
        # A new seed at the end that was never used is dropped, or such records would pile up.
        while len(path) > 1 and not (path[-1].seat or path[-1].events):
            path.pop()
    set_up, *records = _renumbered(path)
    branched = Save(replace(save.header, id=new_id()), set_up)
    for record in records:
        branched.add(record)
    if new_dice:
        record, _ = new_dice_record(new_seed(), save.game, position.state, len(records) + 1)
        branched.add(record)
    return branched


def _renumbered(path: Sequence[Position]) -> list[Record]:
    return [record_of(replace(position, number=number)) for number, position in enumerate(path)]
