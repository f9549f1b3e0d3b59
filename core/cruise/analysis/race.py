"""The race for the Tips, if every boat takes the short arms."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from core.cruise.bots.route import arrivals_from
from core.cruise.river import River

# Less likely ways for the race to go are dropped.
_NEGLIGIBLE = 0.001


@lru_cache(maxsize=256)
def race(
    river: River, die: tuple[int, ...], spaces: tuple[int, ...], first: int, tips: tuple[int, ...]
) -> tuple[Sequence[float], Sequence[float]]:
    """For each boat: the Tips to expect, and the steps that it sails before the last one goes.

    `first` is the index of the boat that moves next.
    """
    arrivals = [arrivals_from(river, die)[space] for space in spaces]
    expected, steps = [0.0] * len(spaces), [0.0] * len(spaces)
    # The chance of each number of Tips taken, with each set of boats at Headquarters, as bits.
    ways = {(0, sum(1 << n for n, space in enumerate(spaces) if not river.to_go[space])): 1.0}
    for move in count():
        boat, turn = (first + move) % len(spaces), move // len(spaces) + 1
        if not ways or turn >= len(arrivals[boat]):
            break
        still_out = sum(arrivals[boat][turn:])
        arrives = arrivals[boat][turn] / still_out if still_out else 1
        turns = sum(n * chance for n, chance in enumerate(arrivals[boat]))
        before, ways = ways, defaultdict(float)
        for (taken, home), chance in before.items():
            takes = chance
            if not home >> boat & 1:
                steps[boat] += chance * river.to_go[spaces[boat]] / max(1, turns)
                takes = chance * arrives
                ways[taken, home] += chance - takes
            expected[boat] += takes * sum(tips[taken : taken + 1])
            ways[taken + 1, home | 1 << boat] += takes
        ways = {way: c for way, c in ways.items() if way[0] < len(tips) and c > _NEGLIGIBLE}
    return expected, steps
