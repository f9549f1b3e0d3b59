"""What each roll and draw gave a boat, in points at the end, beside what it gives on average.

The worth of an outcome is the expert's estimate. The average is exact, so luck averages zero.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from math import comb

from core.cruise import events, odds
from core.cruise.bots.lookahead import Budget, Lookahead, OverBudget
from core.cruise.bots.prospects import Prospects, stage
from core.cruise.bots.route import weigh_speeds
from core.cruise.bots.stowage import Hazards
from core.cruise.box import FAMILIES, SECTIONS
from core.cruise.placard import EMPTY, passenger_points
from core.cruise.state import State
from core.cruise.view import View, view
from core.events import Event
from core.game import Swing, swing_of


def luck(state: State, happened: Sequence[Event[State]]) -> Iterator[Swing]:
    """Cards that come together, dice that roll together and tokens count as one outcome each."""
    # The deck may be rebuilt in the middle of a hand.
    kinds: dict[type, type] = {events.DeckRebuilt: events.CardRevealed}
    for _, group in groupby(happened, lambda event: kinds.get(type(event), type(event))):
        run = list(group)
        with suppress(OverBudget):
            yield from _weigh(state, run)
        for event in run:
            state = event.apply(state)


def lasting(seen: View) -> float:
    """How much of a point aboard the boat in turn is left at the end."""
    return stage(seen.setup.river.to_go[seen.boat.space]).lasting


def _weigh(state: State, run: Sequence[Event[State]]) -> Iterator[Swing]:
    seen = view(state, state.seat)
    match run[0]:
        case events.SpeedRolled(face):
            worths, die = weigh_speeds(seen), seen.setup.box.speed_die
            yield swing_of(seen.seat, worths[face], [(1 / len(die), worths[f]) for f in die])
        case events.CardRevealed() | events.DeckRebuilt():
            yield _hand(seen, state, [e.card for e in run if isinstance(e, events.CardRevealed)])
        case events.PerilRolled():
            yield _peril(seen, [e.mark for e in run if isinstance(e, events.PerilRolled)])
        case events.TokenDrawn():
            yield _tokens(seen, [e.token for e in run if isinstance(e, events.TokenDrawn)])
        case events.ClueSeen(_, _, family) if family and family not in state.clues:
            yield from _families(state, family, are_caretakers=False)
        case events.CaretakersNamed(family) if family not in state.clues:
            yield from _families(state, family, are_caretakers=True)


def _hand(seen: View, state: State, cards: Sequence[str]) -> Swing:
    """Each card is priced alone, and the cheapest are faced."""
    costs = Hazards(seen, seen.boat.space).of_each_card(seen.boat.placard)
    piles = (state.deck, state.discards) if len(state.deck) < len(cards) else ((), state.deck)
    hand, sure, pile = ([costs[card] for card in part] for part in (cards, *piles))
    got, mean, variance = _lowest(hand, sure, pile, seen.leg.sailed)
    return Swing(seen.seat, lasting(seen) * (mean - got), lasting(seen) ** 2 * variance)


def _tokens(seen: View, tokens: Sequence[str]) -> Swing:
    prospects, placard = Prospects(seen, seen.boat.space), seen.boat.placard
    hold, lost = prospects.hold(placard), prospects.passengers(seen.lost)
    gains = prospects.token_gains(hold, max(1, placard.count(EMPTY)), lost)
    drawn, pile = ([-gains[token] for token in part] for part in (tokens, seen.tokens))
    got, mean, variance = _lowest(drawn, [], pile, 1)
    return Swing(seen.seat, lasting(seen) * (mean - got), lasting(seen) ** 2 * variance)


def _lowest(
    hand: Sequence[float], sure: Sequence[float], pile: Sequence[float], count: int
) -> tuple[float, float, float]:
    """The sum of the `count` lowest in `hand`, and its mean and variance over all such hands.

    A hand has the `sure` values, and the rest is drawn from `pile`.
    """
    in_sure, in_pile = Counter(sure), Counter(pile)
    # By the size of a part of a hand: the ways to draw it, and their sums and squared sums.
    parts = {0: (1.0, 0.0, 0.0)}
    for value in sorted({*sure, *pile}):
        before, parts = parts, {}
        for size, (ways, total, squares) in before.items():
            for drawn in range(min(in_pile[value], len(hand) - size - in_sure[value]) + 1):
                more, times = drawn + in_sure[value], comb(in_pile[value], drawn)
                added = value * max(0, min(more, count - size))
                was = parts.get(size + more, (0, 0, 0))
                parts[size + more] = (
                    was[0] + times * ways,
                    was[1] + times * (total + added * ways),
                    was[2] + times * (squares + 2 * added * total + added**2 * ways),
                )
    got = sum(sorted(hand)[:count])
    ways, total, squares = parts.get(len(hand), (1, got, got**2))
    return got, total / ways, max(0, squares / ways - (total / ways) ** 2)


def _peril(seen: View, marks: Sequence[bool]) -> Swing:
    boat, faced = seen.boat, seen.leg.encounters[-1]
    ahead = Lookahead(seen, Prospects(seen, boat.space), Budget(), boat.placard, seen.lost)
    section = SECTIONS.index(faced.card.section or SECTIONS[0])
    rest = ahead.threats(seen.leg.waiting)
    by_marks = ahead.accepting if faced.flared else ahead.rolled
    worths = [lasting(seen) * w for w in by_marks(section, len(marks), rest, 0, boat.flares)]
    chances = odds.marks_chances(seen.setup.box, len(marks))
    return swing_of(seen.seat, worths[sum(marks)], list(zip(chances, worths, strict=True)))


def _families(state: State, shown: str, *, are_caretakers: bool) -> Iterator[Swing]:
    """A family is turned up for the first time. That is luck for every boat, whoever sees it."""
    left = [family for family in FAMILIES if family not in state.clues]
    for seat, boat in enumerate(state.boats, 1):
        aboard = [p for p in boat.placard if p != EMPTY and p not in state.setup.box.cargo]
        far = stage(0 if are_caretakers else state.setup.river.to_go[boat.space])
        worths: dict[str, float] = {}
        for family in left:
            then = (family,) if are_caretakers else tuple(f for f in left if f != family)
            points = sum(passenger_points(passenger, then or (family,)) for passenger in aboard)
            worths[family] = far.lasting * far.rank * points
        yield swing_of(seat, worths[shown], [(1 / len(left), each) for each in worths.values()])
