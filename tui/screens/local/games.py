"""Games on this terminal, each saved in a file of the player's own."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import Refusal
from core.events import SPECTATOR
from core.history import Position
from saves.disk.writing import create_file, free_path, require_free
from saves.library.daily import lines_to_share
from saves.library.folder import SUFFIX, SaveFolder
from saves.library.listing import listings
from saves.library.notes import Mail
from saves.log.exports import branch
from saves.log.open_game import OpenGame
from saves.log.save import Save, rematch_of
from saves.log.save_file import FileLost, SaveFile
from tui.drawing.canvas import Span
from tui.reports.record_text import news_of
from tui.screens.common.dialogs import Dialog
from tui.screens.common.entry import Entry
from tui.screens.game.screen import GameScreen
from tui.screens.replay.playback import Playback
from tui.screens.replay.viewer import ReplayScreen
from tui.session.session import Session
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


class LocalGames:
    def __init__(self, app: BaseApp, saves: SaveFolder) -> None:
        self.app, self.saves, self.mail = app, saves, Mail(saves)

    def screen(self, opened: OpenGame) -> GameScreen:
        session = Session.at_one_terminal(opened, self.app.preferences, self.app.clock, self.mail)
        return GameScreen(session, _LocalVenue(self, session))

    def resume(self, path: Path, *own_seats: int) -> None:
        """With `own_seats`, the other people play by mail from now on."""
        self._show(OpenGame.open(path), own_seats)

    def start(self, save: Save, *own_seats: int) -> None:
        self._show(OpenGame.create(self.saves.new_path(save.game.name), save), own_seats)

    def _show(self, opened: OpenGame, own_seats: tuple[int, ...]) -> None:
        try:
            if own_seats and opened.file:
                self.mail.remember(opened.save, opened.file.path, own_seats)
        except Refusal:
            opened.close()
            raise
        self.app.start_over(self.screen(opened))

    def seats_for_mail(self, save: Save) -> list[int]:
        """Those that one could play by mail. The one that is due comes first."""
        due = save.game.due(save.history.head.state)
        return sorted(save.humans, key=lambda seat: seat not in due) if save.humans[1:] else []

    def playback(self, save: Save, viewer: int = SPECTATOR) -> Playback:
        def take_over(position: Position, new_dice: bool) -> None:
            self.start(branch(save, position, new_dice=new_dice))

        seats = self.mail.seats(save) or save.humans or range(1, len(save.names) + 1)
        return Playback(save, viewer, seats, take_over)

    def replay(self, save: Save) -> ReplayScreen:
        return ReplayScreen(self.playback(save))


class _LocalVenue:
    def __init__(self, games: LocalGames, session: Session) -> None:
        self._games, self._app, self._saves = games, games.app, games.saves
        self._session, self._opened = session, session.room.open_game
        self._has_left = False

    @property
    def _file(self) -> SaveFile:
        assert self._opened.file is not None
        return self._opened.file

    def _ask(self, title: str, submit: Callable[[str], object], offered: str) -> None:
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
        if self._games.seats_for_mail(self._opened.save):
            choices.append(Choice("Play by mail, or all here", self._ask_who_is_here))
        return Dialog("Save", [f"Every move is saved at once, in {path}"], choices, opener="save")

    def _ask_who_is_here(self) -> None:
        save = self._opened.save
        choices = [
            Choice(f"Only {save.names[seat - 1]}: the others by mail", partial(self._seat, seat))
            for seat in save.humans
        ]
        choices.append(Choice("Everybody", partial(self._seat, *save.humans)))
        self._app.open(Dialog("Who plays at this terminal?", [], choices))

    async def _seat(self, *seats: int) -> None:
        self._games.mail.remember(self._opened.save, self._file.path, seats)
        await self.leave()
        self._games.resume(self._file.path)

    def _save_anew(self, name: str) -> None:
        self._opened.save_as(path := self._saves.named(name))
        self._app.say(f"The game goes on in {path}")

    def _rename(self, name: str) -> None:
        path = self._saves.named(name, self._file.path.parent)
        if path.name != self._file.path.name:
            self._file.rename(path)
            if self._session.by_mail:
                self._games.mail.remember(self._opened.save, path)
        self._app.say(f"This save is now called {path.stem}.")

    def _copy(self, name: str) -> None:
        create_file(path := self._saves.named(name), self._opened.save.to_bytes())
        self._app.say(f"A copy called {path.stem} is among your saves.")

    def export_note(self) -> list[Span | str]:
        return []

    def offer_rematch(self) -> None:
        """All the players are here."""

    def ways_to_export(self, data: bytes, seat: int) -> list[Choice]:
        async def write(as_page: bool, text: str) -> None:
            if not text:
                raise Refusal("Type a file name.")
            from tui.web.page import web_page  # Rarely needed.

            require_free(path := Path(os.path.expanduser(text)))
            create_file(path, await asyncio.to_thread(web_page, data, seat) if as_page else data)
            self._app.say(f"Exported to {path.absolute()}")

        def way(label: str, ending: str, as_page: bool) -> Choice:
            offered = str(free_path(Path(self._file.path.stem + ending)))
            return Choice(label, partial(self._ask, "Export to", partial(write, as_page), offered))

        return [
            way("To a file", f"-export{SUFFIX}", False),
            way("To a web page, for any browser", ".html", True),
        ]

    def playback(self) -> Playback:
        return self._games.playback(self._opened.save, self._session.viewer)

    def news(self) -> list[str]:
        return news_of(self._opened.save, listings(self._saves))

    async def rematch(self) -> None:
        save = self._opened.save
        self._games.start(rematch_of(save), *self._games.mail.seats(save))

    async def leave(self) -> None:
        if self._has_left:
            return
        self._has_left = True
        await self._session.room.stop()
        parting = self._saves.parting_words(self._opened)
        words = "\n".join([*lines_to_share(self._opened.save), parting])
        path, saved = self._file.path, self._opened.is_saved()
        # The save may be renamed or deleted before the app ends.
        self._app.farewell = lambda: "" if saved and not path.exists() else words
        self._app.game_file = path if self._app.wants_lines else None
        self._opened.close()
