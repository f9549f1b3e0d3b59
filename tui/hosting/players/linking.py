"""Linking a key to another player, and unlinking it. A key's tables go with it both ways."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core.errors import Refusal
from core.text import listed
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.store.entries import (
    Account,
    BroughtTable,
    Change,
    Credential,
    Dropped,
    Member,
    TableRecord,
    first_id_of,
)


class PlannedLink(NamedTuple):
    changes: list[Change]
    # What it means for the key's tables, in sentences.
    effects: list[str]


def plan_link(registry: TableRegistry, account: Account, holder: Account) -> PlannedLink:
    """Plans to give the key that `account` came with to `holder`, the owner of a pass."""
    players = registry.players
    key = account.credential.digest
    if account.credential.kind != "key":
        raise Refusal("You came in with a pass, so there is no key to link. Log in with the key.")
    linked = Credential("key", key, holder.id)
    if holder.credential.basis != "own":
        linked = replace(linked, basis="linked")
    changes: list[Change] = [linked, replace(holder.credential, expires=None)]
    former = players.owner_of(key)
    if not former:
        return PlannedLink(changes, [])
    if former.id == holder.id:
        return PlannedLink(changes if linked.basis == "linked" else [], [])

    effects = []
    if _count_valid_credentials(registry, former) > 1:
        tables = list(players.brought[key].values())
        effects.append(f"{former.name} keeps their tables, and their other ways in.")
    elif account.credential.is_first_key and not former.invited:
        tables = _all_tables_of(registry, former, key)
        changes.append(replace(former, merged=True))
    else:
        raise Refusal(
            f"This key is the only way in for {former.name}, who would be locked out.",
            "First: pass",
        )
    changes += map(Dropped, players.brought[key].values())
    moving = _plan_moving(registry, tables, former, holder, can_return=not linked.is_first_key)
    return PlannedLink(changes + moving.changes, effects + moving.effects)


def _count_valid_credentials(registry: TableRegistry, player: Member) -> int:
    now = registry.clock.utc()
    return sum(not each.has_expired(now) for each in registry.players.credentials_of(player.id))


def _plan_moving(
    registry: TableRegistry,
    tables: Iterable[BroughtTable],
    former: Member,
    holder: Account,
    *,
    can_return: bool,
) -> PlannedLink:
    """Plans to hand a key's tables to `holder`. With `can_return`, unlinking hands them back."""
    changes: list[Change] = []
    open_codes = []
    for brought in tables:
        table = registry.table_with(brought.code)
        record = table.record
        both_sit = brought.seat and record.seat_of(former.id) and record.seat_of(holder.id)
        if both_sit and not (record.closed or table.over):
            raise Refusal(
                f"This key and {holder.name} both sit at table {record.code}.",
                f"First: leave {record.code}",
            )
        if _seat_held_by(record, holder.id):
            # Or unlinking would give the holder's own seat to the key.
            brought = replace(brought, seat=False)
        changes.append(_handed_over(record, brought, former.id, holder.id))
        if can_return:
            changes.append(brought)
        if not record.closed:
            open_codes.append(record.code)
    if not open_codes:
        return PlannedLink(changes, [])
    effect = (
        f"Its seats and tables go along, and {holder.name} can use them: {listed(open_codes)}. "
        "It gets them back if it is unlinked."
    )
    return PlannedLink(changes, [effect])


def _all_tables_of(registry: TableRegistry, player: Member, key: str) -> list[BroughtTable]:
    found = []
    for table in registry.all_tables:
        has_seat = bool(_seat_held_by(table.record, player.id))
        is_maker = table.record.maker == player.id
        if has_seat or is_maker:
            found.append(BroughtTable(key, table.code, has_seat, is_maker))
    return found


def plan_ending(registry: TableRegistry, credentials: Iterable[Credential]) -> list[Change]:
    """Plans to end passes and links.

    A pass is dropped. A key becomes its own player again, with the tables that it came with.
    """
    players = registry.players
    changes: list[Change] = []
    tables: dict[str, TableRecord] = {}
    for credential in credentials:
        first = players.records.get(first_id_of(credential.digest))
        if credential.kind == "pass" or not first:
            changes.append(Dropped(credential))
            continue
        if first.merged:
            changes.append(replace(first, merged=False))
        changes.append(Credential("key", credential.digest, first.id))
        for each in players.brought[credential.digest].values():
            record = tables.get(each.code) or registry.table_with(each.code).record
            tables[each.code] = _handed_over(record, each, credential.player, first.id)
            changes.append(Dropped(each))
    return [*changes, *tables.values()]


def _handed_over(record: TableRecord, what: BroughtTable, giver: str, taker: str) -> TableRecord:
    seat = _seat_held_by(record, giver)
    if what.seat and seat and not _seat_held_by(record, taker):
        record = record.with_seat(seat, player=taker)
    if what.made and record.maker == giver:
        record = replace(record, maker=taker)
    return record


def _seat_held_by(record: TableRecord, player: str) -> int:
    """Returns the player's seat, or 0. One that they gave up counts, since its result is theirs."""
    for number, seat in enumerate(record.seats, 1):
        if seat.player == player:
            return number
    return 0
