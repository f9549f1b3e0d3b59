"""Who belongs to a server: arriving, passes, linked keys, and the host's say in it."""

import asyncio
from contextlib import suppress
from secrets import token_hex

from msgspec.structs import replace

from core.errors import Refusal
from core.players import LONGEST_NAME
from core.text import counted
from tui.hosting import limits
from tui.hosting.host_log import log
from tui.hosting.players.linking import plan_ending, plan_link
from tui.hosting.registry.admission import NotInvited
from tui.hosting.registry.passes import digest_of, looks_like_a_pass, new_pass
from tui.hosting.registry.registry import TableRegistry, in_order
from tui.hosting.store.entries import Account, Change, Credential, Dropped, Member
from tui.hosting.tables.seating import see_off, without_player
from tui.hosting.times import DAY


async def check_pass(registry: TableRegistry, typed: str, origin: str) -> Account:
    """After a wrong guess a right one waits too, or not waiting would tell them apart."""
    held = registry.held_origins
    now = registry.clock.now()
    for stale in [each for each, until in held.items() if until <= now]:
        del held[stale]
    try:
        account = registry.players.with_pass(typed, origin)
        registry.admission.require(account)
        return account
    except Refusal:
        longer = held.get(origin, now) + limits.WRONG_PASS_SECONDS
        held[origin] = min(longer, now + limits.MOST_WRONG_PASS_SECONDS)
        raise
    finally:
        await asyncio.sleep(held.get(origin, now) - now)


async def arrive(registry: TableRegistry, account: Account, login: str = "") -> Account:
    """One of whom there is nothing to store waits for no other change."""
    registry.admission.require(account)
    if registry.players.owner_of(account.credential.digest) and not _news_of(registry, account):
        return account
    return await _store_arrival(registry, account, login)


def _news_of(registry: TableRegistry, account: Account) -> list[Change]:
    """A newcomer, another name, or that a pass has been used."""
    players = registry.players
    changes = players.changes_for(account, rename=not registry.tables_of(account.id))
    credential = players.as_it_is_now(account.credential)
    if credential and credential.expires:
        changes.append(replace(credential, expires=None))
    return changes


@in_order
async def _store_arrival(registry: TableRegistry, account: Account, login: str) -> Account:
    if account.credential.kind == "key":
        # Again, since someone else may have taken the name meanwhile.
        key = account.credential.digest
        account = registry.players.with_key(key, login or account.name, account.origin)
    registry.admission.require(account)
    # A full disk keeps nobody out.
    with suppress(Refusal):
        await registry.commit(*_news_of(registry, account))
    return account


async def take_notices(registry: TableRegistry, account: Account) -> list[str]:
    return await _take_notices(registry, account) if registry.players.notices[account.id] else []


@in_order
async def _take_notices(registry: TableRegistry, account: Account) -> list[str]:
    notices = list(registry.players.notices[account.id].values())
    with suppress(Refusal):
        await registry.commit(*map(Dropped, notices))
    return [notice.text for notice in notices]


@in_order
async def give_pass(registry: TableRegistry, account: Account, *, revoke: bool = False) -> str:
    """With `revoke`, their other passes and linked keys stop working."""
    registry.admission.require(account)
    in_use = registry.players.as_it_is_now(account.credential) or account.credential
    others = _revocable(registry, account.id) if revoke else []
    ending = [each for each in others if each.digest != in_use.digest]
    text, changes = _new_pass(registry, in_use, len(ending))
    changes = [*registry.players.changes_for(account), *changes, *plan_ending(registry, ending)]
    await _change_ways_in(registry, changes)
    log.info("%s has a new pass, and revoked %d ways in", account, len(ending))
    return text


def what_still_works(account: Account) -> str:
    """After they have revoked their other ways in."""
    if account.credential.kind == "key":
        return "The key that you came in with still works."
    return (
        "The pass that you came in with still works. "
        "To end it too, log in with the new one and revoke again."
    )


async def holder_of(registry: TableRegistry, account: Account, typed: str) -> Account:
    """The player that `account` would become by linking with this pass."""
    try:
        return await check_pass(registry, typed, account.origin)
    except Refusal as refusal:
        log.warning("refused to link %s from %s: %s", account, account.origin, refusal)
        raise


@in_order
async def link(registry: TableRegistry, account: Account, holder: Account) -> str:
    """Returns what to tell them."""
    with suppress(NotInvited):
        registry.admission.require(account)
    registry.admission.require(holder)
    planned = plan_link(registry, account, holder)
    if account.id == holder.id:
        await registry.commit(*planned.changes)
        return f"This key is {holder.name} already."
    _require_room(registry, holder.id, 1)
    await _change_ways_in(registry, planned.changes)
    log.info("%s is now a key of %r", account, holder.name)
    return " ".join([f"This key is {holder.name} from now on.", *planned.effects])


