"""A session in sentences and numbered choices."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Protocol

from core.errors import Refusal
from core.game import Advice, is_rearranging
from core.narration import summing_up
from core.text import as_meant, listed
from saves.log.reviewing import SaveReview
from tui.reports.manual import rule_text
from tui.reports.review_text import review_lines
from tui.session.room import Listener
from tui.session.session import Session, about_the_talk
from tui.session.slices import in_slices
from tui.session.votes import Request

_RETOLD_RECORDS = 4
_SHORT_FOR = {"?": "help", "u": "undo", "r": "redo", "y": "yes", "n": "no"}


class Lines(Protocol):
    def write(self, lines: Iterable[str]) -> None: ...

    async def read(self) -> str | None:
        """The next answer, or None when there will be no more."""

    def clear(self) -> None:
        """Takes what was written out of sight."""


class PlainGame(Listener):
    def __init__(self, session: Session, lines: Lines) -> None:
        self._session, self._lines = session, lines
        self._room, self._wording = session.room, session.game.wording
        self._told = self._room.version
        # The version and the seat of the choices that were last read out.
        self._asked = (0, 0)
        self._just_said: list[str] = []
        self._request: Request | None = None
        self._heard = set(session.company.talk.remarks if session.company else ())
        self._busy = False
        self._bug: Exception | None = None
        self._commands: dict[str, tuple[str, Callable[[str], Awaitable[None] | None]]] = {
            "undo": ("take back the last move", lambda _: session.undo()),
            "redo": ("restore what undo took", lambda _: session.redo()),
            "where": ("where everyone is", self._where),
            "again": ("hear the choices again", lambda _: self._ask(again=True)),
            "swap": ("rearrange: it asks from where, and to where", self._swap),
            "odds": ("what the choices are worth", self._odds),
            "hint": ("the expert's move", lambda _: self._say_hint(session.hint())),
            "review": ("your luck, and your costliest decisions", self._review),
            "rule": ("the rule for this decision", self._rule),
            "yes": ("agree to an undo", lambda _: session.vote(self._request, True)),
            "no": ("refuse an undo", lambda _: session.vote(self._request, False)),
            "help": ("this list", self._help),
        }
        if secrets := self._wording.secrets:
            self._commands[secrets.lower()] = f"what your {secrets} said", self._notes
        if session.by_mail:
            self._commands["send"] = "write the file for your friend", self._send
        if session.company:
            self._commands["say"] = "talk to the table, as in: say hello", session.company.talk.say
            self._commands["talk"] = "what was said, and who is watching", self._talk
            self._commands["standin"] = "let a bot play for those who are overdue", self._stand_in

    def say(self, *lines: str) -> None:
        self._lines.write(lines)

    def hear(self, news: str) -> None:
        self.say(news)

    def fail(self, bug: Exception) -> None:
        self._bug = bug

    def game_changed(self) -> None:
        session = self._session
        self.say(*session.told_from(self._told))
        self._told = self._room.version
        if session.company:
            remarks = session.company.talk.remarks
            self.say(*(said.text for said in remarks if said not in self._heard))
            self._heard = set(remarks)
        if (request := session.votes.request) and request is not self._request:
            self._request = request
            ask = "Do you agree?" if session.company else "Does everyone agree?"
            ask = (
                f"{ask} Type yes or no." if session.request else session.votes.waiting_for(request)
            )
            self.say(*session.votes.describe(request), ask)
        if not self._busy:
            self._ask()

    async def run(self) -> None:
        session = self._session
        self.say(f"{session.game.title}, with {listed(session.names)}. Type help for the commands.")
        if session.company and (missed := session.company.missed()):
            self.say("While you were away:", *missed)
        elif session.by_mail and (theirs := session.history.since_the_last_move_of(session.seats)):
            self.say("Since your last move:", *session.told_from(theirs[0].number))
        else:
            self.say(*session.told_from(-_RETOLD_RECORDS))
        self.say(*filter(None, [session.preferences.problem]))
        session.enter(self)
        try:
            while True:
                await self._room.settled.wait()
                if self._bug:
                    raise self._bug
                answer = await self._lines.read()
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
            self._room.leave(self)

    async def _take(self, answer: str) -> None:
        session = self._session
        if session.company and session.is_held:
            self.say("You have your seat back.", *await session.company.come_back())
            self._ask(again=True)
            return
        word, _, rest = answer.partition(" ")
        word = _SHORT_FOR.get(word.lower(), word.lower())
        # On one terminal the question takes the next line, so that an empty one makes no move.
        if session.request and not session.company and word != "yes":
            word, answer = "no", ""
        if not word and session.send_to:
            word = "send"
        if word in self._commands and not is_rearranging(answer.lower()):
            if waiting := self._commands[word][1](rest):
                await waiting
            return
        decision, move = session.require_decision(), answer or "1"
        legal = decision.legal
        if move.isascii() and move.isdigit():
            if len(move) > 3 or not 1 <= int(move) <= len(legal):
                raise Refusal(
                    f"Choose a number from 1 to {len(decision.offers)}, or type again or help."
                )
            move = legal[int(move) - 1]
        elif as_meant(move, legal) not in legal:
            self._ask(again=True)
            raise Refusal(f"{answer[:40]!r} is not a choice. Type its number, or help.")
        if await session.answer(decision.seat, move, self._asked[0]):
            await self._say_notes(decision.seat)

    def _ask(self, again: bool = False) -> None:
        session, decision = self._session, self._session.decision
        asking = self._room.version, decision.seat if decision else 0
        if self._asked == asking and not again:
            return
        self._asked, history, names = asking, session.history, session.names
        if session.over:
            self.say(
                *self._wording.result(session.view, names), *summing_up.tell_luck(history, names)
            )
            self.say(
                *summing_up.footnotes(history, names),
                "The game is over. Type review, undo or quit.",
            )
            if session.send_to:
                self.say(f"Press Enter to write the file for {session.send_to}.")
        elif session.send_to:
            self.say(f"{session.waiting_for()} Press Enter to write the file to send.")
        elif decision:
            self._say_what_is_new(
                [*self._wording.waiting_cards(session.view), session.outlook()], again
            )
            self.say(f"{names[decision.seat - 1]}: {decision.question.text}")
            self.say(*filter(None, [session.lesson(decision)]))
            self.say(*(f"{number}. {offer}" for number, offer in enumerate(decision.offers, 1)))
            if decision.rearrangings:
                self.say("Or type swap, to rearrange.")
            if advice := session.unasked_hint(decision):
                self._say_hint(advice)
        elif session.is_held:
            self._say_what_is_new(["A bot has your seat. Press Enter to take it back."], again)
        elif again or not any(map(self._room.is_bot, self._room.open_game.due)):
            self._say_what_is_new([session.waiting_for()], again)

    def _say_what_is_new(self, lines: list[str], again: bool) -> None:
        """A screen reader would read out the same cards before every choice."""
        self.say(*(line for line in lines if line and (again or line not in self._just_said)))
        self._just_said = lines

    async def _swap(self, _: str) -> None:
        decision = self._session.require_decision()
        if not decision.rearrangings:
            raise Refusal("Nothing can be rearranged now.")
        moves = {frozenset(move.split()[1:]): move for move in decision.rearrangings}
        places = sorted(set().union(*moves), key=lambda place: (len(place), place))
        here = await self._pick_place("From where?", places)
        there = await self._pick_place(
            "To where?", [p for p in places if frozenset({here, p}) in moves]
        )
        await self._session.answer(decision.seat, moves[frozenset({here, there})], decision.version)

    async def _pick_place(self, question: str, places: Sequence[str]) -> str:
        numbered = {str(number): place for number, place in enumerate(places, 1)}
        self.say(question, *(f"{n}. {self._wording.place(place)}" for n, place in numbered.items()))
        if (answer := (await self._lines.read() or "").strip()) not in numbered:
            self._asked = (0, 0)  # So that the choices are read out again.
            raise Refusal(f"That is not a number from 1 to {len(places)}. Nothing was moved.")
        return numbered[answer]

    async def _notes(self, _: str) -> None:
        await self._say_notes(self._session.viewer or self._session.require_decision().seat)

    async def _say_notes(self, seat: int) -> None:
        session = self._session
        notes = session.read_notes(seat)
        if len(session.seats) > 1:
            self.say(f"The others look away. {session.names[seat - 1]}, press Enter.")
            await self._lines.read()
        self.say(f"For {session.names[seat - 1]} only.", *notes)
        if len(session.seats) > 1:
            self.say("Press Enter to hide it.")
            await self._lines.read()
            self._lines.clear()

    def _send(self, _: str) -> None:
        self.say(f"Send this file to {self._session.send_to}: {self._session.send()}")

    def _where(self, _: str) -> None:
        self.say(*self._wording.describe(self._session.view, self._session.names))

    def _odds(self, _: str) -> None:
        self.say(*self._session.odds() or ["There are no odds to give."])

    def _say_hint(self, advice: Advice) -> None:
        number = self._session.require_decision().legal.index(advice.move) + 1
        self.say(f"Hint: {number}. {self._session.offer(advice.move)}", advice.reason)

    async def _review(self, _: str) -> None:
        session = self._session
        if not session.over:
            session.require_help()
        job = SaveReview(session.save, session.viewer)
        async for _progress in in_slices(job.work(), self._room.review_turn):
            pass
        if job.review:
            self.say(f"{job.judge.remark} {job.judge.caveat}".strip())
            self.say(*filter(None, review_lines(job.review, self._wording, session.save.humans)))

    def _rule(self, _: str) -> None:
        self.say(rule_text(self._session.game, self._session.require_decision().question.rule))

    def _help(self, _: str) -> None:
        self.say(*self._wording.goal)
        self.say("Type the number of a choice. An empty line takes the first. Or type:")
        self.say(*(f"{word}: {words}." for word, (words, _) in self._commands.items()))
        self.say("quit: leave. The game is saved.")

    def _talk(self, _: str) -> None:
        if company := self._session.company:
            remarks, watchers = company.talk.remarks, company.talk.watchers
            self.say(*(said.text for said in remarks), *about_the_talk(remarks, watchers))

    async def _stand_in(self, _: str) -> None:
        company = self._session.require_company()
        for seat in company.require_overdue():
            await company.stand_in_for(seat)
