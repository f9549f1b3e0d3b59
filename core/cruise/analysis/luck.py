"""The luck of each roll and draw: its worth to a boat, less the average worth, in final points.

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
from core.cruise.bots.stowage import CardRisks
from core.cruise.box import FAMILIES, SECTIONS
from core.cruise.placard import EMPTY, passenger_points
from core.cruise.state import State
from core.cruise.view import View, view
from core.events import Event
from core.game import Swing, swing_of


def luck(state: State, happened: Sequence[Event[State]]) -> Iterator[Swing]:
    """The luck in one move. Cards, dice or tokens that come together count as one outcome."""
    for _, group in groupby(happened, _kind):
        run = list(group)
        with suppress(OverBudget):
            yield from _weigh(state, run)
        for event in run:
            state = event.apply(state)


def _kind(event: Event[State]) -> type:
    # The deck may be rebuilt in the middle of a hand, which must not split the hand in two.
    return events.CardRevealed if isinstance(event, events.DeckRebuilt) else type(event)


def lasting(seen: View) -> float:
    """What one point aboard the boat in turn is expected to be worth at the end of the game."""
    return stage(seen.setup.river.to_go[seen.boat.space]).lasting


def _weigh(state: State, run: Sequence[Event[State]]) -> Iterator[Swing]:
    seen = view(state, state.seat)
    match run[0]:
        case events.SpeedRolled(face):
            worths = weigh_speeds(seen)
            die = seen.setup.box.speed_die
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
    """The luck of the revealed cards. Each is priced alone, and the cheapest are faced."""
    costs = CardRisks(seen, seen.boat.space).of_each_card(seen.boat.placard)
    hand = [costs[card] for card in cards]
    deck = [costs[card] for card in state.deck]
    if len(deck) < len(hand):
        # The whole deck is revealed, and the rest of the hand comes from the discards.
        discards = [costs[card] for card in state.discards]
        got, mean, variance = _lowest(hand, sure=deck, pile=discards, count=seen.leg.sailed)
    else:
        got, mean, variance = _lowest(hand, sure=[], pile=deck, count=seen.leg.sailed)
    return Swing(seen.seat, lasting(seen) * (mean - got), lasting(seen) ** 2 * variance)


def _tokens(seen: View, tokens: Sequence[str]) -> Swing:
    """The luck of a Lost & Found draw, of which the best token is kept."""
    prospects = Prospects(seen, seen.boat.space)
    placard = seen.boat.placard
    room = max(1, placard.count(EMPTY))
    lost = prospects.ranked_passengers(seen.lost)
    gains = prospects.token_gains(prospects.cargo_counts(placard), room, lost)
    # Gains are negated, so that the lowest is the best.
    drawn = [-gains[token] for token in tokens]
    pile = [-gains[token] for token in seen.tokens]
    got, mean, variance = _lowest(drawn, sure=[], pile=pile, count=1)
    return Swing(seen.seat, lasting(seen) * (mean - got), lasting(seen) ** 2 * variance)


def _lowest(
    hand: Sequence[float], sure: Sequence[float], pile: Sequence[float], count: int
) -> tuple[float, float, float]:
    """The sum of the `count` lowest in `hand`, and its mean and variance over all such hands.

    A hand has the `sure` values, and the rest is drawn from `pile`.
    """
    in_sure = Counter(sure)
    in_pile = Counter(pile)
    # Hands are built up from the lowest value on. For each number of cards so far, this has the
    # ways to draw that many, the total of their sums, and the total of their squared sums.
    parts = {0: (1.0, 0.0, 0.0)}
    for value in sorted({*sure, *pile}):
        before = parts
        parts = {}
        for size, (ways, total, squares) in before.items():
            most_drawn = min(in_pile[value], len(hand) - size - in_sure[value])
            for drawn in range(most_drawn + 1):
                more = drawn + in_sure[value]
                times = comb(in_pile[value], drawn)
                added = value * max(0, min(more, count - size))
                old_ways, old_total, old_squares = parts.get(size + more, (0, 0, 0))
                parts[size + more] = (
                    old_ways + times * ways,
                    old_total + times * (total + added * ways),
                    old_squares + times * (squares + 2 * added * total + added**2 * ways),
                )
    got = sum(sorted(hand)[:count])
    ways, total, squares = parts.get(len(hand), (1, got, got**2))
    return got, total / ways, max(0, squares / ways - (total / ways) ** 2)


def _peril(seen: View, marks: Sequence[bool]) -> Swing:
    boat = seen.boat
    faced = seen.leg.encounters[-1]
    ahead = Lookahead(seen, Prospects(seen, boat.space), Budget(), boat.placard, seen.lost)
    section = SECTIONS.index(faced.card.section or SECTIONS[0])
    rest = ahead.threats(seen.leg.waiting)
    by_marks = ahead.accepting if faced.flared else ahead.rolled
    worths = [lasting(seen) * w for w in by_marks(section, len(marks), rest, 0, boat.flares)]
    chances = odds.marks_chances(seen.setup.box, len(marks))
    return swing_of(seen.seat, worths[sum(marks)], list(zip(chances, worths, strict=True)))


def _families(state: State, shown: str, *, are_caretakers: bool) -> Iterator[Swing]:
    """Each boat's luck when a family is turned up for the first time, whoever sees it."""
    left = [family for family in FAMILIES if family not in state.clues]
    for seat, boat in enumerate(state.boats, 1):
        aboard = [p for p in boat.placard if p != EMPTY and p not in state.setup.box.cargo]
        to_go = 0 if are_caretakers else state.setup.river.to_go[boat.space]
        weights = stage(to_go)
        worths: dict[str, float] = {}
        for family in left:
            # Who could be the caretakers, if this family were the one turned up.
            candidates = tuple(other for other in left if other != family)
            if are_caretakers or not candidates:
                candidates = (family,)
            points = sum(passenger_points(passenger, candidates) for passenger in aboard)
            worths[family] = weights.lasting * weights.rank * points
        yield swing_of(seat, worths[shown], [(1 / len(left), each) for each in worths.values()])
