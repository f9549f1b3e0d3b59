"""Who gets in. A player is the key that they proved to hold."""

import asyncio
import socket
from functools import partial
from typing import Protocol

import asyncssh

from tui.hosting import limits
from tui.server.channel import Channel

# A client with no key gives up without a word, so this has to be said before anyone tries one.
_GREETING = "jungletable: your SSH key is your seat. No key yet? Type: ssh-keygen -t ed25519\n"
_NOT_LISTED = "That key is not on this server's list. Send your .pub file to whoever runs it.\n"
_FULL = f"This server is at its limit of {limits.CONNECTIONS} connections. Try again later."


class Server(Protocol):
    connections: set[asyncssh.SSHServerConnection]

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool: ...

    async def serve(self, channel: Channel, key: str, name: str) -> None: ...


class SshAuth(asyncssh.SSHServer):
    """One for each connection. Forwarding and subsystems stay refused, as asyncssh has them."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._connection: asyncssh.SSHServerConnection
        self._deadline: asyncio.TimerHandle
        self._tried = self._key = self._name = ""
        self._told_not_listed = False
        self._channels = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._server.connections.add(conn)
        # The system would queue megabytes, which on a slow link is minutes of old frames.
        sending = socket.SOL_SOCKET, socket.SO_SNDBUF, limits.FRAME_BACKLOG_BYTES
        conn.get_extra_info("socket").setsockopt(*sending)
        late = f"Logging in passed the limit of {limits.LOGIN_SECONDS} seconds."
        self._deadline = asyncio.get_running_loop().call_later(
            limits.LOGIN_SECONDS, self._refuse, late
        )
        # Telling a client why takes a key exchange. Far past the limit, even that is too much.
        if len(self._server.connections) > limits.CONNECTIONS + 32:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self._connection)
        self._deadline.cancel()

    def begin_auth(self, username: str) -> bool:
        if len(self._server.connections) > limits.CONNECTIONS:
            self._refuse(_FULL)
        else:
            self._connection.send_auth_banner(_GREETING)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Clients also ask about keys that they never sign with. The last one asked about signed.
        self._tried = key.get_fingerprint()
        if self._server.admits(key, self._connection.get_extra_info("peername")[0]):
            return True
        if not self._told_not_listed:
            self._told_not_listed = True
            self._connection.send_auth_banner(_NOT_LISTED)
        return False

    def auth_completed(self) -> None:
        self._key, self._name = self._tried, self._connection.get_extra_info("username")
        self._deadline.cancel()

    def session_requested(self) -> Channel:
        self._channels += 1
        if self._channels > limits.SESSIONS_PER_CONNECTION:
            reason = f"A connection has a limit of {limits.SESSIONS_PER_CONNECTION} sessions."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        return Channel(
            partial(self._server.serve, key=self._key, name=self._name), self._channel_closed
        )

    def _channel_closed(self) -> None:
        self._channels -= 1

    def _refuse(self, why: str) -> None:
        self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, why)
