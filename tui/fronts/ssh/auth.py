"""Logging in: with a pass or a group's secret as the user name, or with a key that is proved."""

import asyncio
import socket
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

import asyncssh
from asyncssh.constants import MSG_IGNORE, MSG_USERAUTH_FAILURE
from asyncssh.packet import NameList

from core.errors import Refusal
from core.text import printable
from tui.fronts.ssh.ssh_channel import SshChannel
from tui.hosting import limits
from tui.hosting.addresses import Address
from tui.hosting.host_log import log
from tui.hosting.players import group_links
from tui.hosting.registry.admission import NotInvited
from tui.hosting.registry.passes import has_a_pass, new_pass
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.store.entries import Account

# The host's commands log in under this name, and with the server's own key.
HOST_USER = "jungletable-host"
_NO_KEY = "No key yet? Log in with a pass (ssh PASS@HOST) or type: ssh-keygen -t ed25519"
_REFUSALS_OF_ASYNCSSH = (
    asyncssh.PermissionDenied,
    asyncssh.KeyExchangeFailed,
    asyncssh.ProtocolError,
    asyncssh.ProtocolNotSupported,
    asyncssh.IllegalUserName,
)


class _Claim(NamedTuple):
    """Who a client says it is: a pass, or else a key under a user name."""

    user: str = ""
    key: str = ""
    by_pass: Account | None = None
    # The secret of a group's link, from a newcomer who has yet to give a name.
    group: str = ""


# In asyncssh: whether the client is in, or a title, a text, a language and the prompts.
_Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]


def _asking_a_name(problem: str) -> _Challenge:
    return "", problem, "", [("Your name: ", True)]


def _send_unless_empty(send: Any, kind: int, *parts: bytes, **how: Any) -> None:
    """Drops the empty packet that asyncssh sends before each frame. Only CBC ciphers need it."""
    if kind != MSG_IGNORE:
        send(kind, *parts, **how)


class SessionServer(Protocol):
    registry: TableRegistry
    host_key: asyncssh.SSHKey

    async def serve(self, channel: SshChannel, login: "SshAuth") -> None: ...


