"""All that one terminal can ask or do in a game. Every front end only presents this."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, Self

from msgspec import Struct

from core.errors import Refusal
from core.events import SPECTATOR
from core.game import Advice, Question, is_rearranging
from core.history import Position
from core.narration import narrator
from core.text import as_meant, listed
from saves.library.notes import Mail
from saves.log.open_game import OpenGame
from tui.clock import Clock
from tui.session.room import Listener, Room
from tui.session.votes import Request, Votes, at_this_terminal
from tui.settings.preferences import Preferences


class Offer(Struct, frozen=True):
    move: str
    label: str
    # For a screen that has no room for the label.
    brief: str
    price: str = ""

    def __str__(self) -> str:
        return f"{self.label}, {self.price}" if self.price else self.label


class Decision(Struct, frozen=True):
    seat: int
    # That of the position which it belongs to.
    version: int
    question: Question
    # The one that is worth most comes first.
    offers: Sequence[Offer]
    rearrangings: Sequence[str]

    @property
    def legal(self) -> list[str]:
        return [*(offer.move for offer in self.offers), *self.rearrangings]


class Remark(Struct, frozen=True):
    number: int
    # Seconds since 1970.
    time: float
    name: str
    words: str
    # That of the game when it was said, or None if that was before the game was opened.
    version: int | None = None

    @property
    def text(self) -> str:
        return f"{self.name} says: {self.words}"


class Talk(Protocol):
    @property
    def remarks(self) -> Sequence[Remark]:
        """The latest, oldest first."""

    @property
    def watchers(self) -> list[str]: ...

    async def say(self, words: str) -> None: ...


def who_watches(watchers: Sequence[str]) -> list[str]:
    return [f"Watching: {listed(watchers)}."] if watchers else []


def about_the_talk(remarks: Sequence[Remark], watchers: Sequence[str]) -> list[str]:
    return [*([] if remarks else ["Nobody has said anything."]), *who_watches(watchers)]


class Company(Protocol):
    """The other players, where they are at terminals of their own."""

    code: str
    allows_help: bool

    @property
    def talk(self) -> Talk: ...

    def status_of(self, seat: int) -> str:
        """A word for a player who is not there."""

    def overdue(self) -> list[int]:
        """The other seats that a bot may take now."""

    def require_overdue(self) -> list[int]: ...

    async def stand_in_for(self, seat: int) -> None: ...

    async def come_back(self) -> list[str]:
        """Takes this player's seat back from a bot. Returns what they missed."""

    def missed(self) -> list[str]:
        """What happened while this player was away."""


