"""The core beside three peers. They play other games, so the ratios are yardsticks, not races."""

import random
from itertools import count
from statistics import median
from time import perf_counter

import catanatron
import chess
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from core.autoplay import play_out
from core.cruise.game import CRUISE
from core.options import complete
from saves.log.boxes import shipped_box
from saves.log.parsing import parse_save
from saves.log.verifying import findings, verified
from tests.support.games import new_game, redo, undo

ROUNDS = 7
ROUND_SECONDS = 0.5


def rate(work):
    """`work` does some and returns how much."""
    begun = perf_counter()
    done = 0
    while (spent := perf_counter() - begun) < ROUND_SECONDS:
        done += work()
    return done / spent


def side_by_side(ours, theirs):
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    return tuple(median(rates) for rates in zip(*rounds, strict=True))


def random_play():
    initial_state = CRUISE.initial_state(shipped_box(CRUISE), 4, complete(CRUISE.options, {}, 4))
    seeds = count(1)

    def catan():
        game = catanatron.Game(
            [catanatron.RandomPlayer(c) for c in catanatron.Color], seed=next(seeds)
        )
        game.play()
        return len(game.state.actions)

    return side_by_side(
        lambda: play_out(CRUISE, initial_state, ["random"] * 4, str(next(seeds)))[1], catan
    )


def a_cruise():
    opened = new_game("cruise", ",".join(["bot:random"] * 4))
    opened.play_bots()
    return opened.save.to_bytes(), opened.history


class Tally(Aggregate):
    def __init__(self):
        self.total = 0

    @event("Added")
    def add(self, points: int):
        self.total += points


def opening():
    data, history = a_cruise()
    events = sum(len(position.events) for position in history.entries)
    application = Application()
    tally = Tally()
    for points in range(events - 1):
        tally.add(points)
    application.save(tally)
    return side_by_side(
        lambda: parse_save(data, "it") and events,
        lambda: application.repository.get(tally.id).version,
    )


def verifying():
    data, history = a_cruise()
    board = chess.Board()
    luck = random.Random(1)
    moves = []
    while len(moves) < history.head.step and not board.is_game_over():
        moves.append(board.san(move := luck.choice(list(board.legal_moves))))
        board.push(move)

    def replay_chess():
        board = chess.Board()
        for move in moves:
            board.push_san(move)
        return len(moves)

    return side_by_side(lambda: findings(verified(data, "it")) and history.head.step, replay_chess)


def undo_seconds(steps):
    """In memory, since an fsync would hide any difference."""
    opened = new_game("cruise")
    for _ in range(steps):
        opened.play(1, opened.moves(1)[1])
    times = []
    for _ in range(2000):
        begun = perf_counter()
        undo(opened)
        opened.history.line()
        times.append(perf_counter() - begun)
        redo(opened)
        opened.history.line()
    return median(times)


def measure(folder):
    yield "what", "jungletable", "beside", "ratio", "target"
    for what, peer, target, compare in (
        ("random four-player cruises, moves a second", "catanatron", "1.5× or more", random_play),
        ("opening a save, events a second", "eventsourcing", "5× or more", opening),
        ("opening and verifying, moves a second", "chess", "0.5× or more", verifying),
    ):
        ours, theirs = compare()
        yield what, f"{ours:,.0f}", f"{peer}: {theirs:,.0f}", f"{ours / theirs:.2f}", target
    early, late = (median(undo_seconds(steps) for _ in range(3)) * 1e6 for steps in (10, 10_000))
    yield (
        "undo at step 10,000",
        f"{late:.1f} µs",
        f"at step 10: {early:.1f} µs",
        f"{late / early:.2f}",
        "1.5× or less",
    )
