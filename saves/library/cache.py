"""A cache of values worked out from files. A value is kept until its file changes."""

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
            checksum = data[:4]
            entries = data[4:]
            if checksum == self._checksum_of(entries):
                self._known = msgspec.msgpack.decode(entries, type=dict[str, tuple[_Stamp, kind]])

    def _checksum_of(self, entries: bytes) -> bytes:
        return zlib.crc32(self._version.encode() + entries).to_bytes(4)

    def values(
        self, files: Iterable[FoundFile], work_out: Callable[[Path], T]
    ) -> Iterator[T | Refusal]:
        """Yields a value for each file, from the cache or from `work_out`.

        The files must all be in one folder. A refusal is yielded but not cached, since its cause
        may be temporary.
        """
        kept = {}
        began = time.time_ns()
        try:
            for file in files:
                name = ascii(file.name)
                stamp = _stamp_of(file.stat)
                entry = self._known.get(name)
                if not entry or entry[0] != stamp:
                    try:
                        entry = stamp, work_out(Path(file.path))
                    except Refusal as refusal:
                        yield refusal
                        continue
                if _has_settled(file.stat, began):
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
                replace_file(self._path, self._checksum_of(data) + data)


def _stamp_of(stat: os.stat_result) -> _Stamp:
    # No program can set ctime. On Windows ctime is the time of creation, so the inode counts too.
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino % 2**63


def _has_settled(stat: os.stat_result, now: int) -> bool:
    """Whether the file's last change is old enough for its stamp to be trusted.

    A second change within one tick of the drive's clock would leave the same times.
    """
    tick = _SECOND // 20 if stat.st_mtime_ns % _SECOND else 2 * _SECOND
    return all(abs(now - changed) > tick for changed in (stat.st_mtime_ns, stat.st_ctime_ns))
