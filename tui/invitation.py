"""The command that gives a friend the same dice."""

import shlex

from core.options import complete
from saves import boxes
from saves.save import Save


def same_dice_command(save: Save) -> list[str]:
    """In parts that should stay on one line. Empty if the save does not hold its seed."""
    header, game = save.header, save.game
    if header.seed is None:
        return []
    players = (
        f"bot:{player.bot}" if player.bot else name.replace(",", " ").replace(":", " ").lstrip("-")
        for player, name in zip(header.seats, save.names, strict=True)
    )
    parts = [
        f"jungletable new {game.name} same-dice.jsonl --play",
        f"--players {shlex.quote(','.join(players))}",
        f"--seed {header.seed}",
    ]
    defaults = complete(game.options, {}, len(header.seats))
    parts += [f"--option {k}={v}" for k, v in header.options.items() if v != defaults[k]]
    if header.undo != "free":
        parts.append(f"--undo {header.undo}")
    if not boxes.is_shipped(game, header.box):
        parts.append("--box THIS-SAVE.jsonl")
    return parts
