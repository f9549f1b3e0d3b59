"""What has been worked out from files, kept for as long as each file stays as it was."""

import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from core.errors import Refusal
from saves.disk.writing import replace_file
from saves.library.folder import FoundFile

T = TypeVar("T")
_Stamp = tuple[int, int, int, int]
_SECOND = 10**9


class FileCache(Generic[T]):
    def __init__(self, path: Path, kind: Any, version: str) -> None:
        """`kind` is the type of a value. A damaged cache, or one of another `version`, is empty."""
        self._path = path
        self._version = version
        self._known: dict[str, tuple[_Stamp, T]] = {}
        with suppress(OSError, ValueError, RecursionError):
            data = path.read_bytes()
            check = data[:4]
            entries = data[4:]
            if check == self._check_of(entries):
                self._known = msgspec.msgpack.decode(entries, type=dict[str, tuple[_Stamp, kind]])

    def _check_of(self, entries: bytes) -> bytes:
        return zlib.crc32(self._version.encode() + entries).to_bytes(4)

    def values(
        self, files: Iterable[FoundFile], work_out: Callable[[Path], T]
    ) -> Iterator[T | Refusal]:
        """One for each file, all of one folder. A refusal may pass, so it is not kept."""
        kept = {}
        began = time.time_ns()
        try:
            for file in files:
                stat = file.stat
                # No program can set ctime. On Windows it is the creation, so the inode counts.
                stamp = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino % 2**63
                entry = self._known.get(name := ascii(file.name))
                try:
                    entry = (
                        entry if entry and entry[0] == stamp else (stamp, work_out(Path(file.path)))
                    )
                except Refusal as refusal:
                    yield refusal
                    continue
                if _has_settled(stat, began):
                    kept[name] = entry
                yield entry[1]
        except GeneratorExit:
            self._keep(self._known | kept)
            raise
        self._keep(kept)

    def _keep(self, entries: dict[str, tuple[_Stamp, T]]) -> None:
        if entries != self._known:
            self._known = entries
            with suppress(Refusal, OverflowError):
                data = msgspec.msgpack.encode(entries)
                replace_file(self._path, self._check_of(data) + data)


def _has_settled(stat: os.stat_result, now: int) -> bool:
    """A second change within one tick of the drive's clock would leave the same times."""
    tick = _SECOND // 20 if stat.st_mtime_ns % _SECOND else 2 * _SECOND
    return all(abs(now - changed) > tick for changed in (stat.st_mtime_ns, stat.st_ctime_ns))
