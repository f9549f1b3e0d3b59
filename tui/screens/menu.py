"""The menu."""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from core.errors import Refusal
from saves.decoding import read_limited
from saves.disk import create_file
from saves.folder import SaveFolder, listing_of, progress
from saves.open_game import OpenGame
from saves.reading import parse_save, read_save
from saves.verifying import findings, verified
from tui.drawing.canvas import Span
from tui.screens.dialogs import Choice, Dialog, Entry
from tui.screens.front import FrontPage
from tui.screens.local_game import LocalGamePage, local_replay, start_game
from tui.screens.page import Page
from tui.screens.reading import choose_rules
from tui.screens.saves import ExamplesPage, SavesPage
from tui.screens.settings import SettingsPage
from tui.screens.setup import SetupPage
from tui.terminal.keyboard import Paste

_LOOKED_THROUGH = 12


class MenuPage(FrontPage):
    def __init__(self, saves: SaveFolder, file: Path | None = None) -> None:
        super().__init__()
        self._saves, self._file = saves, file

    def opened(self) -> None:
        if self._file:
            self.offer(self._file)

    def uncovered(self) -> None:
        show, saves = self.table_app.open, self._saves
        self.choices = [
            ("New game", lambda: show(SetupPage(lambda save: start_game(self, save, saves)))),
            ("Saves", lambda: show(SavesPage(saves))),
            ("Open a file, or paste a save", self._ask_for_save),
            ("Examples", lambda: show(ExamplesPage(saves))),
            ("Rules", partial(choose_rules, self)),
            ("Settings", lambda: show(SettingsPage())),
            ("Quit", self.do_quit),
        ]
        recent = map(listing_of, islice(saves.paths(), _LOOKED_THROUGH))
        if latest := next((listing for listing in recent if listing.open_to_play), None):
            label = f"Continue: {latest.game}, {latest.progress}, {latest.players}"
            self.choices.insert(0, (label, partial(self._play, latest.path)))
        self.cursor.index = 0

    def _play(self, path: Path) -> None:
        self.table_app.open(LocalGamePage(OpenGame.open(path), self._saves))

    def _ask_for_save(self) -> None:
        self.ask(_SaveEntry(self))

    def open_path(self, text: str) -> None:
        if not text:
            raise Refusal("Type the path of a save, or paste one.")
        # A file that is dragged onto a terminal arrives in quotes, or with its gaps escaped.
        plain = text.strip("'\"").replace("\\ ", " ")
        path = self._saves.find(text if os.path.lexists(self._saves.find(text)) else plain)
        self.offer(path)

    def offer(self, path: Path) -> None:
        """Say what a save is and whether it is honest, then ask what to do with it."""
        save = read_save(path)
        # Not who won: the replay will tell.
        stage = "finished" if save.history.head.state.over else progress(save)
        lines: list[Span | str] = [f"{save.game.title}: {', '.join(save.names)}; {stage}."]
        try:
            verdict, *details = findings(verified(read_limited(path), path.name))
            lines += [(f"Verified {verdict}", "good"), *details[1:]]
        except Refusal as fault:
            lines.append((str(fault), "bad"))
        replay = local_replay(save, self._saves)
        choices: list[Choice] = [("Watch the replay", partial(self.table_app.open, replay))]
        if not (save.damage or save.history.head.state.over):
            choices.append(("Play on in this file", partial(self._play, path)))
        self.ask(Dialog(path.name, lines, choices))

    async def paste(self, paste: Paste) -> None:
        if "{" not in paste.text:
            self.open_path(paste.text.strip())
            return
        data = paste.text.encode()
        path = self._saves.new_path(f"pasted-{parse_save(data, 'The paste').game.name}")
        create_file(path, data)
        self.uncovered()
        self.offer(path)


class _SaveEntry(Entry):
    def __init__(self, menu: MenuPage) -> None:
        lines = ["Type the path of a save, or paste a whole save."]
        super().__init__("Open", lines, menu.open_path, longest=1000)
        self._menu = menu

    async def paste(self, paste: Paste, page: Page) -> None:
        await (self._menu.paste(paste) if "{" in paste.text else super().paste(paste, page))
