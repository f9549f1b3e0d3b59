"""Listening for SSH, and serving each session."""

import sys
from collections.abc import Awaitable, Callable

import asyncssh
import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from tui.fronts.server.folder import read_host_key
from tui.fronts.server.server import ACCEPTED_AT_ONCE, Acceptor, Listener, Server
from tui.fronts.shared.crash import where_it_broke
from tui.fronts.ssh.auth import HOST_USER, SshAuth
from tui.fronts.ssh.commands import COMMANDS, help_text, run_command
from tui.fronts.ssh.ssh_channel import SshChannel
from tui.fronts.ssh.ssh_session import SshSession
from tui.fronts.ssh.usage import WrongUsage, parse
from tui.hosting import limits
from tui.hosting.admin.host_requests import HostRequest, answer
from tui.hosting.host_log import log
from tui.hosting.players import membership
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.admission import NotInvited
from tui.hosting.store.entries import Account

# Without ChaCha20, which clients prefer but which costs asyncssh more for each packet. Add no CBC
# cipher: it would need the empty packets that auth.py drops.
_CIPHERS = ("aes256-gcm@openssh.com", "aes128-gcm@openssh.com", "aes256-ctr", "aes128-ctr")
# Dropbear guesses that this is the first, and cannot recover if it is not. OpenSSH goes by its own
# order, and so still takes one that is safe from quantum computers.
_KEY_EXCHANGES = "^curve25519-sha256"


class SshListener(Listener):
    field = "bound"

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.host_key = read_host_key(self.registry.folder)
        # Runs the host's own screen, and returns its status.
        self.seat_the_host: Callable[[SshChannel], Awaitable[int]] | None = None

    async def _accept_at(self, host: str, port: int) -> Acceptor:
        return await asyncssh.create_server(
            lambda: SshAuth(self),
            host,
            port,
            backlog=ACCEPTED_AT_ONCE,
            # On Windows this would let a second server take the same port.
            reuse_address=sys.platform != "win32",
            server_host_keys=[self.host_key],
            encryption_algs=_CIPHERS,
            kex_algs=_KEY_EXCHANGES,
            compression_algs=["zlib@openssh.com", "none"],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            window=32 * 1024,
            max_pktsize=32 * 1024,
            keepalive_interval=30,
            keepalive_count_max=3,
            max_auth_tries=limits.KEYS_OFFERED,
            # SshAuth keeps these limits itself, so that it can say and log why.
            login_timeout=0,
            max_startups=None,
            per_source_max_startups=None,
            max_sessions=None,
        )

    async def serve(self, channel: SshChannel, login: SshAuth) -> None:
        """Serves one session. Whatever goes wrong in it ends that session alone."""
        status = 1
        address = self.registry.listening.public or channel.own_address
        address = replace(address, host_key=self.host_key.get_fingerprint())
        try:
            if login.user == HOST_USER and channel.term and self.seat_the_host:
                await channel.finish(await self.seat_the_host(channel))
                return
            if login.user == HOST_USER:
                request = msgspec.json.decode(channel.command, type=HostRequest)
                channel.write(await answer(self.registry, request))
            elif account := await self._let_in(channel, login):
                ssh = SshSession(channel, Visitor(self.registry, account, address))
                ssh.is_a_newcomer = login.is_a_newcomer
                async with self.server.hosting(ssh):
                    await run_command(ssh, channel.command)
            status = 0
        except WrongUsage as mistake:
            ssh_line = address.ssh_line("" if login.user else "PASS")
            channel.write([str(mistake), *help_text(ssh_line)], error=True)
            status = 2
        except Refusal as refusal:
            channel.write([str(refusal)], error=True)
        except Exception as error:
            log.error("a session from %s failed: %s", login.origin, where_it_broke(error))
            channel.write(["Something went wrong on the server. Your game is safe."], error=True)
        await channel.finish(status)

    async def _let_in(self, channel: SshChannel, login: SshAuth) -> Account | None:
        """Returns the account to serve, or None after `link PASS` from a key with no invitation."""
        registry = self.registry
        account = login.account
        try:
            login.let_in()
            account = await membership.arrive(registry, account, login.user)
            self.server.require_room_for(account)
        except Refusal as refusal:
            if isinstance(refusal, NotInvited) and channel.command.lower().split()[:1] == ["link"]:
                _, args = parse(channel.command, COMMANDS)
                holder = await membership.holder_of(registry, account, args.typed_pass)
                channel.write([await membership.link(registry, account, holder)])
                return None
            log.warning("refused %s from %s: %s", account, account.origin, refusal)
            raise
        return account
