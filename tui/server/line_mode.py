"""Line mode at a server's table."""

import asyncio

from core.errors import Refusal
from core.history import Position
from core.text import counted
from tui.hosting.room import HostedRoom, Proposal
from tui.hosting.table import Presence
from tui.plain.session import PlainSession
from tui.server.ssh_session import SshSession


class _HostedSession(PlainSession):
    room: HostedRoom

    def __init__(self, ssh: SshSession, presence: Presence, room: HostedRoom) -> None:
        super().__init__(room, presence.seats, ssh.channel)
        self._presence, self._registry = presence, ssh.registry
        self._shown: Proposal | None = None
        self._heard = room.said
        self.commands |= {
            "yes": ("agree to an undo", lambda _: self._vote(True)),
            "no": ("refuse an undo", lambda _: self._vote(False)),
            "say": ("talk to the table, as in: say hello", self._talk),
            "standin": ("let a bot play for those who have gone", self._stand_in),
        }

    @property
    def asker(self) -> int | None:
        return self._presence.seat

    def catch_up(self) -> list[str]:
        if missed := self._presence.missed():
            return ["While you were away:", *missed]
        return super().catch_up()

    async def rewind(self, target: Position, *, redo: bool) -> None:
        await self.room.propose(self._presence.seat, target, redo=redo)

    def room_changed(self) -> None:
        super().room_changed()
        if self.room.said and self.room.said is not self._heard:
            self._heard = self.room.said
            self.say(self._heard.text)
        proposal = self.room.proposal
        if proposal and proposal is not self._shown:
            self._shown = proposal
            mine = self.viewer in proposal.waiting
            ask = "Do you agree? Type yes or no." if mine else self.room.waiting_for()
            self.say(*self.room.describe_proposal(), ask)

    async def _vote(self, agrees: bool) -> None:
        self.require_seat()
        await self.room.vote(self.viewer, self._shown, agrees)

    def _talk(self, words: str) -> None:
        self.require_seat()
        self.room.talk(self.viewer, words)

    async def _stand_in(self, _: str) -> None:
        self.require_seat()
        gone = self.room.unheld
        if not gone:
            raise Refusal("Nobody has gone.")
        for seat in gone:
            await self._registry.stand_in_for(self._presence.table, seat)


async def attend_in_lines(ssh: SshSession, presence: Presence) -> None:
    table, channel = presence.table, ssh.channel
    where = f"You have seat {presence.seat}" if presence.seat else "You are watching"
    channel.write([f"{where} at table {table.code}."])
    seating_changed = asyncio.Event()
    presence.on_seating = seating_changed.set
    while not table.room:
        seating_changed.clear()
        channel.write([f"Waiting for {counted(len(table.record.free_seats), 'more player')}."])
        channel.write([f"Friends join with: {ssh.invitation(table)}"])
        if not await _wait_for(seating_changed, ssh):
            return
    await _HostedSession(ssh, presence, table.room).run()


async def _wait_for(event: asyncio.Event, ssh: SshSession) -> bool:
    """False if the player leaves first."""

    async def hear_out() -> None:
        while (line := await ssh.channel.read()) is not None and line.strip() not in (
            "quit",
            "q",
        ):
            ssh.channel.write(["The game has not started yet. Type quit to leave."])

    tasks = [asyncio.create_task(event.wait()), asyncio.create_task(hear_out())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    return event.is_set()
