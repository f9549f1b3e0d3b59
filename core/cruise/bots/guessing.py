"""Who the caretakers are likely to be, by a seat's own Clues and by what its rivals protect."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import permutations, product
from math import prod

from core.cruise.box import FAMILIES
from core.cruise.placard import CARETAKER_POINTS, PASSENGER_POINTS, families_of
from core.cruise.state import Preference
from core.cruise.view import View

# The family on each Clue and, last, at Headquarters.
Deal = tuple[str, ...]
# The Clues that a skipper had seen, a Passenger whom they favoured, and one whom they did not.
_Pair = tuple[tuple[int, ...], str, str]
# How much likelier a deal becomes if, by it, the favoured one was worth more, or less.
_AGREES, _CONTRADICTS = 1.3, 0.15
# The chance that a rival pays no heed to their Clues.
_CARELESS = 0.1


def deals(view: View) -> Mapping[Deal, float]:
    """The chance of each deal that this seat cannot rule out."""
    return _deals((*view.clues, view.caretakers), view.preferences)


def family_chances(view: View, place: int = -1) -> dict[str, float]:
    """For one Clue, counted from 0, or else for Headquarters."""
    chances: dict[str, float] = dict.fromkeys(FAMILIES, 0.0)
    for deal, chance in deals(view).items():
        chances[deal[place]] += chance
    return chances


def passenger_worths(view: View) -> Mapping[str, float]:
    """What each kind of Passenger scores on average."""
    chances, bonus = family_chances(view), CARETAKER_POINTS - PASSENGER_POINTS
    return {
        kind: round(PASSENGER_POINTS + bonus * sum(map(chances.__getitem__, families_of(kind))), 6)
        for kind in dict.fromkeys(view.setup.box.passengers)
    }


@lru_cache(maxsize=64)
def _deals(known: tuple[str | None, ...], shown: tuple[Preference, ...]) -> Mapping[Deal, float]:
    pairs: dict[int, set[_Pair]] = defaultdict(set)
    for preference in shown:
        if not all(known[clue - 1] for clue in preference.clues):
            pairs[preference.seat].update(_pairs(preference))
    weights = {
        deal: prod(_fit(deal, sorted(of_a_rival)) for of_a_rival in pairs.values())
        for deal in permutations(FAMILIES)
        if all(seen in (None, dealt) for seen, dealt in zip(known, deal, strict=True))
    }
    total = sum(weights.values())
    return {deal: weight / total for deal, weight in weights.items()}


@lru_cache(maxsize=512)
def _pairs(preference: Preference) -> list[_Pair]:
    favoured, others = (
        {piece for piece in pieces if families_of(piece)[0] in FAMILIES}
        for pieces in (preference.favoured, preference.others)
    )
    return [(preference.clues, *pair) for pair in product(favoured, others) if pair[0] != pair[1]]


def _fit(deal: Deal, pairs: Iterable[_Pair]) -> float:
    return _CARELESS + (1 - _CARELESS) * prod([_weight(deal, pair) for pair in pairs])


@lru_cache(maxsize=16384)
def _weight(deal: Deal, pair: _Pair) -> float:
    ruled_out = {deal[clue - 1] for clue in pair[0]}
    favoured, other = (len(set(families_of(piece)) - ruled_out) for piece in pair[1:])
    return _AGREES if favoured > other else _CONTRADICTS if favoured < other else 1
