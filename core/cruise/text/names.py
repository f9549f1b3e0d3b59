"""What pieces and places are called."""

from collections import Counter
from collections.abc import Iterable

from core.cruise.box import FAMILIES, FOUND_PASSENGER
from core.cruise.placard import families_of
from core.cruise.river import River
from core.text import listed


def piece_name(piece: str) -> str:
    if piece == FOUND_PASSENGER:
        return "Found Passenger"
    parts = families_of(piece)
    if parts[0] not in FAMILIES:
        return piece
    return "-".join("DeNyle" if part == "denyle" else part.title() for part in parts)


def pieces_named(pieces: Iterable[str]) -> str:
    counts = Counter(map(piece_name, pieces))
    words = [name if count == 1 else f"{count} {name}" for name, count in counts.items()]
    return listed(words) or "nothing"


def space_name(river: River, space: int) -> str:
    if space in river.outposts:
        return f"Outpost {river.outposts.index(space) + 1}"
    if space in river.clues:
        return f"Clue {river.clues.index(space) + 1}"
    if any(fork.at == space for fork in river.forks):
        return "the fork"
    if space == 0:
        return "the Dock"
    if space == river.headquarters:
        return "Headquarters"
    return "open water"
