"""What can follow `ssh -p PORT HOST`. No command takes a path, and none reaches a shell."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn

from core.errors import Refusal
from core.events import FEWEST_PLAYERS, MOST_PLAYERS
from core.games import GAMES, game_named
from core.players import seat_players
from core.text import as_meant, listed
from saves.open_game import NEW_DICE
from saves.save import Save, new_save
from saves.sharing import export
from saves.verifying import report, verified
from tui.arguments import add_game, add_options, add_undo
from tui.server.ssh_session import SshSession
from tui.terminal.abilities import can_draw

_HELP = """\
Type `ssh {at}` for the lobby, or put one of these after it:
  new GAME --seats N [--bots N] [--undo POLICY] [--option KEY=VALUE]...
                 make a table; GAME is {games}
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
        add_undo(parser, "fair")
        add_options(parser)
    elif command in ("join", "watch", "export", "close"):
        parser.add_argument("code", metavar="CODE")
        parser.add_argument("--plain", action="store_true")
    return parser.parse_args(words)


def help_text(ssh: SshSession) -> list[str]:
    return _HELP.format(at=ssh.channel.address, games=listed(GAMES, "or")).splitlines()


async def run_command(ssh: SshSession) -> None:
    command, *words = ssh.channel.command[:1000].split() or ["lobby"]
    command = "help" if command in ("--help", "-h") else as_meant(command, _COMMANDS)
    if command not in _COMMANDS:
        raise WrongUsage(f"There is no command {command[:40]!r} here, and no shell.")
    await _COMMANDS[command](ssh, _parse(command, words))


async def _lobby(ssh: SshSession, args: Namespace) -> None:
    if not can_draw(ssh.channel.term):
        ssh.channel.write(["The lobby needs a terminal: add -t to ssh.", *help_text(ssh)])
        return
    await ssh.show()


async def _new(ssh: SshSession, args: Namespace) -> None:
    if not FEWEST_PLAYERS <= args.seats <= MOST_PLAYERS:
        raise Refusal(f"A table has {FEWEST_PLAYERS} to {MOST_PLAYERS} seats, not {args.seats}.")
    if not 0 <= args.bots < args.seats:
        raise Refusal(f"--bots counts among the seats, so here it takes 0 to {args.seats - 1}.")
    people = [f"Seat {seat}" for seat in range(1, args.seats - args.bots + 1)]
    players = seat_players([*people, *["bot:normal"] * args.bots])
    await _open(ssh, new_save(game_named(args.game), players, dict(args.option), undo=args.undo))


async def _import(ssh: SshSession, args: Namespace) -> None:
    if ssh.channel.term is not None:
        raise Refusal(f"Send the save without -t: ssh {ssh.channel.address} import < SAVE")
    save = await asyncio.to_thread(verified, await ssh.channel.read_all(), "The upload")
    await _open(ssh, save)
    ssh.channel.write(report(save, "The upload"), error=True)
    if not (save.history.head.seed or save.history.head.state.over):
        ssh.channel.write([NEW_DICE], error=True)


async def _open(ssh: SshSession, save: Save) -> None:
    table = await ssh.registry.open_table(save, ssh.account)
    ssh.channel.write([table.code, ssh.visitor.invitation(table)])


async def _attend(ssh: SshSession, args: Namespace, watch: bool) -> None:
    presence = await ssh.visitor.attend(ssh.registry.find(args.code), watch=watch)
    if can_draw(ssh.channel.term) and not args.plain:
        await ssh.show(presence)
    else:
        await ssh.in_lines(presence)


async def _export(ssh: SshSession, args: Namespace) -> None:
    table = ssh.registry.find(args.code)
    data = export(await ssh.registry.read(table), table.record.seat_of(ssh.account.id))
    ssh.channel.send(data.replace(b"\n", ssh.channel.line_end.encode()))


async def _close(ssh: SshSession, args: Namespace) -> None:
    await ssh.registry.close_table(ssh.registry.find(args.code), ssh.account)
    ssh.channel.write(["The table is closed."])


async def _list(ssh: SshSession, args: Namespace) -> None:
    tables = [table.describe(ssh.account.id) for table in ssh.registry.listed_for(ssh.account.id)]
    ssh.channel.write(tables or ["There are no tables. To make one: new GAME --seats 2"])


async def _help(ssh: SshSession, args: Namespace) -> None:
    ssh.channel.write(help_text(ssh))


_COMMANDS: dict[str, Callable[[SshSession, Namespace], Awaitable[None]]] = {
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
