"""Table talk."""

from core.errors import Refusal
from core.text import printable
from tui.hosting import limits
from tui.session.room import Room
from tui.session.session import Remark

_MOST_KEPT = 20


class Talk:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.remarks: tuple[Remark, ...] = ()
        self._last_time: dict[int, float] = {}

    def say(self, seat: int, words: str) -> None:
        room, now = self._room, self._room.clock.now()
        if now - self._last_time.get(seat, float("-inf")) < limits.TALK_GAP_SECONDS:
            raise Refusal("Not so fast.")
        if words := printable(words.strip()[: limits.TALK_LENGTH]):
            self._last_time[seat] = now
            remark = Remark(f"{room.names[seat - 1]} says: {words}", room.version)
            self.remarks = (*self.remarks, remark)[-_MOST_KEPT:]
            room.changed()
