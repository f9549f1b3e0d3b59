"""A save on disk, open for writing: locked, and compared with memory before every write."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from core.errors import Refusal
from saves.decoding.lines import LARGEST_SAVE, read_save_bytes, read_stream
from saves.disk import writing
from saves.disk.contents import cause_of, size_text
from saves.disk.locks import open_locked
from saves.disk.writing import NotWritten


class FileLost(NotWritten):
    """The file is gone, or no longer holds what the game in memory was read from."""


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_locked(path)
        self._closed = False
        # What a failed write may have left at the end, if it could not be cut off again.
        self._leftover = b""
        # Whether the folder has to be synced before a move in this file can be called safe.
        self._name_is_new = False
        try:
            self.data = self._read()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._closed = True
        self._file.close()

    def append(self, data: bytes) -> None:
        """Adds to the file with one write and one fsync. If either fails, the file is as it was."""
        self._prepare()
        if len(self.data) + len(data) > LARGEST_SAVE:
            raise Refusal(
                f"The save has reached the limit of {size_text(LARGEST_SAVE)}. "
                "Branch it, which leaves the abandoned lines behind."
            )
        with writing.refusing_errors(self.path):
            if self._name_is_new:
                writing.sync_folder(self.path.resolve().parent)
                self._name_is_new = False
            try:
                writing.write_through(self._file.fileno(), data)
            except OSError as error:
                self._take_back(data, error)
                raise
        if not self._is_at_path():
            self._take_back(data)
            raise FileLost(f"{self.path} was moved or replaced by another program.")
        self.data += data

    def raise_format(self, number: int) -> None:
        """Changes one byte of the header in place, which the next append syncs too."""
        found = re.match(rb'[^\n]*?"format"\s*:\s*\d\b', self.data)
        if not found:
            raise NotWritten(f"The header of {self.path} was edited. Branch it to play on.")
        at = found.end() - 1
        digit = b"%d" % number
        if self.data[at : at + 1] >= digit:
            return
        self._prepare()
        # The locked descriptor can only append.
        with writing.refusing_errors(self.path), open(self.path, "r+b", buffering=0) as file:
            file.seek(at)
            os.write(file.fileno(), digit)
        self.data = self.data[:at] + digit + self.data[at + 1 :]

    def rewrite(self, data: bytes) -> Path:
        """Replaces a torn or re-encoded file with plain text. Returns where the original is."""
        self._prepare()
        target = self.path.resolve()
        original = writing.free_path(target.with_name(f"{target.name[:60]}.original"))
        with writing.provisional_file(original, self.data):
            self._put_in_place(data)
        return original

    def replace(self, data: bytes) -> None:
        """Replaces the file with a later state of the game, all at once."""
        self._prepare()
        self._put_in_place(data)
        # Either state is whole, so a failure here is no reason to refuse.
        with suppress(OSError):
            writing.sync_folder(self.path.resolve().parent)

    def _put_in_place(self, data: bytes) -> None:
        target = self.path.resolve()
        with (
            writing.refusing_errors(self.path),
            writing.draft_of(target, data, target.stat().st_mode) as draft,
        ):
            self._release_on_windows()
            os.replace(draft, target)
        self.data = data

    def rename(self, path: Path) -> None:
        old = self.path
        with writing.refusing_errors(path):
            # On a drive that ignores case, a name that differs only in case is this same file.
            if not (path.name.casefold() == old.name.casefold() and self._is_at(path)):
                writing.require_free(path)
            self._release_on_windows()
            os.rename(old, path)
        self.path = path
        self._name_is_new = True
        # The game is whole under either name, so a failure here is no reason to refuse.
        with suppress(OSError):
            for folder in dict.fromkeys([path.parent, old.parent]):
                writing.sync_folder(folder)

    def require_unchanged(self) -> None:
        if not os.path.isfile(self.path):
            raise FileLost(f"{self.path} is gone: there is no such file any more.")
        found = self._read()
        if not (found.startswith(self.data) and self._leftover.startswith(found[len(self.data) :])):
            raise FileLost(f"{self.path} was changed by another program.")

    def _prepare(self) -> None:
        """Refuses unless the file is unchanged and writable, and makes sure that it is locked."""
        if self._closed:
            raise Refusal("The game has been closed.")
        self.require_unchanged()
        with writing.refusing_errors(self.path):
            # The mode is checked too, since the system would let root write anyway.
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                raise NotWritten(f"{self.path} is read-only. Play on in a copy.")
            if not (self._is_at_path() and self._file.writable()):
                # The same bytes in a new file, as editors and sync tools leave them.
                self._file.close()
                self._file = open_locked(self.path)
                self._name_is_new = True
                self.require_unchanged()
            if self._leftover:
                os.ftruncate(self._file.fileno(), len(self.data))
                self._leftover = b""

    def _take_back(self, data: bytes, error: OSError | None = None) -> None:
        """Cuts `data` off the end of the file again, after a write that failed."""
        try:
            os.ftruncate(self._file.fileno(), len(self.data))
        except OSError as second_error:
            self._leftover = data
            raise Refusal(
                f"Cannot write {self.path}: {cause_of(error or second_error)}. The game has not "
                "moved on, but this may be in it when the file is next opened."
            ) from None

    def _read(self) -> bytes:
        if not self._is_at_path():
            return read_save_bytes(self.path)
        try:
            self._file.seek(0)
            return read_stream(self._file, str(self.path))
        except OSError as error:
            raise Refusal(f"Cannot read {self.path}: {cause_of(error)}.") from None

    def _is_at_path(self) -> bool:
        return self._is_at(self.path)

    def _is_at(self, path: Path) -> bool:
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), path.stat())
        except (OSError, ValueError):
            return False

    def _release_on_windows(self) -> None:
        """Closes the file on Windows, which cannot rename an open one.

        The next write reopens it.
        """
        if sys.platform == "win32":
            self._file.close()
