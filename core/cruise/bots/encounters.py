"""What each answer is worth, from the moment that the cards are revealed."""

from collections.abc import Sequence

from core.cruise.bots.lookahead import Budget, Lookahead
from core.cruise.bots.normal import targets
from core.cruise.bots.prospects import Prospects, changed
from core.cruise.box import FOUND_PASSENGER, SECTIONS
from core.cruise.placard import EMPTY, SPACES, Placard, find
from core.cruise.view import View
from core.tuples import replaced, without


def weigh_perils(view: View, legal: Sequence[str]) -> dict[str, float]:
    """For the decisions avoid, face, flare and lose."""
    boat, leg = view.boat, view.leg
    ahead = Lookahead(view, Prospects(view, boat.space), Budget(), boat.placard, view.lost)

    def besides(move: str) -> list[str]:
        return [card for card in leg.waiting if card not in targets(move)]

    if view.decision == "avoid":
        return {move: ahead.facing(ahead.threats(besides(move)), 0, boat.flares) for move in legal}
    if view.decision == "face":
        return {
            move: ahead.rolling(threat, ahead.threats(besides(move)), 0, boat.flares)
            for move in legal
            for threat in ahead.threats(targets(move))
        }
    encounter, rest = leg.encounters[-1], ahead.threats(leg.waiting)
    section, marks = encounter.card.section or SECTIONS[0], sum(encounter.dice)
    if view.decision == "lose":
        return {
            move: ahead.facing(rest, _spaces(boat.placard, section, targets(move)), boat.flares)
            for move in legal
        }
    kept, spent = (
        ahead.accepting(SECTIONS.index(section), marks, rest, 0, flares)
        for flares in (boat.flares, boat.flares - 1)
    )
    return {"accept": kept[marks], "flare": ahead.average(spent, marks)}


def _spaces(placard: Placard, section: str, pieces: Sequence[str]) -> int:
    bits = 0
    for piece in pieces:
        space = find(placard, section, piece)
        placard, bits = replaced(placard, space, EMPTY), bits | 1 << space
    return bits


def weigh_pickups(view: View, legal: Sequence[str], also: str = "") -> dict[str, float]:
    """For the decisions keep, find, castaway and outpost. Of lesser Passengers, only `also`."""
    pickups = _Pickups(view)
    if view.decision == "keep":
        return {move: pickups.keeping(move.split()[1]) for move in legal}
    worths = {}
    for move in legal:
        verb, *words = move.split()
        if verb == "pass":
            worths[move] = pickups.passing()
        elif move == also or words[0] in (*view.setup.box.cargo, pickups.best_lost):
            worths[move] = pickups.taking(*words)
    return worths


class _Pickups:
    def __init__(self, view: View) -> None:
        self._view, self._budget = view, Budget()
        self._prospects = Prospects(view, view.boat.space)
        self.best_lost = max(sorted(view.lost), key=self._prospects.passenger, default=None)

    def passing(self) -> float:
        return self._going_on(self._view.boat.placard, self._view.lost)

    def keeping(self, token: str) -> float:
        placard = self._view.boat.placard
        piece = self.best_lost if token == FOUND_PASSENGER else token
        sections = [s for s in SECTIONS if any(placard[space] == EMPTY for space in SPACES[s])]
        return max([self.passing(), *(self.taking(piece, s) for s in sections if piece)])

    def taking(self, piece: str, section: str = "") -> float:
        view, prospects, placard = self._view, self._prospects, self._view.boat.placard
        space = find(placard, section, EMPTY) if section else placard.index(EMPTY)
        placard = replaced(placard, space, piece)
        lost = view.lost if piece in prospects.cargo else without(view.lost, piece, "lost")
        worth = self._going_on(placard, lost)
        if view.decision == "outpost":
            stock = prospects.stock()
            if piece in prospects.cargo:
                stock = changed(stock, prospects.cargo.index(piece), -1)
            actions = max(0, prospects.outpost_actions() - view.leg.outpost_actions - 1)
            hold, room = prospects.hold(placard), placard.count(EMPTY)
            worth += prospects.outpost(hold, room, prospects.passengers(lost), stock, actions)
        return worth

    def _going_on(self, placard: Placard, lost: Sequence[str]) -> float:
        """Specials that still wait count among the cards faced, but are not played out."""
        view, leg = self._view, self._view.leg
        if leg.landed:
            return self._prospects.pieces(placard) + self._prospects.flares(view.boat.flares)
        cards = [card for card in leg.waiting if card not in view.setup.specials]
        faced = leg.sailed - len(leg.encounters) - (len(leg.waiting) - len(cards))
        ahead = Lookahead(view, self._prospects, self._budget, placard, lost)
        return ahead.choosing(cards, faced, view.boat.flares)
