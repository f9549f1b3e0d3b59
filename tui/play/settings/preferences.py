"""Settings that last, and which lessons a player has had."""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from core.games import GAMES
from core.text import as_meant, listed
from saves.disk.contents import read_text
from saves.disk.toml_files import read_toml
from saves.disk.writing import replace_file
from tui.play.settings.keys import Keymap

_LARGEST = 64 * 1024
ANIMATION_SCALE = {"normal": 1.0, "slow": 1.6, "fast": 0.5, "off": 0.0}
BOT_PAUSE_SECONDS = {"normal": 0.7, "slow": 1.6, "fast": 0.2, "instant": 0.0}


def theme_names() -> list[str]:
    return ["auto", *GAMES, "contrast", "light"]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    theme: Annotated[str, msgspec.Meta(extra={"spelling": str.lower})] = "auto"
    colours: Literal["auto", "full", "256", "16"] = "auto"
    ascii: bool = False
    animation: Literal["normal", "slow", "fast", "off"] = "normal"
    bots: Literal["normal", "slow", "fast", "instant"] = "normal"
    hints: Literal["key", "always", "off"] = "key"
    odds: bool = False
    ask_order: bool = False
    lessons: bool = True
    keys: dict[str, tuple[str, ...]] = {}

    def __post_init__(self) -> None:
        Keymap(self.keys)
        if self.theme not in theme_names():
            raise ValueError(f"theme: it takes {listed(theme_names(), 'or')}, not {self.theme!r}")


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.toml"
        self.line_ups_folder = folder
        self._lessons_path = folder / "lessons.txt"
        # Why the file was passed over, if it was.
        self.problem = ""
        self.settings = self._read()
        self.keymap = Keymap(self.settings.keys)
        self.learned: set[str] = set()
        with suppress(Refusal):
            self.learned = set(read_text(self._lessons_path, _LARGEST).split())

    async def change(self, **changes: Any) -> None:
        """Changes settings at once, and then saves them. If saving is refused, they still hold."""
        try:
            self.keymap = Keymap(changes.get("keys", self.settings.keys))
        except ValueError as error:
            raise Refusal(f"Not changed: {str(error).removeprefix('keys: ')}.") from None
        self.settings = replace(self.settings, **changes)
        await asyncio.to_thread(self._keep, changes)

    def learn(self, lesson: str) -> None:
        self._write_lessons("ab", f"\n{lesson}")
        self.learned.add(lesson)

    def forget_lessons(self) -> None:
        self.learned.clear()
        self._write_lessons("wb", "")

    def _keep(self, changes: dict[str, Any]) -> None:
        """Writes the changes into the file, and leaves its comments and its other lines alone."""
        import tomlkit  # Rarely needed, and slow to import.

        # Read again, since it may have been edited or broken meanwhile.
        on_disk = self._read()
        if self.problem:
            raise Refusal(f"Changed until you leave. {self.problem}")
        if self.path.exists():
            document = tomlkit.parse(re.sub("\r\n?", "\n", read_text(self.path, _LARGEST)))
        else:
            document = tomlkit.parse(tomlkit.dumps(msgspec.to_builtins(on_disk)))
        for name, value in changes.items():
            document[as_meant(name, document)] = value
        replace_file(self.path, tomlkit.dumps(document).encode())

    def _write_lessons(self, mode: str, text: str) -> None:
        # There is no fsync, and errors are ignored: at worst a lesson is given twice.
        with suppress(OSError):
            if not self.learned:
                self._lessons_path.parent.mkdir(parents=True, exist_ok=True)
            with self._lessons_path.open(mode, buffering=0) as file:
                file.write(text.encode())

    def _read(self) -> Settings:
        self.problem = ""
        try:
            if os.path.lexists(self.path):
                settings: Settings = read_toml(self.path, Settings, _LARGEST, "settings file")
                return settings
        except Refusal as refusal:
            cause = str(refusal).removeprefix(f"{self.path} ")
            self.problem = (
                f"{self.path.name} was passed over. It {cause} It is in {self.path.parent}"
            )
        return Settings()
