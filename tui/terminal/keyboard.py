"""Bytes from a terminal into keys, clicks and pastes.

Textual's own parser reads a slow arrow key as several keys, stops at a byte that is not UTF-8,
and cannot tell a held key from a pressed one.
"""

import re
from codecs import getincrementaldecoder

from msgspec import Struct

# A lone Escape is a key once nothing has followed it for this long.
ESCAPE_SECONDS = 0.08
# ... but what follows within this long may still be the rest of a sequence.
_LATE_SECONDS = 3.0
# Keyboards repeat at 11 a second or more; fingers stay below that.
_REPEAT_SECONDS = 0.095
LONGEST_PASTE = 2 * 1024 * 1024

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M[^\x1b]{3}|\[[0-?]*[ -/]*[@-LN-Z\\-~]|\[[0-?]+M|O[ -~])"
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,32}[ -/]{0,4}|O)?\Z")
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_FINALS = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "up",
}  # fmt: skip
_TILDES = {
    "1": "home", "7": "home", "4": "end", "8": "end", "3": "delete", "5": "pageup", "6": "pagedown",
}  # fmt: skip
_CONTROLS = {
    "\r": "enter", "\n": "enter", " ": "space", "\t": "tab", "\x7f": "backspace",
    "\b": "backspace", "\x03": "ctrl+c", "\x0c": "ctrl+l", "\x15": "ctrl+u", "\x1a": "ctrl+z",
}  # fmt: skip


class Press(Struct, frozen=True):
    # A name from keys.py, or the character itself.
    key: str
    time: float
    held: bool = False


class Click(Struct, frozen=True):
    x: int
    y: int
    time: float


class Paste(Struct, frozen=True):
    text: str
    # False for a guess: more text at once than anyone types, from a terminal that marks no pastes.
    marked: bool = True


Input = Press | Click | Paste


class Keyboard:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._pending = ""
        self._escape_sent = False
        self._paste: list[str] | None = None
        self._pasted = 0
        self._last_bytes = self._burst_until = -_LATE_SECONDS
        self._last = Press("", 0)

    @property
    def waits_on_escape(self) -> bool:
        return self._pending == "\x1b" and not self._escape_sent and self._paste is None

    def time_out(self, now: float) -> list[Input]:
        if not self.waits_on_escape:
            return []
        self._escape_sent = True
        return [self._press("escape", now)]

    def feed(self, data: bytes, now: float) -> list[Input]:
        text, found = self._decode(data), list[Input]()
        if not text:
            return found
        if now - self._last_bytes > _LATE_SECONDS:
            # Whatever was left unfinished, a paste too, will not be finished now.
            self._pending, self._paste = "", None
        elif self._escape_sent and text[0] not in "[O":
            self._pending = ""
        self._last_bytes, self._escape_sent = now, False
        if self._paste is None and not self._pending and self._is_burst(text, now):
            self._burst_until = now + _REPEAT_SECONDS
            return [Paste(text, marked=False)]
        text, self._pending, at = (self._pending + text).replace("\r\n", "\r"), "", 0
        while at < len(text):
            at = (self._read_key if self._paste is None else self._read_paste)(text, at, now, found)
        return found

    def _is_burst(self, text: str, now: float) -> bool:
        if "\x1b" in text or "\x03" in text:
            return False
        return now < self._burst_until or len(set(text) - set("hjkl\r ")) >= 4

    def _read_paste(self, text: str, at: int, now: float, found: list[Input]) -> int:
        assert self._paste is not None
        end = text.find(_PASTE_END, at)
        # The end mark may itself arrive in parts.
        stop = end if end >= 0 else max(at, len(text) - len(_PASTE_END) + 1)
        if self._pasted <= LONGEST_PASTE:
            self._paste.append(text[at:stop])
            self._pasted += stop - at
        if end < 0:
            self._pending = text[stop:]
            return len(text)
        found.append(Paste("".join(self._paste)))
        self._paste = None
        return end + len(_PASTE_END)

    def _read_key(self, text: str, at: int, now: float, found: list[Input]) -> int:
        first = text[at]
        if first != "\x1b":
            if first in _CONTROLS or first.isprintable():
                found.append(self._press(_CONTROLS.get(first, first), now))
            return at + 1
        if sequence := _SEQUENCE.match(text, at):
            if sequence[0] == _PASTE_START:
                self._paste, self._pasted = [], 0
            elif meaning := self._meaning(sequence[0], now):
                found.append(meaning)
            return sequence.end()
        if _UNFINISHED.match(text, at):
            self._pending = text[at:]
            return len(text)
        if text[at + 1] == "[":
            # Not a sequence that any key sends. None of it may pass for keys.
            return len(text)
        found.append(self._press("escape", now))
        return at + 1

    def _meaning(self, sequence: str, now: float) -> Input | None:
        if mouse := _MOUSE.fullmatch(sequence):
            button, x, y = map(int, mouse.groups())
            wheel = {64: "wheel_up", 65: "wheel_down"}.get(button)
            return Click(x - 1, y - 1, now) if button == 0 else Press(wheel, now) if wheel else None
        if sequence.startswith(("\x1b[[", "\x1b[M")):
            return None
        if sequence == "\x1bOM":
            return self._press("enter", now)
        tilde = _TILDES.get(sequence[2:-1].partition(";")[0]) if sequence[-1] == "~" else None
        key = tilde or _FINALS.get(sequence[-1])
        return self._press(key, now) if key else None

    def _press(self, key: str, now: float) -> Press:
        held = key == self._last.key and now - self._last.time < _REPEAT_SECONDS
        self._last = Press(key, now, held)
        return self._last
