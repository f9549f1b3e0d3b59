"""The rhino and the dice, in percentage points of the chance to win."""

from collections.abc import Iterator, Sequence

from core.events import Event
from core.game import Judge, Names, Swing, Verdict, swing_of
from core.jumanji import events, odds
from core.jumanji.analysis.chances import after, chances, ends_of_the_rescue, miss_face
from core.jumanji.moves import moves
from core.jumanji.state import State


def _worth(state: State, seat: int) -> float:
    return 100 * chances(state)[seat - 1]


def decision(state: State, move: str, names: Names) -> Verdict | None:
    if state.decision != "rhino":
        return None
    worths = {each: _worth(after(state, each), state.seat) for each in moves(state, state.roller)}
    better = max(worths, key=lambda each: (round(worths[each], 6), each == move))
    seat, other, players = int(better.split()[1]), int(move.split()[1]), len(state.pawns)
    sooner = (seat - state.seat) % players < (other - state.seat) % players
    why = (
        f"{names[seat - 1]} has {state.setup.centre - state.pawns[seat - 1]} to go"
        f"{', and rolls sooner' if sooner else ''}. "
        f"The chance to win is then {worths[better]:.1f}%, and not {worths[move]:.1f}%."
    )
    return Verdict(better, max(0, worths[better] - worths[move]), why)


def luck(state: State, happened: Sequence[Event[State]]) -> Iterator[Swing]:
    """All the dice of a turn count for the player whose turn it is."""
    seat, die, stake = state.seat, state.setup.movement_die, None
    if state.decision in ("roll", "five-or-eight"):
        worths = {face: _worth(after(state, "roll", face), seat) for face in dict.fromkeys(die)}
        if isinstance(rolled := happened[0], events.MovementRolled):
            yield swing_of(seat, worths[rolled.face], [(1 / len(die), worths[f]) for f in die])
        return
    for event in happened:
        if isinstance(event, events.RescueRolled):
            if stake is None:
                saved, failed = ends_of_the_rescue(state)
                stake = _worth(saved, seat) - _worth(failed, seat)
            yield _rescue_die(state, event, stake)
        state = event.apply(state)


def _rescue_die(state: State, rolled: events.RescueRolled, stake: float) -> Swing:
    def worth(face: str) -> float:
        then = events.RescueRolled(rolled.seat, face).apply(state)
        return stake * odds.rescue_chance(state.setup, then.open_rescue)

    item = state.open_rescue.card.item
    match = odds.match_chance(state.setup, item)
    outcomes = [(match, worth(item)), (1 - match, worth(miss_face(state)))]
    return swing_of(state.seat, worth(rolled.face), outcomes)


JUDGE = Judge(
    unit="percentage points",
    caveat="The only choice is where the rhino goes. Points are of the chance to win, in percent. "
    "A player's luck is that of their own turns, so a winner's may be below zero.",
    remark="Jumanji is nearly all luck.",
    untold=(events.RescueRolled,),
    chances=chances,
    decision=decision,
    luck=luck,
)
