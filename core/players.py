"""Who sits at the table."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from core.errors import Refusal
from core.events import FEWEST_PLAYERS, MOST_PLAYERS
from core.text import listed

BotLevel = Literal["random", "normal", "expert"]
BOT_LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
# What screens and sentences call each level. `bot:LEVEL` is for the command line.
BOT_WORDS: dict[BotLevel, str] = {
    "normal": "sensible bot",
    "expert": "expert bot",
    "random": "reckless bot",
}
LONGEST_NAME = 40
_BOT_NAMES = ("Macaw", "Quetzal", "Gecko", "Okapi", "Tamarin", "Ibis", "Kudu")


class Player(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    bot: BotLevel | None = None

    @property
    def spelling(self) -> str:
        """The player as written after --players: a name, or `bot:LEVEL`."""
        return f"bot:{self.bot}" if self.bot else self.name


def a_bot(level: BotLevel) -> str:
    """Such as "an expert bot"."""
    words = BOT_WORDS[level]
    return f"an {words}" if words[0] in "aeiou" else f"a {words}"


def in_words(spelling: str) -> str:
    """A name as it is, and `bot:LEVEL` as a screen says it."""
    return next(
        (words for level, words in BOT_WORDS.items() if spelling == f"bot:{level}"), spelling
    )


def introductions(players: Sequence[Player]) -> list[str]:
    return [f"{player.name} is {a_bot(player.bot)}." for player in players if player.bot]


def name_key(name: str) -> str:
    """The form in which names are compared. Two names with the same key count as one."""
    return unicodedata.normalize("NFKC", name).casefold()


def bot_name(seat: int, taken: Collection[str]) -> str:
    """A free name for the bot in this seat. `taken` has the `name_key` of each name in use."""
    return next(name for name in _BOT_NAMES[seat - 1 :] if name_key(name) not in taken)


def seat_players(spellings: Sequence[str]) -> tuple[Player, ...]:
    """Turn names and `bot:LEVEL` into players. Each bot gets a name of its own."""
    _check_count(len(spellings))
    spellings = [spelling.strip() for spelling in spellings]
    taken = {name_key(spelling) for spelling in spellings}
    players = []
    for index, spelling in enumerate(spellings):
        if spelling.lower().startswith("bot:"):
            name = bot_name(index + 1, taken)
            taken.add(name_key(name))
            players.append(Player(name, _bot_level(spelling)))
        else:
            players.append(Player(spelling))
    check_players(players)
    return tuple(players)


def check_players(players: Sequence[Player]) -> None:
    _check_count(len(players))
    seen = set()
    for seat, player in enumerate(players, 1):
        if not player.name:
            raise Refusal(f"The player in seat {seat} has no name.")
        if len(player.name) > LONGEST_NAME:
            raise Refusal(f"The name in seat {seat} is longer than {LONGEST_NAME} characters.")
        if any(unicodedata.category(letter) == "Cs" for letter in player.name):
            raise Refusal(f"The name in seat {seat} is not valid UTF-8 text.")
        if name_key(player.name) in seen:
            raise Refusal(f"Two players have the same name, {player.name!r}. Change one of them.")
        seen.add(name_key(player.name))


def _check_count(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        alone = " To play alone, add a bot such as bot:normal." if count == 1 else ""
        raise Refusal(
            f"A game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}.{alone}"
        )


def _bot_level(spelling: str) -> BotLevel:
    for level in BOT_LEVELS:
        if spelling.lower() == f"bot:{level}":
            return level
    known = listed((f"bot:{level}" for level in BOT_LEVELS), "or")
    raise Refusal(f"There is no bot called {spelling!r}. Choose {known}.")
