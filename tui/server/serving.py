"""`jungletable serve`: starting up, serving each session, and stopping."""

import asyncio
import gc
import ipaddress
import logging
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from io import FileIO
from logging.handlers import RotatingFileHandler
from pathlib import Path

import asyncssh

from core.errors import Refusal
from core.text import printable
from saves.decoding import cause_of, decode_text, read_limited
from saves.disk import create_file, make_folder
from saves.folder import data_folder
from saves.locks import InUse, open_locked
from tui.clock import Clock
from tui.crash import where_it_broke
from tui.hosting import limits
from tui.hosting.logging import log
from tui.hosting.registry import TableRegistry
from tui.server.auth import SshAuth
from tui.server.channel import Channel
from tui.server.commands import WrongUsage, help_text, run_command
from tui.server.ssh_session import SshSession

_STOPPING = "The server is stopping. Your game is saved: come back when it is up again."
# Without ChaCha20, which clients prefer but which costs asyncssh more for each packet.
_CIPHERS = ("aes256-gcm@openssh.com", "aes128-gcm@openssh.com", "aes256-ctr", "aes128-ctr")
_STOP_SECONDS = 3
_SESSIONS_BETWEEN_SWEEPS = 25


class _LazyTaskLoop(asyncio.SelectorEventLoop):
    def set_task_factory(self, factory: object) -> None:
        """From Python 3.12 on, Textual asks for eager tasks, and with those asyncssh hangs."""


class Server:
    def __init__(self, registry: TableRegistry, keys_file: Path | None) -> None:
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self._registry, self._keys_file = registry, keys_file
        self._sessions: set[SshSession] = set()
        self._sessions_ended = 0

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        if self._keys_file is None:
            return True
        # Read each time, so that a friend can be added or removed without a restart.
        try:
            return _read_keys(self._keys_file).validate(key, address, address) is not None
        except Refusal as refusal:
            log.error("%s", refusal)
            return False

    async def serve(self, channel: Channel, key: str, name: str) -> None:
        """Whatever goes wrong in a session ends that session alone."""
        ssh, status = SshSession(channel, self._registry, self._registry.account(key, name)), 1
        self._sessions.add(ssh)
        log.info("%s comes in as %s", key, printable(repr(name[:40])))
        try:
            self._require_room_for(ssh)
            await run_command(ssh)
            status = 0
        except WrongUsage as mistake:
            channel.write([str(mistake), *help_text(ssh)], error=True)
            status = 2
        except Refusal as refusal:
            channel.write([str(refusal)], error=True)
        except Exception as error:
            log.error("a session of %s failed: %s", key, where_it_broke(error))
            channel.write(["Something went wrong on the server. Your game is safe."], error=True)
        finally:
            await ssh.end()
            if ssh.visitor.parting_words:
                channel.write([ssh.visitor.parting_words])
            channel.exit(status)
            self._sessions.discard(ssh)
            self._sweep()

    def _require_room_for(self, ssh: SshSession) -> None:
        if len(self._sessions) > limits.CONNECTIONS:
            raise Refusal(f"This server is at its limit of {limits.CONNECTIONS} connections.")
        if (
            sum(other.account.id == ssh.account.id for other in self._sessions)
            > limits.CONNECTIONS_PER_KEY
        ):
            raise Refusal(f"One key has a limit of {limits.CONNECTIONS_PER_KEY} connections.")

    def _sweep(self) -> None:
        """A closed app is full of cycles, and the collector is set to look for those seldom."""
        self._sessions_ended += 1
        if self._sessions_ended % _SESSIONS_BETWEEN_SWEEPS == 0:
            asyncio.get_running_loop().call_later(0.5, gc.collect)

    async def run(self, host: str, port: int, host_key: asyncssh.SSHKey) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(_log_stray_error)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        try:
            listener = await asyncssh.create_server(
                lambda: SshAuth(self), host, port, server_host_keys=[host_key],
                encoding=None, line_editor=False, agent_forwarding=False, x11_forwarding=False,
                gss_host=None, compression_algs=["none"], window=32 * 1024, login_timeout=0,
                keepalive_interval=30, keepalive_count_max=3, backlog=256,
                encryption_algs=_CIPHERS,
                # On Windows this would let a second server take the same port.
                reuse_address=sys.platform != "win32",
            )  # fmt: skip
        except OSError as error:
            raise Refusal(f"Cannot listen on {host}:{port}: {cause_of(error)}.") from None
        print(f"listening on {host}:{listener.get_port()}", flush=True)
        log.info("host key %s, %d tables", host_key.get_fingerprint(), len(self._registry.tables))
        # Collections of everything that was imported would pause all tables for a long time.
        gc.collect()
        gc.freeze()
        gc.set_threshold(5_000, 50, 100)
        # A thread that saves a move waits this long for the busy loop after each system call.
        sys.setswitchinterval(0.0005)

        while not stop.is_set():
            # On Windows a signal does not wake an idle loop.
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.5 if sys.platform == "win32" else None)
        listener.close()
        await self._end_all_sessions()
        log.info("stopped")

    async def _end_all_sessions(self) -> None:
        for ssh in self._sessions:
            ssh.visitor.dismiss(_STOPPING)
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await asyncio.gather(*(v.channel.task for v in self._sessions if v.channel.task))
                await asyncio.gather(*(connection.wait_closed() for connection in self.connections))
        for connection in list(self.connections):
            connection.abort()


def serve(args: Namespace) -> None:
    if not (args.open or args.authorized_keys or _is_loopback(args.host)):
        raise Refusal(
            f"Other machines can reach {args.host or 'that address'}. "
            "Add --authorized-keys FILE, or --open to let in anyone who has an SSH key."
        )
    if args.authorized_keys:
        _read_keys(args.authorized_keys)
    folder = data_folder() / "server"
    try:
        make_folder(folder, 0o700)
        host_key, lock = _host_key(folder / "host_key")
        _start_log(folder / "server.log")
        server = Server(registry := TableRegistry(folder, Clock()), args.authorized_keys)
    except OSError as error:
        raise Refusal(f"Cannot use the folder {folder}: {cause_of(error)}.") from None
    with asyncio.Runner(loop_factory=_LazyTaskLoop) as runner:
        runner.run(server.run(args.host, args.port, host_key))
    registry.close()
    lock.close()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _read_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    text = decode_text(read_limited(path, 1024 * 1024, "list of keys"))
    try:
        return asyncssh.import_authorized_keys(text)
    except ValueError as error:
        raise Refusal(f"{path} is not a list of public keys: {error}.") from None


def _host_key(path: Path) -> tuple[asyncssh.SSHKey, FileIO]:
    """The lock on it keeps a second server out of the folder."""
    if not path.exists():
        create_file(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), 0o600)
    try:
        lock = open_locked(path)
    except InUse:
        raise Refusal(f"Another server is using {path.parent}. Set JUNGLETABLE_HOME.") from None
    try:
        return asyncssh.import_private_key(lock.readall()), lock
    except ValueError as error:
        raise Refusal(
            f"{path} is not a host key: {error}. Move it away to get a new one."
        ) from None


def _start_log(path: Path) -> None:
    handlers: list[logging.Handler] = [RotatingFileHandler(path, "a", 1 << 20, 3, "utf-8")]
    # Only to a terminal: a pipe that nobody reads would fill up, and stop every table.
    if sys.stderr.isatty():
        handlers.append(logging.StreamHandler(sys.stderr))
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)


def _log_stray_error(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    error = context.get("exception")
    log.error(
        "%s", where_it_broke(error) if isinstance(error, BaseException) else context["message"]
    )
