"""Rearranging: the layout that loses least to the cards that are still in the deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from math import comb
from operator import mul, sub
from typing import NamedTuple

from core.cruise import odds, specialties
from core.cruise.bots.guessing import passenger_worths
from core.cruise.bots.normal import MOST_SWAPS, best
from core.cruise.bots.prospects import ROOM, Prospects, stage
from core.cruise.box import SECTIONS
from core.cruise.placard import EMPTY, SPACES, Placard, load
from core.cruise.river import REGULAR, River
from core.cruise.view import View

Swaps = Sequence[tuple[int, int]]
# A swap is not worth watching for less.
_WORTH_A_SWAP = 0.03
# What it costs that a lost Passenger bars the draw (C12).
_DRAW_BARRED = 0.8


class Plan(NamedTuple):
    swaps: Swaps = ()
    # In points at the end of the game.
    saves: float = 0


class Hazards:
    """What the next hand costs a layout. Cards are judged alone, and the cheapest are faced."""

    def __init__(self, view: View, space: int, draws: float = 0.0) -> None:
        setup, boat = view.setup, view.boat
        self._view, powers = view, setup.box.specialties
        self._hand = specialties.cards_revealed(powers, boat)
        deck = view.deck if len(view.deck) >= self._hand else setup.cards
        self._deck = len(deck)
        self._kinds: dict[str, Counter[int]] = {section: Counter() for section in SECTIONS}
        for card in map(setup.cards.__getitem__, deck):
            if card.section:
                self._kinds[card.section][specialties.peril_dice(powers, boat, card)] += 1
        self._chances = [odds.marks_chances(setup.box, dice) for dice in range(odds.MOST_DICE + 1)]
        self._prospects = prospects = Prospects(view, space)
        hold = prospects.hold(boat.placard)
        self._hold, self._freight = hold, prospects.freight(hold)
        room = boat.placard.count(EMPTY)
        crowding = prospects.crowding
        self._relief = [
            crowding[room] - crowding[min(room + n, ROOM)] for n in range(odds.MOST_DICE + 1)
        ]
        lost = prospects.passengers(view.lost)
        usual, barred = (prospects.draw(hold, max(1, room), lost, loss) for loss in (False, True))
        self._barred = draws * _DRAW_BARRED * (usual - barred)
        self._sections: dict[tuple[str, Placard], list[tuple[float, int]]] = {}
        self._prices: dict[Placard, float] = {}
        self._costs: dict[Placard, list[float]] = {}

    def faced(self, sailed: Sequence[int]) -> Sequence[float]:
        return _faced(self._deck, self._hand, tuple(sorted(sailed)))

    def loss(self, placard: Placard, faced: Sequence[float]) -> float:
        cards = []
        for section, spaces in SPACES.items():
            cards += self._cards(section, placard[spaces.start : spaces.stop])
        total, worse = 0.0, 0
        for cost, count in sorted(cards, reverse=True):
            total += cost * (faced[worse + count] - faced[worse])
            worse += count
        return total

    def of_each_card(self, placard: Placard) -> dict[str, float]:
        setup, costs = self._view.setup, {}
        for card in setup.cards.values():
            held = tuple(sorted(load(placard, card.section))) if card.section else ()
            dice = specialties.peril_dice(setup.box.specialties, self._view.boat, card)
            costs[card.id] = self._by_dice(held)[dice] if held else 0
        return costs

    def _cards(self, section: str, pieces: Placard) -> list[tuple[float, int]]:
        """What each kind of card for this section costs, and how many of it the deck holds."""
        if (cards := self._sections.get((section, pieces))) is None:
            costs = self._by_dice(tuple(sorted([piece for piece in pieces if piece != EMPTY])))
            cards = [(costs[dice], count) for dice, count in self._kinds[section].items()]
            self._sections[section, pieces] = cards
        return cards

    def _by_dice(self, held: Placard) -> list[float]:
        if (costs := self._costs.get(held)) is None:
            by_marks = [
                min(map(self._cost, combinations(held, min(marks, len(held)))))
                for marks in range(odds.MOST_DICE + 1)
            ]
            costs = self._costs[held] = [sum(map(mul, p, by_marks)) for p in self._chances]
        return costs

    def _cost(self, pieces: Placard) -> float:
        if (cost := self._prices.get(pieces)) is None:
            prospects, people = self._prospects, self._prospects.passengers(pieces)
            left = tuple(map(sub, self._hold, prospects.hold(pieces)))
            cost = self._freight - prospects.freight(left) - self._relief[len(pieces)]
            cost = self._prices[pieces] = cost + (sum(people) + self._barred if people else 0)
        return cost


@lru_cache(maxsize=2048)
def _faced(deck: int, hand: int, sailed: tuple[int, ...]) -> Sequence[float]:
    """For each n, how many of the deck's n worst cards are faced on average."""
    forced = [
        sum(max(0, bad - max(0, hand - steps)) for steps in sailed) for bad in range(hand + 1)
    ]
    hands = comb(deck, hand) * len(sailed)
    return tuple(
        sum(comb(n, bad) * comb(deck - n, hand - bad) * count for bad, count in enumerate(forced))
        / hands
        for n in range(deck + 1)
    )


def best_plan(view: View) -> Plan:
    """The swaps to make next, if any."""
    if view.swaps_made >= MOST_SWAPS:
        return Plan()
    setup, placard = view.setup, view.boat.placard
    paths = [short_way(setup.river, view.boat.space, speed) for speed in setup.box.speed_die]
    draws = sum(setup.river.kinds[path[-1]] == REGULAR for path in paths) / len(paths)
    stop = sorted(paths)[len(paths) // 2][-1]
    hazards = Hazards(view, stop, draws)
    faced = hazards.faced([len(path) for path in paths])

    def loss(swaps: Swaps) -> float:
        return hazards.loss(rearranged(placard, swaps), faced)

    plans = [(), *_plans(view, MOST_SWAPS - view.swaps_made)]
    swaps = best(plans, lambda swaps: -loss(swaps) - _WORTH_A_SWAP * len(swaps))
    return Plan(swaps, (loss(()) - loss(swaps)) * stage(setup.river.to_go[stop]).lasting)


def rearranged(placard: Placard, swaps: Swaps) -> Placard:
    layout = list(placard)
    for here, there in swaps:
        layout[here], layout[there] = layout[there], layout[here]
    return tuple(layout)


def short_way(river: River, space: int, speed: int) -> list[int]:
    path, steps = river.sail(space, speed)
    while steps:
        more, steps = river.sail(path[-1] if path else space, steps, 0)
        path += more
    return path


def _plans(view: View, most: int) -> Iterator[Swaps]:
    """Single swaps, and filling the gaps of one section from another."""
    placard = view.boat.placard
    worths = passenger_worths(view)
    # Passengers of the same worth need not trade places.
    alike = [worths.get(piece, piece) for piece in placard]
    distinct = [
        space
        for spaces in SPACES.values()
        for space in spaces
        if alike[space] not in alike[spaces.start : space]
    ]
    for here, there in combinations(distinct, 2):
        if here // 3 != there // 3 and alike[here] != alike[there]:
            yield ((here, there),)
    for source, target in permutations(SPACES.values(), 2):
        pieces = [space for space in source if placard[space] != EMPTY]
        gaps = [space for space in target if placard[space] == EMPTY]
        if 1 < (count := min(len(pieces), len(gaps))) <= most:
            for moved in combinations(pieces, count):
                yield tuple(zip(moved, gaps, strict=False))
