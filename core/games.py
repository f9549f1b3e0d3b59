"""The registry of games."""

from core.cruise.game import CRUISE
from core.errors import Refusal
from core.game import AnyGame
from core.jumanji.game import JUMANJI
from core.text import as_meant, listed

_ALL: tuple[AnyGame, ...] = (JUMANJI, CRUISE)
GAMES = {game.name: game for game in _ALL}
# Today's game, if none is named.
DAILY = CRUISE.name


def game_named(name: str) -> AnyGame:
    """By its name or its title."""
    games = GAMES | {game.title: game for game in GAMES.values() if game.title.lower() != game.name}
    if (meant := as_meant(name, games)) not in games:
        raise Refusal(f"There is no game called {name!r}. Choose {listed(GAMES, 'or')}.")
    return games[meant]
