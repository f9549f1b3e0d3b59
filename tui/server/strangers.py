"""A key that an invited server does not know. All that it can do is `link PASS`."""

from core.errors import Refusal
from tui.hosting import membership
from tui.hosting.logging import log
from tui.hosting.registry import TableRegistry
from tui.server.admission import NOT_INVITED
from tui.server.auth import Login
from tui.server.channel import Channel
from tui.server.usage import parse


async def serve_stranger(registry: TableRegistry, channel: Channel, login: Login) -> None:
    account = registry.players.with_key(login.key, login.user)
    if channel.command.lower().split()[:1] != ["link"]:
        log.warning("refused %s from %s: not invited", account, channel.origin)
        raise Refusal(NOT_INVITED)
    typed = parse(channel.command).typed_pass
    channel.write([await membership.link_by_pass(registry, account, typed, channel.origin)])
