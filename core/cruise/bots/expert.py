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

# In order of preference. The Specialties are close in strength, so this is hardly more than a
# habit. Of the Specials, a pickup is placed best after the swell, and a token that is turned
# down still leaves room for the castaway.
_HABITS = (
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
        return min(legal, key=_HABITS.index)
    if view.decision == "roll":
        swaps = best_plan(view).swaps
        return swap_move(view.boat.placard, *swaps[0]) if swaps else "roll"
    try:
        worths = weigh(view, legal)
    except OverBudget:
        return normal_move(view, legal, lambda moves: moves[0])
    return best(worths, worths.__getitem__)


def weigh(view: View, legal: Sequence[str], also: str = "") -> Mapping[str, float]:
    """The worth of each move that may be the best, and of `also`."""
    if view.decision in ("fork", "boost"):
        return {move: course.worth for move, course in weigh_courses(view, legal).items()}
    if view.decision in ("avoid", "face", "flare", "lose"):
        return weigh_perils(view, legal)
    return weigh_pickups(view, legal, also)
