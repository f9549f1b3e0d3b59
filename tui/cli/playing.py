"""The commands that make and change a save: new, do, undo and redo."""

import asyncio
from argparse import Namespace
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from core.errors import Refusal
from core.events import SPECTATOR
from core.game import AnyGame
from core.games import game_named
from core.narration import narrator
from core.players import seat_players
from saves.disk.writing import NotWritten, create_file
from saves.library.folder import SUFFIX, SaveFolder, settings_folder
from saves.log import boxes
from saves.log.open_game import OpenGame
from saves.log.parsing import read_save
from saves.log.save import new_save
from tui.cli.positions import seat_of, show
from tui.clock import Clock
from tui.output import say, warn
from tui.session.session import Session
from tui.settings.preferences import Preferences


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
    async def move(session: Session) -> None:
        room = session.room
        mover = seat_of(session.save, args.seat) or min(room.open_game.due, default=1)
        await session.answer(mover, " ".join(args.move), room.version)
        news = await room.play_bots()
        if fault := room.bot_fault:
            cause = fault.cause if isinstance(fault, NotWritten) else fault
            raise Refusal(f"Your move is saved, but not all of the bots' answer. {cause}")
        warn(*news)

    _change(args, move, args.seat)


def undo(args: Namespace) -> None:
    async def take_back(session: Session) -> None:
        await session.undo()
        if (request := session.request) and not args.yes:
            moves = "; ".join(session.votes.describe(request)[1:])
            raise Refusal(
                "Under the fair policy, this undo needs a yes from the other players. "
                f"{moves}. If they agree, add --yes."
            )
        if request:
            await session.vote(request, True)

    _change(args, take_back)


def redo(args: Namespace) -> None:
    _change(args, Session.redo)


def _change(
    args: Namespace, act: Callable[[Session], Coroutine[Any, Any, None]], seat: int | None = None
) -> None:
    with OpenGame.open(SaveFolder().find(args.save)) as opened:
        session = Session.at_one_terminal(opened, Preferences(settings_folder()), Clock())
        viewer, start = seat_of(opened.save, seat), session.room.version
        asyncio.run(act(session))
        warn(*opened.notes)
        if not args.json:
            say([*narrator.tell_from(opened.history, start, viewer, session.names), ""])
        show(opened.save, opened.history.head, viewer, args.json)
