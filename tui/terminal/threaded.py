"""The process's own terminal where the event loop cannot watch it, as on Windows."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tui.terminal.driver import LinkDriver

_RESIZE_SECONDS = 0.5


class ThreadedLink:
    def __init__(self, make_raw: Callable[[], Callable[[], None]]) -> None:
        """`make_raw` has the terminal pass on escape codes, and returns the way back."""
        self._make_raw = make_raw
        # Without Python's buffers, whose lock a thread that still reads would hold at the exit.
        self._in: Any = getattr(sys.stdin.buffer, "raw", None)
        self._out = sys.stdout.buffer

    def size(self) -> tuple[int, int]:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self._out.fileno())
            return columns, lines
        return 0, 0

    def connect(self, driver: LinkDriver) -> None:
        self._restore = self._make_raw()
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(driver, loop), daemon=True).start()
        self._watch_size(driver, self.size())

    def disconnect(self) -> None:
        self._size_timer.cancel()
        self._restore()

    def send(self, data: bytes) -> None:
        with suppress(OSError):
            self._out.write(data)
            self._out.flush()

    def is_behind(self) -> bool:
        return False

    def suspend(self) -> None:
        """There is no job control."""

    def _read(self, driver: LinkDriver, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):
            with suppress(OSError):
                # A console gives nothing for Ctrl+Z, and is still there.
                while (data := self._in.read(65536)) or self._in.isatty():
                    loop.call_soon_threadsafe(driver.received, data)
            loop.call_soon_threadsafe(driver.gone)

    def _watch_size(self, driver: LinkDriver, known: tuple[int, int]) -> None:
        if (size := self.size()) != known:
            driver.resized()
        loop = asyncio.get_running_loop()
        self._size_timer = loop.call_later(_RESIZE_SECONDS, self._watch_size, driver, size)
