"""A game at a server's table: one seat's view, with the others at their own terminals."""

from functools import partial

from core.errors import Refusal
from core.history import Position
from tui.drawing.canvas import Span
from tui.hosting import limits
from tui.hosting.table import Presence
from tui.hosting.visitor import Visitor
from tui.screens.dialogs import Dialog, Entry
from tui.screens.game import GamePage
from tui.screens.page import KeyHint, Page
from tui.session.session import Session
from tui.session.votes import Request

# A remark stays on the screen for this many moves.
_TALK_MOVES = 8


class HostedGamePage(GamePage):
    # The seed is sent only to those who ask for it, since a finished game can still be undone.
    shows_seed = False

    def __init__(self, ssh: Visitor, presence: Presence) -> None:
        super().__init__(ssh.session_at(presence))
        assert self.session.company is not None
        self._company = self.session.company
        self._ssh, self._presence, self._seat = ssh, presence, presence.seat
        self._ballot: _Ballot | None = None

    @property
    def asker(self) -> int | None:
        return self._seat

    def opened(self) -> None:
        self._presence.on_seating = lambda: None
        if missed := self._company.missed():
            self.ask(Dialog("While you were away", missed))
        super().opened()

    async def closed(self) -> None:
        await super().closed()
        await self._ssh.registry.leave(self._ssh, self._presence)

    def turn_came(self) -> None:
        self.table_app.bell()

    def hear(self, news: str) -> None:
        super().hear(news)
        self.on_top.notice = self.notice

    def game_changed(self) -> None:
        super().game_changed()
        proposal, ballot = self.session.votes.request, self._ballot
        wanted = proposal is not None and self._seat in proposal.waiting
        if ballot and not (wanted and ballot.proposal is proposal):
            self._ballot = None
            if ballot.page.dialog is ballot:
                ballot.page.ask(None)
        if proposal and wanted and not self._ballot:
            self._ballot = _Ballot(self.session, proposal, self.on_top)
            # Not over a line that is being typed, whose next "y" would be a yes.
            if not self.on_top.dialog:
                self.on_top.ask(self._ballot)
            self.table_app.bell()

    def uncovered(self) -> None:
        if self._ballot:
            self._ballot.page = self
            self.ask(self._ballot)

    async def rewind(self, target: Position, *, redo: bool) -> None:
        if self._ballot:
            self.uncovered()
        else:
            await self.session.votes.go_to(target, self._seat, redo=redo)

    def asides(self) -> list[Span]:
        if self.session.votes.request:
            again = f" Press {self.keymap.shown('undo')} to answer." if self._ballot else ""
            return [
                (self.session.votes.waiting_for(self.session.votes.request) + again, "gold bold")
            ]
        said = self._company.remark
        return [(said, "gold")] if said else []

    def seat_note(self, seat: int) -> str:
        away = self._company.status_of(seat)
        return f"{super().seat_note(seat)} {away}".strip()

    def more_hints(self) -> list[KeyHint]:
        if not self.seats:
            return []
        return [*[("stand_in", "let a bot play")] * bool(self._company.gone()), ("talk", "talk")]

    def do_talk(self) -> None:
        self.require_seat()
        talk = self._company.talk
        self.ask(Entry("Say to the table", [], talk, longest=limits.TALK_LENGTH))

    def do_stand_in(self) -> None:
        self.require_seat()
        if not self._company.gone():
            raise Refusal("Nobody has gone.")
        hold = partial(self._ssh.registry.stand_in_for, self._presence.table)
        choices = [
            (f"Let a bot play for {self.names[s - 1]}", partial(hold, s))
            for s in self._company.gone()
        ]
        self.ask(Dialog("Gone", ["They get their seat back when they return."], choices))

    def do_save(self) -> None:
        code = self._presence.table.code
        fetch = f"ssh {self._ssh.address} export {code} > {code}.jsonl"
        lines: list[Span | str] = [
            "The server saves every move. For a copy of your own:",
            (fetch, "info"),
        ]
        self.ask(Dialog("Save", lines, opener="save"))

    async def rematch(self) -> None:
        self.require_seat()
        table = await self._ssh.registry.rematch(self._presence.table, self._ssh.account)
        presence = await self._ssh.attend(table, watch=False)
        assert table.room is not None
        await self.table_app.start_over_with(HostedGamePage(self._ssh, presence))


class _Ballot(Dialog):
    """No comes first, so that an Enter meant for the game agrees to nothing."""

    def __init__(self, session: Session, proposal: Request, page: Page) -> None:
        vote = partial(session.vote, proposal)
        choices = [
            ("No, play on (n)", partial(vote, False)),
            ("Yes, agreed (y)", partial(vote, True)),
        ]
        super().__init__(
            f"Agree to this {proposal.what}?", session.votes.describe(proposal), choices
        )
        self.proposal, self.page = proposal, page
        self.answers_from += 0.3

    def takes_key(self, key: str) -> bool:
        return key in ("n", "y")

    async def type_key(self, key: str, page: Page) -> None:
        await self.pick("ny".index(key), page)
