"""The expert bot, and its advice to a player."""

from collections.abc import Mapping, Sequence

from core.cruise.bots import reasons
from core.cruise.bots.encounters import weigh_perils, weigh_pickups
from core.cruise.bots.lookahead import OverBudget
from core.cruise.bots.normal import best, normal_move
from core.cruise.bots.route import weigh_courses
from core.cruise.bots.stowage import best_plan
from core.cruise.placard import swap_move
from core.cruise.view import View
from core.game import Advice, Names, RandomPick

# The Specialties are close in strength, so their order matters little. Among the Specials, the
# swell comes before the pickups, so that it does not move a piece that was just placed. The crate
# comes before the castaway, since a token that is turned down still leaves room for the castaway.
_PREFERRED_ORDER = (
    "pick quartermaster", "pick tracker", "pick lookout", "pick signaller", "pick helmsman",
    "pick mechanic", "special flare-cache", "special sudden-swell", "special drifting-crate",
    "special castaway",
)  # fmt: skip


def expert_move(view: View, legal: Sequence[str], random_pick: RandomPick) -> str:
    return _choose(view, legal)


def advise(view: View, legal: Sequence[str], names: Names) -> Advice:
    move = _choose(view, legal)
    return Advice(move, reasons.reason(view, legal, move))


def _choose(view: View, legal: Sequence[str]) -> str:
    if len(legal) == 1:
        return legal[0]
    if view.decision in ("pick", "special"):
        return min(legal, key=_PREFERRED_ORDER.index)
    if view.decision == "roll":
        swaps = best_plan(view).swaps
        return swap_move(view.boat.placard, *swaps[0]) if swaps else "roll"
    try:
        worths = weigh(view, legal)
    except OverBudget:
        return normal_move(view, legal, lambda moves: moves[0])
    return best(worths, worths.__getitem__)


def weigh(view: View, legal: Sequence[str], also: str = "") -> Mapping[str, float]:
    """What each move is worth. A move that cannot be the best is left out, unless it is `also`."""
    if view.decision in ("fork", "boost"):
        return {move: course.worth for move, course in weigh_courses(view, legal).items()}
    if view.decision in ("avoid", "face", "flare", "lose"):
        return weigh_perils(view, legal)
    return weigh_pickups(view, legal, also)
