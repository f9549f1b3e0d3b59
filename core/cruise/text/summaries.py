"""The game at a glance: its goal, what a turn came to, and how near the end is."""

from collections.abc import Sequence

from core.cruise import events
from core.cruise.text.names import pieces_named, space_name
from core.cruise.view import View
from core.events import left_of
from core.game import Names, SeenEvent
from core.text import counted, listed

GOAL = (
    "Sail to Headquarters with the best-paid boat. The last Tip ends the game.",
    "A Passenger pays 3, or 5 if of the caretakers' family. Three different Cargo pay 10, two "
    "pay 4 and one pays 1. A Tip pays what it shows.",
)


def recap(turn: Sequence[SeenEvent], names: Names) -> str:
    view, happened = turn[0].before, [seen.event for seen in turn]
    deeds = []
    if sailed := [event for event in happened if isinstance(event, events.Sailed)]:
        steps = sum(event.steps for event in sailed)
        deeds.append(f"sailed {steps} to {space_name(view.setup.river, sailed[-1].to)}")
    deeds += ["looked at a Clue" for event in happened if isinstance(event, events.ClueSeen)][:1]
    for verb, kind in (("lost", events.PieceLost), ("took aboard", events.PieceTaken)):
        if pieces := [event.piece for event in happened if isinstance(event, kind)]:
            deeds.append(f"{verb} {pieces_named(pieces)}")
    deeds += [f"took a Tip of {e.points}" for e in happened if isinstance(e, events.TipTaken)]
    return f"{names[view.seat - 1]} {'; '.join(deeds)}." if deeds else ""


def outlook(view: View, seat: int, names: Names) -> str:
    """A boat at Headquarters takes a Tip each turn, and more arrivals only hasten the end."""
    home = [s for s in view.setup.seats if view.boats[s - 1].space == view.setup.river.headquarters]
    if not home or view.over:
        return ""
    who = (
        f"{listed(names[s - 1] for s in home)} {'is' if len(home) == 1 else 'are'} at Headquarters."
    )
    tips, turns, in_turn = len(view.tips), 0, view.seat
    while tips:
        turns += in_turn == seat
        tips -= in_turn in home
        in_turn = left_of(in_turn, len(view.boats))
    if not seat:
        return f"{who} {counted(len(view.tips), 'Tip')} left."
    if seat == view.seat and turns == 1:
        return f"{who} This is your last turn."
    more = turns - (seat == view.seat)
    return (
        f"{who} You have {counted(more, 'more turn')} at most."
        if more
        else f"{who} You have no turn left."
    )
