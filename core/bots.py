"""How a bot is asked for its move: with its seat's view and a random source of its own."""

from collections.abc import Sequence

from core.chance import Seeded
from core.game import AnyGame, GameState


class Bot:
    def __init__(self, game: AnyGame, level: str, seed: str, seat: int) -> None:
        self._choose = game.bots[level]
        self._view = game.view
        self._seat = seat
        self._chance = Seeded(seed).derive(f"bot {seat}")

    def move(self, state: GameState, legal: Sequence[str], step: int) -> str:
        if len(legal) == 1:
            return legal[0]

        def random_pick(options: Sequence[str]) -> str:
            return self._chance.pick(options, f"step {step}")

        return self._choose(self._view(state, self._seat), legal, random_pick)
