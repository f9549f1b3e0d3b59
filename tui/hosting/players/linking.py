"""Linking a key to another player, and unlinking it. A key's tables go with it both ways."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core.errors import Refusal
from core.text import listed
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.store.entries import (
    Account,
    Brought,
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
    """`account` came with the key, and `holder` has the pass."""
    players = registry.players
    key = account.credential.digest
    if account.credential.kind != "key":
        raise Refusal("You came in with a pass, so there is no key to link. Log in with the key.")
    linked = Credential("key", key, holder.id)
    if holder.credential.basis != "own":
        linked = replace(linked, basis="linked")
    changes: list[Change] = [linked, replace(holder.credential, expires=None)]
    was = players.owner_of(key)
    if was and was.id == holder.id:
        return PlannedLink(changes if linked.basis == "linked" else [], [])
    if not was:
        return PlannedLink(changes, [])
    effects = []
    going = list(players.brought[key].values())
    now = registry.clock.utc()
    ways_in = [each for each in players.credentials_of(was.id) if (each.expires or now) >= now]
    if len(ways_in) > 1:
        effects.append(f"{was.name} keeps their tables, and their other ways in.")
    elif account.credential.is_first_key and not was.invited:
        going = _all_of(registry, was, key)
        changes.append(replace(was, merged=True))
    else:
        raise Refusal(
            f"This key is the only way in for {was.name}, who would be locked out. First: pass"
        )
    changes += map(Dropped, players.brought[key].values())
    codes = []
    for each in going:
        table = registry.table_with(each.code)
        record = table.record
        both_sit = each.seat and record.seat_of(was.id) and record.seat_of(holder.id)
        if both_sit and not (record.closed or table.over):
            raise Refusal(
                f"This key and {holder.name} both sit at a table. First: leave {record.code}"
            )
        # The holder's own seat at that table must never be taken for the key's.
        each = replace(each, seat=each.seat and not _seat_held_by(record, holder.id))
        changes.append(_handed_over(record, each, was.id, holder.id))
        if not linked.is_first_key:
            changes.append(each)
        if not record.closed:
            codes.append(record.code)
    if codes:
        effects.append(
            f"Its seats and tables go along, and {holder.name} can use them: {listed(codes)}. "
            "It gets them back if it is unlinked."
        )
    return PlannedLink(changes, effects)


def _all_of(registry: TableRegistry, player: Member, key: str) -> list[Brought]:
    records = (table.record for table in registry.all_tables)
    found = (
        Brought(key, record.code, bool(_seat_held_by(record, player.id)), record.maker == player.id)
        for record in records
    )
    return [each for each in found if each.seat or each.made]


def plan_ending(registry: TableRegistry, credentials: Iterable[Credential]) -> list[Change]:
    """A pass is dropped. A key is its own player again, with the tables that it came with."""
    players = registry.players
    changes = list[Change]()
    tables = dict[str, TableRecord]()
    for credential in credentials:
        first = players.records.get(first_id_of(credential.digest))
        if credential.kind == "pass" or not first:
            changes.append(Dropped(credential))
            continue
        changes += [replace(first, merged=False)] if first.merged else []
        changes.append(Credential("key", credential.digest, first.id))
        for each in players.brought[credential.digest].values():
            record = tables.get(each.code) or registry.table_with(each.code).record
            tables[each.code] = _handed_over(record, each, credential.player, first.id)
            changes.append(Dropped(each))
    return [*changes, *tables.values()]


def _handed_over(record: TableRecord, what: Brought, giver: str, taker: str) -> TableRecord:
    seat = _seat_held_by(record, giver)
    if what.seat and seat and not _seat_held_by(record, taker):
        record = record.with_seat(seat, player=taker)
    return replace(record, maker=taker) if what.made and record.maker == giver else record


def _seat_held_by(record: TableRecord, player: str) -> int:
    """Also one that they have given up, since its result is theirs."""
    return next((number for number, seat in enumerate(record.seats, 1) if seat.player == player), 0)
