"""Table talk."""

from core.errors import Refusal
from core.text import printable
from tui.hosting import limits
from tui.session.room import Room

# A remark stays up for this many moves.
_MOVES_SHOWN = 8


class Talk:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._remark, self._version = "", 0
        self._last_time: dict[int, float] = {}

    @property
    def remark(self) -> str:
        return self._remark if self._room.version < self._version + _MOVES_SHOWN else ""

    def say(self, seat: int, words: str) -> None:
        room, now = self._room, self._room.clock.now()
        if now - self._last_time.get(seat, float("-inf")) < limits.TALK_GAP_SECONDS:
            raise Refusal("Not so fast.")
        if words := printable(words.strip()[: limits.TALK_LENGTH]):
            self._last_time[seat] = now
            self._remark, self._version = f"{room.names[seat - 1]} says: {words}", room.version
            room.changed()
