"""The server's processor time for a move at a table of four screens, beside another version's.

BASELINE names the command of that version. The servers play the same deals, and take turns.
"""

import asyncio
import os
from itertools import product
from tempfile import mkdtemp

from tests.benchmark.seats import Table, cpu_seconds
from tests.support.ssh import Host

TABLES = 8
ROUNDS = 12
# Without animations a run is short, and its ratio varies by a tenth.
RUNS = 5


async def play_by_the_fewest_keys(table):
    if mover := await table.choose():
        await mover.send(b"\r")


async def play_by_enter(table):
    """Until 1.3.0, Enter answered every question."""
    for seat in table.opened().due[:1]:
        await table.screens[seat - 1].send(b"\r")


async def milliseconds(host, play, game, animations, turn):
    # With more tables a server leaves out frames, and so the two would not do the same work.
    seeds = range(1, 2 if animations else TABLES + 1)
    tables = [await Table(host, game, seed).seat(animations) for seed in seeds]

    async def one_move(table):
        await play(table)
        await table.come_to_rest(1.1 if animations else 0.3)

    for number in range(-2, ROUNDS):
        # The first rounds pay for imports.
        if number == 0:
            before = cpu_seconds(host), sum(table.moves for table in tables)
        await turn.wait()
        await asyncio.gather(*map(one_move, tables))
    moves = sum(table.moves for table in tables) - before[1]
    return 1000 * (cpu_seconds(host) - before[0]) / moves


async def side_by_side(sides, game, animations):
    turn = asyncio.Barrier(len(sides))
    return await asyncio.gather(*(milliseconds(*side, game, animations, turn) for side in sides))


def one_run(folder, game, animations):
    """The ratio, and the two times that it is of."""
    baseline = os.environ.get("BASELINE", True)
    old_way = play_by_the_fewest_keys if baseline is True else play_by_enter
    with (
        Host(folder, home=mkdtemp(dir=folder), installed=True) as new,
        Host(folder, home=mkdtemp(dir=folder), installed=baseline) as old,
    ):
        sides = (new, play_by_the_fewest_keys), (old, old_way)
        ours, theirs = asyncio.run(side_by_side(sides, game, animations))
    return ours / theirs, ours, theirs


def measure(folder):
    yield "a move at a table of four", "this version", "baseline", "ratio", "range", "target"
    for game, animations in product(("jumanji", "cruise"), (False, True)):
        runs = sorted(one_run(folder, game, animations) for _ in range(1 if animations else RUNS))
        ratio, ours, theirs = runs[len(runs) // 2]
        what = f"{game}, animated" if animations else game
        spread = "" if animations else f"{runs[0][0]:.2f} to {runs[-1][0]:.2f}"
        yield what, f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{ratio:.2f}", spread, "0.7"
