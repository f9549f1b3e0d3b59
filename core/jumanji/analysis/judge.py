"""What the rhino's placing and the dice were worth, in percentage points of the chance to win."""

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
    # A tie goes to the move that was made.
    better = max(worths, key=lambda each: (round(worths[each], 6), each == move))
    if better == move:
        return Verdict(move, 0, "")
    target = int(better.removeprefix("rhino "))
    chosen = int(move.removeprefix("rhino "))
    players = len(state.pawns)
    why = f"{names[target - 1]} has {state.setup.centre - state.pawns[target - 1]} to go"
    if (target - state.seat) % players < (chosen - state.seat) % players:
        why += ", and rolls sooner"
    why += ", so the rhino does more good there."
    return Verdict(better, max(0, worths[better] - worths[move]), why)


def luck(state: State, happened: Sequence[Event[State]]) -> Iterator[Swing]:
    """The luck of each die in one move. All of it counts for the player whose turn it is."""
    seat = state.seat
    die = state.setup.movement_die
    stake = None
    if state.decision in ("roll", "five-or-eight"):
        worths = {face: _worth(after(state, "roll", face), seat) for face in dict.fromkeys(die)}
        rolled = happened[0]
        if isinstance(rolled, events.MovementRolled):
            outcomes = [(1 / len(die), worths[face]) for face in die]
            yield swing_of(seat, worths[rolled.face], outcomes)
        return
    for event in happened:
        if isinstance(event, events.RescueRolled):
            if stake is None:
                saved, failed = ends_of_the_rescue(state)
                stake = _worth(saved, seat) - _worth(failed, seat)
            yield _rescue_die(state, event, stake)
        state = event.apply(state)


def _rescue_die(state: State, rolled: events.RescueRolled, stake: float) -> Swing:
    """The luck of one rescue die. `stake` is how much more a rescue is worth than a failure."""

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
