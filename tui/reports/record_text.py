"""Records in words, for the screens and for `stats`."""

from collections.abc import Sequence
from statistics import mean

from core.games import GAMES
from core.text import counted
from saves.library.listing import Listing, summary_of
from saves.library.records import PlayerRecord, Records, as_seated_now, seated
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


def series_line(names: Sequence[str], results: Sequence[Sequence[int]]) -> list[str]:
    """`results` has the winning seats of each game between these players."""
    wins = (f"{name} {sum(s in won for won in results)}" for s, name in enumerate(names, 1))
    return [f"Series of {len(results)}: {', '.join(wins)}."] if results[1:] else []


def news_of(save: Save, others: Sequence[Listing]) -> list[str]:
    """The score of the series that a finished game belongs to, and any personal best in it."""
    now = summary_of(save)
    games = [found.summary for found in Records(others).games]
    if any(game.start == now.start and game.id != now.id for game in games):
        return ["This was another try. The records keep the first result."]
    before = [
        game
        for game in games
        if game.game == now.game and game.id != now.id and game.created <= now.created
    ]
    results = [as_seated_now(each.winners, seated(each), seated(now)) for each in (*before, now)]
    lines = series_line(now.names, [won for won in results if won is not None])
    for seat, who in seated(now).items():
        earlier = [
            g.scores[s - 1] for g in before for s, w in seated(g).items() if g.scores and w == who
        ]
        if now.scores and earlier and not now.bots[seat - 1]:
            name, score = now.names[seat - 1], now.scores[seat - 1]
            if score > max(earlier):
                undone = ", with undos" if now.undos else ""
                lines.append(f"{name}'s best yet: {score}{undone}, up from {max(earlier)}!")
            elif now.bots.count(None) == 1:
                lines.append(f"{name}'s best is {max(earlier)}.")
    return lines
