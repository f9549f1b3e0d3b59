"""A room whose players are at different terminals: undo by consent, stand-ins and table talk."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from core import narration
from core.errors import Refusal
from core.history import Position, Rewind
from core.text import listed, printable
from saves.format import Record
from saves.open_game import OpenGame
from tui.hosting import limits
from tui.hosting.logging import hiding_folder
from tui.room import Room

_AWAY_RECORDS = 40
_AWAY_SENTENCES = 12


class Proposal:
    """An undo or redo that waits for the others."""

    def __init__(
        self, seat: int, target: Position, redo: bool, version: int, voters: set[int]
    ) -> None:
        self.seat, self.target, self.redo, self.version = seat, target, redo, version
        self.waiting = voters
        self.what = "redo" if redo else "undo"


class Remark(NamedTuple):
    text: str
    version: int


class HostedRoom(Room):
    def __init__(self, opened: OpenGame, stand_ins: set[int], folder: Path) -> None:
        super().__init__(opened)
        self.names = opened.save.names
        self.stand_ins, self._folder = stand_ins, folder
        self.proposal: Proposal | None = None
        self.said: Remark | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._last_talk: dict[int, float] = {}

    def is_bot(self, seat: int) -> bool:
        return seat in self.stand_ins or super().is_bot(seat)

    @property
    def absent(self) -> list[int]:
        present = {seat for guest in self.guests for seat in guest.seats}
        return [seat for seat in self.open_game.save.humans if seat not in present]

    @property
    def unheld(self) -> list[int]:
        """The seats of those who have gone, for which no bot stands in yet."""
        return [seat for seat in self.absent if not self.is_bot(seat)]

    async def stop(self) -> None:
        self._end_proposal("")
        await super().stop()

    def changed(self) -> None:
        if self.proposal and self.proposal.version != self.version:
            self._end_proposal(f"Play went on, so there is no {self.proposal.what}.")
        super().changed()

    async def propose(self, seat: int, target: Position, *, redo: bool) -> None:
        if self.proposal:
            raise Refusal(f"There is already a request to {self.proposal.what}.")
        voters = {other for other in self.open_game.save.humans if not self.is_bot(other)} - {seat}
        if not (voters and self.open_game.needs_consent(target, seat)):
            await self.go_to(target, seat, self.version, redo=redo)
            return
        self.proposal = Proposal(seat, target, redo, self.version, voters)
        self._deadline = asyncio.get_running_loop().call_later(limits.VOTE_SECONDS, self._time_out)
        self.hold(True)
        self.changed()

    def describe_proposal(self) -> list[str]:
        assert self.proposal is not None
        asks = f"{self.names[self.proposal.seat - 1]} asks to {self.proposal.what}."
        return [asks, *narration.list_rewind(self.history, self.proposal.target, self.names)]

    def waiting_for(self) -> str:
        assert self.proposal is not None
        who = listed(self.names[seat - 1] for seat in sorted(self.proposal.waiting))
        return f"Waiting for {who} to agree to the {self.proposal.what}."

    async def vote(self, seat: int, proposal: Proposal | None, agrees: bool) -> None:
        """`proposal` is the one that the voter was shown."""
        if proposal is None or proposal is not self.proposal:
            raise Refusal("No request is waiting for your answer.")
        if not agrees:
            self._end_proposal(f"{self.names[seat - 1]} said no. Nothing has changed.")
            self.changed()
            return
        proposal.waiting.discard(seat)
        if proposal.waiting:
            self.changed()
            return
        self.proposal = None
        try:
            await self.go_to(proposal.target, proposal.seat, proposal.version, redo=proposal.redo)
        finally:
            self._end_proposal("")
            self.changed()

    def _time_out(self) -> None:
        self._end_proposal("No answer came in time. Nothing has changed.")
        self.changed()

    def _end_proposal(self, why: str) -> None:
        if self._deadline:
            self._deadline.cancel()
        self.proposal = self._deadline = None
        self.hold(False)
        if why:
            self.announce(why)

    def talk(self, seat: int, words: str) -> None:
        if monotonic() - self._last_talk.get(seat, 0) < limits.TALK_GAP_SECONDS:
            raise Refusal("Not so fast.")
        if words := printable(words.strip()[: limits.TALK_LENGTH]):
            self._last_talk[seat] = monotonic()
            self.said = Remark(f"{self.names[seat - 1]} says: {words}", self.version)
            self.changed()

    def missed_by(self, seat: int, since: int | None) -> list[str]:
        """What happened after record `since`, or if that is not known, after their last move."""
        recent = self.history.entries[-_AWAY_RECORDS:]
        if since is None:
            own = [e.number + 1 for e in recent if not isinstance(e, Rewind) and e.seat == seat]
            since = max(own, default=1)
        told = narration.tell_from(self.history, max(since, recent[0].number), seat, self.names)
        return told[-_AWAY_SENTENCES:]

    def _write(self, records: Sequence[Record]) -> None:
        with hiding_folder(self._folder):
            super()._write(records)