class SshAuth(asyncssh.SSHServer):
    """The login of one connection. Forwarding and subsystems stay refused, as in asyncssh."""

    def __init__(self, server: SessionServer) -> None:
        self._server = server
        self._admission = server.registry.admission
        self._connection: asyncssh.SSHServerConnection
        self._deadline: asyncio.TimerHandle | None = None
        self.origin = ""
        self.has_tried = False
        self._claim = _Claim()
        # The claim that it logged in with. No request that is still under way can change this.
        self._proved: _Claim | None = None
        # Why the client is not in yet.
        self._reason = ""
        # Whether that reason is final.
        self._is_refused = False
        self._channels = 0
        # Whether they have just come in by a group's link.
        self.is_a_newcomer = False

    @property
    def user(self) -> str:
        """The user name that it logged in with, or "" if that was a pass."""
        return self._proved.user if self._proved else ""

    @property
    def account(self) -> Account:
        user, key, by_pass, _ = self._proved or self._claim
        return by_pass or self._server.registry.players.with_key(key, user, self.origin)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.origin = conn.get_extra_info("peername")[0]
        self._admission.connections.arrive(self)
        # The system would queue megabytes, which on a slow link is minutes of old frames.
        sock = conn.get_extra_info("socket")
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.FRAME_BACKLOG_BYTES)
        late = f"Logging in passed the limit of {limits.LOGIN_SECONDS} seconds."
        self._cut_off_after(limits.LOGIN_SECONDS, late)
        # asyncssh has no hook for what a failure says, so this connection's method is wrapped.
        vars(conn)["send_packet"] = partial(self._send_with_reason, conn.send_packet)

    def _cut_off_after(self, seconds: float, why: str) -> None:
        self._cancel_deadline()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.cut_off, why)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def cut_off(self, why: str) -> None:
        self._reason = why
        # Dropbear takes any orderly goodbye for success, whatever output it still lacks.
        if "dropbear" in self._connection.get_extra_info("client_version", ""):
            self._connection.abort()
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def dismiss(self, why: str) -> None:
        self._refuse_its_player(why)
        if not self._channels:
            self.cut_off(why)

    def _refuse_its_player(self, why: str) -> None:
        """Closes the connection a little later, so that a session can say why."""
        if not self._is_refused:
            self._is_refused = True
            log.warning("refused %s from %s: %s", self.account, self.origin, why)
            self._cut_off_after(limits.PARTING_SECONDS, why)

    async def wait_closed(self) -> None:
        await self._connection.wait_closed()

    def _send_with_reason(self, send: Any, kind: int, *parts: bytes, **how: Any) -> None:
        """Adds the reason to a failure's list of login methods, which ssh prints if it gives up.

        In batch mode ssh gives up without a word to the server. A banner would have to come before
        that, and so would be printed for logins that work too.
        """
        if kind == MSG_USERAUTH_FAILURE:
            methods = [b"publickey"] if self.public_key_auth_supported() else []
            methods += [b"keyboard-interactive"] if self.kbdint_auth_supported() else []
            parts = NameList([*methods, f" {self._reason}".encode()]), *parts[1:]
        send(kind, *parts, **how)

    def connection_lost(self, exc: Exception | None) -> None:
        # The wrapper would keep the connection, and its buffers for zlib, until a collection.
        vars(self._connection).pop("send_packet", None)
        self._admission.connections.forget(self)
        self._cancel_deadline()
        if self._proved:
            return
        who = "a pass" if self.has_tried else "a connection"
        if self._claim.user:
            who = f"{self._claim.user[:40]!r} {self._claim.key or 'with no key'}"
        why = self._reason or "It left before it logged in."
        # asyncssh's own refusals: too many keys, no cipher in common, or no SSH at all.
        if isinstance(exc, _REFUSALS_OF_ASYNCSSH):
            why = printable(f"{exc.reason[:200]}. {self._reason}")
        log.warning("refused %s from %s: %s", who, self.origin, why)

    async def begin_auth(self, username: str) -> bool:
        """Returns whether a key is needed. A refused client gets True, and so a failure."""
        if self._is_refused:
            return True
        self.has_tried = True
        is_pass = has_a_pass(username)
        self._claim = _Claim("" if is_pass else username)
        self._reason = _NO_KEY
        if is_pass and group_links.find(self._server.registry, username):
            self._claim = _Claim(group=username)
            self._reason = "A newcomer is asked for a name, so this needs a terminal"
        elif is_pass:
            self._reason = "They left while their pass was held up."
            try:
                account = await self._admission.check_pass(username, self.origin)
            except Refusal as refusal:
                self._refuse(str(refusal))
            else:
                self._claim = _Claim(by_pass=account)
                return False
        return True

    def public_key_auth_supported(self) -> bool:
        return not (self._is_refused or self._claim.group)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Clients also ask about keys that they never sign with. A login is with the last one asked
        # about.
        self._claim = _Claim(username, key.get_fingerprint())
        if username == HOST_USER:
            return self._claim.key == self._server.host_key.get_fingerprint()
        try:
            self._admission.require(self.account)
        except NotInvited:
            return True
        except Refusal as refusal:
            # ssh puts its own full stop after it.
            self._reason = str(refusal).rstrip(".")
            return False
        return True

    def kbdint_auth_supported(self) -> bool:
        return not self._is_refused

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> _Challenge:
        """Asks a newcomer's name. Any other client has run out of keys, and is told the reason."""
        try:
            if not self._claim.group:
                raise Refusal(self._reason or _NO_KEY)
            group_links.require_a_place(self._server.registry, self._claim.group)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return False
        return _asking_a_name("")

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> _Challenge:
        registry = self._server.registry
        if self._is_refused or not (self._claim.group and responses):
            return False
        own_pass = new_pass()
        try:
            await group_links.admit(registry, self._claim.group, responses[0], own_pass)
        except group_links.WrongName as refusal:
            return _asking_a_name(str(refusal))
        except Refusal as refusal:
            self._refuse(str(refusal))
            return False
        reached = Address(*self._connection.get_extra_info("sockname")[:2])
        line = (registry.listening.public or reached).ssh_line(own_pass)
        self._connection.send_auth_banner(f"Next time, and for you alone: {line}\n")
        self._claim = _Claim(by_pass=registry.players.with_pass(own_pass, self.origin))
        self.is_a_newcomer = True
        return True

    def auth_completed(self) -> None:
        self._proved = self._claim
        conn = self._connection
        del vars(conn)["send_packet"]
        vars(conn)["send_packet"] = partial(_send_unless_empty, conn.send_packet)
        if self.user == HOST_USER:
            self._admission.connections.let_the_host_in(self)
            self._cancel_deadline()
            return
        try:
            self.let_in()
        except NotInvited as refusal:
            self._cut_off_after(limits.LINK_SECONDS, str(refusal))
        except Refusal as refusal:
            self._refuse_its_player(str(refusal))

    def let_in(self) -> None:
        """Admits and counts this connection, or refuses it. Each of its sessions asks again."""
        self._admission.let_in(self)
        self._is_refused = False
        self._cancel_deadline()

    def session_requested(self) -> SshChannel:
        if self._channels >= limits.SESSIONS_PER_CONNECTION:
            reason = f"A connection has a limit of {limits.SESSIONS_PER_CONNECTION} sessions."
            log.warning("refused a session from %s: %s", self.origin, reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self._channels += 1
        return SshChannel(partial(self._server.serve, login=self), self._channel_closed)

    def _channel_closed(self) -> None:
        self._channels -= 1

    def _refuse(self, why: str) -> None:
        """Sends the reason as a banner, and closes the connection a little later.

        The client gets a failure first, since libssh waits for one even on a closed connection.
        """
        self._reason = why
        self._is_refused = True
        self._connection.send_auth_banner(f"{why}\n")
        self._cut_off_after(limits.PARTING_SECONDS, why)
