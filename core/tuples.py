"""Changed copies of tuples, since state is immutable."""

from typing import TypeVar

from core.errors import Impossible

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], item: T, place: str) -> tuple[T, ...]:
    """A copy with one `item` taken out. If there is none, Impossible says it is not `place`.

    Events move pieces with this, so that no piece can come from nowhere.
    """
    rest = list(items)
    try:
        rest.remove(item)
    except ValueError:
        raise Impossible(f"{item!r} is not {place}") from None
    return tuple(rest)
