"""The registry of games."""

from core.cruise.game import CRUISE
from core.errors import Refusal
from core.game import AnyGame
from core.jumanji.game import JUMANJI
from core.text import listed

_ALL: tuple[AnyGame, ...] = (JUMANJI, CRUISE)
GAMES = {game.name: game for game in _ALL}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal(f"There is no game called {name!r}. Choose {listed(GAMES, 'or')}.")
    return GAMES[name]
