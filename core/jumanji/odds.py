"""Exact chances, and how a roll compares with the average of its die."""

from math import prod

from core.game import Luck
from core.jumanji import events
from core.jumanji.box import HOURGLASS
from core.jumanji.state import Rescue, Setup, View
from core.rates import mean_and_variance


def matches(face: str, item: str) -> bool:
    return face in (item, HOURGLASS)


def match_chance(setup: Setup, item: str) -> float:
    """The chance that one rescue die shows the item or the hourglass."""
    die = setup.box.rescue_die
    return sum(matches(face, item) for face in die) / len(die)


def rescue_chance(setup: Setup, rescue: Rescue) -> float:
    """The chance that every rescuer matches with the rolls that are left."""
    miss = 1 - match_chance(setup, rescue.card.item)
    return prod(
        1 - miss ** (setup.rescue_rolls - len(rescue.dice[seat - 1]))
        for seat in rescue.rescuers
        if not rescue.matched(seat)
    )


def five_or_eight_chance(setup: Setup) -> float:
    return sum(face in (5, 8) for face in setup.movement_die) / len(setup.movement_die)


def even_chance(setup: Setup) -> float:
    return sum(face % 2 == 0 for face in setup.movement_die) / len(setup.movement_die)


def luck(event: events.JumanjiEvent, view: View) -> Luck | None:
    setup = view.setup
    match event:
        case events.MovementRolled(face) if view.decision == "five-or-eight":
            frees = [each in (5, 8) for each in setup.movement_die]
            freed = face in (5, 8)
            return Luck(view.roller, "5s and 8s", int(freed), *mean_and_variance(frees))
        case events.MovementRolled(face):
            return Luck(view.roller, "Movement", face, *mean_and_variance(setup.movement_die))
        case events.RescueRolled(seat) if view.rescue:
            hits = [matches(each, view.rescue.card.item) for each in setup.box.rescue_die]
            matched = view.rescue.matched(seat)
            return Luck(seat, "Rescue matches", int(matched), *mean_and_variance(hits))
    return None
