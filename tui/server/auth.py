"""Logging in: with a pass as the user name, or with a key that the client proves to hold."""

import asyncio
import socket
from functools import partial
from typing import Any, NamedTuple, NoReturn, Protocol

import asyncssh
from asyncssh.constants import MSG_USERAUTH_FAILURE
from asyncssh.packet import NameList

from core.errors import Refusal
from tui.hosting import limits
from tui.hosting.logging import log
from tui.hosting.passes import looks_like_a_pass
from tui.hosting.records import Account
from tui.server.admission import Admission
from tui.server.channel import Channel

# The host's commands log in under this name, and with the server's own key.
HOST_USER = "jungletable-host"
_NO_KEY = "No key yet? Log in with a pass (ssh PASS@HOST) or type: ssh-keygen -t ed25519"


class Login(NamedTuple):
    """One who has a key is an account only once they have arrived."""

    user: str = ""
    key: str = ""
    by_pass: Account | None = None
    may_only_link: bool = False


class Server(Protocol):
    connections: set[asyncssh.SSHServerConnection]
    admission: Admission
    host_key: asyncssh.SSHKey

    async def serve(self, channel: Channel, login: Login) -> None: ...


class SshAuth(asyncssh.SSHServer):
    """One for each connection. Forwarding and subsystems stay refused, as asyncssh has them."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._connection: asyncssh.SSHServerConnection
        self._deadline: asyncio.TimerHandle
        self._origin, self._tried, self._login = "", Login(), Login()
        # Why they are not in yet, once they have tried.
        self._obstacle = ""
        self._channels = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._origin = conn, conn.get_extra_info("peername")[0]
        self._server.connections.add(conn)
        # The system would queue megabytes, which on a slow link is minutes of old frames.
        sending = socket.SOL_SOCKET, socket.SO_SNDBUF, limits.FRAME_BACKLOG_BYTES
        conn.get_extra_info("socket").setsockopt(*sending)
        late = f"Logging in passed the limit of {limits.LOGIN_SECONDS} seconds."
        self._deadline = asyncio.get_running_loop().call_later(
            limits.LOGIN_SECONDS, conn.disconnect, asyncssh.DISC_BY_APPLICATION, late
        )
        vars(conn)["send_packet"] = partial(self._send_with_obstacle, conn.send_packet)
        # Telling a client why takes a key exchange. Far past the limit, even that is too much.
        if len(self._server.connections) > limits.CONNECTIONS + 32:
            conn.abort()

    def _send_with_obstacle(self, send: Any, kind: int, *parts: bytes, **how: Any) -> None:
        """Adds the obstacle to the list of ways to log in, which ssh prints only if it gives up.

        In batch mode it gives up without a word to the server. A banner would have to come before
        that, and so be printed for logins that work too.
        """
        if kind == MSG_USERAUTH_FAILURE:
            ways = [b"publickey", b"keyboard-interactive", f" {self._obstacle}".encode()]
            parts = NameList(ways), *parts[1:]
        send(kind, *parts, **how)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self._connection)
        self._deadline.cancel()
        if self._obstacle:
            who = f"{self._tried.user[:40]!r} {self._tried.key or 'with no key'}"
            log.warning(
                "refused %s from %s: %s",
                who if self._tried.user else "a pass",
                self._origin,
                self._obstacle,
            )

    async def begin_auth(self, username: str) -> bool:
        is_pass = looks_like_a_pass(username)
        self._tried, self._obstacle = Login("" if is_pass else username), _NO_KEY
        if len(self._server.connections) > limits.CONNECTIONS and username != HOST_USER:
            self._refuse(f"This server is at its limit of {limits.CONNECTIONS} connections.")
        if is_pass:
            self._obstacle = "They left while their pass was held up."
            try:
                self._tried = Login(
                    by_pass=await self._server.admission.check_pass(username, self._origin)
                )
            except Refusal as refusal:
                self._refuse(str(refusal))
        return not is_pass

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Clients also ask about keys that they never sign with. The last one asked about signed.
        self._tried = Login(username, fingerprint := key.get_fingerprint())
        try:
            if username == HOST_USER:
                return fingerprint == self._server.host_key.get_fingerprint()
            is_member = self._server.admission.check_key(fingerprint, self._origin)
        except Refusal as refusal:
            self._obstacle = str(refusal)
            return False
        self._tried = self._tried._replace(may_only_link=not is_member)
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client comes here when it has run out of keys, and can then be told why."""
        self._refuse(self._obstacle or _NO_KEY)

    def auth_completed(self) -> None:
        self._login, self._obstacle = self._tried, ""
        del vars(self._connection)["send_packet"]
        if not self._login.may_only_link:
            self._deadline.cancel()

    def session_requested(self) -> Channel:
        self._channels += 1
        if self._channels > limits.SESSIONS_PER_CONNECTION:
            reason = f"A connection has a limit of {limits.SESSIONS_PER_CONNECTION} sessions."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        return Channel(partial(self._server.serve, login=self._login), self._channel_closed)

    def _channel_closed(self) -> None:
        self._channels -= 1

    def _refuse(self, why: str) -> NoReturn:
        """Dropbear prints only a banner, and plink only the reason. OpenSSH prints both."""
        self._obstacle = why
        self._connection.send_auth_banner(f"{why}\n")
        is_openssh = "OpenSSH" in self._connection.get_extra_info("client_version")
        raise asyncssh.PermissionDenied("Not logged in." if is_openssh else why)
