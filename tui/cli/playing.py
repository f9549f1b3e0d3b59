"""The commands that make and change a save: new, do, undo and redo."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from core import story
from core.errors import Refusal
from core.events import SPECTATOR
from core.game import AnyGame
from core.games import game_named
from core.players import seat_players
from saves import boxes
from saves.files import create_file
from saves.reading import read_save
from saves.save import new_save
from saves.shelf import SUFFIX, Shelf
from saves.table import Table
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
        Table(save).play_bots()
    create_file(Path(args.save), save.to_bytes())
    if args.play:
        from tui.cli.launch import play_file

        play_file(args.save)
    else:
        show(save, save.history.head, SPECTATOR, as_json=False)


def do(args: Namespace) -> None:
    with Table.open(Shelf().find(args.save)) as table:
        seat, start = seat_of(table.save, args.seat), len(table.history.entries)
        table.play(seat or min(table.due, default=1), " ".join(" ".join(args.move).lower().split()))
        try:
            table.play_bots()
        except Refusal as refusal:
            raise Refusal(f"Your move is saved, but not the bots' answer. {refusal}") from None
        _report(table, start, seat, args.json)


def undo(args: Namespace) -> None:
    with Table.open(Shelf().find(args.save)) as table:
        target, start = table.undo_target(), len(table.history.entries)
        if table.needs_consent(target) and not args.yes:
            moves = "; ".join(story.list_rewind(table.history, target, table.save.names))
            raise Refusal(
                "Under the fair policy, this undo needs a yes from the other players. "
                f"{moves}. If they agree, add --yes."
            )
        table.commit(table.plan_undo(target))
        _report(table, start, SPECTATOR, args.json)


def redo(args: Namespace) -> None:
    with Table.open(Shelf().find(args.save)) as table:
        start = len(table.history.entries)
        table.commit(table.plan_redo())
        _report(table, start, SPECTATOR, args.json)


def _report(table: Table, start: int, seat: int, as_json: bool) -> None:
    history, names = table.history, table.save.names
    warn(*table.notes)
    if not as_json:
        say([*story.tell_from(history, start, seat, names), ""])
    show(table.save, history.head, seat, as_json)
