"""One server on loopback: 50 cruises of four screens, each making a move a second."""

import asyncio
from statistics import median, quantiles
from time import perf_counter

from tests.benchmark.seats import Table, connect, cpu_seconds, memory, new_table, screen_at
from tests.support.ssh import Host

TABLES = 50
SECONDS = 15
VISITS = 300
CALLERS = 60
# The time between two of SSH's checks that a client is still there.
IDLE_SECONDS = 30


async def play(table, start):
    """Animations are on. Each second, all skip what is left of them, and then one moves."""
    delays = []
    screens = table.screens
    for second in range(SECONDS):
        await asyncio.sleep(start + second - perf_counter())
        for screen in screens:
            await screen.send(b".")
        await asyncio.sleep(0.3)
        # An unasked move makes itself, once its animation has been skipped.
        if not (mover := await table.choose(patience=0.3)):
            continue
        before = table.moves
        for screen in screens:
            screen.painted.clear()
        sent = perf_counter()
        await mover.press("enter", patience=1)
        # The key is dropped if it comes within the moment given to notice a new decision.
        if table.moves > before:
            await asyncio.wait_for(asyncio.gather(*(s.painted.wait() for s in screens)), 30)
            delays.append(max(screen.painted_at for screen in screens) - sent)
    return delays


async def longest_stall(host, table):
    """Closed screens are what makes the server collect garbage."""

    async def come_and_go():
        for _ in range(CALLERS):
            async with await connect(host, "caller") as caller:
                await screen_at(caller, None)
            await asyncio.sleep(0.15)

    delays, _ = await asyncio.gather(play(table, perf_counter()), come_and_go())
    return f"{1000 * max(delays):.0f} ms"


async def under_load(host):
    empty = memory(host)
    tables = [await Table(host, "cruise", seed).seat() for seed in range(1, TABLES + 1)]
    await asyncio.sleep(2)
    start = perf_counter()
    cpu = cpu_seconds(host)
    games = (play(table, start + index / TABLES) for index, table in enumerate(tables))
    delays = [1000 * delay for table in await asyncio.gather(*games) for delay in table]
    busy = (cpu_seconds(host) - cpu) / (perf_counter() - start)
    each = (memory(host) - empty) / (4 * TABLES) / 1e6
    # By then the animations are over. A minute after its last move, a table starts a countdown.
    await asyncio.sleep(12)
    cpu = cpu_seconds(host)
    await asyncio.sleep(IDLE_SECONDS)
    idle = cpu_seconds(host) - cpu
    stall = await longest_stall(host, tables[0])
    spread = f"{quantiles(delays, n=20)[-1]:.0f} ms "
    spread += f"(median {median(delays):.0f}, worst {max(delays):.0f})"
    return [
        (f"a move to all four screens, 95th percentile of {len(delays)}", spread, "100 ms"),
        (f"the slowest move at one of them, while {CALLERS} screens come and go", stall, "100 ms"),
        ("the server's share of one core while all play", f"{busy:.0%}", ""),
        ("memory for each connection", f"{each:.2f} MB", "1.5 MB"),
        (
            f"CPU in {IDLE_SECONDS} idle seconds, {4 * TABLES} connected",
            f"{1000 * idle:.0f} ms",
            "none",
        ),
    ]


async def after_visits(host):
    sizes = []
    async with await connect(host, "ann") as connection:
        code = await new_table(connection, "--seats 2 --bots 1 --option first=1")
        await screen_at(connection, f"join {code}")
        for visit in range(1, VISITS + 1):
            async with await connect(host, "visitor") as visitor:
                await screen_at(visitor, f"watch {code}" if visit % 2 else None)
            if visit % 100 == 0:
                await asyncio.sleep(1)
                sizes.append(f"{memory(host) / 1e6:.0f}")
    return f"memory after each 100 of {VISITS} visits", f"{', '.join(sizes)} MB", "flat"


def measure(folder):
    yield "what", "measured", "target"
    with Host(folder, installed=True) as host:
        yield from asyncio.run(under_load(host))
    with Host(folder, installed=True) as host:
        yield asyncio.run(after_visits(host))
