"""Bots play a whole game, with no log kept."""

from collections.abc import Sequence
from typing import Any

from core.bots import Bot
from core.chance import Seeded
from core.errors import Refusal
from core.events import Play
from core.game import AnyGame

# No real game comes near this. An old save may hold a box that never ends.
MOST_BOT_MOVES = 20_000
ENDLESS = f"The bots made {MOST_BOT_MOVES:,} moves and found no end. Check the components."
_TRIAL_GAMES, _MOST_TRIAL_MOVES = 10, 5_000


def play_out(
    game: AnyGame, initial_state: Any, levels: Sequence[str], seed: str, most: int = MOST_BOT_MOVES
) -> tuple[Any, int]:
    """The final state, and the number of moves that it took."""
    bots = [Bot(game, level, seed, seat) for seat, level in enumerate(levels, 1)]
    play = Play(initial_state, Seeded(seed))
    game.set_up(play)
    for step in range(most):
        state = play.state
        if state.over:
            return state, step
        seat = game.due(state)[0]
        game.resolve(play, seat, bots[seat - 1].move(state, game.moves(state, seat), step))
    raise Refusal(ENDLESS)


def require_an_end(game: AnyGame, initial_state: Any, players: int) -> None:
    """Tries components and options out. The seeds are fixed, so the answer is always the same."""
    try:
        for trial in range(_TRIAL_GAMES):
            play_out(game, initial_state, ["random"] * players, str(trial), _MOST_TRIAL_MOVES)
    except Refusal:
        raise Refusal(
            f"With this box, a trial game had no end after {_MOST_TRIAL_MOVES:,} moves: "
            f"{game.why_endless}."
        ) from None
