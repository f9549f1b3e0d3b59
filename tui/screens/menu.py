"""The menu."""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from core.errors import Refusal
from core.games import GAMES
from core.text import listed
from saves.decoding import read_limited
from saves.disk import create_file
from saves.folder import SaveFolder, listing_of, progress
from saves.reading import parse_save
from saves.verifying import findings, verified
from tui.drawing.canvas import Span
from tui.screens.dialogs import Dialog
from tui.screens.entry import Entry
from tui.screens.front import FrontPage
from tui.screens.local import LocalGames
from tui.screens.new_game import NewGameScreen
from tui.screens.rules import choose_rules
from tui.screens.settings import SettingsScreen
from tui.widgets.controls import Choice

_LOOKED_THROUGH = 12


class MenuScreen(FrontPage):
    def __init__(self, saves: SaveFolder, file: Path | None = None) -> None:
        """`file` is a save to offer at once."""
        super().__init__(f"{listed(g.title for g in GAMES.values())}. An unofficial fan edition.")
        self._saves, self._file, self._games = saves, file, LocalGames(self.app, saves)
        self._listed = False

    def follow(self) -> None:
        # A dialog changes no save, so only a whole page over the menu makes its list stale.
        if self.in_sight and not self._listed:
            self.choice_list.offer(self._choices(), 0)
        self._listed = self.in_sight
        if self._file:
            self.app.do(partial(self._offer, self._file))
            self._file = None

    def _choices(self) -> list[Choice]:
        app = self.app
        choices = [
            Choice("New game", lambda: app.open(NewGameScreen(self._games.start))),
            Choice("Saves", partial(self._open_listing, examples=False)),
            Choice("Open a file, or paste a save", lambda: app.open(_SaveEntry(self))),
            Choice("Examples", partial(self._open_listing, examples=True)),
            Choice("Rules", partial(choose_rules, app)),
            Choice("Settings", lambda: app.open(SettingsScreen())),
            Choice("Quit", app.exit),
        ]
        recent = map(listing_of, islice(self._saves.paths(), _LOOKED_THROUGH))
        if latest := next((listing for listing in recent if listing.open_to_play), None):
            label = f"Continue: {latest.game}, {latest.progress}, {latest.players}"
            choices.insert(0, Choice(label, partial(self._games.resume, latest.path)))
        return choices

    def _open_listing(self, *, examples: bool) -> None:
        from tui.screens.saves import ExamplesScreen, SavesScreen  # DataTable is slow to import.

        self.app.open((ExamplesScreen if examples else SavesScreen)(self._games))

    def open_path(self, text: str) -> None:
        if not text:
            raise Refusal("Type the path of a save, or paste one.")
        # A file that is dragged onto a terminal arrives in quotes, or with its gaps escaped.
        plain = text.strip("'\"").replace("\\ ", " ")
        self._offer(self._saves.find(text if os.path.lexists(self._saves.find(text)) else plain))

    def _offer(self, path: Path) -> None:
        """Says what a save is and whether it is honest, then asks what to do with it."""
        data = read_limited(path)
        said: list[Span | str]
        try:
            verdict, _, *details = findings(save := verified(data, path.name))
            said = [(f"Verified {verdict}", "good"), *details]
        except Refusal as fault:
            save, said = parse_save(data, str(path)), [(str(fault), "bad")]
        # Not who won: the replay will tell.
        stage = "finished" if save.history.head.state.over else progress(save)
        choices = [Choice("Watch the replay", lambda: self.app.open(self._games.replay(save)))]
        if save.can_be_played_on:
            choices.append(Choice("Play on in this file", partial(self._games.resume, path)))
        what = f"{save.game.title}: {', '.join(save.names)}; {stage}."
        self.app.open(Dialog(path.name, [what, *said], choices))

    def paste(self, text: str) -> None:
        if "{" not in text:
            self.open_path(text.strip())
            return
        data = text.encode()
        path = self._saves.new_path(f"pasted-{parse_save(data, 'The paste').game.name}")
        create_file(path, data)
        self._listed = False
        self._offer(path)


class _SaveEntry(Entry):
    def __init__(self, menu: MenuScreen) -> None:
        lines = ["Type the path of a save, or paste a whole save."]
        super().__init__("Open", lines, menu.open_path, longest=1000)
        self._menu = menu

    def expects(self, typed: str, first: bool) -> bool:
        return "{" not in typed

    def paste(self, text: str) -> None:
        (self._menu.paste if "{" in text else super().paste)(text)
