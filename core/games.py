"""The registry of games."""

from core.cruise.game import CRUISE
from core.errors import Refusal
from core.game import AnyGame
from core.jumanji.game import JUMANJI
from core.text import as_meant, listed

_ALL: tuple[AnyGame, ...] = (JUMANJI, CRUISE)
GAMES = {game.name: game for game in _ALL}
# The game that is played as the daily game, if the player names none.
DAILY = CRUISE.name


def game_named(name: str) -> AnyGame:
    """The game with this name or title."""
    games = dict(GAMES)
    for game in GAMES.values():
        # A title that only differs from the name in case would make both of them ambiguous.
        if game.title.lower() != game.name:
            games[game.title] = game
    meant = as_meant(name, games)
    if meant not in games:
        raise Refusal(f"There is no game called {name!r}. Choose {listed(GAMES, 'or')}.")
    return games[meant]
