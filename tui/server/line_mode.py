"""Line mode at a server's table."""

import asyncio

from core.text import counted
from tui.hosting.table import Presence
from tui.hosting.visitor import Visitor
from tui.plain.game import PlainGame
from tui.server.channel import Channel


async def attend_in_lines(visitor: Visitor, presence: Presence, channel: Channel) -> None:
    table = presence.table
    where = f"You have seat {presence.seat}" if presence.seat else "You are watching"
    channel.write([f"{where} at table {table.code}."])
    seating_changed = asyncio.Event()
    presence.on_seating = seating_changed.set
    while not table.room:
        seating_changed.clear()
        channel.write([f"Waiting for {counted(len(table.record.free_seats), 'more player')}."])
        channel.write([f"Friends join with: {visitor.invitation(table)}"])
        if not await _wait_for(seating_changed, channel):
            return
    await PlainGame(visitor.session_at(presence), channel).run()


async def _wait_for(event: asyncio.Event, channel: Channel) -> bool:
    """False if the player leaves first."""

    async def read_until_quit() -> None:
        while (line := await channel.read()) is not None and line.strip() not in ("quit", "q"):
            channel.write(["The game has not started yet. Type quit to leave."])

    tasks = [asyncio.create_task(event.wait()), asyncio.create_task(read_until_quit())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    return event.is_set()
