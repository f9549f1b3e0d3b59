"""Bots play a whole game, with no log kept."""

from collections.abc import Sequence
from typing import Any

from core.bots import Bot
from core.chance import Seeded
from core.errors import Refusal
from core.events import Play
from core.game import Game, S

# No real game comes near this. An old save may hold a box that never ends.
MOST_BOT_MOVES = 20_000
ENDLESS = f"The bots made {MOST_BOT_MOVES:,} moves and found no end. Check the components."
_TRIAL_GAMES = 10
_MOST_TRIAL_MOVES = 5_000


def play_out(
    game: Game[S, Any],
    initial_state: S,
    levels: Sequence[str],
    seed: str,
    most: int = MOST_BOT_MOVES,
) -> tuple[S, int]:
    """Let bots play to the end. Returns the final state and the number of moves made."""
    bots = [Bot(game, level, seed, seat) for seat, level in enumerate(levels, 1)]
    play = Play(initial_state, Seeded(seed))
    game.set_up(play)
    for step in range(most):
        state = play.state
        if state.over:
            return state, step
        seat = game.due(state)[0]
        move = bots[seat - 1].move(state, game.moves(state, seat), step)
        game.resolve(play, seat, move)
    raise Refusal(ENDLESS)


def require_an_end(game: Game[S, Any], initial_state: S, players: int) -> None:
    """Refuse a box and options with which trial games between random bots do not end.

    The seeds are fixed, so the answer is always the same.
    """
    try:
        for trial in range(_TRIAL_GAMES):
            play_out(game, initial_state, ["random"] * players, str(trial), _MOST_TRIAL_MOVES)
    except Refusal:
        raise Refusal(
            f"With this box, a trial game had no end after {_MOST_TRIAL_MOVES:,} moves: "
            f"{game.why_endless}."
        ) from None
