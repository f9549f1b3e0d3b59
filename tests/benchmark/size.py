"""The bytes of a save, and how opening one grows with its length."""

import gc
import random
import tracemalloc
from statistics import median
from timeit import repeat

from saves.log.parsing import parse_save
from tests.support.games import new_game

GAMES = 50


def finished(game, players, seed):
    opened = new_game(game, ",".join(["bot:normal"] * players), seed)
    opened.play_bots()
    return opened


def with_undos(records):
    """A cruise that is taken back by up to 20 moves, again and again, until it is this long."""
    opened = new_game("cruise", "a,b,c,d")
    luck = random.Random(1)
    while len(opened.history.entries) < records:
        step = opened.history.head.step
        if step > 20 and (not opened.due or luck.random() < 0.09):
            opened.commit(opened.plan_undo(opened.history.at_step(step - luck.randint(1, 20))))
        else:
            opened.play(opened.due[0], luck.choice(opened.moves(opened.due[0])[:3]))
    return opened.save.to_bytes()


def measure(folder):
    yield "save", "records", "bytes a record, header included", "time to open", "peak memory"
    for game in ("jumanji", "cruise"):
        for players in (2, 4):
            tables = [finished(game, players, seed) for seed in range(GAMES)]
            moves = sum(opened.history.head.step for opened in tables)
            size = sum(len(opened.save.to_bytes()) for opened in tables)
            yield (
                f"{game}, {players} normal bots",
                f"{moves / GAMES:.0f}",
                f"{size / moves:.0f}",
                "",
                "",
            )
    for times in (1, 10, 100):
        data = with_undos(records := 300 * times)
        seconds = median(
            repeat(lambda data=data: parse_save(data, "it"), gc.enable, number=1, repeat=9)
        )
        tracemalloc.start()
        parse_save(data, "it")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield (
            f"cruise with undos, {times}×",
            f"{records:,}",
            len(data) // records,
            f"{1000 * seconds:.1f} ms",
            f"{peak / 1e6:.1f} MB",
        )
