"""Going back in a game, for one terminal: undo, redo, and its part in a vote."""

from functools import partial

from core.errors import Refusal
from core.history import Position
from core.narration import narrator
from core.text import counted, listed
from core.undo import MoveFilter, any_move, asked_moves
from tui.play.room.room import Room
from tui.play.room.votes import Votes
from tui.play.seen.description import Ballot
from tui.play.seen.replies import Confirmation, Handlers, Item
from tui.play.session.venue import Venue
from tui.play.settings.preferences import Preferences

_MOST_NAMED = 8


class Undoing:
    def __init__(self, room: Room, votes: Votes, venue: Venue, preferences: Preferences) -> None:
        self._room = room
        self._history = room.history
        self._votes = votes
        self._venue = venue
        self._preferences = preferences
        self._last_choice: tuple[object, str] = None, ""

    def actions(self) -> Handlers:
        position = self._history.position
        return {
            "undo": lambda _: self._go_with_care(self._before_the_last_choice()),
            "undo_move": lambda _: self._go_with_care(self._target(any_move)),
            "go_back": lambda record: self._go_with_care(position(int(record))),
            "go_back_anyway": lambda record: self._go_to(position(int(record))),
            "redo": self._redo,
            "yes": partial(self._vote, True),
            "no": partial(self._vote, False),
        }

    def ballot(self) -> Ballot | None:
        request = self._votes.request
        if not request:
            return None
        seats = self._venue.seats
        who = listed(self._room.names[seat - 1] for seat in sorted(request.waiting))
        return Ballot(
            number=str(request.number),
            what=request.what,
            lines=request.lines,
            waiting_for=f"Waiting for {who} to agree to the {request.what}.",
            is_ours_to_answer=not request.waiting.isdisjoint(seats),
            is_from_elsewhere=request.asker not in (None, *seats),
        )

    def last_choice_in_words(self) -> str:
        """Names what `undo` would take back. It is empty if there is nothing."""
        if not self._venue.seats:
            return ""
        # Of the moves that others have made since, only the first counts: it may be a joint one.
        since = self._history.since_the_last_move_of(self._venue.seats)
        key = (since[0] if since else self._history.head).number, self._preferences.settings
        if key != self._last_choice[0]:
            self._last_choice = key, self._name_the_last_choice()
        return self._last_choice[1]

    def _name_the_last_choice(self) -> str:
        history = self._history
        try:
            taken, _ = history.between(history.head, self._before_the_last_choice())
        except Refusal:
            return ""
        for move in taken[:2]:
            if name := history.game.joint_decision(history.state_before(move)):
                return name
        if not taken:
            return ""
        what = narrator.name_move(history, taken[0], self._room.names)
        if len(self._venue.seats) == 1:
            return what.removeprefix(f"{self._room.names[self._venue.seats[0] - 1]}: ")
        return what

    def _before_the_last_choice(self) -> Position:
        asks_order = self._preferences.settings.ask_order
        return self._target(asked_moves(self._history, asks_order=asks_order))

    def _target(self, counts: MoveFilter) -> Position:
        self._venue.require_seat()
        return self._room.open_game.undo_target(*self._venue.seats, counts=counts)

    async def _go_with_care(self, target: Position) -> Confirmation | None:
        """Goes to `target`, or returns a question if that takes moves from someone not asked."""
        consent = self._venue.consent()
        history = self._history
        taken, _ = history.between(history.head, target)
        theirs = [move for move in taken if move.seat in consent.not_asked]
        # A vote names the moves anyway.
        if not theirs or self._room.open_game.needs_consent(target, consent.asker):
            await self._go_to(target)
            return None
        self._room.open_game.plan_undo(target)  # Refuses before anything is asked.
        names = self._room.names
        who = listed(dict.fromkeys(names[move.seat - 1] for move in theirs))
        moves = "; ".join(narrator.name_move(history, move, names) for move in theirs[:_MOST_NAMED])
        more = f"; and {len(theirs) - _MOST_NAMED} more" if len(theirs) > _MOST_NAMED else ""
        return Confirmation(
            f"Take back {counted(len(theirs), 'move')} by {who}?",
            f"{moves}{more}. They will be shown this when they get your file.",
            Item("Yes, take them back", "go_back_anyway", str(target.number)),
            Item("No, play on"),
        )

    async def _go_to(self, target: Position) -> None:
        self._venue.require_seat()
        self._room.open_game.plan_undo(target)  # Refuses before anyone is asked to vote.
        consent = self._venue.consent()
        await self._votes.go_to(target, consent.asker, set(consent.voters), redo=False)

    async def _redo(self, _: str) -> None:
        self._venue.require_seat()
        target = self._room.open_game.redo_target()
        consent = self._venue.consent()
        await self._votes.go_to(target, consent.asker, set(consent.redo_voters), redo=True)

    async def _vote(self, agrees: bool, number: str) -> None:
        self._venue.require_seat()
        await self._votes.vote(self._venue.seats, number, agrees)
