"""Games between bots at all sorts of tables. The seed decides who sits there, and the options."""

import random

from core.games import GAMES
from core.players import seat_players
from saves.log.open_game import OpenGame
from saves.log.save import new_save


def played(game, seed):
    luck = random.Random(seed)
    levels = luck.choices(["normal", "expert", "random"], [5, 3, 1], k=luck.randint(2, 4))
    options = {}
    if game == "jumanji" and luck.random() < 0.4:
        options = {
            "rescue_rolls": str(luck.randint(2, 9)),
            "movement_die": luck.choice(["10", "8"]),
            "reward": luck.choice(["all", "rescuers"]),
            "exact_finish": luck.choice(["false", "true"]),
        }
    players = seat_players([f"bot:{level}" for level in levels])
    opened = OpenGame(new_save(GAMES[game], players, options, seed=str(luck.getrandbits(128))))
    opened.play_bots()
    return opened.save
