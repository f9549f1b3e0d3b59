"""Who belongs to a server: arriving, passes, linked keys, and the host's say in it."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from secrets import token_hex

from msgspec.structs import replace

from core.errors import Refusal
from core.players import LONGEST_NAME, name_key
from tui.hosting import limits
from tui.hosting.logging import log
from tui.hosting.passes import digest_of, looks_like_a_pass, new_pass
from tui.hosting.records import Account, Change, Credential, Dropped, PlayerRecord, TableRecord
from tui.hosting.registry import TableRegistry, in_order
from tui.hosting.seating import see_off, without_player
from tui.hosting.times import DAY

REMOVED = "The host has removed you from this server."


async def check_pass(registry: TableRegistry, typed: str, origin: str) -> Account:
    """After a wrong guess a right one waits too, or not waiting would tell them apart."""
    held, now = registry.held_origins, registry.clock.now()
    for stale in [each for each, until in held.items() if until <= now]:
        del held[stale]
    try:
        return registry.players.with_pass(typed, registry.clock.utc())
    except Refusal:
        longer = held.get(origin, now) + limits.WRONG_PASS_SECONDS
        held[origin] = min(longer, now + limits.MOST_WRONG_PASS_SECONDS)
        raise
    finally:
        await asyncio.sleep(held.get(origin, now) - now)


@in_order
async def arrive(registry: TableRegistry, account: Account, login: str = "") -> Account:
    """Stores a newcomer, or that a pass has been used. A full disk keeps nobody out."""
    players, credential = registry.players, account.credential
    if credential.kind == "key":
        # Again, since someone else may have taken the name meanwhile.
        account = players.with_key(credential.digest, login or account.name)
    players.require_current(account)
    with suppress(Refusal):
        changes = players.changes_for(account, rename=not registry.tables_of(account.id))
        used = [c for c in players.credentials_of(account.id) if c.expires and c == credential]
        await registry.commit(*changes, *(replace(each, expires=None) for each in used))
    return account


@in_order
async def take_notices(registry: TableRegistry, account: Account) -> list[str]:
    notices = list(registry.players.notices[account.id].values())
    with suppress(Refusal):
        await registry.commit(*map(Dropped, notices))
    return [notice.text for notice in notices]


@in_order
async def give_pass(registry: TableRegistry, account: Account, *, revoke: bool = False) -> str:
    """With `revoke`, their other passes and linked keys stop working."""
    registry.players.require_current(account)
    others = _revocable(registry, account.id) if revoke else []
    dropped = [Dropped(each) for each in others if each.digest != account.credential.digest]
    text, changes = _new_pass(registry, account.id, len(dropped))
    await registry.commit(*registry.players.changes_for(account), *dropped, *changes)
    log.info("%s has a new pass, and revoked %d ways in", account, len(dropped))
    _cut_off_the_revoked(registry, account.id)
    return text


async def link_by_pass(registry: TableRegistry, account: Account, typed: str, origin: str) -> str:
    """Returns what to tell them."""
    try:
        holder = await check_pass(registry, typed, origin)
    except Refusal as refusal:
        log.warning("refused to link %s from %s: %s", account, origin, refusal)
        raise
    return await link(registry, account, holder)


@in_order
async def link(registry: TableRegistry, account: Account, holder: Account) -> str:
    """If the key was all that there was of its player, their tables go with it."""
    players, old, new = registry.players, account.id, holder.id
    for each in (account, holder):
        players.require_current(each)
    if account.credential.kind != "key":
        raise Refusal("You came in with a pass, so there is no key to link. Log in with the key.")
    if old == new:
        return f"This key is {holder.name} already."
    _require_room(registry, new, 1)
    changes: list[Change] = [replace(account.credential, player=new)]
    changes += [replace(holder.credential, expires=None)]
    was = players.owner_of(account.credential.digest)
    stays = was and (was.invited or len(players.credentials_of(old)) > 1)
    if was and not stays:
        changes += [replace(was, removed=True), *_tables_handed_over(registry, old, holder)]
    await registry.commit(*changes)
    log.info("%s is now a key of %r", account, holder.name)
    for visitor in list(registry.visitors):
        if visitor.account.credential.digest == account.credential.digest:
            visitor.dismiss("Connect again to play.")
    kept = f" {was.name} keeps their tables, and their other ways in." if was and stays else ""
    return f"This key is {holder.name} from now on.{kept}"


def _tables_handed_over(registry: TableRegistry, old: str, heir: Account) -> Iterator[TableRecord]:
    for table in (*registry.tables.values(), *registry.closed.values()):
        record, seat = table.record, table.record.seat_of(old)
        if seat and not record.seat_of(heir.id):
            record = record.with_seat(seat, player=heir.id)
        elif seat and not (table.over or record.closed):
            raise Refusal(
                f"This key and {heir.name} both sit at a table. First: leave {table.code}"
            )
        if record.maker == old:
            record = replace(record, maker=heir.id)
        if record != table.record:
            yield record


@in_order
async def invite(registry: TableRegistry, name: str, *, again: bool = False) -> str:
    """`again` is for a player who is known already, or who was removed."""
    players, name, now = registry.players, " ".join(name.split()), registry.clock.utc()
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME) or looks_like_a_pass(name):
        raise Refusal(f"A name is plain text of 1 to {LONGEST_NAME} characters, and no pass.")
    player = players.named(name)
    if again and not player:
        removed = [p for p in players.records.values() if name_key(p.name) == name_key(name)]
        player = removed[-1] if removed else players.find(name)
    elif player and not again:
        ends = [each.expires or now for each in players.credentials_of(player.id)]
        # An invitation that ran out unused can simply be made again.
        if max(ends, default=now) >= now or registry.tables_of(player.id):
            raise Refusal(
                f"The name {player.name} is taken. To give them another pass, add --again."
            )
    elif not player:
        players.require_room()
    player = replace(player or PlayerRecord(token_hex(12), name), invited=True, removed=False)
    text, changes = _new_pass(registry, player.id)
    await registry.commit(player, *changes)
    log.info("the host has invited %r", player.name)
    return text


@in_order
async def revoke(registry: TableRegistry, name: str) -> int:
    """Ends a player's passes, and the keys that were linked with one. Returns how many."""
    player = registry.players.find(name)
    if not (credentials := _revocable(registry, player.id)):
        raise Refusal(f"{player.name} has no pass. To keep them out: host remove")
    await registry.commit(*map(Dropped, credentials))
    log.info("the host has revoked the passes of %r", player.name)
    _cut_off_the_revoked(registry, player.id)
    return len(credentials)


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
        if visitor.account.id == player.id:
            visitor.dismiss(REMOVED)


