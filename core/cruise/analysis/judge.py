"""What a decision cost, by the expert's search on what that seat knew."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cruise import odds
from core.cruise.analysis import chances, luck
from core.cruise.bots import expert, reasons
from core.cruise.bots.guessing import passenger_worths
from core.cruise.bots.lookahead import OverBudget
from core.cruise.bots.normal import best, targets
from core.cruise.bots.stowage import best_plan
from core.cruise.moves import moves
from core.cruise.placard import swap_move
from core.cruise.state import State
from core.cruise.text.names import pieces_named
from core.cruise.view import View, view
from core.game import Judge, Names, Verdict, is_rearranging


def decision(state: State, move: str, names: Names) -> Verdict | None:
    """Rearranging is judged as a whole, at the roll. Specialties and Specials are not judged."""
    seen, legal = view(state, state.seat), moves(state, state.seat)
    if seen.decision in ("pick", "special") or is_rearranging(move):
        return None
    # An export may lack what this seat knew.
    if any(seen.clues[clue - 1] is None for clue in seen.boat.clues_seen):
        return None
    if seen.decision == "roll":
        return _stowage(replace(seen, swaps_made=0), legal)
    try:
        worths = expert.weigh(seen, legal, move)
    except OverBudget:
        return None
    better = best(worths, worths.__getitem__)
    cost = worths[better] - worths.get(move, worths[better])
    if round(cost, 6) <= 0:
        return Verdict(move, 0, "")
    # A course is weighed in points at the end already.
    cost *= 1 if seen.decision in ("fork", "boost") else luck.lasting(seen)
    return Verdict(better, cost, _why(seen, legal, move, better))


def _stowage(seen: View, legal: Sequence[str]) -> Verdict:
    if not (plan := best_plan(seen)).swaps:
        return Verdict("roll", 0, "")
    swap = swap_move(seen.boat.placard, *plan.swaps[0])
    more = f" It is the first of {len(plan.swaps)} swaps." if plan.swaps[1:] else ""
    why = reasons.reason(seen, legal, swap) + more
    return Verdict(swap, plan.saves, why, "Roll with the boat stowed as it was")


def _why(seen: View, legal: Sequence[str], move: str, better: str) -> str:
    """A hint names no family, since others may see it. A review can."""
    if seen.decision == "face":
        return "The order decides what is left to lose, and where a flare does most."
    if seen.decision == "avoid":
        return _risks(seen, move, better)
    if better == "flare":
        return f"A reroll had a {odds.flare_odds(seen)[0]:.0%} chance to save something."
    if move == "flare":
        return "The flare was worth more later than what it could save here."
    if move.split()[:2] == better.split()[:2]:
        return "It is the same piece, and safer there from the cards still to face."
    worths = passenger_worths(seen)
    if {move.split()[0], better.split()[0]} in ({"lose"}, {"take"}):
        chosen, other = targets(move), targets(better)
        if chosen != other and all(piece in worths for piece in (*chosen, *other)):
            ours, theirs = (sum(map(worths.__getitem__, pieces)) for pieces in (chosen, other))
            clues = "the Clues, and what rivals kept" if seen.preferences else "the odds"
            return (
                f"By {clues}: {ours:.1f} points for {pieces_named(chosen)}, "
                f"{theirs:.1f} for {pieces_named(other)}."
            )
        if better.startswith("take") and chosen != other:
            ours, theirs = (odds.gain_of(seen, pieces[0]) for pieces in (chosen, other))
            if theirs > ours:
                return f"It adds {theirs:.1f} points at once, and the other {ours:.1f}."
    return reasons.reason(seen, legal, better)


def _risks(seen: View, move: str, better: str) -> str:
    def left_after(avoiding: str) -> float:
        faced = (card for card in seen.leg.waiting if card not in targets(avoiding))
        return sum(odds.expected_loss(seen, seen.setup.cards[card]) for card in faced)

    ours, theirs = round(left_after(move), 1), round(left_after(better), 1)
    if theirs < ours:
        return f"It leaves {theirs} points at risk, and not {ours}."
    return f"Card by card it risks {theirs} points to {ours}, but the turn as a whole ends better."


JUDGE = Judge(
    unit="points",
    caveat="Points are estimates of the final score, so an early loss counts for less. Luck counts "
    "dice, cards and the caretakers.",
    chances=chances.chances,
    decision=decision,
    luck=luck.luck,
)
