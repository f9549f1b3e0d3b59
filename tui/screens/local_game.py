"""A game on this terminal, saved in a file of the player's own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core import narration
from core.errors import Refusal
from core.events import SPECTATOR
from core.history import Position
from saves.disk import create_file, free_path
from saves.folder import SUFFIX, SaveFolder, settings_folder
from saves.open_game import OpenGame
from saves.save import Save, rematch_of
from saves.save_file import FileLost, SaveFile
from saves.sharing import branch
from tui.clock import Clock
from tui.screens.dialogs import Choice, Dialog, Entry
from tui.screens.game import GamePage
from tui.screens.page import Page
from tui.screens.replay import ReplayPage
from tui.session.session import Session
from tui.session.settings import Preferences


class LocalGamePage(GamePage):
    def __init__(self, opened: OpenGame, saves: SaveFolder) -> None:
        assert opened.file is not None
        super().__init__(Session.at_one_terminal(opened, Preferences(settings_folder()), Clock()))
        self._saves, self._left = saves, False

    @property
    def _file(self) -> SaveFile:
        assert self.room.open_game.file is not None
        return self.room.open_game.file

    # The bots and the hourglass wait for whatever the player has opened.
    def covered(self) -> None:
        self.room.hold(self, True)

    def uncovered(self) -> None:
        self.room.hold(self, self.dialog is not None)

    def ask(self, dialog: Dialog | None) -> None:
        super().ask(dialog)
        self.room.hold(self, dialog is not None or self.on_top is not self)

    async def closed(self) -> None:
        await super().closed()
        await self.room.stop()
        if not self._left:
            self._left = True
            self.table_app.farewell = self._saves.parting_words(self.room.open_game)
            self.room.open_game.close()

    async def rewind(self, target: Position, *, redo: bool) -> None:
        go = partial(self.room.go_to, target, None, self.room.version, redo=redo)
        if redo or not self.room.open_game.needs_consent(target):
            await go()
            return
        lines = ["This is more than a misclick, so everyone has to agree."]
        lines += narration.list_rewind(self.history, target, self.names)
        self.ask(Dialog("Undo", lines, [("We all agree", go), ("No, play on", None)]))

    async def rematch(self) -> None:
        await start_game(self, rematch_of(self.save), self._saves)

    def replay_page(self) -> ReplayPage:
        return local_replay(self.save, self._saves, self.viewer)

    def do_save(self) -> None:
        path = self._file.path
        choices = [
            (
                "Name this save",
                partial(self._ask_name, "A name for this save", path.stem, self._rename),
            ),
            (
                "Save a copy",
                partial(self._ask_name, "A name for the copy", f"{path.stem}-copy", self._copy),
            ),
        ]
        self.ask(
            Dialog("Save", [f"Every move is saved at once, in {path}"], choices, opener="save")
        )

    def _ask_name(self, title: str, offered: str, act: Callable[[str], None]) -> None:
        self.ask(Entry(title, [], act, offered))

    def _rename(self, name: str) -> None:
        path = self._saves.named(name, self._file.path.parent)
        try:
            self._file.require_unchanged()
        except FileLost:
            self.room.open_game.save_as(path)
        if path != self._file.path:
            self._file.rename(path)
        self.say(f"This save is now called {path.stem}.")

    def _copy(self, name: str) -> None:
        path = self._saves.named(name)
        create_file(path, self.save.to_bytes())
        self.say(f"A copy called {path.stem} is among your saves.")

    def more_exports(self) -> list[Choice]:
        return [("In full, to play on by mail", partial(self.export, SPECTATOR, full=True))]

    def export_places(self, data: bytes) -> list[Choice]:
        def write(text: str) -> None:
            if not text:
                raise Refusal("Type a file name.")
            path = Path(os.path.expanduser(text))
            create_file(path, data)
            self.on_top.say(f"Exported to {path.absolute()}")

        offered = str(free_path(Path(f"{self._file.path.stem}-export{SUFFIX}")))
        return [("To a file", partial(self.on_top.ask, Entry("Export to", [], write, offered)))]


async def start_game(page: Page, save: Save, saves: SaveFolder) -> None:
    opened = OpenGame.create(saves.new_path(save.game.name), save)
    await page.table_app.start_over_with(LocalGamePage(opened, saves))


def local_replay(save: Save, saves: SaveFolder, viewer: int = SPECTATOR) -> ReplayPage:
    async def take_over(position: Position, new_dice: bool) -> None:
        await start_game(page, branch(save, position, new_dice=new_dice), saves)

    page = ReplayPage(save, viewer, seats=range(1, len(save.names) + 1), take_over=take_over)
    return page
