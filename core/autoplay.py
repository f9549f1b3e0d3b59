"""Bots play a whole game, with no log kept."""

from collections.abc import Sequence
from typing import Any

from core.bots import Bot
from core.chance import Seeded
from core.errors import Refusal
from core.events import Play
from core.game import AnyGame

# No real game comes near this. A home-made box might never end.
MOST_BOT_MOVES = 20_000
ENDLESS = f"The bots made {MOST_BOT_MOVES:,} moves and found no end. Check the components."


def play_out(
    game: AnyGame, initial_state: Any, levels: Sequence[str], seed: str
) -> tuple[Any, int]:
    """The final state, and the number of moves that it took."""
    bots = [Bot(game, level, seed, seat) for seat, level in enumerate(levels, 1)]
    play = Play(initial_state, Seeded(seed))
    game.set_up(play)
    for step in range(MOST_BOT_MOVES):
        state = play.state
        if state.over:
            return state, step
        seat = game.due(state)[0]
        game.resolve(play, seat, bots[seat - 1].move(state, game.moves(state, seat), step))
    raise Refusal(ENDLESS)
