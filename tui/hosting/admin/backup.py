"""A consistent copy of a server's folder, whether the server is running or not."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp

from core.errors import Refusal
from saves.disk import writing


def back_up(folder: Path, target: Path) -> int:
    """Copies the folder to `target`, whole or not at all. Returns the number of saves in it."""
    if not (folder / "host_key").exists():
        raise Refusal(f"No server has run in {folder}, so there is nothing to back up.")
    with writing.refusing_errors(target):
        target = target.resolve()
        if target.is_relative_to(folder.resolve()):
            raise Refusal("A backup has to be outside the server's own folder.")
        if not target.is_dir() or any(target.iterdir()):
            writing.require_free(target)
        writing.make_folder(target.parent)
        draft = Path(mkdtemp(".draft", ".", target.parent))
        try:
            _copy_all(folder, draft)
            with suppress(FileNotFoundError):
                target.rmdir()
            os.rename(draft, target)
        except sqlite3.Error as error:
            raise writing.NotWritten(f"Cannot copy {folder / 'server.db'}: {error}.") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        writing.sync_folder(target.parent)
    saves = (
        path for path in (target / "tables").iterdir() if path.suffix in (".jsonl", ".waiting")
    )
    return len({path.stem for path in saves})


def _copy_all(folder: Path, draft: Path) -> None:
    (draft / "tables").mkdir()
    copied: set[Path] = set()
    if (folder / "server.db").exists():
        with (
            closing(sqlite3.connect(folder / "server.db", isolation_level=None)) as lock,
            closing(sqlite3.connect(folder / "server.db")) as store,
            closing(sqlite3.connect(draft / "server.db")) as copy,
        ):
            # No table can start while this lock is held. A save that has started only grows.
            lock.execute("BEGIN IMMEDIATE")
            store.backup(copy)
            for waiting in folder.glob("tables/*.waiting"):
                for path in (waiting, waiting.with_suffix(".jsonl")):
                    _copy(path, folder, draft)
                    copied.add(path)
    for path in (
        folder / "host_key",
        folder / "address.json",
        *folder.glob("tables/*"),
        *folder.glob("players/*/*"),
    ):
        if path not in copied and not path.name.startswith("."):
            _copy(path, folder, draft)
    for path in (*draft.rglob("*"), draft):
        if path.is_dir():
            writing.sync_folder(path)
        else:
            _sync(path)


def _sync(path: Path) -> None:
    """Flushes a file to the drive. Windows needs it open for writing, even if it is read-only."""
    mode = path.stat().st_mode
    path.chmod(mode | stat.S_IWUSR)
    with path.open("rb+") as file:
        writing.flush(file.fileno())
    path.chmod(mode)


def _copy(path: Path, folder: Path, draft: Path) -> None:
    """Copies a file with its times, since a save's time is that of the table's last move."""
    place = draft / path.relative_to(folder)
    place.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        shutil.copy2(path, place)
