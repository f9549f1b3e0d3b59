"""The games' data files: those that ship, and one that a player has corrected."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from core.autoplay import require_an_end
from core.game import AnyGame
from saves.disk.toml_files import read_toml

_LARGEST_BOX = 1024 * 1024


def shipped_text(game: AnyGame, name: str) -> str:
    return (files(game.package) / name).read_text(encoding="utf-8")


@cache
def shipped_box(game: AnyGame) -> Any:
    return msgspec.toml.decode(shipped_text(game, "box.toml"), type=game.box_type)


def read_box(game: AnyGame, path: Path) -> Any:
    return read_toml(path, game.box_type, _LARGEST_BOX, f"{game.title} box")


def is_shipped(game: AnyGame, box: Any) -> bool:
    return bool(with_shipped_text(game, box) == shipped_box(game))


@lru_cache(maxsize=8)
def require_playable(
    game: AnyGame, box: Any, players: int, options: tuple[tuple[str, str], ...]
) -> None:
    """Refuses a box with which a new game would never end. A save that holds one still opens."""
    if not is_shipped(game, box):
        require_an_end(game, game.initial_state(box, players, dict(options)), players)


def without_shipped_text(game: AnyGame, box: Any) -> Any:
    """Blanks the names and texts of cards that are as shipped. A save holds its box this way."""
    shipped = {card.id: (card.name, card.text) for card in shipped_box(game).cards}
    cards = (
        replace(card, name="", text="") if shipped.get(card.id) == (card.name, card.text) else card
        for card in box.cards
    )
    return replace(box, cards=tuple(cards))


@lru_cache(maxsize=8)
def with_shipped_text(game: AnyGame, box: Any) -> Any:
    """Fills in the names and texts that `without_shipped_text` left out."""
    shipped = {card.id: card for card in shipped_box(game).cards}
    cards = (
        replace(card, name=shipped[card.id].name, text=shipped[card.id].text)
        if card.id in shipped and not (card.name or card.text)
        else card
        for card in box.cards
    )
    return replace(box, cards=tuple(cards))
