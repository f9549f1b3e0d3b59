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
def race_for_tips(
    river: River, die: tuple[int, ...], spaces: tuple[int, ...], first: int, tips: tuple[int, ...]
) -> tuple[Sequence[float], Sequence[float]]:
    """For each boat: the Tips to expect, and the steps that it sails before the last one goes.

    `first` is the index of the boat that moves next.
    """
    arrivals = [arrivals_from(river, die)[space] for space in spaces]
    expected = [0.0] * len(spaces)
    steps = [0.0] * len(spaces)
    home_now = frozenset(boat for boat, space in enumerate(spaces) if space == river.headquarters)
    # The chance of each way that the race may stand: the Tips taken, and the boats at Headquarters.
    ways = {(0, home_now): 1.0}
    for move in count():
        boat = (first + move) % len(spaces)
        turn = move // len(spaces) + 1
        if not ways or turn >= len(arrivals[boat]):
            break
        still_out = sum(arrivals[boat][turn:])
        arrives = arrivals[boat][turn] / still_out if still_out else 1
        mean_turns = sum(turns * chance for turns, chance in enumerate(arrivals[boat]))
        after: dict[tuple[int, frozenset[int]], float] = defaultdict(float)
        for (taken, home), chance in ways.items():
            takes_a_tip = chance
            if boat not in home:
                steps[boat] += chance * river.to_go[spaces[boat]] / max(1, mean_turns)
                takes_a_tip = chance * arrives
                after[taken, home] += chance - takes_a_tip
            if taken < len(tips):
                expected[boat] += takes_a_tip * tips[taken]
            after[taken + 1, home | {boat}] += takes_a_tip
        ways = {
            (taken, home): chance
            for (taken, home), chance in after.items()
            if taken < len(tips) and chance > _NEGLIGIBLE
        }
    return expected, steps
