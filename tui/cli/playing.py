"""The commands that make and change a save: new, do, undo and redo."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from core import narration
from core.errors import Refusal
from core.events import SPECTATOR
from core.game import AnyGame
from core.games import game_named
from core.players import seat_players
from core.text import as_meant
from saves import boxes
from saves.disk import NotWritten, create_file
from saves.folder import SUFFIX, SaveFolder
from saves.open_game import OpenGame
from saves.reading import read_save
from saves.save import new_save
from tui.cli.output import say, seat_of, show, warn


def box_from(game: AnyGame, path: Path | None) -> Any:
    if path is None:
        return boxes.shipped_box(game)
    if path.suffix != SUFFIX:
        return boxes.read_box(game, path)
    save = read_save(path)
    if save.game is not game:
        raise Refusal(f"{path} is a game of {save.game.title}, not of {game.title}.")
    return boxes.with_shipped_text(game, save.header.box)


def new(args: Namespace) -> None:
    game, players = game_named(args.game), seat_players(args.players.split(","))
    box = box_from(game, args.box)
    save = new_save(game, players, dict(args.option), seed=args.seed, undo=args.undo, box=box)
    if not args.play:
        OpenGame(save).play_bots()
    create_file(Path(args.save), save.to_bytes())
    if args.play:
        from tui.cli.launch import play_file

        play_file(args.save)
    else:
        show(save, save.history.head, SPECTATOR, as_json=False)


def do(args: Namespace) -> None:
    with OpenGame.open(SaveFolder().find(args.save)) as opened:
        seat, start = seat_of(opened.save, args.seat), len(opened.history.entries)
        mover = seat or min(opened.due, default=1)
        opened.play(mover, as_meant(" ".join(args.move), opened.moves(mover)))
        try:
            opened.play_bots()
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, NotWritten) else refusal
            raise Refusal(f"Your move is saved, but not all of the bots' answer. {cause}") from None
        _report(opened, start, seat, args.json)


def undo(args: Namespace) -> None:
    with OpenGame.open(SaveFolder().find(args.save)) as opened:
        target, start = opened.undo_target(), len(opened.history.entries)
        if opened.needs_consent(target) and not args.yes:
            moves = "; ".join(narration.list_rewind(opened.history, target, opened.save.names))
            raise Refusal(
                "Under the fair policy, this undo needs a yes from the other players. "
                f"{moves}. If they agree, add --yes."
            )
        opened.commit(opened.plan_undo(target))
        _report(opened, start, SPECTATOR, args.json)


def redo(args: Namespace) -> None:
    with OpenGame.open(SaveFolder().find(args.save)) as opened:
        start = len(opened.history.entries)
        opened.commit(opened.plan_redo())
        _report(opened, start, SPECTATOR, args.json)


def _report(opened: OpenGame, start: int, seat: int, as_json: bool) -> None:
    history, names = opened.history, opened.save.names
    warn(*opened.notes)
    if not as_json:
        say([*narration.tell_from(history, start, seat, names), ""])
    show(opened.save, history.head, seat, as_json)
