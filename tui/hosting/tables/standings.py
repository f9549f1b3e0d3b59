"""A server's standings, and the series at a table. Both are views of one tally of its tables."""

from collections.abc import Iterable

from core.text import in_columns
from saves.library.results import Participant, Result, Series, Tally, result_of, rivalries
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.registry.table import HostedTable

_MOST_ROWS = 30
_BOT = "bot"


def _tally(tables: Iterable[HostedTable]) -> Tally:
    ended = (
        table
        for table in tables
        if (table.over or table.record.closed)
        and not (table.record.imported or table.record.free_seats)
    )
    return Tally(map(_result_at, sorted(ended, key=lambda table: table.record.created)))


def _result_at(table: HostedTable) -> Result:
    record = table.record
    participants = [
        Participant(
            seat.player or _BOT,
            seat.name,
            absent=number in table.progress.absent,
            gave_up=seat.given_up or number == record.forfeited,
        )
        for number, seat in enumerate(record.seats, 1)
    ]
    winners = table.progress.winners if table.over else None
    return result_of(table.code, record.game, participants, winners)


def standings(registry: TableRegistry) -> list[str]:
    tally = _tally(registry.all_tables)
    parts = tally.parts
    names = {who: registry.players.records[who].name for who in parts if who != _BOT}
    if not names:
        return ["No game has been finished here yet."]
    wins = {who: sum(part.won for _, part in parts[who]) for who in names}
    best = sorted(names, key=lambda who: (-wins[who], len(parts[who]), names[who]))[:_MOST_ROWS]
    rows = [(names[who], f"{wins[who]:>3}", f"{len(parts[who]):>6}") for who in best]
    table = in_columns([("Player", "Won", "Played"), *rows])
    return [*table, *_head_to_head(tally, best, names)]


def _head_to_head(tally: Tally, best: list[str], names: dict[str, str]) -> list[str]:
    """Returns the scores of the pairs among `best` who have met, those who met most first."""
    pairs = []
    for place, who in enumerate(best, 1):
        met = rivalries(tally.parts[who])
        pairs += [(who, rival, met[rival]) for rival in best[place:] if rival in met]
    if not pairs:
        return []
    lines = ["", "Head to head"]
    for who, rival, score in sorted(pairs, key=lambda pair: -pair[2].played)[:_MOST_ROWS]:
        lines.append(f"{names[who]} {score.won} : {score.lost} {names[rival]}, of {score.played}")
    return lines


def series(registry: TableRegistry, table: HostedTable) -> Series:
    # Only tables of these people can be in the series, and a server has thousands of others.
    people = {seat.player for seat in table.record.seats}
    tables = (
        other
        for other in registry.all_tables
        if all(seat.player in people for seat in other.record.seats)
    )
    return _tally(tables).series(table.code)