@in_order
async def unlink(registry: TableRegistry, account: Account) -> None:
    """The key that they came in with."""
    registry.admission.require(account)
    await _change_ways_in(registry, plan_ending(registry, [account.credential]))
    log.info("%s has unlinked that key", account)


async def _change_ways_in(registry: TableRegistry, changes: list[Change]) -> None:
    """Then nobody is left with a login or a seat that is no longer theirs."""
    seats = {each: each.seat for table in registry.attended for each in table.people}
    await registry.commit(*changes)
    dismissed = [visitor for visitor in list(registry.visitors) if visitor.dismiss_if_lapsed()]
    unseated = (
        presence
        for presence, seat in seats.items()
        if seat and presence.seat != seat and presence.visitor not in dismissed
    )
    await registry.release(unseated, "That seat has gone with the key that it came with.")


@in_order
async def invite(registry: TableRegistry, name: str, *, again: bool = False) -> str:
    """`again` is for a player who is known already, or who was removed."""
    players = registry.players
    name = " ".join(name.split())
    now = registry.clock.utc()
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME) or looks_like_a_pass(name):
        raise Refusal(f"A name is plain text of 1 to {LONGEST_NAME} characters, and no pass.")
    player = players.find(name) if again else players.named(name)
    if not player:
        players.require_room()
        player = Member(token_hex(12), name)
    elif not again:
        ends = [each.expires or now for each in players.credentials_of(player.id)]
        # An invitation that ran out unused can simply be made again.
        if max(ends, default=now) >= now or registry.tables_of(player.id):
            raise Refusal(
                f"The name {player.name} is taken. To give them another pass, add --again."
            )
    # A removed player's keys were kept only to keep them out.
    ending = _revocable(registry, player.id) if player.removed else []
    text, changes = _new_pass(registry, Credential("pass", "", player.id, basis="invited"))
    player = replace(player, invited=True, removed=False)
    await _change_ways_in(registry, [player, *changes, *plan_ending(registry, ending)])
    log.info("the host has invited %r", player.name)
    return text


@in_order
async def revoke(registry: TableRegistry, name: str) -> str:
    """Ends a player's passes, and the keys that were linked with one. Returns what to say."""
    player = registry.players.find(name)
    if player.removed:
        return f"{player.name} is removed. Their passes and linked keys have ended for good."
    if not (ending := _revocable(registry, player.id)):
        raise Refusal(f"{player.name} has no pass. To keep them out: host remove")
    await _change_ways_in(registry, plan_ending(registry, ending))
    log.info("the host has revoked the passes of %r", player.name)
    return f"Revoked: {counted(len(ending), 'pass or linked key', 'passes and linked keys')}."


@in_order
async def remove(registry: TableRegistry, name: str) -> None:
    """Their keys stay known, so that they stay out. Their seats are given up."""
    player = registry.players.find(name)
    passes = [Dropped(c) for c in registry.players.credentials_of(player.id) if c.kind == "pass"]
    seats = {
        table: seat
        for table in registry.tables_of(player.id)
        if (seat := table.record.seat_of(player.id)) and (table.record.free_seats or not table.over)
    }
    records = [await without_player(registry, table, player.id) for table in seats]
    await registry.commit(replace(player, removed=True), *passes, *records)
    log.info("the host has removed %r", player.name)
    for table, seat in seats.items():
        await see_off(registry, table, seat, player.id, "")
    for visitor in list(registry.visitors):
        visitor.dismiss_if_lapsed()


def _revocable(registry: TableRegistry, player: str) -> list[Credential]:
    """All but a first key that was never linked."""
    credentials = registry.players.credentials_of(player)
    return [each for each in credentials if not each.is_first_key or each.basis != "own"]


def _new_pass(
    registry: TableRegistry, made_with: Credential, freed: int = 0
) -> tuple[str, list[Change]]:
    text = new_pass()
    now = registry.clock.utc()
    player = made_with.player
    expired = [c for c in registry.players.credentials_of(player) if (c.expires or now) < now]
    _require_room(registry, player, 1 - max(freed, len(expired)))
    expires = now + limits.UNUSED_PASS_DAYS * DAY
    made = Credential("pass", digest_of(text), player, expires, made_with.basis)
    return text, [*map(Dropped, expired), made]


def _require_room(registry: TableRegistry, player: str, more: int) -> None:
    if len(registry.players.credentials_of(player)) + more > limits.CREDENTIALS_PER_PLAYER:
        raise Refusal(
            f"One player has a limit of {limits.CREDENTIALS_PER_PLAYER} keys and passes. "
            "To start afresh: pass --revoke"
        )
