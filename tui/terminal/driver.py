"""Textual over a plain stream of bytes. All use of Textual's private names is in this file."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from time import monotonic
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen

from tui.drawing.canvas import Canvas
from tui.drawing.look import Look
from tui.terminal.keyboard import ESCAPE_SECONDS, Input, Keyboard
from tui.terminal.painter import Painter

# Drawing more would only cost the others at a server their time.
LARGEST_SCREEN = Size(200, 60)
_MOST_WAITING_INPUTS = 256
# The other screen, no cursor, no wrapping, marked pastes, clicks; and the same in reverse.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l"


class Link(Protocol):
    """A terminal at the other end of a tty or an SSH channel."""

    def size(self) -> tuple[int, int]: ...

    def connect(self, driver: "LinkDriver") -> None:
        """From now on, tell `driver` of bytes, new sizes and the terminal's end."""

    def disconnect(self) -> None: ...

    def send(self, data: bytes) -> None: ...

    def is_behind(self) -> bool:
        """Whether so much waits to be sent that frames should be left out."""

    def suspend(self) -> None: ...


class Typed(Message):
    def __init__(self, what: Input) -> None:
        super().__init__()
        self.what = what


class LinkDriver(Driver):
    def __init__(self, app: "LinkedApp", **options: Any) -> None:
        super().__init__(app, **options)
        assert app.link is not None
        self._link, self._owner = app.link, app
        self._keyboard, self._painter = Keyboard(), Painter()
        self._escape_timer: asyncio.TimerHandle | None = None
        self._drawing = False

    def start_application_mode(self) -> None:
        self._link.connect(self)
        self._drawing = True
        self.write(_ENTER)
        self.resized()

    def stop_application_mode(self) -> None:
        if self._drawing:
            self.write(_LEAVE)
            self._drawing = False
            self._link.disconnect()
        if self._escape_timer:
            self._escape_timer.cancel()

    def disable_input(self) -> None:
        pass

    def write(self, data: str) -> None:
        if self._drawing and data:
            self._link.send(data.encode(errors="replace"))

    def show(self, canvas: Canvas, look: Look) -> None:
        if self._drawing and not self._link.is_behind():
            self.write(self._painter.update(canvas, look))

    def received(self, data: bytes) -> None:
        self._pass_on(self._keyboard.feed(data, monotonic()))
        if self._escape_timer:
            self._escape_timer.cancel()
        if self._keyboard.waits_on_escape:
            self._escape_timer = self._loop.call_later(
                ESCAPE_SECONDS, lambda: self._pass_on(self._keyboard.time_out(monotonic()))
            )

    def resized(self) -> None:
        self._painter.forget()
        size = self._owner.screen_size
        self._app.post_message(events.Resize(size, size))
        self._owner.repaint_soon()

    def caught_up(self) -> None:
        self._owner.repaint_soon()

    def gone(self) -> None:
        self._app.exit()

    def _pass_on(self, inputs: list[Input]) -> None:
        for what in inputs[: max(0, _MOST_WAITING_INPUTS - self._app.message_queue_size)]:
            self._app.post_message(Typed(what))


class LinkedApp(App[None]):
    """An app that paints whole canvases. Without a link, Textual's own driver shows them."""

    def __init__(self, link: Link | None) -> None:
        super().__init__(driver_class=LinkDriver if link else None, ansi_color=True)
        self.link = link
        self.crash: Exception | None = None
        self._repaint_due = False

    def repaint(self) -> None:
        raise NotImplementedError

    def repaint_soon(self) -> None:
        """Many calls in a row give one repaint."""
        if not self._repaint_due:
            self._repaint_due = self.call_later(self._repaint_now)

    def _repaint_now(self) -> None:
        self._repaint_due = False
        self.repaint()

    @property
    def screen_size(self) -> Size:
        if self.link is None:
            return self.size
        # A terminal that does not know its size says 0.
        width, height = self.link.size()
        return Size(
            min(width or 80, LARGEST_SCREEN.width), min(height or 24, LARGEST_SCREEN.height)
        )

    def show(self, canvas: Canvas, look: Look) -> None:
        if isinstance(self._driver, LinkDriver):
            self._driver.show(canvas, look)
        else:
            self.screen.refresh()

    def redraw_all(self) -> None:
        if isinstance(self._driver, LinkDriver):
            self._driver.resized()

    def copy_to_clipboard(self, text: str) -> None:
        """OSC 52. Textual's own would keep a copy of the text."""
        if self._driver:
            self._driver.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        """A light timer whose callback runs in order with the keys."""
        return asyncio.get_running_loop().call_later(seconds, self.call_later, callback)

    def fail(self, error: Exception) -> None:
        self._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        # Textual would send whole lines, in the colours of the process and not of this terminal.
        if self.link is None:
            super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the local variables, and they hold the seed and the Clues.
        self.crash = self.crash or error
        self._exception = self._exception or error
        self._return_code = 1
        self._exception_event.set()
        self._close_messages_no_wait()