def _revocable(registry: TableRegistry, player: str) -> list[Credential]:
    return [each for each in registry.players.credentials_of(player) if not each.is_first_key]


def _cut_off_the_revoked(registry: TableRegistry, player: str) -> None:
    kept = {each.digest for each in registry.players.credentials_of(player)}
    for visitor in list(registry.visitors):
        if visitor.account.id == player and visitor.account.credential.digest not in kept:
            visitor.dismiss("The pass or the key that you came in with has been revoked.")


def _new_pass(registry: TableRegistry, player: str, freed: int = 0) -> tuple[str, list[Change]]:
    text, now = new_pass(), registry.clock.utc()
    expired = [c for c in registry.players.credentials_of(player) if (c.expires or now) < now]
    _require_room(registry, player, 1 - max(freed, len(expired)))
    expires = now + limits.UNUSED_PASS_DAYS * DAY
    return text, [*map(Dropped, expired), Credential("pass", digest_of(text), player, expires)]


def _require_room(registry: TableRegistry, player: str, more: int) -> None:
    if len(registry.players.credentials_of(player)) + more > limits.CREDENTIALS_PER_PLAYER:
        raise Refusal(
            f"One player has a limit of {limits.CREDENTIALS_PER_PLAYER} keys and passes. "
            "To start afresh: pass --revoke"
        )
