"""Hands the app one input at a time, each when the one before has run its course.

Textual alone would give keys that were typed ahead to the screen behind a dialog.
"""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from tui.terminal.keyboard import Burst, Click, Input, Paste, Press, key_of

_MOST_WAITING = 256
# Keyboards repeat at 11 a second or more, and begin to within this long.
_REPEAT_SECONDS, _FIRST_REPEAT_SECONDS = 0.095, 0.7


class Receiver(Protocol):
    async def take(self, what: Press | Click | Paste) -> None: ...

    async def settled(self) -> None:
        """Returns when all that was set off has happened."""

    def expects(self, typed: str, first: bool) -> bool:
        """Whether the first character of this is a key, where it may be part of a paste."""

    def paint(self) -> None: ...


class Gate:
    def __init__(self, receiver: Receiver) -> None:
        self._receiver = receiver
        self._waiting: deque[Input] = deque()
        self._work = asyncio.Event()
        self._in_paste = False

    @property
    def is_idle(self) -> bool:
        return not self._work.is_set()

    def put(self, inputs: Iterable[Input] = ()) -> None:
        """With no inputs, this only asks for a paint."""
        self._waiting.extend(list(inputs)[: _MOST_WAITING - len(self._waiting)])
        self._work.set()

    async def run(self) -> None:
        while True:
            await self._work.wait()
            await self._receiver.settled()
            if not self._waiting:
                self._work.clear()
                self._receiver.paint()
            elif isinstance(what := self._waiting.popleft(), Burst):
                await self._take_burst(what)
            else:
                await self._receiver.take(what)

    async def _take_burst(self, burst: Burst) -> None:
        """Keys for as long as they open a dialog or go into one. Otherwise a paste."""
        if burst.continues and self._in_paste:
            return
        for at, character in enumerate(burst.text[:_MOST_WAITING]):
            self._in_paste = not self._receiver.expects(
                burst.text[at:], not (at or burst.continues)
            )
            if self._in_paste:
                if not (at or burst.continues):
                    await self._receiver.take(Paste(burst.text))
                return
            await self._receiver.take(Press(key_of(character), burst.time, 0))
            await self._receiver.settled()
        self._in_paste = len(burst.text) > _MOST_WAITING


class Guard:
    """Keeps a question from being answered by a key that came before it, or that is held down."""

    def __init__(
        self, shown: float, first_gap: float = _REPEAT_SECONDS, later_gap: float = _REPEAT_SECONDS
    ) -> None:
        self.shown, self._gap, self._later_gap = shown, first_gap, later_gap

    @classmethod
    def for_a_secret(cls, shown: float) -> "Guard":
        """Also drops what may be a held key's first repeat. Tapping gets through on the next."""
        return cls(shown, _FIRST_REPEAT_SECONDS, 0.12)

    @classmethod
    def for_what_is_final(cls, shown: float) -> "Guard":
        """For what cannot be taken back: the same key counts only after a pause."""
        return cls(shown, _FIRST_REPEAT_SECONDS, _FIRST_REPEAT_SECONDS)

    def admits(self, press: Press | Click) -> bool:
        if press.time <= self.shown:
            return False
        gap, self._gap = self._gap, self._later_gap
        return press.gap >= gap
