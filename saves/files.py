"""A save on disk, open for writing: one writer at a time, and nothing half done."""

import os
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import lock_descriptor

from core.errors import Refusal
from saves.decoding import LARGEST_SAVE, cause_of, size_text

_WINDOWS = os.name == "nt"
_BINARY = getattr(os, "O_BINARY", 0)


class SaveFile:
    """Holds the lock from when it is made until it is closed, or the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: int | None = _lock(path)
        self._size = path.stat().st_size

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def append(self, data: bytes) -> None:
        """One write and one fsync. If either fails, the file is as it was."""
        self._require_unchanged()
        if self._size + len(data) > LARGEST_SAVE:
            raise Refusal(
                f"The save has reached the limit of {size_text(LARGEST_SAVE)}. "
                "Branch it, which leaves the abandoned lines behind."
            )
        try:
            with open(os.open(self.path, os.O_WRONLY | os.O_APPEND | _BINARY), "ab", 0) as file:
                try:
                    _write_all(file.fileno(), data)
                except OSError:
                    file.truncate(self._size)
                    raise
        except OSError as error:
            raise _not_written(self.path, error) from None
        self._size += len(data)

    def rewrite(self, data: bytes) -> Path:
        """Replace a torn or re-encoded file with plain text. Returns where the original is kept."""
        self._require_unchanged()
        target = self.path.resolve()
        original = free_path(target.with_name(f"{target.name[:200]}.original"))
        try:
            draft = _draft(target, data)
            try:
                create_file(original, target.read_bytes())
                draft.chmod(target.stat().st_mode)
                # Locked before it takes the name, so that no second writer can slip in.
                lock = self._lock if _WINDOWS else _lock(draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise _not_written(self.path, error) from None
        if lock != self._lock:
            self.close()
        self._lock, self._size = lock, len(data)
        _sync_folder(target.parent)
        return original

    def rename(self, path: Path) -> None:
        if path.exists():
            raise already_there(path)
        try:
            self.path.rename(path)
        except OSError as error:
            raise _not_written(path, error) from None
        self.path = path
        if _WINDOWS:
            self.close()
            self._lock = _lock(path)

    def _require_unchanged(self) -> None:
        try:
            status = self.path.stat()
        except OSError as error:
            raise _not_written(self.path, error) from None
        if self._lock is None:
            raise Refusal("The game has been closed.")
        # Asked outright, since the system would let root write anyway.
        if not status.st_mode & 0o222:
            raise Refusal(f"{self.path} is read-only, so nothing was changed. Play on in a copy.")
        if status.st_size != self._size:
            raise Refusal(f"{self.path} was changed by another program. Open it again.")


def create_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, and never in place of another."""
    try:
        draft = _draft(path, data)
        try:
            os.link(draft, path)
        except FileExistsError:
            raise already_there(path) from None
        except OSError:
            # Some file systems have no links.
            if path.exists():
                raise already_there(path) from None
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _not_written(path, error) from None
    _sync_folder(path.parent)


def replace_file(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _draft(path, data).replace(path)
    except OSError as error:
        raise _not_written(path, error) from None
    _sync_folder(path.parent)


def free_path(path: Path) -> Path:
    """`path`, or if that is taken, the like with a number."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return (
        path if not os.path.lexists(path) else next(p for p in numbered if not os.path.lexists(p))
    )


def already_there(path: Path) -> Refusal:
    return Refusal(f"{path} already exists, and is never overwritten. Choose another name.")


def _not_written(path: Path, error: OSError) -> Refusal:
    return Refusal(f"Cannot write {path}: {cause_of(error)}. Nothing was changed.")


def _lock(path: Path) -> int:
    # A lock on Windows would keep readers out too, so there it goes on a file beside the save.
    locked = path.with_name(f".{path.name}.lock") if _WINDOWS else path
    try:
        writable = _WINDOWS or os.access(path, os.W_OK)
        descriptor = os.open(
            locked, (os.O_RDWR if writable else os.O_RDONLY) | os.O_CREAT * _WINDOWS
        )
        # The second test catches a writer that replaced the file while this one opened it.
        if lock_descriptor(descriptor, blocking=False) and os.path.samestat(
            os.fstat(descriptor), locked.stat()
        ):
            return descriptor
        os.close(descriptor)
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {cause_of(error)}.") from None
    raise Refusal(f"{path} is open elsewhere. Close it there, or watch it with `replay`.")


def _draft(beside: Path, data: bytes) -> Path:
    draft = beside.parent / f".{secrets.token_hex(6)}.draft"
    try:
        with draft.open("xb", 0) as file:
            _write_all(file.fileno(), data)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def _write_all(descriptor: int, data: bytes) -> None:
    # A write falls short only when the disk is full, and the next one then says so.
    while data:
        data = data[os.write(descriptor, data) :]
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a new name last. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
