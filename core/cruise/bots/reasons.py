"""One line on why the expert makes a move.

Others may be watching the screen. So no family is named, and points are counted as a spectator
would count them, without the player's Clues.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cruise import odds
from core.cruise.bots.normal import targets
from core.cruise.bots.route import weigh_courses
from core.cruise.bots.stowage import best_plan, rearranged
from core.cruise.box import FOUND_PASSENGER
from core.cruise.placard import EMPTY, load, section_of, swapped_spaces
from core.cruise.river import CLUE, HEADQUARTERS, OUTPOST
from core.cruise.view import View

_ON_A_LONG_ARM = {OUTPOST: "The Cargo at its Outpost", CLUE: "Its Clue to the caretakers"}
_SPECIALS = {
    "flare-cache": "The flare is yours whatever comes next.",
    "sudden-swell": "Let the sides trade before you stow anything.",
    "drifting-crate": "See the token first: you can still turn it down.",
}


def reason(view: View, legal: Sequence[str], move: str) -> str:
    public = replace(view, clues=(None,) * len(view.clues))
    match view.decision:
        case "roll":
            return _stowage(view, move)
        case "fork" | "boost":
            return _course(view, legal, move)
        case "avoid" | "face":
            return _cards(public, legal, move)
        case "flare":
            return _flare(public, move)
        case "lose":
            return _loss(public, legal, move)
        case "keep" | "find" | "castaway" | "outpost" if len(legal) > 1:
            return _pickup(public, move)
        case "special":
            return _SPECIALS.get(move.split()[1], "The order makes no difference here.")
        case "pick":
            return "The Specialties are close in strength, and this is free."
        case "look":
            return "A Clue rules out one family, and costs nothing."
        case "tip":
            return f"The highest Tip left is {view.tips[0]}."
    return "There is nothing to weigh here."


def _stowage(view: View, move: str) -> str:
    if move == "roll":
        return "The boat is stowed well enough."
    placard = view.boat.placard
    spaces = swapped_spaces(placard, move)
    if all(placard[space] != EMPTY for space in spaces):
        return "It shelters the piece that is likely to pay more."
    source = section_of(next(space for space in spaces if placard[space] != EMPTY))
    if not load(rearranged(placard, best_plan(view).swaps), source):
        return f"Clear {source}: an empty section takes no harm."
    exposed = sum(view.setup.cards[card].section == source for card in view.deck)
    return f"Lighten {source}: {exposed} of the {len(view.deck)} cards left strike there."


def _course(view: View, legal: Sequence[str], move: str) -> str:
    courses = weigh_courses(view, legal)
    chosen = courses.pop(move)
    other = next(iter(courses.values()), chosen)
    river = view.setup.river
    if chosen.tips - other.tips >= 0.1:
        return "This way reaches Headquarters sooner, and earns more Tips."
    if move == "steady":
        return "One more card to face is not worth the step."
    if move == "long":
        fork = next(fork for fork in river.forks if fork.at == view.boat.space)
        for kind, prize in _ON_A_LONG_ARM.items():
            if any(river.kinds[space] == kind for space in fork.long):
                return f"{prize} is worth more than arriving sooner."
    return "The stops that lie ahead are better this way."


def _cards(view: View, legal: Sequence[str], move: str) -> str:
    cards = view.setup.cards
    risks = {card: odds.expected_loss(view, cards[card]) for card in view.leg.waiting}
    risk = sum(risks[card] for card in targets(move))
    if view.decision == "avoid":
        return f"It dodges {risk:.1f} of the {sum(risks.values()):.1f} points at risk."
    if len(legal) == 1:
        return f"There is no way round it: {risk:.1f} points at risk."
    return f"No order does better. This one puts {risk:.1f} points at risk."


def _flare(view: View, move: str) -> str:
    _, points = odds.flare_odds(view)
    if move == "flare":
        return f"A reroll saves {points:.1f} points on average."
    if view.setup.river.kinds[view.boat.space] in (OUTPOST, HEADQUARTERS) and not view.leg.waiting:
        return "What goes can be spared, or soon replaced."
    return f"A reroll saves {points:.1f} points, but the flare may do more later."


def _loss(view: View, legal: Sequence[str], move: str) -> str:
    cost = odds.cost_of(view, targets(move))
    if cost > min(odds.cost_of(view, targets(other)) for other in legal):
        return f"It costs about {cost:.1f} points now, but least in the end."
    return f"It costs least: about {cost:.1f} points."


def _pickup(view: View, move: str) -> str:
    if move == "pass":
        return "The empty space is worth more than what is on offer."
    piece = move.split()[1]
    if piece == FOUND_PASSENGER:
        return "A Passenger pays 3 or 5." if view.lost else "Neither token is of any use."
    if piece not in view.setup.box.cargo:
        return "The best on offer: a Passenger pays 3 or 5."
    return f"It adds {odds.gain_of(view, piece):.0f} to your Cargo score; a full set pays 10."