class Session:
    """`seats` are those played from this terminal. If they are several, its view has no secret."""

    def __init__(
        self,
        room: Room,
        seats: tuple[int, ...],
        votes: Votes,
        preferences: Preferences,
        company: Company | None = None,
        mail: Mail | None = None,
    ) -> None:
        self.room, self.seats, self.votes = room, seats, votes
        self.preferences, self.company, self._mail = preferences, company, mail
        self.save, self.game = room.open_game.save, room.open_game.game
        self.history, self.names = room.history, room.names
        self.viewer = seats[0] if len(seats) == 1 else SPECTATOR
        self.by_mail = mail is not None
        self._asker = (self.viewer or None) if company or mail else None
        self.allows_help = not company or company.allows_help
        self._lesson_given = ""
        self._decision: Decision | None = None

    @classmethod
    def at_one_terminal(
        cls, opened: OpenGame, preferences: Preferences, clock: Clock, mail: Mail | None = None
    ) -> Self:
        """All the people play here, unless `mail` knows which of them do."""
        own = mail.seats(opened.save) if mail else ()
        if mail and own and opened.file:
            opened.notes += mail.notes_on(opened.save, opened.file.path)
        room, seats = Room(opened, clock), own or opened.save.humans
        votes = Votes(room, at_this_terminal(seats))
        return cls(room, seats, votes, preferences, mail=mail if own else None)

    def enter(self, listener: Listener) -> None:
        self.room.enter(listener, self.seats)

    def view_of(self, seat: int) -> Any:
        return self.game.view(self.history.head.state, seat)

    @property
    def view(self) -> Any:
        return self.view_of(self.viewer)

    @property
    def over(self) -> bool:
        return bool(self.history.head.state.over)

    @property
    def is_held(self) -> bool:
        """Whether a bot has taken this terminal's seat."""
        return self.viewer in self.room.stand_ins

    def told_from(self, record: int) -> list[str]:
        return narrator.tell_from(self.history, record, self.viewer, self.names)

    # Deciding.

    @property
    def decision(self) -> Decision | None:
        """The one that waits for this terminal."""
        room = self.room
        seat = next((s for s in room.open_game.due if s in self.seats and not room.is_bot(s)), 0)
        if not seat:
            return None
        if not (known := self._decision) or (known.seat, known.version) != (seat, room.version):
            view, wording, legal = self.view, self.game.wording, room.open_game.moves(seat)
            choices = [move for move in legal if not is_rearranging(move)]
            if self.allows_help:
                # Rounded, so that equal worths keep the game's own order.
                choices.sort(key=lambda move: -round(wording.price(view, move).worth, 6))
            question, offers = wording.ask(view, seat, self.names), list(map(self.offer, choices))
            self._decision = Decision(seat, room.version, question, offers, legal[len(choices) :])
        return self._decision

    def require_decision(self) -> Decision:
        if self.over:
            raise Refusal("The game is over.")
        if not (decision := self.decision):
            raise Refusal(f"It is not your move. {self.waiting_for()}")
        return decision

    def waiting_for(self) -> str:
        return f"Waiting for {listed(self.names[seat - 1] for seat in self.room.open_game.due)}."

    def offer(self, move: str) -> Offer:
        view, wording = self.view, self.game.wording
        label, brief = wording.label(view, move, self.names), wording.brief(view, move, self.names)
        return Offer(
            move, label, brief or label, wording.price(view, move).text if self.allows_help else ""
        )

    async def answer(self, seat: int, move: str, version: int) -> bool:
        """Returns whether the move gave that seat a new secret to read."""
        knew, lesson = self.notes(seat), self._lesson_given
        await self.room.move(seat, as_meant(move, self.room.open_game.moves(seat)), version)
        if lesson and not is_rearranging(move):
            self._lesson_given = ""
            self.preferences.learn(lesson)
        return self.notes(seat) != knew and not self.over

    # Help.

    def lesson(self, decision: Decision) -> str:
        """A line on this kind of decision, until one of them has been answered."""
        name = f"{self.game.name}/{decision.question.kind}"
        due = self.preferences.settings.lessons and name not in self.preferences.learned
        self._lesson_given = name if due else ""
        return decision.question.lesson if due else ""

    def require_help(self) -> None:
        if not self.allows_help:
            raise Refusal("Hints and odds are off at this table.")

    def hint(self) -> Advice:
        self.require_help()
        if self.preferences.settings.hints == "off":
            raise Refusal("Hints are off. The settings can turn them on.")
        decision = self.require_decision()
        return self.game.advise(self.view, self.room.open_game.moves(decision.seat), self.names)

    def unasked_hint(self, decision: Decision) -> Advice | None:
        always = self.allows_help and self.preferences.settings.hints == "always"
        return self.hint() if always and len(decision.legal) > 1 else None

    def outlook(self) -> str:
        seat = self.decision.seat if self.decision else self.viewer
        return self.game.wording.outlook(self.view, seat, self.names)

    def recap(self) -> list[tuple[int, str]]:
        """What the others did since this terminal's last move: a seat and a sentence a turn."""
        theirs = self.history.since_the_last_move_of(self.seats)
        return narrator.recap(self.history, theirs, self.viewer, self.names)

    def odds(self) -> list[str]:
        self.require_help()
        return self.game.wording.odds(self.view, self.names)

    def notes(self, seat: int) -> list[str]:
        return self.game.wording.notes(self.view_of(seat))

    def read_notes(self, seat: int) -> list[str]:
        if not (self.game.wording.secrets and seat in self.seats):
            raise Refusal("There are no secret notes for you in this game.")
        return self.notes(seat) or [f"No {self.game.wording.secrets} yet."]

    # By mail.

    @property
    def send_to(self) -> str:
        """Who should get the file now, if anyone: the first friend due, or all at the end."""
        friends = [seat for seat in self.save.humans if seat not in self.seats]
        due = self.room.open_game.due
        if not self.by_mail or any(seat not in friends for seat in due):
            return ""
        return listed(self.names[seat - 1] for seat in due[:1] or friends)

    def send(self) -> Path:
        file = self.room.open_game.file
        if not (self._mail and file and self.send_to):
            raise Refusal("There is nothing to send until it is a friend's move.")
        return self._mail.write_outgoing(self.save, file.path)

    # Going back.

    def require_seat(self) -> None:
        if not self.seats and self.save.humans:
            raise Refusal("You are watching. Only the players can do that.")

    def moves_to_undo(self) -> list[Position]:
        try:
            return self.history.between(self.history.head, self._undo_target())[0]
        except Refusal:
            return []

    def _undo_target(self) -> Position:
        self.require_seat()
        return self.room.open_game.undo_target(*self.seats)

    async def undo(self) -> None:
        await self.go_to(self._undo_target())

    async def redo(self) -> None:
        self.require_seat()
        await self.votes.go_to(self.room.open_game.redo_target(), self._asker, redo=True)

    async def go_to(self, target: Position) -> None:
        self.require_seat()
        self.room.open_game.plan_undo(target)  # Refuses before anyone is asked to vote.
        await self.votes.go_to(target, self._asker, redo=False)

    @property
    def request(self) -> Request | None:
        """The request that waits for this terminal's vote."""
        request = self.votes.request
        return request if request and request.waiting.intersection(self.seats) else None

    async def vote(self, request: Request | None, agrees: bool) -> None:
        self.require_seat()
        await self.votes.vote(self.seats, request, agrees)

    def require_company(self) -> Company:
        self.require_seat()
        if self.company is None:
            raise Refusal("That is for a table at a server.")
        return self.company
