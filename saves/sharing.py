"""New saves from old ones: exports and branches."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.chance import Seeded, seed_hash
from core.events import SPECTATOR, Play
from core.history import Position
from saves.format import NewSeed, Record, record_of
from saves.save import Save, new_id, new_seed


def export(save: Save, seat: int = SPECTATOR, *, full: bool = False) -> bytes:
    """Spoiler-free for `seat`, unless `full` or the game is over."""
    history = save.history
    if full or history.head.state.over:
        return save.to_bytes()
    censored = [
        replace(position, seed=None, events=[event.seen_by(seat) for event in position.events])
        for position in history.path_to(history.head)
    ]
    set_up, *records = _renumbered(censored)
    exported = Save(replace(save.header, seed=None), set_up)
    for record in records:
        exported.add(record)
    return exported.to_bytes()


def branch(save: Save, position: Position, *, new_dice: bool) -> Save:
    """A new game that takes over from `position`. Without a seed there, the dice are new anyway."""
    set_up, *records = _renumbered(save.history.path_to(position))
    branched = Save(replace(save.header, id=new_id()), set_up)
    for record in records:
        branched.add(record)
    if new_dice or position.seed is None:
        seed = new_seed()
        play = Play(position.state, Seeded(seed))
        save.game.deal_again(play)
        branched.add(NewSeed(len(records) + 1, seed, seed_hash(seed), tuple(play.events)))
    return branched


def _renumbered(path: Sequence[Position]) -> list[Record]:
    return [record_of(replace(position, number=number)) for number, position in enumerate(path)]
