"""The commands that take over the terminal: the menu, play and replay."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.events import SPECTATOR
from core.games import game_named
from saves.decoding.unpacking import is_packed_file
from saves.library.daily import day_at, todays_save
from saves.library.folder import SaveFolder, settings_folder
from saves.library.notes import Mail
from saves.log.open_game import OpenGame
from saves.log.save import Save
from tui.cli.positions import load
from tui.clock import Clock
from tui.crash import crash_message
from tui.output import say, warn
from tui.settings.line_ups import LineUps
from tui.settings.preferences import Preferences
from tui.terminal.abilities import abilities_of, can_draw

if TYPE_CHECKING:
    from tui.screens.common.base import BaseScreen
    from tui.screens.local.games import LocalGames
    from tui.terminal.driver import Link


def menu(args: Namespace) -> None:
    if _has_screen():
        _run()
        return
    from tui.plain.standard_io import plain_menu

    plain_menu(SaveFolder())


def open_file(args: Namespace) -> None:
    save, saves = load(args.save, quiet=True), SaveFolder()
    if args.save != "-" and _has_screen():
        _run(file=saves.find(args.save, examples=True))
    elif args.save == "-" or save.damage:
        _replay(save, piped=args.save == "-")
    else:
        is_returned = Mail(saves).other_copy(save, saves.find(args.save))
        name = _received(args.save) if is_returned else args.save
        _replay(save, piped=False) if save.history.head.state.over else play_file(name)


def _received(name: str) -> str:
    from tui.cli.receive import bring_in

    received = bring_in(name)
    if received.outcome == "parted":
        raise SystemExit(1)
    return str(received.path)


def daily(args: Namespace) -> None:
    name = LineUps(settings_folder(), hosted=False).own_name
    play_file(str(todays_save(SaveFolder(), game_named(args.game), day_at(Clock().utc()), name)))


def play(args: Namespace) -> None:
    play_file(args.save, plain=args.plain, seats=args.seat)


def play_file(name: str, *, plain: bool = False, seats: list[int] | None = None) -> None:
    saves = SaveFolder()
    if os.path.isfile(path := saves.find(name)) and is_packed_file(path):
        path = Path(_received(name))
    with OpenGame.open(path) as opened:
        if seats:
            Mail(saves).remember(opened.save, path, seats)
        if plain or not _has_screen():
            from tui.plain.standard_io import play_plain

            play_plain(opened, saves)
            return
        _run(lambda games: games.screen(opened))


def replay(args: Namespace) -> None:
    _replay(load(args.save, quiet=True), piped=args.save == "-")


def _replay(save: Save, *, piped: bool) -> None:
    if piped and sys.stdout.isatty():
        _take_keys_from_terminal()
    if not _has_screen():
        from tui.cli.printing import say_log

        warn(*save.notes, *filter(None, [save.damage]))
        say_log(save, SPECTATOR)
        return
    _run(lambda games: games.replay(save))


def _take_keys_from_terminal() -> None:
    try:
        terminal = os.open(os.ttyname(1), os.O_RDWR)
    except (OSError, AttributeError):
        return
    os.dup2(terminal, 0)
    os.close(terminal)


def _has_screen() -> bool:
    return os.isatty(0) and os.isatty(1) and (os.name == "nt" or can_draw(os.environ.get("TERM")))


def _link() -> "Link":
    if sys.platform == "win32":
        from tui.terminal.windows import console_link

        return console_link()
    from tui.terminal.posix import LocalLink

    return LocalLink()


def _run(
    first: "Callable[[LocalGames], BaseScreen] | None" = None, file: Path | None = None
) -> None:
    """Begins with `first`, or else at the menu, which offers `file`."""
    from tui.app import JungleApp
    from tui.screens.local.games import LocalGames

    def menu_screen(file: Path | None = None) -> "BaseScreen":
        from tui.screens.local.menu import MenuScreen

        return MenuScreen(saves, file)

    saves, preferences = SaveFolder(), Preferences(settings_folder())
    app: JungleApp = JungleApp(
        _link(), abilities_of(os.environ), Clock(), preferences, menu_screen,
        lambda: first(LocalGames(app, saves)) if first else menu_screen(file),
    )  # fmt: skip
    app.run()
    if app.crash:
        sys.stderr.write(f"{crash_message(app.crash)}\n")
    if app.wants_lines and not app.crash:
        from tui.plain.standard_io import plain_menu, play_plain

        play_plain(OpenGame.open(app.game_file), saves) if app.game_file else plain_menu(saves)
    elif farewell := app.farewell():
        say(farewell.split("\n"))
    if app.crash:
        raise SystemExit(1)
