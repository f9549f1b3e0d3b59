"""Exact chances from what a seat knows, and each die beside its average."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from core.cruise import events, specialties
from core.cruise.box import Box, NavigationCard
from core.cruise.placard import expected_points, load
from core.cruise.view import View
from core.game import Luck


def mark_chance(box: Box) -> float:
    return sum(box.peril_die) / len(box.peril_die)


def marks_chances(box: Box, dice: int) -> list[float]:
    """The chance of 0, 1, ... marks on this many dice."""
    mark = mark_chance(box)
    return [comb(dice, n) * mark**n * (1 - mark) ** (dice - n) for n in range(dice + 1)]


def points(view: View, pieces: Sequence[str]) -> float:
    return expected_points(pieces, view.setup.box.cargo, view.candidates)


def cost_of(view: View, lost: Sequence[str]) -> float:
    """The points that the boat in turn would lose with these pieces."""
    left = list(view.boat.placard)
    for piece in lost:
        left.remove(piece)
    return points(view, view.boat.placard) - points(view, left)


def gain_of(view: View, piece: str) -> float:
    return points(view, (*view.boat.placard, piece)) - points(view, view.boat.placard)


def least_cost(view: View, card: NavigationCard, marks: int) -> float:
    pieces = load(view.boat.placard, card.section) if card.section else []
    return min(cost_of(view, lost) for lost in combinations(pieces, min(marks, len(pieces))))


def expected_loss(view: View, card: NavigationCard, dice: int | None = None) -> float:
    """The points that this card alone costs on average, if the cheapest pieces go."""
    if dice is None:
        dice = specialties.peril_dice(view.setup.box.specialties, view.boat, card)
    chances = marks_chances(view.setup.box, dice)
    return sum(chance * least_cost(view, card, marks) for marks, chance in enumerate(chances))


def flare_odds(view: View) -> tuple[float, float]:
    """The chance that a flare saves anything now, and the points that it saves on average."""
    encounter = view.leg.encounters[-1]
    card, marks = encounter.card, sum(encounter.dice)
    at_stake = least_cost(view, card, marks)
    chances = enumerate(marks_chances(view.setup.box, marks))
    saves = sum(chance for left, chance in chances if least_cost(view, card, left) < at_stake)
    return saves, at_stake - expected_loss(view, card, marks)


def luck(event: events.CruiseEvent, view: View) -> Luck | None:
    box = view.setup.box
    match event:
        case events.SpeedRolled(face):
            return Luck(view.seat, "Speed", face, sum(box.speed_die) / len(box.speed_die))
        case events.PerilRolled(mark):
            return Luck(view.seat, "Peril marks", mark, mark_chance(box), more_is_better=False)
    return None
