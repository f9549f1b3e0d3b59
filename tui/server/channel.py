"""One SSH session as a terminal, as lines, or as an upload. Every buffer in it is bounded."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from time import monotonic

import asyncssh

from core.errors import Refusal
from core.text import printable
from saves.disk.contents import size_text
from tui.hosting import limits
from tui.hosting.addresses import Address
from tui.terminal.driver import LinkDriver
from tui.terminal.keyboard import UNFINISHED

_RESIZE_SECONDS = 0.1
_RETRY_SECONDS = 0.25
_LONGEST_LINE = 400


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, serve: Callable[["Channel"], Awaitable[None]], closed: Callable[[], None]
    ) -> None:
        self._serve, self._closed = serve, closed
        self._chan: asyncssh.SSHServerChannel[bytes]
        self.command = self.origin = ""
        self.is_lost = False
        self.expects_upload: Callable[[], bool] = lambda: False
        self.is_shut_out: Callable[[], bool] = lambda: False
        self.task: asyncio.Task[None] | None = None
        self.on_lost: Callable[[], object] = lambda: None
        self._inbox = bytearray()
        self._arrived = asyncio.Event()
        self._ended = False
        self._allowance, self._allowed_at = float(limits.INPUT_BURST_BYTES), monotonic()
        self._driver: LinkDriver | None = None
        self._pump: asyncio.Task[None] | None = None
        self._resize: asyncio.TimerHandle | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._line, self._unread = bytearray(), bytearray()
        self._after_return, self._escape = False, ""

    # What asyncssh tells a session.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._chan, self.origin = chan, chan.get_extra_info("peername")[0]

    def shell_requested(self) -> bool:
        """There is no shell: this opens the lobby."""
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def session_started(self) -> None:
        self.task = asyncio.ensure_future(self._serve(self))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.is_shut_out():
            return
        self._inbox += data
        self._arrived.set()
        if len(self._inbox) > limits.INPUT_BACKLOG_BYTES:
            self._chan.pause_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._arrived.set()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_lost = True
        self._inbox.clear()
        self.eof_received()
        self._closed()
        self.on_lost()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if not self._resize:
            self._resize = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resized)

    def _resized(self) -> None:
        self._resize = None
        if self._driver:
            self._driver.resized()

    # What it knows of the other end.

    @property
    def term(self) -> str | None:
        return self._chan.get_terminal_type()

    @property
    def environ(self) -> dict[str, str]:
        try:
            sent = dict(self._chan.get_environment())
        except ValueError:
            sent = {}
        return sent | {"TERM": self.term or ""}

    @property
    def own_address(self) -> Address:
        """Where the client reached this server."""
        return Address(*self._chan.get_extra_info("sockname")[:2])

    def exit(self, status: int) -> None:
        self._chan.exit(status)

    # As a terminal.

    def size(self) -> tuple[int, int]:
        return self._chan.get_terminal_size()[:2]

    def connect(self, driver: LinkDriver) -> None:
        self._driver, self._pump = driver, asyncio.create_task(self._pump_keys(driver))

    def disconnect(self) -> None:
        if self._pump:
            self._pump.cancel()
        self._driver = self._pump = None

    def send(self, data: bytes, *, error: bool = False) -> None:
        if self._backlog > limits.OUTPUT_BACKLOG_BYTES:
            self._chan.abort()
            self.on_lost()
        with suppress(OSError):
            (self._chan.write_stderr if error else self._chan.write)(data)

    def is_behind(self) -> bool:
        behind = self._backlog > limits.FRAME_BACKLOG_BYTES
        if behind and not self._retry:
            self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._try_again)
        return behind

    def _try_again(self) -> None:
        self._retry = None
        if self._driver:
            self._driver.caught_up()

    @property
    def _backlog(self) -> int:
        # asyncssh counts only what is past the client's window. The rest waits in its transport.
        transport = getattr(self._chan.get_extra_info("connection"), "_transport", None)
        unsent: int = transport.get_write_buffer_size() if transport else 0
        return self._chan.get_write_buffer_size() + unsent

    def suspend(self) -> None:
        """Ctrl+Z must not stop the server."""

    async def _pump_keys(self, driver: LinkDriver) -> None:
        while data := await self._next_bytes():
            if self.expects_upload() and driver.takes_as_paste(data):
                driver.received(data)
                await asyncio.sleep(len(data) / limits.PASTE_BYTES_A_SECOND)
                continue
            if len(data) > limits.INPUT_BACKLOG_BYTES:
                # The last few may be the mark that ends a paste.
                data = data[: limits.INPUT_BACKLOG_BYTES] + data[-8:]
            driver.received(data)
            await self._pay_for(len(data))
        driver.gone()

    async def _next_bytes(self) -> bytes:
        while not (self._inbox or self._ended):
            self._arrived.clear()
            self._chan.resume_reading()
            await self._arrived.wait()
        data = bytes(self._inbox)
        self._inbox.clear()
        return data

    async def _pay_for(self, size: int) -> None:
        """Waits if input comes faster than anyone types."""
        now, rate = monotonic(), limits.INPUT_BYTES_A_SECOND
        refilled = self._allowance + (now - self._allowed_at) * rate
        self._allowance, self._allowed_at = min(limits.INPUT_BURST_BYTES, refilled) - size, now
        if self._allowance < 0:
            await asyncio.sleep(min(1, -self._allowance / rate))

    # As lines.

    @property
    def line_end(self) -> str:
        return "\n" if self.term is None else "\r\n"

    def write(self, lines: Iterable[str], *, error: bool = False) -> None:
        self.send("".join(printable(line) + self.line_end for line in lines).encode(), error=error)

    def clear(self) -> None:
        """Nobody else reads this terminal."""

    async def read(self) -> str | None:
        while True:
            if not self._unread:
                self._unread += await self._next_bytes()
                if not self._unread:
                    return self._take_line() if self._line else None
                await self._pay_for(len(self._unread))
            byte = self._unread.pop(0)
            repeat, self._after_return = self._after_return and byte == ord("\n"), byte == ord("\r")
            if byte in b"\r\n" and not repeat:
                self._echo(b"\r\n")
                # Lets other tables have their turn between the lines of a flood.
                await asyncio.sleep(0.002)
                return self._take_line()
            if byte in b"\x03\x04":
                return None
            if byte == 0x1B or (self._escape and byte >= 32):
                # An arrow or the like, which has no meaning here.
                self._escape = chr(byte) if byte == 0x1B else self._escape + chr(byte)
                self._escape = self._escape if UNFINISHED.match(self._escape) else ""
            elif byte in b"\x7f\b" and self._line:
                self._line[:] = self._line.decode(errors="ignore")[:-1].encode()
                self._echo(b"\b \b")
            elif 32 <= byte != 127 and len(self._line) < _LONGEST_LINE:
                self._line.append(byte)
                self._echo(bytes([byte]))

    def _take_line(self) -> str:
        line, self._line, self._escape = self._line.decode(errors="replace"), bytearray(), ""
        return line

    def _echo(self, data: bytes) -> None:
        # A client with a pty leaves echoing to the server.
        if self.term is not None:
            self.send(data)

    # As an upload.

    async def read_all(self) -> bytes:
        data = bytearray()
        try:
            async with asyncio.timeout(limits.UPLOAD_SECONDS):
                while len(data) <= limits.UPLOAD_BYTES and (more := await self._next_bytes()):
                    data += more
        except TimeoutError:
            raise Refusal(
                f"The upload passed the limit of {limits.UPLOAD_SECONDS} seconds."
            ) from None
        if len(data) > limits.UPLOAD_BYTES:
            raise Refusal(
                f"The upload is too large: the limit is {size_text(limits.UPLOAD_BYTES)}."
            )
        return bytes(data)
