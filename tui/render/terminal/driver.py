"""Runs Textual over a plain stream of bytes, by way of the names in private_names.py."""

import asyncio
from base64 import b64encode
from collections import deque
from collections.abc import Sequence
from statistics import median
from typing import Any, Protocol

from rich.console import RenderableType
from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

from tui.play.clock import Alarm, Clock
from tui.render.drawing.glyphs import Charset
from tui.render.terminal.abilities import Abilities
from tui.render.terminal.gate import Gate
from tui.render.terminal.keyboard import (
    ASK_STATUS,
    Click,
    Keyboard,
    Paste,
    Press,
    Status,
    UserInput,
)
from tui.render.terminal.linked_screen import GatedApp, LinkedScreen
from tui.render.terminal.painter import Painter
from tui.render.terminal.style_sheet import SharedSheet

SMALLEST_SCREEN = Size(40, 20)
# Anything narrower or lower is laid out as a phone.
USUAL_SCREEN = Size(80, 24)
# At a server, drawing a larger screen would take time from the other players.
LARGEST_SCREEN = Size(200, 60)
# A lone Escape is a key after this long.
_ESCAPE_SECONDS = 0.08
# The wait where half of a slow arrow key, taken for Escape, would close a field or open a menu.
_CAREFUL_ESCAPE_SECONDS = 0.3
# The alternate screen, no cursor, no wrapping, marked pastes, clicks; and the same in reverse.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE_THE_SCREEN = (
    "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l"
)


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


def textual_key(key: str) -> str:
    """The name that Textual's bindings have for a key, such as `question_mark` for `?`."""
    if key == ",":
        return "comma"
    if len(key) != 1 or key.isspace():
        return key
    (binding,) = Binding.make_bindings([Binding(key, "")])
    return binding.key


class LinkDriver(Driver):
    def __init__(self, app: "LinkedApp", **options: Any) -> None:
        options["size"] = app.layout_size
        super().__init__(app, **options)
        app.terminal = self
        self._owner = app
        self._link = app.link
        self._clock = app.clock
        self._keyboard = Keyboard(app.is_hammered)
        self._escape_timer: Alarm | None = None
        self._drawing = False
        self._status_asked: float | None = None
        self._round_trips: deque[float] = deque(maxlen=5)

    def start_application_mode(self) -> None:
        self._link.connect(self)
        self._drawing = True
        self.write(_ENTER)
        self.resized()

    def stop_application_mode(self) -> None:
        if self._drawing:
            self.write(LEAVE_THE_SCREEN)
            self._drawing = False
            self._link.disconnect()
        if self._escape_timer:
            self._escape_timer.cancel()

    def disable_input(self) -> None:
        pass

    def write(self, data: str) -> None:
        if self._drawing and data:
            self._link.send(data.encode(errors="replace"))

    def received(self, data: bytes) -> None:
        self._pass_on(self._keyboard.feed(data, self._clock.now(), self._owner.is_typing))
        if self._escape_timer:
            self._escape_timer.cancel()
        if self._keyboard.waits_on_escape:
            is_careful = self._owner.is_typing or self._owner.escape_opens_a_menu
            seconds = _CAREFUL_ESCAPE_SECONDS if is_careful else _ESCAPE_SECONDS
            self._escape_timer = self._clock.after(seconds, self._escape_timed_out)

    def _escape_timed_out(self) -> None:
        self._pass_on(self._keyboard.time_out(self._clock.now()))

    def measure_lag(self) -> None:
        """Times a question to the terminal. One that has not answered is not asked again."""
        if self._status_asked is None:
            self._status_asked = self._clock.now()
            self.write(ASK_STATUS)

    @property
    def lag(self) -> float:
        """The seconds that a picture takes to the terminal, and a key back. 0 until measured."""
        return median(self._round_trips or [0.0])

    def takes_as_paste(self, data: bytes) -> bool:
        return self._keyboard.takes_as_paste(data)

    def resized(self) -> None:
        self._owner.measure_the_terminal()
        self._owner.painter.forget()
        size = self._owner.size
        # The top screen passes it on. The app would do so only after a timer.
        for screen in self._owner.screen_stack[-1:]:
            screen.post_message(events.Resize(size, size))
        self._owner.changed()

    def caught_up(self) -> None:
        self._owner.gate.put()

    def gone(self) -> None:
        self._owner.exit()

    def _pass_on(self, inputs: list[UserInput]) -> None:
        for what in inputs:
            # These three skip the gate, so they work even while the app is stuck.
            match what:
                case Press(key="ctrl+c"):
                    self._owner.interrupt()
                case Press(key="ctrl+z"):
                    self._link.suspend()
                case Press(key="ctrl+l"):
                    self.resized()
                case Status(answered):
                    if self._status_asked is not None:
                        self._round_trips.append(answered - self._status_asked)
                    self._status_asked = None
                case _:
                    self._owner.gate.put([what])


