"""Games on this terminal, each saved in a file of the player's own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import Refusal
from core.events import SPECTATOR
from core.history import Position
from saves.disk import create_file, free_path
from saves.folder import SUFFIX, SaveFolder
from saves.open_game import OpenGame
from saves.save import Save, rematch_of
from saves.save_file import FileLost, SaveFile
from saves.sharing import branch
from tui.drawing.canvas import Span
from tui.screens.dialogs import Dialog
from tui.screens.entry import Entry
from tui.screens.game import GameScreen
from tui.screens.replay import ReplayScreen
from tui.session.session import Session
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


class LocalGames:
    def __init__(self, app: BaseApp, saves: SaveFolder) -> None:
        self.app, self.saves = app, saves

    def screen(self, opened: OpenGame) -> GameScreen:
        session = Session.at_one_terminal(opened, self.app.preferences, self.app.clock)
        return GameScreen(session, _LocalVenue(self, session))

    def resume(self, path: Path) -> None:
        self.app.start_over(self.screen(OpenGame.open(path)))

    def start(self, save: Save) -> None:
        self.app.start_over(self.screen(OpenGame.create(self.saves.new_path(save.game.name), save)))

    def replay(self, save: Save, viewer: int = SPECTATOR) -> ReplayScreen:
        def take_over(position: Position, new_dice: bool) -> None:
            self.start(branch(save, position, new_dice=new_dice))

        return ReplayScreen(save, viewer, range(1, len(save.names) + 1), take_over)


class _LocalVenue:
    def __init__(self, games: LocalGames, session: Session) -> None:
        self._games, self._app, self._saves = games, games.app, games.saves
        self._session, self._opened = session, session.room.open_game

    @property
    def _file(self) -> SaveFile:
        assert self._opened.file is not None
        return self._opened.file

    def _ask(self, title: str, submit: Callable[[str], None], offered: str) -> None:
        self._app.open(Entry(title, [], submit, offered))

    def save_dialog(self) -> Dialog:
        path, name = self._file.path, self._file.path.stem
        try:
            self._file.require_unchanged()
        except FileLost as lost:
            offered = self._saves.new_path(name[:40]).stem
            return Entry("Save it anew as", [lost.cause], self._save_anew, offered)
        choices = [
            Choice(
                "Name this save", partial(self._ask, "A name for this save", self._rename, name)
            ),
            Choice(
                "Save a copy", partial(self._ask, "A name for the copy", self._copy, f"{name}-copy")
            ),
        ]
        return Dialog("Save", [f"Every move is saved at once, in {path}"], choices, opener="save")

    def _save_anew(self, name: str) -> None:
        self._opened.save_as(path := self._saves.named(name))
        self._app.say(f"The game goes on in {path}")

    def _rename(self, name: str) -> None:
        path = self._saves.named(name, self._file.path.parent)
        if path.name != self._file.path.name:
            self._file.rename(path)
        self._app.say(f"This save is now called {path.stem}.")

    def _copy(self, name: str) -> None:
        create_file(path := self._saves.named(name), self._opened.save.to_bytes())
        self._app.say(f"A copy called {path.stem} is among your saves.")

    def export_note(self) -> list[Span | str]:
        return []

    def offer_rematch(self) -> None:
        """All the players are here."""

    def ways_to_export(self, data: bytes) -> list[Choice]:
        def write(text: str) -> None:
            if not text:
                raise Refusal("Type a file name.")
            create_file(path := Path(os.path.expanduser(text)), data)
            self._app.say(f"Exported to {path.absolute()}")

        offered = str(free_path(Path(f"{self._file.path.stem}-export{SUFFIX}")))
        return [Choice("To a file", partial(self._ask, "Export to", write, offered))]

    def replay(self) -> ReplayScreen:
        return self._games.replay(self._opened.save, self._session.viewer)

    async def rematch(self) -> None:
        self._games.start(rematch_of(self._opened.save))

    async def leave(self) -> None:
        await self._session.room.stop()
        words, path = self._saves.parting_words(self._opened), self._file.path
        saved = self._opened.is_saved()
        # The save may be renamed or deleted before the app ends.
        self._app.farewell = lambda: "" if saved and not path.exists() else words
        self._app.game_file = path if self._app.wants_lines else None
        self._opened.close()
