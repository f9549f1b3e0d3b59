"""The folder of saved games, and the examples that ship."""

import os
import re
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from core.errors import Refusal
from core.text import printable
from saves.decoding import read_limited
from saves.disk import create_file, free_path, make_folder
from saves.open_game import OpenGame
from saves.reading import read_save
from saves.save import Save
from saves.save_file import SaveFile
from saves.shell import quoted

SUFFIX = ".jsonl"
EXAMPLES = Path(__file__).parent / "examples"
_LONGEST_NAME = 60


def data_folder() -> Path:
    return _home() or _platform_folder("user_data_path")


def settings_folder() -> Path:
    return _home() or _platform_folder("user_config_path")


def _home() -> Path | None:
    home = os.environ.get("JUNGLETABLE_HOME")
    return Path(os.path.expanduser(home)) if home else None


def _platform_folder(kind: str) -> Path:
    import platformdirs  # Most commands never need it.

    return Path(getattr(platformdirs, kind)("jungletable", appauthor=False))


class Listing(Struct, frozen=True):
    path: Path
    game: str = ""
    players: str = ""
    progress: str = ""
    # Whether it can be played on, and if it cannot be opened, why.
    open_to_play: bool = False
    problem: str = ""

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(_changed(self.path)):%Y-%m-%d %H:%M}"


def listing_of(path: Path) -> Listing:
    try:
        save = read_save(path)
    except Refusal as refusal:
        return Listing(path, progress="unreadable", problem=str(refusal))
    players = ", ".join(save.names)
    return Listing(
        path, save.game.title, players, progress(save), save.can_be_played_on, save.damage or ""
    )


def progress(save: Save) -> str:
    state = save.history.head.state
    if save.damage:
        return "damaged"
    if not state.over:
        return f"turn {max(1, state.turn)}"
    if len(state.winners) == 1:
        return f"{save.names[state.winners[0] - 1]} won"
    return "shared win" if state.winners else save.game.wording.no_winner


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


class SaveFolder:
    def __init__(self, folder: Path | None = None) -> None:
        self.path = folder or data_folder() / "saves"
        self.trash = self.path / "trash"

    def paths(self) -> list[Path]:
        """Latest first."""
        return sorted(_saves_in(self.path), key=_changed, reverse=True)

    def trashed(self) -> list[Path]:
        """Latest deleted first."""
        return sorted(_saves_in(self.trash), key=lambda path: path.stat().st_ctime, reverse=True)

    def find(self, text: str, *, examples: bool = False) -> Path:
        """A path, or failing that, the name of a saved game or, for reading, of an example."""
        path = Path(os.path.expanduser(text))
        if os.path.lexists(path) or path.name != text:
            return path
        folders = (self.path, EXAMPLES) if examples else (self.path,)
        named = (folder / name for folder in folders for name in (text + SUFFIX, text))
        return next((candidate for candidate in named if os.path.isfile(candidate)), path)

    def parting_words(self, opened: OpenGame) -> str:
        """Says how to resume a game. If its file is lost, it is first saved anew, here."""
        assert opened.file is not None
        saved = "Your game is saved."
        if not opened.is_saved():
            lost = f"{opened.file.path} no longer holds this game"
            try:
                opened.save_as(self.new_path(f"{opened.file.path.stem[:40]}-rescued"))
            except Refusal as refusal:
                return printable(f"Your game is NOT saved: {lost}. {refusal}")
            saved = f"{lost}, so it was saved anew."
        path = opened.file.path
        name = path.stem if self.find(path.stem) == path else str(path)
        name = os.path.join(os.curdir, name) if name.startswith("-") else name
        return printable(f"{saved} To resume: jungletable play {quoted(name)}")

    def new_path(self, stem: str) -> Path:
        make_folder(self.path)
        return free_path(self.path / f"{stem}{SUFFIX}")

    def named(self, name: str, folder: Path | None = None) -> Path:
        """Where a save goes that a player has given this name."""
        name = name.strip().removesuffix(SUFFIX)
        if not name:
            raise Refusal("Type a name.")
        if re.search(r'[/\\:*?"<>|]|^[.-]', name) or printable(name) != name:
            raise Refusal('A name cannot start with . or -, nor hold any of / \\ : * ? " < > |')
        if len(name) > _LONGEST_NAME:
            raise Refusal(f"A name can have {_LONGEST_NAME} characters at most.")
        make_folder(folder or self.path)
        return (folder or self.path) / f"{name}{SUFFIX}"

    def rename(self, path: Path, to: Path) -> Path:
        file = SaveFile(path)
        try:
            file.rename(to)
        finally:
            file.close()
        return to

    def copy(self, path: Path, to: Path) -> None:
        create_file(to, read_limited(path))

    def delete(self, path: Path) -> Path:
        make_folder(self.trash)
        return self.rename(path, free_path(self.trash / path.name))

    def restore(self, path: Path) -> Path:
        return self.rename(path, free_path(self.path / path.name))


def examples() -> list[Path]:
    return sorted(_saves_in(EXAMPLES))


def _saves_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.glob(f"*{SUFFIX}") if path.is_file()]
    except OSError:
        return []
