"""The commands that take over the terminal: the menu, play and replay."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.events import SPECTATOR
from saves.folder import SaveFolder, settings_folder
from saves.open_game import OpenGame
from saves.save import Save
from tui.cli.positions import load
from tui.crash import crash_message
from tui.output import say, warn
from tui.terminal.abilities import abilities_of, can_draw

if TYPE_CHECKING:
    from tui.screens.page import Page


def menu(args: Namespace) -> None:
    saves = SaveFolder()
    if not _has_screen():
        from tui.plain.local import plain_menu

        plain_menu(saves)
        return
    from tui.screens.menu import MenuPage

    _run(lambda: [MenuPage(saves)])


def open_file(args: Namespace) -> None:
    save, saves = load(args.save, quiet=True), SaveFolder()
    if args.save != "-" and _has_screen():
        from tui.screens.menu import MenuPage

        _run(lambda: [MenuPage(saves, saves.find(args.save, examples=True))])
    elif args.save == "-" or save.damage or save.history.head.state.over:
        _replay(save, piped=args.save == "-")
    else:
        play_file(args.save)


def play(args: Namespace) -> None:
    play_file(args.save, plain=args.plain)


def play_file(name: str, *, plain: bool = False) -> None:
    saves = SaveFolder()
    with OpenGame.open(saves.find(name)) as opened:
        if plain or not _has_screen():
            from tui.plain.local import play_plain

            play_plain(opened, saves)
            return
        from tui.screens.local_game import LocalGamePage
        from tui.screens.menu import MenuPage

        _run(lambda: [MenuPage(saves), LocalGamePage(opened, saves)])


def replay(args: Namespace) -> None:
    _replay(load(args.save, quiet=True), piped=args.save == "-")


def _replay(save: Save, *, piped: bool) -> None:
    saves = SaveFolder()
    if piped and sys.stdout.isatty():
        _take_keys_from_terminal()
    if not _has_screen():
        from tui.cli.reading import say_log

        warn(*save.notes, *filter(None, [save.damage]))
        say_log(save, SPECTATOR)
        return
    from tui.screens.local_game import local_replay
    from tui.screens.menu import MenuPage

    _run(lambda: [MenuPage(saves), local_replay(save, saves)])


def _take_keys_from_terminal() -> None:
    try:
        terminal = os.open(os.ttyname(1), os.O_RDWR)
    except (OSError, AttributeError):
        return
    os.dup2(terminal, 0)
    os.close(terminal)


def _has_screen() -> bool:
    return os.isatty(0) and os.isatty(1) and (os.name == "nt" or can_draw(os.environ.get("TERM")))


def _run(pages: "Callable[[], list[Page]]") -> None:
    from tui.app import TableApp
    from tui.session.settings import Preferences

    link = None
    if os.name == "posix":
        from tui.terminal.local import LocalLink

        link = LocalLink()
    app = TableApp(pages, Preferences(settings_folder()), abilities_of(os.environ), link)
    app.run()
    if app.crash:
        sys.stderr.write(f"{crash_message(app.crash)}\n")
    if app.farewell:
        say([app.farewell])
    if app.crash:
        raise SystemExit(1)
