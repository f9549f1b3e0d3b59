"""The spellings of what can follow `ssh -p PORT HOST`. Scripts rely on them."""

import shlex
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import NoReturn

from core.errors import Refusal
from core.events import FEWEST_PLAYERS
from core.games import GAMES
from core.text import as_meant, listed
from tui.shared_flags import add_game, add_options, add_undo

_HELP = """\
Type `{ssh}` for the lobby, or put one of these after it:
  list [--json]  the tables; yours to move come first
  new GAME --seats N [--bots N] [--undo POLICY] [--option KEY=VALUE]...
      [--name TEXT] [--private] [--clock 90s|10m|2d] [--no-help]
                 make a table; GAME is {games}
  import [--undo POLICY] [--private]
                 make a table from a save on standard input
  join CODE [--seat N] [--plain]
                 take a seat; with `ssh -t` on a screen, without it in line mode
  watch CODE     look on, likewise
  show CODE [--json], do CODE MOVE [--json]
                 the position from your seat; one move
  wait           wait until it is your move, and print the table's code
  say CODE TEXT, talk CODE
                 say a line; read what was said
  export CODE    print the save
  leave CODE     give up your seat for good
  close CODE     end a table that you made
  pass [--revoke]
                 a pass for another device; --revoke ends your others
  link PASS      make this key that player's too
  standings, version, help"""
_AT_A_TABLE = ("join", "watch", "show", "do", "say", "talk", "export", "leave", "close")
_OTHERS = ("lobby", "list", "new", "import", "wait", "pass", "link", "standings", "version", "help")
COMMANDS = (*_AT_A_TABLE, *_OTHERS)


class WrongUsage(Refusal):
    pass


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse would print on the server, and end it.
        raise WrongUsage(f"{message[:200]}.")


def help_text(ssh: str) -> list[str]:
    return _HELP.format(ssh=ssh, games=listed(GAMES, "or")).splitlines()


def parse(line: str) -> Namespace:
    command, *words = _split(line[:1000]) or ["lobby"]
    command = "help" if command in ("--help", "-h") else as_meant(command, COMMANDS)
    if command not in COMMANDS:
        raise WrongUsage(f"There is no command {command[:40]!r} here, and no shell.")
    args = Namespace(command=command)
    if command == "say" and len(words) > 1:
        # As typed, with its quotes and dashes, unless it is all in quotes.
        text = line.split(None, 2)[-1].strip()
        args.text, words = words[1] if len(words) == 2 and text[0] in "'\"" else text, words[:1]
    elif command == "say":
        raise WrongUsage("say takes a table's CODE, and then some TEXT.")
    return _parser(command).parse_args(words, args)


def _split(line: str) -> list[str]:
    """ssh passes on only those quotes that the player's own shell has left."""
    with suppress(ValueError):
        return shlex.split(line)
    return line.split()


def _parser(command: str) -> _Parser:
    parser = _Parser(prog=command, add_help=False, allow_abbrev=False)

    def switch(flag: str, *commands: str) -> None:
        if command in commands:
            parser.add_argument(flag, action="store_true")

    if command in _AT_A_TABLE:
        parser.add_argument("code", metavar="CODE")
    switch("--plain", "join", "watch", "export", "close")
    switch("--json", "list", "show", "do")
    switch("--revoke", "pass")
    if command in ("new", "import"):
        add_undo(parser, "fair" if command == "new" else None)
        parser.add_argument("--name", nargs="+", default=[])
        parser.add_argument("--clock")
        switch("--private", command)
        switch("--no-help", command)
    match command:
        case "new":
            add_game(parser)
            parser.add_argument("--seats", type=int, default=FEWEST_PLAYERS)
            parser.add_argument("--bots", type=int, default=0)
            add_options(parser)
        case "join":
            parser.add_argument("--seat", type=int, default=0)
        case "do":
            parser.add_argument("move", metavar="MOVE", nargs="+")
        case "link":
            parser.add_argument("typed_pass", metavar="PASS")
    return parser
