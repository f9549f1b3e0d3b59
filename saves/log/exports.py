"""New saves from old ones: exports and branches."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.events import SPECTATOR
from core.history import Position
from saves.log.format import Record, encode_save, record_of
from saves.log.save import Save, new_id, new_seed, require_known_rules, taking_up


def export(save: Save, seat: int = SPECTATOR, *, full: bool = False) -> bytes:
    """Spoiler-free for `seat`, unless `full` or the game is over."""
    history = save.history
    if full or history.head.state.over:
        return save.to_bytes()
    censored = [
        replace(position, seed=None, events=[event.seen_by(seat) for event in position.events])
        for position in history.path_to(history.head)
    ]
    return encode_save(replace(save.header, seed=None), _renumbered(censored))


def branch(save: Save, position: Position, *, new_dice: bool) -> Save:
    """A new game that takes over from `position`. Without a seed there, the dice are new anyway."""
    require_known_rules(save.header, "This save")
    path = save.history.path_to(position)
    if new_dice := new_dice or position.seed is None:
        # Dice that were taken up and never rolled would only pile up.
        while len(path) > 1 and not (path[-1].seat or path[-1].events):
            path.pop()
    set_up, *records = _renumbered(path)
    branched = Save(replace(save.header, id=new_id()), set_up)
    for record in records:
        branched.add(record)
    if new_dice:
        branched.add(taking_up(new_seed(), save.game, position.state, len(records) + 1)[0])
    return branched


def _renumbered(path: Sequence[Position]) -> list[Record]:
    return [record_of(replace(position, number=number)) for number, position in enumerate(path)]
