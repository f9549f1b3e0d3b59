"""Going back in a game, for one terminal: undo, redo, and its part in a vote."""

from core.errors import Refusal
from core.history import Position
from tui.session.decision import Request
from tui.session.room import Room
from tui.session.venue import Venue
from tui.session.votes import Votes


class Undoing:
    def __init__(self, room: Room, votes: Votes, venue: Venue) -> None:
        self._room = room
        self._votes = votes
        self._venue = venue

    def moves_to_undo(self) -> list[Position]:
        history = self._room.history
        try:
            taken, _ = history.between(history.head, self._undo_target())
        except Refusal:
            return []
        return taken

    def _undo_target(self) -> Position:
        self._venue.require_seat()
        return self._room.open_game.undo_target(*self._venue.seats)

    async def undo(self) -> None:
        await self.go_to(self._undo_target())

    async def redo(self) -> None:
        self._venue.require_seat()
        await self._ask(self._room.open_game.redo_target(), redo=True)

    async def go_to(self, target: Position) -> None:
        self._venue.require_seat()
        self._room.open_game.plan_undo(target)  # Refuses before anyone is asked to vote.
        await self._ask(target, redo=False)

    async def _ask(self, target: Position, *, redo: bool) -> None:
        venue = self._venue
        await self._votes.go_to(target, venue.asker, venue.voters(redo=redo), redo=redo)

    @property
    def request(self) -> Request | None:
        """The request that waits for anyone's vote."""
        return self._votes.request

    @property
    def own_ballot(self) -> Request | None:
        """The request that waits for this terminal's vote."""
        request = self.request
        return request if request and request.waiting.intersection(self._venue.seats) else None

    def is_asked_from_elsewhere(self, request: Request) -> bool:
        return request.asker not in (None, *self._venue.seats)

    async def vote(self, request: Request | None, agrees: bool) -> None:
        self._venue.require_seat()
        await self._votes.vote(self._venue.seats, request, agrees)

    def describe(self, request: Request) -> list[str]:
        return self._votes.describe(request)

    def waiting_for(self, request: Request) -> str:
        return self._votes.waiting_for(request)
