"""The games' data files: those that ship, and one that a player has corrected."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from core.game import AnyGame
from saves.decoding import decode_text, read_limited

_LARGEST_BOX = 256 * 1024


def shipped_text(game: AnyGame, name: str) -> str:
    return (files(game.package) / name).read_text(encoding="utf-8")


@cache
def shipped_box(game: AnyGame) -> Any:
    return msgspec.toml.decode(shipped_text(game, "box.toml"), type=game.box_type)


def read_box(game: AnyGame, path: Path) -> Any:
    text = decode_text(read_limited(path, _LARGEST_BOX, "box file"))
    try:
        return msgspec.toml.decode(re.sub("\r\n?", "\n", text), type=game.box_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"{path} is not a {game.title} box: {explain(error)}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None


def explain(error: msgspec.ValidationError) -> str:
    """The cause, with the field in front."""
    cause, _, field = str(error).replace("`", "").partition(" - at $")
    return f"{field.lstrip('.')}: {cause}" if field else cause


def is_shipped(game: AnyGame, box: Any) -> bool:
    return bool(with_shipped_text(game, box) == shipped_box(game))


def without_shipped_text(game: AnyGame, box: Any) -> Any:
    """A save holds all the numbers, but only such text as its reader does not have."""
    shipped = {card.id: (card.name, card.text) for card in shipped_box(game).cards}
    cards = (
        replace(card, name="", text="") if shipped.get(card.id) == (card.name, card.text) else card
        for card in box.cards
    )
    return replace(box, cards=tuple(cards))


@lru_cache(maxsize=8)
def with_shipped_text(game: AnyGame, box: Any) -> Any:
    shipped = {card.id: card for card in shipped_box(game).cards}
    cards = (
        replace(card, name=shipped[card.id].name, text=shipped[card.id].text)
        if card.id in shipped and not (card.name or card.text)
        else card
        for card in box.cards
    )
    return replace(box, cards=tuple(cards))
