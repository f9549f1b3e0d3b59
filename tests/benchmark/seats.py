"""Players at a server on loopback, over SSH or a WebSocket, who note when a frame comes."""

import asyncio
import os
import socket
import struct
import warnings
from itertools import count
from pathlib import Path
from time import perf_counter, time

import psutil

from saves.log.open_game import OpenGame
from saves.log.parsing import read_save
from tests.support.apps import KEYS
from tests.support.games import new_game
from tests.support.page_client import page_client
from tests.support.panels import is_asked, keys_for, picker_of

with warnings.catch_warnings(action="ignore"):
    import asyncssh

_NUMBERS = count(1)
_FREE_SEATS = "Seat 1,Seat 2,Seat 3,Seat 4"
# Where Linux's `tcp_info` has the bytes that a socket has received.
_BYTES_RECEIVED = struct.Struct("128xQ")


class Screen(asyncssh.SSHClientSession):
    def __init__(self, sign=b"help"):
        self._sign = sign
        self.painted = asyncio.Event()
        self.painted_at = 0.0
        self.ready = asyncio.Event()
        # Since when a frame is owed, and how long each such frame has taken.
        self.owed_since = None
        self.waits = []

    def connection_made(self, channel):
        self._channel = channel
        self.socket = channel.get_extra_info("socket")

    def data_received(self, data, datatype=None):
        if b"\x1b" in data and not self.painted.is_set():
            self.painted_at = perf_counter()
            self.painted.set()
        if self.owed_since:
            self.waits.append(perf_counter() - self.owed_since)
            self.owed_since = None
        if self._sign in data:
            self.ready.set()

    async def send(self, keys):
        self._channel.write(keys)

    async def press(self, key, patience=10):
        """Returns the seconds until the next frame, or `patience` if none comes by then."""
        self.painted.clear()
        sent = perf_counter()
        await self.send(KEYS.get(key, key).encode())
        try:
            await asyncio.wait_for(self.painted.wait(), patience)
        except TimeoutError:
            return patience
        return self.painted_at - sent

    @property
    def bytes_on_the_wire(self):
        info = self.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
        return _BYTES_RECEIVED.unpack(info)[0]


class Page(Screen):
    def __init__(self, web_socket):
        super().__init__()
        self.send = web_socket.send_bytes
        self.socket = web_socket.get_extra_info("socket")
        self._reader = asyncio.create_task(self._read(web_socket))

    async def _read(self, web_socket):
        async for message in web_socket:
            if isinstance(message.data, bytes):
                self.data_received(message.data)


async def connect(host, name):
    key = asyncssh.generate_private_key("ssh-ed25519")
    return await asyncssh.connect(
        "127.0.0.1", host.port, username=f"{name}{next(_NUMBERS)}", client_keys=[key],
        known_hosts=None, config=None, agent_path=None, kex_algs=["curve25519-sha256"],
        compression_algs=["zlib@openssh.com", "none"],
    )  # fmt: skip


async def screen_at(connection, command, sign=b"help", **env):
    """Returns once the screen has shown `sign`."""
    channel, screen = await connection.create_session(
        lambda: Screen(sign),
        command,
        term_type="xterm-256color",
        term_size=(80, 24),
        encoding=None,
        env=env,
    )
    await asyncio.wait_for(screen.ready.wait(), 30)
    return channel, screen


async def new_table(connection, words):
    return (await connection.run(f"new cruise {words}", check=True)).stdout.split()[0]


async def imported(connection, opened):
    done = await connection.run("import", input=opened.save.to_bytes().decode(), check=True)
    return done.stdout.split()[0]


def cpu_seconds(host):
    return sum(psutil.Process(host.process.pid).cpu_times()[:2])


def memory(host):
    return psutil.Process(host.process.pid).memory_info().rss


class Table:
    """A game of four, each with a screen in true colour."""

    def __init__(self, host, game, seed):
        self._host = host
        self._game = game
        self._seed = seed
        self.screens = []

    async def seat(self, animations=True, in_browsers=0, stack=None):
        """The last seats are `in_browsers`, whose sockets are closed with `stack`."""
        host = self._host
        env = {"COLORTERM": "truecolor", "TEXTUAL_ANIMATIONS": "full" if animations else "none"}
        connections = [await connect(host, "player") for _ in range(4 - in_browsers)]
        maker = connections[0] if connections else await connect(host, "maker")
        code = await imported(maker, new_game(self._game, _FREE_SEATS, self._seed))
        self._path = Path(
            host.home or os.environ["JUNGLETABLE_HOME"], "server", "tables", f"{code}.jsonl"
        )
        for seat, connection in enumerate(connections, 1):
            _, screen = await screen_at(connection, f"join {code} --seat {seat}", **env)
            self.screens.append(screen)
        for _ in range(in_browsers):
            async with await connect(host, "page") as connection:
                own = (await connection.run("pass", check=True)).stdout.split()[0]
            client = await stack.enter_async_context(page_client(host, compress=15))
            await client.hello(kept=own, table=code, animations=animations)
            self.screens.append(page := Page(client.socket))
            await asyncio.wait_for(page.ready.wait(), 30)
        return self

    @property
    def moves(self):
        return self._path.read_bytes().count(b"\n") - 2

    @property
    def seconds_since_a_move(self):
        return time() - self._path.stat().st_mtime

    def opened(self):
        return OpenGame(read_save(self._path))

    async def choose(self, patience=10):
        """Presses all but the last key of a move. Returns the mover's screen, if one is asked."""
        opened = self.opened()
        if not (opened.due and is_asked(opened)):
            return None
        mover = self.screens[opened.due[0] - 1]
        for key in keys_for(picker_of(opened))[:-1]:
            await mover.press(key, patience)
            await asyncio.sleep(0.11)
        return mover

    async def come_to_rest(self, seconds):
        """Waits until no screen has had a frame for so long."""
        while True:
            for screen in self.screens:
                screen.painted.clear()
            await asyncio.sleep(seconds)
            if not any(screen.painted.is_set() for screen in self.screens):
                return
