"""The random and the normal bot."""

from collections.abc import Sequence

from core.cruise import odds
from core.cruise.placard import EMPTY, SPACES, swap_move
from core.cruise.view import View
from core.game import Whim

# A flare is kept for a roll on which it saves at least this many points on average.
_WORTH_A_FLARE = 1.5


def random_move(view: View, legal: Sequence[str], whim: Whim) -> str:
    if view.decision == "roll" and view.swaps_made:
        return "roll"
    return whim(legal)


def normal_move(view: View, legal: Sequence[str], whim: Whim) -> str:
    """Weighs each choice by itself, as a sensible newcomer would."""
    if view.decision == "roll":
        return _fill_the_center(view)
    if view.decision == "flare":
        return "flare" if odds.flare_odds(view)[1] >= _WORTH_A_FLARE else "accept"
    if view.decision in ("pick", "fork"):
        return whim(legal)
    return max(legal, key=lambda move: _worth(view, move))


def _fill_the_center(view: View) -> str:
    placard = view.boat.placard
    worth = [0 if piece == EMPTY else odds.cost_of(view, [piece]) for piece in placard]
    inside = min(SPACES["center"], key=worth.__getitem__)
    outside = max((s for s in range(12) if s not in SPACES["center"]), key=worth.__getitem__)
    return swap_move(placard, inside, outside) if worth[outside] > worth[inside] + 0.01 else "roll"


def _worth(view: View, move: str) -> float:
    verb, _, target = move.partition(" ")
    if verb == "avoid":
        return sum(odds.expected_loss(view, view.setup.cards[card]) for card in target.split(","))
    if verb == "face":
        return odds.expected_loss(view, view.setup.cards[target])
    if verb == "lose":
        return -odds.cost_of(view, target.split(","))
    if verb == "take":
        return odds.gain_of(view, target.split()[0])
    if verb == "keep":
        pieces = [target] if target in view.setup.box.cargo else view.lost
        return max((odds.gain_of(view, piece) for piece in pieces), default=0)
    return 0
