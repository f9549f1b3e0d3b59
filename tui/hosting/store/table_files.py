"""A table's save. It is CODE.waiting until the seats are full, and then CODE.jsonl."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec.structs import replace

from core.errors import Refusal
from core.players import Player, name_key
from saves.decoding.lines import read_save_bytes
from saves.disk import writing
from saves.log.open_game import OpenGame
from saves.log.parsing import read_save
from tui.hosting.host_log import log
from tui.hosting.store.entries import SeatRecord, TableRecord


class TableFiles:
    def __init__(self, folder: Path, code: str) -> None:
        self.waiting, self.running = self.paths = (
            folder / f"{code}.waiting",
            folder / f"{code}.jsonl",
        )

    def current(self, record: TableRecord) -> Path:
        started = not record.free_seats and os.path.lexists(self.running)
        return self.waiting if not started and os.path.lexists(self.waiting) else self.running

    @contextmanager
    def opening(self, before: TableRecord, full: TableRecord) -> Iterator[OpenGame]:
        """Opens the game. If the block is refused, the files are as they were."""
        if before.free_seats:
            self._remove_unplayed_start()
        with ExitStack() as undo:
            if self.waiting.exists() and not os.path.lexists(self.running):
                save = read_save(self.waiting)
                save.require_whole()
                players = map(_player_in, full.seats, save.header.seats)
                save.header = replace(save.header, seats=tuple(players))
                undo.enter_context(writing.provisional_file(self.running, save.to_bytes()))
            opened = OpenGame.open(self.running)
            try:
                yield opened
            except Refusal:
                opened.close()
                raise
        writing.remove(self.waiting)

    def _remove_unplayed_start(self) -> None:
        """A kill during the last join leaves a copy of the waiting save, with the names in it."""
        if all(path.exists() for path in self.paths):
            waiting, running = (read_save_bytes(path).partition(b"\n")[2] for path in self.paths)
            if waiting == running:
                with writing.refusing_errors(self.running):
                    os.unlink(self.running)

    def close(self, opened: OpenGame) -> None:
        """Saves the game anew if its file was removed or replaced."""
        lost = f"table {self.running.stem}: its save was lost or changed."
        try:
            if not opened.is_saved():
                opened.save_as(path := writing.free_path(self.running))
                log.error("%s It is now %s", lost, path)
        except Refusal as refusal:
            log.error("%s %s", lost, refusal)
        finally:
            opened.close()


def _player_in(seat: SeatRecord, planned: Player) -> Player:
    """An imported game keeps its own spelling of a name, so that it is still the same game."""
    name = planned.name if name_key(seat.name) == name_key(planned.name) else seat.name
    return Player(name, planned.bot or ("normal" if seat.bot else None))