class LinkedApp(GatedApp, inherit_bindings=False):
    """An app whose input comes through the gate, and whose output goes through the painter."""

    def __init__(self, link: Link, abilities: Abilities, clock: Clock) -> None:
        super().__init__(driver_class=LinkDriver, ansi_color=False)
        self.stylesheet = SharedSheet(self.get_css_variables())
        self.link = link
        self.measure_the_terminal()
        self.terminal: LinkDriver | None = None
        self.abilities = abilities
        self.clock = clock
        self.gate = Gate(self)
        self.painter = Painter(abilities.colours)
        # Whether the player left the app in order to go on in line mode.
        self.wants_lines = False
        self.crash: Exception | None = None
        # Textual takes these from the process, which at a server is not the player's terminal.
        self.no_color = False
        self.animation_level = "none"
        self._has_changed = False
        self._is_shown = True
        self._bell = ""
        # What the app and its widgets waited on when last asked. Asking each again takes longer.
        self._waits: list[asyncio.Future[bool]] = []
        self._gate_task: asyncio.Task[None] | None = None

    # For a subclass to fill in.

    charset: Charset = "unicode"
    is_typing = False
    escape_opens_a_menu = False

    def is_hammered(self, key: str) -> bool:
        return False

    def expects(self, typed: str, first: bool) -> bool:
        return False

    def interrupt(self) -> None:
        """Answers Ctrl+C."""
        self.exit()

    async def take(self, what: Press | Click | Paste) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        """Has the screens catch up, once for any number of calls to `changed`."""

    def show(self) -> None:
        """Brings the widgets up to date, after `follow`."""

    def changed(self) -> None:
        """Asks for the screens to be brought up to date. Any player's task may call this."""
        self._has_changed = True
        self.gate.put()

    def show_again(self) -> None:
        """Like `changed`, for when there is nothing to follow."""
        self._is_shown = False
        self.gate.put()

    def changed_in_turn(self) -> None:
        """Like `changed`, but it waits behind the screens that asked first, or for a key."""
        self._has_changed = True
        self.clock.in_turn(self._take_its_turn)

    def _take_its_turn(self) -> None:
        if self._has_changed:
            self.gate.put()

    # Input.

    def on_mount(self) -> None:
        self._gate_task = asyncio.create_task(self._run_gate())

    async def _run_gate(self) -> None:
        try:
            await self.gate.run()
        except Exception as error:
            self.fail(error)

    def on_unmount(self) -> None:
        if self._gate_task:
            self._gate_task.cancel()
        # This cache would keep the lines of 1,024 widgets that are gone, which is about 25 MB.
        StylesCache.get_inner_outer.cache_clear()

    @property
    def is_ending(self) -> bool:
        return self.return_code is not None

    @property
    def is_at_rest(self) -> bool:
        """Whether the widgets are up to date, so that a change to one can be painted at once."""
        return self.gate.is_idle and not self._has_changed

    async def settled(self) -> None:
        """Waits until no widget has a message left, and all is laid out and composed."""
        while self.is_running and not self.is_ending:
            if busy := self.first_busy():
                await _wait_for_messages(busy)
            elif self._has_changed:
                self._has_changed = False
                self._is_shown = False
                self.follow()
                self._show_unless_busy()
            elif not self._is_shown:
                self._show_unless_busy()
            elif stale := self._first_stale():
                stale.lay_out()
            elif changed := self._first_to_compose():
                changed.compose_frame()
            else:
                return
        # The app is ending, and takes no more keys.
        await asyncio.Future()

    def _show_unless_busy(self) -> None:
        """What `follow` has set off, such as an unasked move, would outdate it at once."""
        if _wait_of(self):
            self._is_shown = True
            self.show()

    def first_busy(self) -> MessagePump | None:
        """The app or a widget that still has a message to handle, if there is one."""
        has_them_all = len(self._waits) == 1 + len(self._registry)
        if has_them_all and not any(map(asyncio.Future.done, self._waits)):
            return None
        self._waits = []
        for pump in (self, *self._registry):
            if wait := _wait_of(pump):
                self._waits.append(wait)
            elif not _has_ended(pump):
                return pump
        return None

    def _first_stale(self) -> LinkedScreen | None:
        return next((screen for screen in self._in_sight() if screen.is_stale), None)

    def _first_to_compose(self) -> LinkedScreen | None:
        return next((screen for screen in self._in_sight() if screen.needs_a_frame), None)

    def _in_sight(self) -> list[LinkedScreen]:
        return [s for s in self.screen_stack[-2:] if isinstance(s, LinkedScreen) and s.in_sight]

    # Output.

    def measure_the_terminal(self) -> None:
        # A terminal that does not know its size says 0.
        width, height = self.link.size()
        width = min(width or USUAL_SCREEN.width, LARGEST_SCREEN.width)
        height = min(height or USUAL_SCREEN.height, LARGEST_SCREEN.height)
        self.terminal_size = Size(width, height)
        # Widgets are laid out for this size. On a smaller terminal, the painter cuts off the rest.
        self.layout_size = Size(
            max(width, SMALLEST_SCREEN.width), max(height, SMALLEST_SCREEN.height)
        )

    @property
    def size(self) -> Size:
        return self.layout_size

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None, since Textual picks them by the process's environment and not the terminal's."""
        return ()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is not None:
            self.painter.set_size(*screen.outer_size)
            self.painter.put(self.console.render(renderable))
            self.gate.put()

    def paint(self) -> None:
        if self.terminal and not (self.is_ending or self.link.is_behind()):
            changes = self.painter.changes(*self.terminal_size, self.charset)
            self.terminal.write(changes + self._bell)
            self._bell = ""

    def bell(self) -> None:
        """Rings with the next frame, which shows why."""
        self._bell = "\a"
        self.gate.put()

    def copy_to_clipboard(self, text: str) -> None:
        """Sends the text to the clipboard by OSC 52. Textual's own method would keep a copy."""
        if self.terminal:
            self.terminal.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def fail(self, error: Exception) -> None:
        self.crash = self.crash or error
        self.exit(return_code=1)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the local variables, and they hold the seed and the secrets.
        self.fail(error)


def _wait_of(pump: MessagePump) -> "asyncio.Future[bool] | None":
    """What an idle app or widget waits on. None if it has a message, or is in the middle of one."""
    queue: Any = pump._message_queue
    waiters = queue.ready_event._waiters
    return waiters[0] if waiters and not waiters[0].done() else None


def _has_ended(pump: MessagePump) -> bool:
    return isinstance(pump, Widget) and pump.is_mounted and not pump.is_running


async def _wait_for_messages(pump: MessagePump) -> None:
    """Waits until the pump has handled the messages that it has now, or has been removed."""
    reached = asyncio.get_running_loop().create_future()
    ended = reached if isinstance(pump, App) else pump.task
    # One turn of the loop is mostly enough, and costs far less than a message.
    await asyncio.sleep(0)
    if not _wait_of(pump):
        pump.call_later(_resolve, reached)
        await asyncio.wait([reached, ended], return_when=asyncio.FIRST_COMPLETED)


def _resolve(future: "asyncio.Future[None]") -> None:
    """Wraps `set_result`: Textual takes half a millisecond to inspect a built-in callback."""
    future.set_result(None)
