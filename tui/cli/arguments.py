"""The commands and their flags. Scripts rely on these spellings."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from core.games import DAILY, GAMES
from core.text import as_meant, listed
from saves.library.folder import SaveFolder
from tui import __version__
from tui.actions import ACTIONS
from tui.shared_flags import add_game, add_options, add_undo


def whole_number(least: int, most: int = 10**9) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")

    return read


def _seed(text: str) -> str:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 80):
        raise ArgumentTypeError(f"{text!r} is not a whole number of up to 80 digits")
    return str(int(text))


def _add_table(parser: ArgumentParser, players: str) -> None:
    parser.add_argument("--players", required=True, help=f"two to four, such as {players}")
    parser.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same dice")
    add_options(parser)
    parser.add_argument("--box", type=Path, metavar="FILE", help="components from a box or a save")


def _add_host_commands(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="WHAT", dest="what", required=True)

    def command(name: str, words: str, subject: str = "") -> ArgumentParser:
        sub = commands.add_parser(name, help=words, description=words, allow_abbrev=False)
        if subject:
            sub.add_argument("subject", metavar=subject)
        return sub

    sub = command("invite", "print a pass, and the line to send", "NAME")
    sub.add_argument("--again", action="store_true", help="for a known or a removed player")
    command("revoke", "end a player's passes and linked keys", "NAME")
    command("remove", "cut a player off, and keep them out", "NAME")
    command("who", "who is connected")
    command("players", "everyone who is known")
    command("close", "close a table", "CODE")
    sub = command("prune", "delete finished and closed tables")
    sub.add_argument(
        "--days", type=whole_number(0), metavar="N", required=True, help="with no move for so long"
    )
    sub = command("backup", "copy the server's folder to a new one")
    sub.add_argument("folder", metavar="FOLDER", type=Path)
    sub.set_defaults(command="tui.cli.host:backup")


@cache
def _parser() -> tuple[ArgumentParser, list[str]]:
    parser = ArgumentParser(
        prog="jungletable",
        description=f"{listed(game.title for game in GAMES.values())}. With no command, the menu. "
        "With a file, opens that save.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"jungletable {__version__}")
    parser.set_defaults(command="tui.cli.launch:menu")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, runs: str, words: str, *flags: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=words, description=words, allow_abbrev=False)
        sub.set_defaults(command=f"tui.{runs}")
        if "GAME" in flags:
            add_game(sub)
        if "SAVE" in flags:
            sub.add_argument("save", metavar="SAVE", help="a file, or a name from `list`")
        if "--seat" in flags:
            sub.add_argument("--seat", type=int, metavar="N", help="as this seat, counted from 1")
        if "--json" in flags:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    sub = command("play", "cli.launch:play", "go straight into a game", "SAVE")
    sub.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    sub.add_argument(
        "--seat", type=int, metavar="N", action="append",
        help="play only this seat, from now on, and the others by mail; can be repeated",
    )  # fmt: skip
    sub = command("receive", "cli.receive:receive", "bring a save that you were sent into yours")
    sub.add_argument("file", metavar="FILE")

    sub = command("new", "cli.playing:new", "write a new save", "GAME", "SAVE")
    _add_table(sub, "Ann,Bo,bot:normal")
    add_undo(sub, "free")
    sub.add_argument("--play", action="store_true", help="then open it")

    sub = command(
        "show", "cli.printing:show", ACTIONS["overview"].phrase, "SAVE", "--seat", "--json"
    )
    sub.add_argument("--at", type=int, metavar="STEP", help="an earlier step")

    sub = command("do", "cli.playing:do", ACTIONS["move"].phrase, "SAVE", "--seat", "--json")
    sub.add_argument("move", metavar="MOVE", nargs="+", help="one of those that `show` lists")

    sub = command("undo", "cli.playing:undo", ACTIONS["undo"].phrase, "SAVE", "--json")
    sub.add_argument("--yes", action="store_true", help="the others agree (fair policy)")
    command("redo", "cli.playing:redo", ACTIONS["redo"].phrase, "SAVE", "--json")
    command("log", "cli.printing:log", "tell a game in sentences", "SAVE", "--seat", "--json")

    sub = command("verify", "cli.verify:verify", "judge every move and every die again")
    sub.add_argument("saves", metavar="SAVE", nargs="+")
    sub.add_argument(
        "--continues", metavar="EARLIER", help="also require the moves and the seed of this save"
    )
    command("replay", "cli.launch:replay", "watch a game, changing nothing", "SAVE")

    command(
        "review", "cli.looking_back:review", ACTIONS["review"].phrase, "SAVE", "--seat", "--json"
    )
    command("stats", "cli.looking_back:stats", "wins, streaks and best scores", "--json")
    sub = command("daily", "cli.launch:daily", "today's game, the same for everyone")
    sub.add_argument("game", metavar="GAME", nargs="?", default=DAILY, help=f"default: {DAILY}")

    sub = command("export", "cli.export:export", ACTIONS["export"].phrase, "SAVE")
    whose = sub.add_mutually_exclusive_group()
    whose.add_argument("--seat", type=int, metavar="N", help="keep this seat's secrets in")
    whose.add_argument("--full", action="store_true", help="keep the seed and all secrets in")
    sub.add_argument("--html", action="store_true", help="as a web page that plays it back")
    sub.add_argument("--output", type=Path, metavar="FILE", help="write a new file, and not print")

    sub = command("branch", "cli.printing:branch", "take over from a step in a new save", "SAVE")
    sub.add_argument("new", metavar="NEW")
    sub.add_argument("--at", type=int, metavar="STEP", required=True)
    sub.add_argument("--new-dice", action="store_true")

    sub = command("simulate", "cli.simulate:simulate", "let bots play many games", "GAME", "--json")
    _add_table(sub, "bot:normal,bot:random")
    sub.add_argument("--games", type=whole_number(1), metavar="N", required=True)
    sub.add_argument(
        "--jobs", type=whole_number(1), metavar="N", nargs="?", default=1,
        const=os.cpu_count() or 1, help="processes; without N, one for each core",
    )  # fmt: skip
    sub.add_argument("--keep", type=Path, metavar="DIR", help="write the saves there")

    sub = command("serve", "server.serving:serve", "host tables over SSH")
    sub.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="default: 127.0.0.1")
    sub.add_argument(
        "--port", type=whole_number(0, 65535), default=2222, metavar="N",
        help="default: 2222; 0 picks a free one",
    )  # fmt: skip
    who = sub.add_mutually_exclusive_group()
    who.add_argument("--authorized-keys", type=Path, metavar="FILE", help="only these keys get in")
    who.add_argument("--open", action="store_true", help="any key gets in, on any address")
    sub.add_argument("--invited", action="store_true", help="only passes, and keys linked to one")
    sub.add_argument("--public", metavar="ADDRESS[:PORT]", help="the address that invitations name")
    _add_host_commands(command("host", "cli.host:request", "look after a server and its players"))

    command("list", "cli.printing:list_saves", "list your saves", "--json")
    command("rules", "cli.printing:rules", "print a game's rules", "GAME")
    sub = command("box", "cli.printing:box", "write out a game's components to correct", "GAME")
    sub.add_argument("file", metavar="FILE", type=Path, nargs="?", help="default: standard output")
    command("schema", "cli.printing:schema", "print the JSON Schema of a save's lines", "GAME")
    return parser, list(commands.choices)


def parse(argv: Sequence[str]) -> Namespace:
    parser, commands = _parser()
    if not argv or argv[0] in commands or (argv[0].startswith("-") and argv[0] != "-"):
        return parser.parse_args(argv)
    word = argv[0]
    is_file = word == "-" or "." in word or os.sep in word or "/" in word
    if len(argv) > 1 or not (is_file or os.path.exists(SaveFolder().find(word, examples=True))):
        if (command := as_meant(word, commands)) in commands:
            return parser.parse_args([command, *argv[1:]])
        meant = "".join(f" Did you mean {near}?" for near in get_close_matches(word, commands, 1))
        parser.error(f"{word!r} is not a command, nor one save to open.{meant} See --help.")
    return Namespace(command="tui.cli.launch:open_file", save=word)
