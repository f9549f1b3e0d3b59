"""Expectimax through the rest of a turn: the order of the cards, dice, flares and losses."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from core.cruise import odds, specialties
from core.cruise.bots.prospects import ROOM, Prospects
from core.cruise.box import SECTIONS
from core.cruise.placard import EMPTY, SPACES, Placard
from core.cruise.view import View

# A card, as all that matters of it: the index of its section, and its dice.
Threat = tuple[int, int]
Threats = tuple[Threat, ...]
# The positions that one move may weigh.
MOST_POSITIONS = 4000


class OverBudget(Exception):
    """The turn has more branches than a move may weigh."""


class Budget:
    def __init__(self) -> None:
        self.left = MOST_POSITIONS

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OverBudget


class Lookahead:
    """Each method gives the boat's worth at the end of the turn, on average and with best play.

    `gone` has a bit for each space of the placard whose piece was lost on the way there.
    """

    def __init__(
        self,
        view: View,
        prospects: Prospects,
        budget: Budget,
        placard: Placard,
        lost: Sequence[str],
    ) -> None:
        self._view, self._prospects, self._budget, self._placard = view, prospects, budget, placard
        self._lost = prospects.passengers(lost)
        self._chances = [
            odds.marks_chances(view.setup.box, dice) for dice in range(odds.MOST_DICE + 1)
        ]
        self._worths = {
            space: prospects.passenger(piece)
            for space, piece in enumerate(placard)
            if piece != EMPTY and piece not in prospects.cargo
        }
        self._aboard = sum(self._worths.values())
        self._hold = prospects.hold(placard)
        self._room = placard.count(EMPTY)
        self._flares = [prospects.flares_on_landing(n) for n in range(view.boat.flares + 2)]
        self._facing: dict[tuple[Threats, int, int], float] = {}
        self._ends: dict[int, float] = {}
        self._choices: dict[tuple[int, int, int], list[int]] = {}

    def threats(self, cards: Iterable[str]) -> Threats:
        """Those of the cards that can do harm."""
        setup, found = self._view.setup, []
        for card in map(setup.cards.__getitem__, cards):
            dice = specialties.peril_dice(setup.box.specialties, self._view.boat, card)
            if dice and card.section and self._losses(SECTIONS.index(card.section), 1, 0) != [0]:
                found.append((SECTIONS.index(card.section), dice))
        return tuple(sorted(found))

    def choosing(self, cards: Sequence[str], faced: int, flares: int) -> float:
        """Before choosing which `faced` of the cards to face."""
        threats = self.threats(cards)
        faced = max(0, min(faced, len(cards)) - (len(cards) - len(threats)))
        choices = dict.fromkeys(combinations(threats, faced))
        return max([self.facing(chosen, 0, flares) for chosen in choices])

    def facing(self, threats: Threats, gone: int, flares: int) -> float:
        """Before choosing the next card."""
        if not threats:
            return self._end(gone) + self._flares[flares]
        key = (threats, gone, flares)
        if (worth := self._facing.get(key)) is None:
            self._budget.spend()
            worth = self._facing[key] = max(
                [
                    self.rolling(threat, threats[:index] + threats[index + 1 :], gone, flares)
                    for index, threat in enumerate(threats)
                    if threat not in threats[:index]
                ]
            )
        return worth

    def rolling(self, threat: Threat, rest: Threats, gone: int, flares: int) -> float:
        """Before the dice of one card."""
        return self.average(self.rolled(*threat, rest, gone, flares), threat[1])

    def rolled(self, section: int, dice: int, rest: Threats, gone: int, flares: int) -> list[float]:
        """Before choosing whether to fire a flare, for each number of marks from none to `dice`."""
        worths = self.accepting(section, dice, rest, gone, flares)
        if flares:
            spent = self.accepting(section, dice, rest, gone, flares - 1)
            for marks in range(1, dice + 1):
                worths[marks] = max(worths[marks], self.average(spent, marks))
        return worths

    def accepting(
        self, section: int, dice: int, rest: Threats, gone: int, flares: int
    ) -> list[float]:
        """Before choosing what goes, for each number of marks from none to `dice`."""
        worths = [self.facing(rest, gone, flares)]
        for marks in range(1, dice + 1):
            losses = self._losses(section, marks, gone)
            worths.append(max([self.facing(rest, gone | loss, flares) for loss in losses]))
        return worths

    def average(self, by_marks: Sequence[float], dice: int) -> float:
        chances = self._chances[dice]
        return sum([chances[marks] * by_marks[marks] for marks in range(dice + 1)])

    def _losses(self, section: int, marks: int, gone: int) -> list[int]:
        """The ways to pay for the marks. It never helps to keep the cheaper of two Passengers."""
        spaces = SPACES[SECTIONS[section]]
        key = (section, marks, gone >> spaces.start & 0b111)
        if (losses := self._choices.get(key)) is None:
            held = [s for s in spaces if self._placard[s] != EMPTY and not gone >> s & 1]
            people = sorted([s for s in held if s in self._worths], key=self._worths.__getitem__)
            cargo = [space for space in held if space not in self._worths]
            count = min(marks, len(held))
            losses = self._choices[key] = [
                sum([1 << space for space in (*crates, *people[: count - len(crates)])])
                for sunk in range(max(0, count - len(people)), count + 1)
                for crates in combinations(cargo, sunk)
            ]
        return losses

    def _end(self, gone: int) -> float:
        if (worth := self._ends.get(gone)) is None:
            self._budget.spend()
            prospects, hold, overboard = self._prospects, list(self._hold), []
            for space in range(ROOM):
                if gone >> space & 1:
                    if space in self._worths:
                        overboard.append(self._worths[space])
                    else:
                        hold[prospects.cargo.index(self._placard[space])] -= 1
            room = self._room + gone.bit_count()
            worth = self._ends[gone] = (
                self._aboard
                - sum(overboard)
                + prospects.freight(tuple(hold))
                - prospects.crowding[room]
                + prospects.landing(
                    tuple(hold),
                    room,
                    sorted(self._lost + overboard, reverse=True),
                    self._view.leg.lost_a_passenger or bool(overboard),
                )
            )
        return worth
