"""One person, or one shared terminal, at a room in line mode."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Protocol

from core import narration
from core.errors import Refusal
from core.events import SPECTATOR
from core.game import is_rearranging
from core.history import Position
from core.text import as_meant, counted, listed
from tui.manual import rule_text
from tui.room import Room

_RETOLD_RECORDS = 4


class Lines(Protocol):
    def write(self, lines: Iterable[str]) -> None: ...

    async def read(self) -> str | None:
        """The next answer, or None when there will be no more."""


class PlainSession:
    keeps_time = False

    def __init__(self, room: Room, seats: tuple[int, ...], lines: Lines) -> None:
        self.room, self.seats, self.lines = room, seats, lines
        self.open_game, self.game, self.history = room.open_game, room.open_game.game, room.history
        self.names = room.open_game.save.names
        self.viewer = seats[0] if len(seats) == 1 else SPECTATOR
        self._told = room.version
        # The version and the seat of the choices that were last read out.
        self._asked: tuple[int, int] | None = None
        self._just_said: list[str] = []
        self._learned: set[str] = set()
        self._busy = False
        self._bug: Exception | None = None
        self.commands: dict[str, tuple[str, Callable[[str], Awaitable[None] | None]]] = {
            "undo": ("take back the last move", self._undo),
            "redo": ("restore what undo took", self._redo),
            "where": ("where everyone is", self._where),
            "again": ("hear the choices again", lambda _: self._ask(again=True)),
            "swap": ("list the ways to rearrange", self._list_swaps),
            "clues": ("what your Clues said", self._clues),
            "odds": ("what the choices are worth", self._odds),
            "hint": ("the expert's move", self._hint),
            "rule": ("the rule for this decision", self._rule),
            "help": ("this list", self._help),
        }

    async def rewind(self, target: Position, *, redo: bool) -> None:
        raise NotImplementedError

    @property
    def asker(self) -> int | None:
        return None

    @property
    def view(self) -> Any:
        return self.game.view(self.history.head.state, self.viewer)

    @property
    def due_seat(self) -> int:
        return self.room.due_among(self.seats)

    def say(self, *lines: str) -> None:
        self.lines.write(lines)

    def hear(self, news: str) -> None:
        self.say(news)

    def fail(self, bug: Exception) -> None:
        self._bug = bug

    def pause_wanted(self) -> float:
        return 0

    def room_changed(self) -> None:
        self.say(*self._tell_from(self._told))
        self._told = self.room.version
        if not self._busy:
            self._ask()

    def catch_up(self) -> list[str]:
        return self._tell_from(-_RETOLD_RECORDS)

    def _tell_from(self, record: int) -> list[str]:
        return narration.tell_from(self.history, record, self.viewer, self.names)

    async def run(self) -> None:
        self.say(f"{self.game.title}, with {listed(self.names)}. Type help for the commands.")
        self.say(*self.catch_up())
        self.room.enter(self)
        try:
            while True:
                await self.room.settled.wait()
                if self._bug:
                    raise self._bug
                answer = await self.lines.read()
                if answer is None or answer.strip().lower() in ("quit", "q", "exit"):
                    return
                self._busy = True
                try:
                    await self._take(" ".join(answer.split()))
                except Refusal as refusal:
                    self.say(str(refusal))
                self._busy = False
                self._ask()
        finally:
            self.room.leave(self)

    async def _take(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        word = {"?": "help", "u": "undo", "r": "redo"}.get(word.lower(), word.lower())
        if word in self.commands and not is_rearranging(answer.lower()):
            if waiting := self.commands[word][1](rest):
                await waiting
            return
        seat = self._require_turn()
        assert self._asked is not None
        legal, move = self.open_game.moves(seat), answer or "1"
        if move.isascii() and move.isdigit():
            if len(move) > 3 or not 1 <= int(move) <= len(legal):
                raise Refusal(f"Choose a number from 1 to {len(legal)}, or type again or help.")
            move = legal[int(move) - 1]
        elif (move := as_meant(move, legal)) not in legal:
            self._ask(again=True)
            raise Refusal(f"{answer[:40]!r} is not a choice. Type its number, or help.")
        knew = self._notes(seat)
        await self.room.move(seat, move, self._asked[0])
        if self._notes(seat) != knew and not self.history.head.state.over:
            await self.tell_secret(seat)

    def _require_turn(self) -> int:
        if self.history.head.state.over:
            raise Refusal("The game is over. Type undo or quit.")
        if not self.due_seat:
            raise Refusal(f"It is not your move. {self._waiting_for()}")
        return self.due_seat

    def _waiting_for(self) -> str:
        return f"Waiting for {listed(self.names[seat - 1] for seat in self.open_game.due)}."

    def _ask(self, again: bool = False) -> None:
        seat, view, wording = self.due_seat, self.view, self.game.wording
        if self._asked == (self.room.version, seat) and not again:
            return
        self._asked = self.room.version, seat
        if view.over:
            self.say(
                *wording.result(view, self.names), *narration.tell_luck(self.history, self.names)
            )
            self.say(narration.undo_count(self.history), "The game is over. Type undo or quit.")
        elif seat:
            question, legal = wording.ask(view, seat, self.names), self.open_game.moves(seat)
            self._say_what_is_new(wording.waiting_cards(view), again)
            self.say(f"{self.names[seat - 1]}: {question.text}")
            if question.kind not in self._learned:
                self._learned.add(question.kind)
                self.say(question.lesson)
            self._list(move for move in legal if not is_rearranging(move))
            if swaps := sum(map(is_rearranging, legal)):
                self.say(f"Or type swap, for {counted(swaps, 'way')} to rearrange.")
        elif again or not any(map(self.room.is_bot, self.open_game.due)):
            self._say_what_is_new([self._waiting_for()], again)

    def _say_what_is_new(self, lines: list[str], again: bool) -> None:
        """A screen reader would read out the same cards before every choice."""
        self.say(*(line for line in lines if again or line not in self._just_said))
        self._just_said = lines

    def _list(self, moves: Iterable[str]) -> None:
        legal, label = self.open_game.moves(self.due_seat), self.game.wording.label
        self.say(*(f"{legal.index(m) + 1}. {label(self.view, m, self.names)}" for m in moves))

    def _list_swaps(self, _: str) -> None:
        swaps = list(filter(is_rearranging, self.open_game.moves(self._require_turn())))
        if not swaps:
            raise Refusal("Nothing can be rearranged now.")
        self._list(swaps)

    def _notes(self, seat: int) -> list[str]:
        return self.game.wording.notes(self.game.view(self.history.head.state, seat))

    async def _clues(self, _: str) -> None:
        await self.tell_secret(self.viewer or self._require_turn())

    async def tell_secret(self, seat: int) -> None:
        self.say(f"For {self.names[seat - 1]} only.", *self._notes(seat) or ["No Clue yet."])

    def _where(self, _: str) -> None:
        self.say(*self.game.wording.describe(self.view, self.names))

    def _odds(self, _: str) -> None:
        self.say(*self.game.wording.odds(self.view, self.names) or ["There are no odds to give."])

    def _hint(self, _: str) -> None:
        seat = self._require_turn()
        view = self.game.view(self.history.head.state, seat)
        advice = self.game.advise(view, self.open_game.moves(seat), self.names)
        self._list([advice.move])
        self.say(advice.reason)

    def _rule(self, _: str) -> None:
        question = self.game.wording.ask(self.view, self._require_turn(), self.names)
        self.say(rule_text(self.game, question.rule))

    def _help(self, _: str) -> None:
        self.say("Type the number of a choice. An empty line takes the first. Or type:")
        self.say(*(f"{word}: {words}." for word, (words, _) in self.commands.items()))
        self.say("quit: leave. The game is saved.")

    async def _undo(self, _: str) -> None:
        self.require_seat()
        await self.rewind(self.open_game.undo_target(self.asker), redo=False)

    async def _redo(self, _: str) -> None:
        self.require_seat()
        await self.rewind(self.open_game.redo_target(), redo=True)

    def require_seat(self) -> None:
        if not self.seats:
            raise Refusal("You are watching. Only the players can do that.")
