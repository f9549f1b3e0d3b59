"""Measure the bots and the balance of the invented components. Prints Markdown.

Run it as `python -m tests.benchmark.balance`. Only the timings depend on the machine and on --jobs.
"""

import argparse
import dataclasses
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.autoplay import play_out
from core.cruise.box import SPECIALTIES
from core.cruise.specialties import power
from core.game import AnyGame, RandomPick
from core.games import GAMES
from core.options import complete
from core.rates import wilson
from saves.log.boxes import shipped_box

Choose = Callable[[Any, Sequence[str], RandomPick], str]
Row = Sequence[str]
PLAYER_COUNTS = (2, 3, 4)
GAMES_IN_A_BATCH = 50


@dataclass(frozen=True)
class Match:
    """A bot is a level, or a level and a quirk: `normal/short`, `normal/long`, `normal/slow`."""

    game: str
    bots: tuple[str, ...]
    games: int
    options: dict[str, str] = field(default_factory=dict)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    # For each choice that seat 1 made, in seconds of processor time.
    thinking: list[float] = field(default_factory=list)

    def rate(self, key: str, among: str = "games") -> str:
        count = self.counts[key]
        games = self.counts[among]
        low, high = wilson(count, games)
        return f"{count / max(1, games):.1%} ({100 * low:.1f}–{100 * high:.1f})"

    @property
    def games(self) -> str:
        return f"{self.counts['games']:,}"


def _with_quirk(
    choose: Choose, quirk: str, view: Any, legal: Sequence[str], random_pick: RandomPick
) -> str:
    if quirk in legal:
        return quirk
    if quirk == "slow" and view.decision == "rescue":
        # Time is up once a rescuer has missed with half of the rolls, rounded up.
        rescue = view.rescue
        rolls = view.setup.rescue_rolls
        if len(rescue.dice[rescue.still_rolling(rolls)[0] - 1]) >= (rolls + 1) // 2:
            return "time-up"
    return choose(view, legal, random_pick)


def _timed(choose: Choose, seconds: list[float], *question: Any) -> str:
    start = time.process_time()
    move = choose(*question)
    seconds.append(time.process_time() - start)
    return move


def _seated(match: Match, tally: Tally) -> AnyGame:
    """The game with one bot for each seat, named by the seat's number."""
    game = GAMES[match.game]
    bots = {}
    for seat, bot in enumerate(match.bots, 1):
        level, _, quirk = bot.partition("/")
        choose = game.bots[level]
        bots[str(seat)] = partial(_with_quirk, choose, quirk) if quirk else choose
    bots["1"] = partial(_timed, bots["1"], tally.thinking)
    return dataclasses.replace(game, bots=bots)


def play_batch(match: Match, seeds: Sequence[str]) -> Tally:
    tally = Tally()
    players = len(match.bots)
    game = _seated(match, tally)
    options = complete(game.options, match.options, players)
    opened = game.initial_state(shipped_box(GAMES[match.game]), players, options)
    for seed in seeds:
        state, _ = play_out(game, opened, list(game.bots), seed)
        winners = state.winners
        tally.counts.update(["games", *(f"won {seat}" for seat in winners)])
        tally.counts.update({"doom": not winners, "alone": winners == (1,), "wins": len(winners)})
        for seat, boat in enumerate(getattr(state, "boats", ()), 1):
            tally.counts.update({boat.specialty: 1, f"won {boat.specialty}": seat in winners})
    return tally


class Runner:
    def __init__(self, pool: Executor, seed: str, scale: float) -> None:
        self._pool = pool
        self._seed = seed
        self._scale = scale

    def __call__(self, match: Match) -> Tally:
        seeds = [f"{self._seed}-{n}" for n in range(max(1, round(match.games * self._scale)))]
        batches = [seeds[n : n + GAMES_IN_A_BATCH] for n in range(0, len(seeds), GAMES_IN_A_BATCH)]
        total = Tally()
        for tally in self._pool.map(partial(play_batch, match), batches):
            total.counts.update(tally.counts)
            total.thinking += tally.thinking
        return total


def ladder(run: Runner) -> Iterator[Row]:
    yield "bot", "against", "games", "wins alone", "with shared wins", "mean ms a move", "worst ms"
    for bot, rival, games in (
        ("normal", "random", 3000),
        ("expert", "random", 400),
        ("expert", "normal", 5000),
    ):
        tally = run(Match("cruise", (bot, rival), games))
        mean = sum(tally.thinking) / len(tally.thinking)
        worst = max(tally.thinking)
        rates = tally.rate("alone"), tally.rate("won 1")
        yield bot, rival, tally.games, *rates, f"{1000 * mean:.2f}", f"{1000 * worst:.0f}"


def specialties(run: Runner) -> Iterator[Row]:
    normal = run(Match("cruise", ("normal",) * 4, 6000))
    expert = run(Match("cruise", ("expert",) * 4, 2400))
    powers = shipped_box(GAMES["cruise"]).specialties
    yield "Specialty", "power", f"normal, {normal.games} games", f"expert, {expert.games} games"
    for name in SPECIALTIES:
        rates = (tally.rate(f"won {name}", among=name) for tally in (normal, expert))
        yield name.title(), power(powers, name), *rates
    means = (tally.counts["wins"] / tally.counts["games"] / 4 for tally in (normal, expert))
    yield "any seat", "", *(f"{mean:.1%}" for mean in means)


def arms(run: Runner) -> Iterator[Row]:
    yield "bots", "games", "always short wins", "always long wins"
    for level, games in (("normal", 2000), ("expert", 600)):
        tally = run(Match("cruise", (f"{level}/short", f"{level}/long"), games))
        yield level, tally.games, tally.rate("won 1"), tally.rate("won 2")


def first_seat(run: Runner) -> Iterator[Row]:
    yield "game", "players", "games", "first seat wins", "last seat wins", "any seat"
    for game in GAMES.values():
        for players in PLAYER_COUNTS:
            tally = run(Match(game.name, ("normal",) * players, 2000, {"first": "1"}))
            mean = tally.counts["wins"] / tally.counts["games"] / players
            rates = tally.rate("won 1"), tally.rate(f"won {players}")
            yield game.title, str(players), tally.games, *rates, f"{mean:.1%}"


def doom(run: Runner) -> Iterator[Row]:
    yield "players", "games", "`auto`", "`live`, all rolls", "`live`, slow hand"
    for players in PLAYER_COUNTS:
        tallies = [
            run(Match("jumanji", (bot,) * players, 2000, {"timer": timer}))
            for bot, timer in (("normal", "auto"), ("normal", "live"), ("normal/slow", "live"))
        ]
        yield str(players), tallies[0].games, *(tally.rate("doom") for tally in tallies)


TABLES = {
    "ladder": ("The ladder", ladder),
    "specialties": ("Specialties", specialties),
    "arms": ("Short arm against long arm", arms),
    "first-seat": ("The first seat", first_seat),
    "doom": ("Doom in Jumanji", doom),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark.balance", description=__doc__)
    parser.add_argument("--seed", default="balance", help="game N has the seed SEED-N")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    given = parser.parse_args(arguments)
    if given.jobs is not None and given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    with ProcessPoolExecutor(given.jobs) as pool:
        for title, rows in map(TABLES.__getitem__, given.only):
            head, *body = rows(Runner(pool, given.seed, given.scale))
            lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)]
            print(f"### {title}", "", *lines, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
