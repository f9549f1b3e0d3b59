"""Bytes from a terminal into keys, clicks and pastes.

Textual's own parser reads a slow arrow key as several keys, stops at a byte that is not UTF-8,
and cannot tell a held key from a pressed one.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Callable
from math import inf

from msgspec import Struct

# A key that follows Escape within this long was pressed with Alt.
_ALT_SECONDS = 0.03
# What follows Escape within this long may still be the rest of a sequence.
_LATE_SECONDS = 3.0
# The reads of one paste follow each other within this long.
_BURST_SECONDS = 0.095
LONGEST_PASTE = 2 * 1024 * 1024

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b\x1b?(?:\[\[[A-E]|\[M[^\x1b]{3}|\[\d+\$|\[[0-?]*[ -/]*[@-LN-Z\\-~]|\[[0-?]+M|O[ -~])"
)
UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,32}[ -/]{0,4}|O)?\Z")
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_NAMED = re.compile(r"\x1b(\x1b)?([\[O])(\d{0,3})(?:;(\d{1,2}))?([A-Za-d~$^@])")
_FINALS = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab",
}  # fmt: skip
_NUMBERED = {
    "1": "home", "7": "home", "4": "end", "8": "end", "3": "delete", "5": "pageup", "6": "pagedown",
}  # fmt: skip
_CONTROLS = {
    "\r": "enter", "\n": "enter", " ": "space", "\t": "tab", "\x7f": "backspace", "\b": "backspace",
}  # fmt: skip


class Press(Struct, frozen=True):
    # A name such as "enter" or "ctrl+left", or the character itself.
    key: str
    time: float
    # The seconds since the key before it, if that was the same key.
    gap: float = inf


class Click(Struct, frozen=True):
    x: int
    y: int
    time: float
    gap: float = inf


class Paste(Struct, frozen=True):
    text: str


class Burst(Struct, frozen=True):
    """More text at once than anyone types: an unmarked paste, or keys that a slow link held up."""

    text: str
    time: float
    continues: bool = False


Input = Press | Click | Paste | Burst


def key_of(character: str) -> str:
    """Empty for one that is no key."""
    if character in _CONTROLS or character.isprintable():
        return _CONTROLS.get(character, character)
    return f"ctrl+{chr(ord(character) + 96)}" if "\x01" <= character <= "\x1a" else ""


class Keyboard:
    def __init__(self, is_hammered: Callable[[str], bool]) -> None:
        """`is_hammered` tells the keys that several people may press at the same moment."""
        self._is_hammered = is_hammered
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._pending = ""
        self._escape_sent = False
        self._paste: list[str] | None = None
        self._pasted = 0
        self._last_bytes = self._burst_until = -inf
        self._last = Press("", 0)

    @property
    def waits_on_escape(self) -> bool:
        return self._pending == "\x1b" and not self._escape_sent and self._paste is None

    def time_out(self, now: float) -> list[Input]:
        """Nothing has followed an Escape for a while, so it is a key."""
        if not self.waits_on_escape:
            return []
        self._escape_sent = True
        return [self._press("escape", now)]

    def takes_as_paste(self, data: bytes) -> bool:
        """Whether all of this is within one marked paste, and so none of it is keys."""
        inside = self._paste is not None or data.startswith(_PASTE_START.encode())
        return inside and not data.partition(_PASTE_END.encode())[2]

    def feed(self, data: bytes, now: float, in_a_field: bool = False) -> list[Input]:
        """In a field, Alt and a letter must not close it and then act as that letter."""
        text, found, pause = self._decode(data), list[Input](), now - self._last_bytes
        if not text:
            return found
        with_alt = (in_a_field or pause <= _ALT_SECONDS) and not self._escape_sent
        if pause > _LATE_SECONDS:
            # Whatever was left unfinished, a paste too, will not be finished now.
            self._pending, self._paste = "", None
        elif (
            self._paste is None and self._pending == "\x1b" and text[0] not in "[O" and not with_alt
        ):
            found, self._pending = self.time_out(now), ""
        self._last_bytes, self._escape_sent = now, False
        text, self._pending, at = (self._pending + text).replace("\r\n", "\r"), "", 0
        if self._paste is None and self._is_burst(text, now):
            found.append(Burst(text, now, now < self._burst_until))
            self._burst_until = now + _BURST_SECONDS
            return found
        while at < len(text):
            at = (self._read_key if self._paste is None else self._read_paste)(text, at, now, found)
        return found

    def _is_burst(self, text: str, now: float) -> bool:
        if "\x1b" in text or "\x03" in text:
            return False
        if len(letters := set(text) - set("hjkl\r ")) < 4 and now >= self._burst_until:
            return False
        return not (letters and all(map(self._is_hammered, letters)))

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
        if text[at] != "\x1b":
            if key := key_of(text[at]):
                found.append(self._press(key, now))
            return at + 1
        if sequence := _SEQUENCE.match(text, at):
            if sequence[0].endswith(_PASTE_START):
                self._paste, self._pasted = [], 0
            elif meaning := self._meaning(sequence[0], now):
                found.append(meaning)
            return sequence.end()
        if UNFINISHED.match(text, at):
            self._pending = text[at:]
            return len(text)
        if (following := text[at + 1]) == "[":
            # Not a sequence that any key sends. None of it may pass for keys.
            return len(text)
        if following in "\x1b\x03":
            found.append(self._press("escape", now))
            return at + 1
        found.append(
            self._press("shift+tab" if following == "\t" else f"alt+{key_of(following)}", now)
        )
        return at + 2

    def _meaning(self, sequence: str, now: float) -> Input | None:
        if mouse := _MOUSE.search(sequence):
            button, x, y = map(int, mouse.groups())
            if button == 0:
                return Click(x - 1, y - 1, now, self._press(sequence, now).gap)
            wheel = {64: "wheel_up", 65: "wheel_down"}.get(button)
            return Press(wheel, now) if wheel else None
        if sequence == "\x1bOM":
            return self._press("enter", now)
        if not (named := _NAMED.fullmatch(sequence)):
            return None
        alt, opener, number, modifiers, final = named.groups()
        key = _NUMBERED.get(number) if final in "~$^@" else _FINALS.get(final.upper())
        # 1 is Shift, 2 Alt, 4 Ctrl and 8 Meta. rxvt has them in the last character instead.
        held = max(0, int(modifiers or 1) - 1) | {"$": 1, "^": 4, "@": 5}.get(final, 0)
        held |= (2 if alt or held & 8 else 0) | ({"[": 1, "O": 4}[opener] if final.islower() else 0)
        names = [name for name, bit in (("alt", 2), ("ctrl", 4), ("shift", 1)) if held & bit]
        return self._press("+".join([*names, key]), now) if key else None

    def _press(self, key: str, now: float) -> Press:
        self._last = Press(key, now, now - self._last.time if key == self._last.key else inf)
        return self._last
