"""Twice the screens that fill a core, half of them in browsers. Each table moves once a second."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median, quantiles
from time import perf_counter

from tests.benchmark.seats import Table, cpu_seconds
from tests.support.ssh import Host

FIRST_TABLES = 20
MOST_TABLES = 300
SECONDS = 15
READING_SECONDS = 0.7
# A server would refuse so many, and would count down at the tables that wait for the others.
NO_LIMITS = "limits.CONNECTIONS = 2000; limits.IDLE_SECONDS = 3000"


async def play(table, start, seconds):
    """The milliseconds from each Enter to the mover's frame, or None where it made no move."""
    delays = []
    await asyncio.sleep(start - perf_counter())
    while (begun := perf_counter()) < start + seconds:
        # A screen takes no Enter that comes too soon after its question, or after another Enter.
        while (age := table.seconds_since_a_move) < READING_SECONDS:
            await asyncio.sleep(READING_SECONDS - age)
        if mover := await table.choose():
            before = table.moves
            for screen in set(table.screens) - {mover}:
                screen.owed_since = screen.owed_since or perf_counter()
            delay = await mover.press("enter")
            delays.append(1000 * delay if table.moves > before else None)
        await asyncio.sleep(max(READING_SECONDS, begun + 1 - perf_counter()))
    return delays


async def all_play(host, tables, seconds):
    """Returns the delays, and the server's share of a core."""
    start = perf_counter()
    cpu = cpu_seconds(host)
    games = (play(table, start + at / len(tables), seconds) for at, table in enumerate(tables))
    delays = [delay for table in await asyncio.gather(*games) for delay in table]
    return delays, (cpu_seconds(host) - cpu) / seconds


async def screens_left_behind(tables):
    """A key has a screen catch up at once. So one that answers an idle key was behind."""
    await asyncio.gather(*(table.come_to_rest(3) for table in tables))
    screens = [screen for table in tables for screen in table.screens]
    for screen in screens:
        screen.painted.clear()
        await screen.send(b".")
    await asyncio.sleep(3)
    return sum(screen.painted.is_set() for screen in screens)


async def overloaded(host):
    tables = []
    async with AsyncExitStack() as stack:

        async def seat_up_to(count):
            while len(tables) < count:
                tables.append(await Table(host, "cruise", len(tables) + 1).seat(False, 2, stack))

        await seat_up_to(FIRST_TABLES)
        await all_play(host, tables, 3)
        _, share = await all_play(host, tables, 8)
        filling = round(FIRST_TABLES / share)
        await seat_up_to(min(2 * filling, MOST_TABLES))
        delays, _ = await all_play(host, tables, SECONDS)
        behind = await screens_left_behind(tables)
    made = [delay for delay in delays if delay]
    spread = (
        f"{quantiles(made, n=20)[-1]:.0f} ms (median {median(made):.0f}, worst {max(made):.0f})"
    )
    waits = [wait for table in tables[FIRST_TABLES:] for s in table.screens for wait in s.waits]
    others = f"{1000 * quantiles(waits, n=20)[-1]:,.0f} ms (median {1000 * median(waits):,.0f})"
    return [
        ("screens that fill a core", 4 * filling, ""),
        (f"a mover's 95th percentile among {4 * len(tables)}, of {len(made):,}", spread, "500 ms"),
        ("the 95th percentile of the other screens", others, ""),
        ("moves lost, and screens left behind", f"{delays.count(None)}, {behind}", "none"),
    ]


def measure(folder):
    yield "what", "measured", "target"
    with Host(folder, changes=NO_LIMITS, web=True) as host:
        yield from asyncio.run(overloaded(host))
