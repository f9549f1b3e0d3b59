"""A daily game, as its save shows it. It is a contest, so it gives no help until it is over."""

import re
from datetime import date
from functools import lru_cache

from core.chance import seed_from, seed_hash
from core.errors import Refusal
from saves.log.save import Save


def seed_of_the_day(game: str, day: str) -> str:
    return seed_from(f"daily {game} {day}")


@lru_cache(maxsize=256)
def day_of(game: str, save_id: str, hash_of_seed: str) -> str:
    """Returns the day of a daily game, or "" for any other game.

    The seed alone would not tell, since a branch has the same seed. It has another id.
    """
    found = re.match(r"daily-(\d{4}-\d\d-\d\d)-", save_id)
    if not found or seed_hash(seed_of_the_day(game, found[1])) != hash_of_seed:
        return ""
    try:
        return date.fromisoformat(found[1]).isoformat()
    except ValueError:
        return ""


def day_of_save(save: Save) -> str:
    return day_of(save.header.game, save.header.id, save.header.seed_hash)


def is_a_contest(save: Save) -> bool:
    """Whether this is a daily game that can still be played on."""
    return bool(day_of_save(save)) and save.can_be_played_on


def require_no_contest(save: Save, wanted: str) -> None:
    if is_a_contest(save):
        raise Refusal(f"A daily game has no {wanted} until it is over.")
