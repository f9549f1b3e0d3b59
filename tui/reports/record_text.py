"""Records in words, for the screens and for `stats`."""

from collections.abc import Sequence
from statistics import mean

from core.games import GAMES
from core.text import counted
from saves.library.listing import Listing, summary_of
from saves.library.records import PlayerRecord, Records
from saves.library.results import Series
from saves.log.save import Save

NO_RECORDS = "No game has been finished yet."
MARK = "* marks games with undos, and second tries at the same dice."
HEADINGS = ("Player", "Game", "Played", "Won", "Streak", "Longest", "Best")
_MOST_RIVALS = 4


def columns_of(record: PlayerRecord) -> list[str]:
    best = [part for part in record.games if part.score == record.best_score is not None]
    return [
        record.name,
        GAMES[record.game].title,
        f"{record.played}{'*' if record.marked else ' '}",
        *map(str, (record.won, record.streak, record.longest_streak)),
        f"{record.best_score}{'*' if all(part.marked for part in best) else ' '}" if best else "",
    ]


def costs_of(record: PlayerRecord) -> list[float]:
    costs = (part.given_up_per_decision for part in record.games)
    return [cost for cost in costs if cost is not None]


def details_of(record: PlayerRecord) -> list[str]:
    notes = [
        f"{count} {what}"
        for count, what in ((record.shared, "shared"), (record.marked, "marked *"))
        if count
    ]
    wins = f"Won {record.won} of {counted(record.played, 'game')}"
    lines = [f"{wins} ({', '.join(notes)})." if notes else f"{wins}."]
    if rivals := record.head_to_head[:_MOST_RIVALS]:
        met = (f"{rival.won}-{rival.lost} against {rival.name}" for rival in rivals)
        lines.append(f"Head to head: {', '.join(met)}.")
    if costs := costs_of(record):
        half = len(costs) // 2
        trend = f"{mean(costs):.2f}"
        if half:
            later = f"{len(costs) - half} games" if len(costs) > 2 else "game"
            trend = f"{mean(costs[half:]):.2f} in the last {later}, {mean(costs[:half]):.2f} before"
        lines.append(f"Points given up per decision: {trend}.")
    return lines


def series_lines(names: Sequence[str], series: Series) -> list[str]:
    if series.games < 2:
        return []
    wins = (f"{name} {count}" for name, count in zip(names, series.wins, strict=True))
    return [f"Series of {series.games}: {', '.join(wins)}."]


def news_of(save: Save, found: Sequence[Listing]) -> list[str]:
    """The score of the series that a finished game belongs to, and any personal best in it."""
    now = summary_of(save)
    records = Records(found)
    if any(game.summary.start == now.start and game.summary.id != now.id for game in records.games):
        return ["This was another try. The records keep the first result."]
    lines = series_lines(now.names, records.tally.series(now.id))
    for result in records.tally.up_to(now.id)[-1:]:
        for part in result.parts:
            best = records.best_before(result, part)
            if best is None or part.score is None or now.bots[part.seat - 1]:
                continue
            if part.score > best:
                undone = ", with undos" if now.undos else ""
                lines.append(f"{part.name}'s best yet: {part.score}{undone}, up from {best}!")
            elif now.bots.count(None) == 1:
                lines.append(f"{part.name}'s best is {best}.")
    return lines
