"""The bytes of a save, and how opening one grows with its length."""

import gc
import random
import tracemalloc
from statistics import median
from timeit import repeat

from saves.reading import parse_save
from tests.support.games import table_of

GAMES = 50


def finished(game, players, seed):
    table = table_of(game, ",".join(["bot:normal"] * players), seed)
    table.play_bots()
    return table


def with_undos(records):
    """A cruise that is taken back by up to 20 moves, again and again, until it is this long."""
    table, luck = table_of("cruise", "a,b,c,d"), random.Random(1)
    while len(table.history.entries) < records:
        step = table.history.head.step
        if step > 20 and (not table.due or luck.random() < 0.09):
            table.commit(table.plan_undo(table.history.at_step(step - luck.randint(1, 20))))
        else:
            table.play(table.due[0], luck.choice(table.moves(table.due[0])[:3]))
    return table.save.to_bytes()


def measure(folder):
    yield "save", "records", "bytes a record, header included", "time to open", "peak memory"
    for game in ("jumanji", "cruise"):
        for players in (2, 4):
            tables = [finished(game, players, seed) for seed in range(GAMES)]
            moves = sum(table.history.head.step for table in tables)
            size = sum(len(table.save.to_bytes()) for table in tables)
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
