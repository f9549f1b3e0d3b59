"""The group's wins and head-to-head records, derived from the finished tables."""

from collections import Counter
from itertools import permutations

from core.text import in_columns
from saves.library.records import as_seated_now
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.registry.table import HostedTable

_MOST_ROWS = 30


def standings(registry: TableRegistry) -> list[str]:
    """A shared win counts for each winner. A seat that was given up has played, and not won.

    A game that a bot mostly played for someone who was away counts neither for nor against them.
    """
    played, won = Counter[str](), Counter[str]()
    met, beat = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    players = registry.players.records
    for table in (*registry.tables.values(), *registry.closed.values()):
        if table.over and not table.record.came_finished:
            seats = table.record.seats
            counted = (
                s for n, s in enumerate(seats, 1) if s.given_up or n not in table.progress.absent
            )
            there = [s.player for s in counted if s.player and players[s.player].is_active]
            winners = {seats[seat - 1].owner for seat in table.progress.winners}
            played.update(there)
            won.update(player for player in there if player in winners)
            met.update(pairs := list(permutations(there, 2)))
            beat.update(
                (one, other) for one, other in pairs if one in winners and other not in winners
            )
    if not played:
        return ["No game has been finished here yet."]
    best = sorted(played, key=lambda p: (-won[p], played[p], players[p].name))[:_MOST_ROWS]
    names = {player: players[player].name for player in best}
    rows = [(names[player], f"{won[player]:>3}", f"{played[player]:>6}") for player in best]
    lines = in_columns([("Player", "Won", "Played"), *rows])
    rivals = [(a, b) for index, a in enumerate(best) for b in best[index + 1 :] if met[a, b]]
    if rivals:
        lines += ["", "Head to head"]
    for a, b in sorted(rivals, key=lambda pair: -met[pair])[:_MOST_ROWS]:
        lines.append(f"{names[a]} {beat[a, b]} : {beat[b, a]} {names[b]}, of {met[a, b]}")
    return lines


def series(registry: TableRegistry, table: HostedTable) -> list[list[int]]:
    """For each finished game between the same players: its winners, by their seats at `table`."""

    def seated(at: HostedTable) -> dict[int, str]:
        return {number: seat.player or "" for number, seat in enumerate(at.record.seats, 1)}

    now = seated(table)
    results = (
        as_seated_now(other.progress.winners, seated(other), now)
        for other in registry.tables_of(max(now.values()))
        if other.over and other.record.game == table.record.game
    )
    return [winners for winners in results if winners is not None]
