"""python -m tests.benchmark.review [SCALE]

Prints the tables of docs/review.md, from games that nothing was fitted on.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import linear_regression, mean, median, stdev

from core.autoplay import play_out
from core.events import SPECTATOR
from core.games import GAMES
from saves.log.reviewing import SaveReview
from tests.benchmark.tables import played
from tests.support.games import new_game

TENTHS = range(10)
# Few games of Jumanji come near to doom, so it takes more of them to check its chance.
COUNTS = {"jumanji": 20_000, "cruise": 2000}


def reviewed(save):
    list((job := SaveReview(save, SPECTATOR)).work())
    return job.review


def one_game(game, number):
    save = played(game, f"unseen-{number}")
    scores = save.game.scores(save.game.view(save.history.head.state, SPECTATOR))
    return reviewed(save), [player.bot for player in save.header.seats], scores


def came_true(forecasts):
    """For each tenth: the mean chance that was given, and how often it came true, in percent."""
    bins = [[pair for pair in forecasts if min(9, int(10 * pair[0])) == tenth] for tenth in TENTHS]
    return [[100 * mean(part) for part in zip(*pairs, strict=True)] for pairs in bins]


def calibration(games):
    columns = {}
    for game, found in games.items():
        columns[f"{GAMES[game].title}, a win"] = [
            pair
            for review, *_ in found
            for row in review.chances[:-1]
            for pair in zip(row, review.chances[-1], strict=True)
        ]
    columns["Jumanji, doom"] = [
        (chance, review.no_winner[-1])
        for review, *_ in games["jumanji"]
        for chance in review.no_winner[:-1]
    ]
    yield "tenth", *(f"{name}: said, came true" for name in columns)
    for tenth, *cells in zip(TENTHS, *map(came_true, columns.values()), strict=True):
        yield (
            f"{10 * tenth}–{10 * tenth + 10}%",
            *(f"{said:.1f}, {true:.1f}" for said, true in cells),
        )


def luck(games):
    yield "game", "seats", "mean luck (± 95%)", "its spread", "called good", "called bad"
    for game, found in games.items():
        seats = [seat for review, *_ in found for seat in review.seats]
        lucks = [seat.luck for seat in seats]
        error = 1.96 * stdev(lucks) / len(lucks) ** 0.5
        called = (f"{mean(s.verdict == word for s in seats):.1%}" for word in ("good", "bad"))
        figures = f"{mean(lucks):+.2f} ± {error:.2f}", f"{stdev(lucks):.1f}"
        yield GAMES[game].title, f"{len(seats):,}", *figures, *called


def points(games):
    """Each beside the average of its table, since boats take Passengers from each other."""
    rows = [
        (level, seat, score - mean(scores), seat.luck - mean(each.luck for each in review.seats))
        for review, levels, scores in games["cruise"]
        for level, seat, score in zip(levels, review.seats, scores, strict=True)
    ]
    yield "cruise bot", "points given up", "score beside its table", "score for a point of luck"
    for level in ("expert", "normal", "random"):
        _, seats, leads, lucks = zip(*(row for row in rows if row[0] == level), strict=True)
        given_up = mean(s.given_up for s in seats)
        slope = linear_regression(lucks, leads).slope
        yield level, f"{given_up:.1f}", f"{mean(leads):+.1f}", f"{slope:.2f}"


def speed(_):
    def timed(act):
        start = time.process_time()
        act()
        return time.process_time() - start

    pairs = []
    levels = ["expert"] * 4
    for seed in range(21):
        (opened := new_game("cruise", ",".join(["bot:normal"] * 4), seed)).play_bots()
        start = opened.history.initial_state
        playing = timed(partial(play_out, opened.game, start, levels, str(seed)))
        pairs.append((playing, timed(partial(reviewed, opened.save))))
    playing, reviewing = map(median, zip(*pairs, strict=True))
    yield "four experts play a cruise", "a four-player cruise is reviewed", "ratio", "target"
    yield f"{playing:.2f} s", f"{reviewing:.2f} s", f"{reviewing / playing:.1f}", "5×"


if __name__ == "__main__":
    scale = float(sys.argv[1]) if sys.argv[1:] else 1
    with ProcessPoolExecutor() as pool:
        games = {
            game: list(pool.map(partial(one_game, game), range(int(scale * count)), chunksize=10))
            for game, count in COUNTS.items()
        }
    for table in (calibration, luck, points, speed):
        head, *rows = table(games)
        print(*(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)), sep="\n")
        print()
