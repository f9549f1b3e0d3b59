"""What can follow `ssh -p PORT HOST`. No command takes a path, and none reaches a shell."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn

from core.errors import Refusal
from core.events import FEWEST_PLAYERS, MOST_PLAYERS
from core.games import game_named
from core.players import seat_players
from core.undo import UNDO_POLICIES
from saves.open_game import NEW_DICE
from saves.reading import parse_save
from saves.save import Save, new_save
from saves.sharing import export
from saves.verifying import verify
from tui.cli.arguments import add_game, add_options
from tui.screens.lobby import LobbyPage, table_page
from tui.server.hall import describe
from tui.server.line_mode import attend_in_lines
from tui.server.visit import Visit
from tui.terminal.abilities import can_draw

_HELP = """\
Type `ssh {at}` for the lobby, or put one of these after it:
  new GAME --seats N [--bots N] [--undo POLICY] [--option KEY=VALUE]...
                 make a table; GAME is jumanji or cruise
  join CODE      take a seat; with `ssh -t` on a screen, without it in line mode
  watch CODE     look on, likewise
  export CODE    print the save
  import         make a table from a save on standard input
  close CODE     give up a table that you made
  list           the tables
  help           this text"""


class WrongUsage(Refusal):
    pass


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse would print on the server, and end it.
        raise WrongUsage(f"{message[:200]}.")


def _parse(command: str, words: list[str]) -> Namespace:
    parser = _Parser(prog=command, add_help=False, allow_abbrev=False)
    if command == "new":
        add_game(parser)
        parser.add_argument("--seats", type=int, default=FEWEST_PLAYERS)
        parser.add_argument("--bots", type=int, default=0)
        parser.add_argument("--undo", choices=UNDO_POLICIES, default="fair")
        add_options(parser)
    elif command in ("join", "watch", "export", "close"):
        parser.add_argument("code", metavar="CODE")
        parser.add_argument("--plain", action="store_true")
    return parser.parse_args(words)


def help_text(visit: Visit) -> list[str]:
    return _HELP.format(at=visit.channel.address).splitlines()


async def run_command(visit: Visit) -> None:
    command, *words = visit.channel.command[:1000].split() or ["lobby"]
    if command in ("--help", "-h"):
        command = "help"
    if command not in _COMMANDS:
        raise WrongUsage(f"There is no command {command[:40]!r} here, and no shell.")
    await _COMMANDS[command](visit, _parse(command, words))


async def _lobby(visit: Visit, args: Namespace) -> None:
    if not can_draw(visit.channel.term):
        visit.channel.write(["The lobby needs a terminal: add -t to ssh.", *help_text(visit)])
        return
    await visit.show(lambda: [LobbyPage(visit)])


async def _new(visit: Visit, args: Namespace) -> None:
    if not FEWEST_PLAYERS <= args.seats <= MOST_PLAYERS:
        raise Refusal(f"A table has {FEWEST_PLAYERS} to {MOST_PLAYERS} seats, not {args.seats}.")
    if not 0 <= args.bots < args.seats:
        raise Refusal(f"--bots counts among the seats, so here it takes 0 to {args.seats - 1}.")
    people = [f"Seat {seat}" for seat in range(1, args.seats - args.bots + 1)]
    players = seat_players([*people, *["bot:normal"] * args.bots])
    await _open(visit, new_save(game_named(args.game), players, dict(args.option), undo=args.undo))


async def _import(visit: Visit, args: Namespace) -> None:
    if visit.channel.term is not None:
        raise Refusal(f"Send the save without -t: ssh {visit.channel.address} import < SAVE")
    save = await asyncio.to_thread(parse_save, await visit.channel.read_all(), "The upload")
    await asyncio.to_thread(verify, save, "The upload")
    await _open(visit, save)
    visit.channel.write([*save.notes, *[NEW_DICE] * (not save.history.head.seed)], error=True)


async def _open(visit: Visit, save: Save) -> None:
    table = await visit.hall.open_table(save, visit.key)
    visit.channel.write([table.code, visit.invitation(table)])


async def _attend(visit: Visit, args: Namespace, watch: bool) -> None:
    attendance = await visit.attend(visit.hall.find(args.code), watch=watch)
    if can_draw(visit.channel.term) and not args.plain:
        await visit.show(lambda: [LobbyPage(visit), table_page(visit, attendance)])
    else:
        await visit.until_dismissed(asyncio.create_task(attend_in_lines(visit, attendance)))


async def _export(visit: Visit, args: Namespace) -> None:
    table = visit.hall.find(args.code)
    visit.channel.send(export(await table.read(), table.seat_of(visit.key)))


async def _close(visit: Visit, args: Namespace) -> None:
    await visit.hall.close_table(visit.hall.find(args.code), visit.key)
    visit.channel.write(["The table is closed."])


async def _list(visit: Visit, args: Namespace) -> None:
    tables = [describe(table, visit.key) for table in visit.hall.listed_for(visit.key)]
    visit.channel.write(tables or ["There are no tables. To make one: new cruise --seats 2"])


async def _help(visit: Visit, args: Namespace) -> None:
    visit.channel.write(help_text(visit))


_COMMANDS: dict[str, Callable[[Visit, Namespace], Awaitable[None]]] = {
    "lobby": _lobby,
    "new": _new,
    "import": _import,
    "join": partial(_attend, watch=False),
    "watch": partial(_attend, watch=True),
    "export": _export,
    "close": _close,
    "list": _list,
    "help": _help,
}
