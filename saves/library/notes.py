"""Games by mail: which seats are played here, in which file, and the file to send.

None of it is in the save, since that travels.
"""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from core.errors import Refusal
from core.text import listed
from saves.decoding.lines import read_save_bytes
from saves.disk.contents import read_limited
from saves.disk.writing import create_file, free_path, make_folder, remove, replace_file
from saves.library.folder import SUFFIX, SaveFolder, saves_in
from saves.log.comparing import compare
from saves.log.parsing import read_save
from saves.log.save import Save

_STEP = re.compile(r"-step-\d+.*$")


class OwnCopy(msgspec.Struct, frozen=True):
    id: str
    # Empty if all the people play here.
    seats: tuple[int, ...]
    path: str

    def is_played_in(self, path: Path | str) -> bool:
        """If the file was renamed, any copy may be it."""
        if os.path.abspath(path) == self.path or not os.path.isfile(self.path):
            return True
        return os.path.realpath(path) == os.path.realpath(self.path)


class Mail:
    def __init__(self, saves: SaveFolder) -> None:
        self._folder, self.outbox = saves.path.parent / "mail", saves.path.parent / "outbox"

    def games(self) -> dict[str, OwnCopy]:
        copies = filter(None, (_read(Path(file.path)) for file in saves_in(self._folder, ".json")))
        return {own.id: own for own in copies}

    def own_copy(self, save: Save) -> OwnCopy | None:
        return _read(self._path(save))

    def seats(self, save: Save) -> tuple[int, ...]:
        """Those played here. Empty unless the game goes by mail."""
        own = self.own_copy(save)
        seats = tuple(seat for seat in save.humans if own and seat in own.seats)
        return () if seats == save.humans else seats

    def remember(self, save: Save, path: Path, seats: Collection[int] | None = None) -> None:
        """From now on, `path` is your copy. Without `seats`, they stay as they are."""
        for seat in seats or ():
            if seat not in save.humans:
                people = listed((f"{n} ({save.names[n - 1]})" for n in save.humans), "or")
                raise Refusal(
                    f"Seat {seat} is not a person's in this game."
                    + (f" Choose {people}." if people else "")
                )
        seats = self.seats(save) if seats is None else seats
        kept = tuple(sorted(seats)) if set(seats) < set(save.humans) else ()
        own = OwnCopy(save.header.id, kept, os.path.abspath(path))
        if own != self.own_copy(save):
            try:
                replace_file(self._path(save), msgspec.json.encode(own))
            except UnicodeEncodeError:
                raise Refusal("The name of that file is not valid UTF-8. Rename it.") from None

    def other_copy(self, save: Save, path: Path) -> Path | None:
        """Your copy of this game, if that is not `path`."""
        own = self.own_copy(save)
        return Path(own.path) if own and own.seats and not own.is_played_in(path) else None

    def notes_on(self, save: Save, path: Path) -> list[str]:
        if not (other := self.other_copy(save, path)):
            return []
        return [f"Your copy of this game is {other.name}. Sending from this one takes its place."]

    def write_outgoing(self, save: Save, path: Path) -> Path:
        """The whole save, named for its step. Earlier ones that it holds in full are removed."""
        if (own := self.other_copy(save, path)) and _is_newer(own, save):
            raise Refusal(f"Your copy of this game has gone further. Send from that: {own}")
        self.remember(save, path)
        data, stem = save.to_bytes(), stem_of(path.name)
        make_folder(self.outbox)
        earlier = {}
        for file in saves_in(self.outbox):
            with suppress(Refusal):
                if stem_of(file.name) == stem and file.stat.st_size <= len(data):
                    earlier[Path(file.path)] = read_save_bytes(Path(file.path))
        if not (to := next((other for other, held in earlier.items() if held == data), None)):
            to = free_path(self.outbox / f"{stem}-step-{save.history.head.step}{SUFFIX}")
            create_file(to, data)
        for other, held in earlier.items():
            if other not in (to, path.absolute()) and data.startswith(held):
                remove(other)
        return to

    def _path(self, save: Save) -> Path:
        # An id is any text.
        return self._folder / f"{sha256(save.header.id.encode()).hexdigest()[:16]}.json"


def stem_of(file_name: str) -> str:
    """Without what sending, packing and downloading add."""
    stem = re.sub(r"(?i)(( ?\(\d+\))?\.(jsonl?|txt|gz|zip|html?|eml))+$", "", file_name)
    return _STEP.sub("", stem)[:50]


def was_sent_by_mail(file_name: str) -> bool:
    return bool(_STEP.search(file_name))


def _is_newer(path: Path, than: Save) -> bool:
    with suppress(Refusal):
        return compare(read_save(path), than, "").relation == "newer"
    return False


def _read(path: Path) -> OwnCopy | None:
    with suppress(Refusal, ValueError, RecursionError):
        return msgspec.json.decode(read_limited(path, 65536), type=OwnCopy)
    return None
