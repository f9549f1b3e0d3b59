"""The dialogs of a game."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from core.events import SPECTATOR
from saves.log.exports import export
from tui.drawing.canvas import Span
from tui.panels.registry import PANELS
from tui.reports.manual import rule_text
from tui.screens.common.dialogs import Dialog
from tui.screens.common.rules_page import read_rules
from tui.screens.common.settings_page import SettingsScreen
from tui.screens.game.venue import Venue
from tui.session.session import Session
from tui.session.votes import Request
from tui.terminal.gate import Guard
from tui.widgets.app import Action, BaseApp
from tui.widgets.controls import Choice

# Time to notice a vote that comes up while the player is pressing keys.
_VOTE_GRACE_SECONDS = 0.3


def show_help(app: BaseApp, session: Session, key_list: list[str], review: Action) -> None:
    lines: list[Span | str] = [*((line, "gold") for line in session.game.wording.goal), ""]
    if decision := session.decision:
        lines += [rule_text(session.game, decision.question.rule), ""]
    lines += [(PANELS[session.game.name].legend, "info"), "", *key_list]
    choices = [
        Choice("Back to the game"),
        Choice("Read all the rules", partial(read_rules, app, session.game)),
        Choice("Settings", lambda: app.open(SettingsScreen())),
    ]
    if session.over or (session.viewer and session.allows_help):
        choices.append(Choice("Review the game so far", review))
    app.open(Dialog("Help", lines, choices, opener="help"))


def _show_notes(app: BaseApp, session: Session, seat: int) -> None:
    lines = [(line, "gold bold") for line in session.read_notes(seat)]
    title, guard = f"For {session.names[seat - 1]}'s eyes only", Guard.for_a_secret(app.clock.now())
    app.open(Dialog(title, lines, opener="notes", guard=guard))


def ask_for_notes(app: BaseApp, session: Session, owner: int = 0) -> None:
    """On a shared screen they are shown only once the others have been told to look away."""
    if len(session.seats) < 2 or not session.game.wording.secrets:
        _show_notes(app, session, session.viewer)
        return
    owners = sorted([owner] if owner else session.seats, key=lambda seat: seat != session.view.seat)
    choices = [
        Choice(f"I am {session.names[s - 1]}", partial(_show_notes, app, session, s))
        for s in owners
    ]
    title, guard = session.game.wording.secrets, Guard.for_a_secret(app.clock.now())
    app.open(Dialog(title, ["The others look away."], choices, opener="notes", guard=guard))


def ask_for_export(app: BaseApp, session: Session, venue: Venue) -> None:
    def ask_where(seat: int, full: bool = False) -> None:
        data = export(session.save, seat, full=full)
        copy = Choice("To the clipboard", partial(app.copy, data.decode()))
        app.open(Dialog("Export", venue.export_note(), [*venue.ways_to_export(data, seat), copy]))

    if session.over:
        ask_where(SPECTATOR)
        return
    kinds = [Choice("For a spectator: no spoilers", partial(ask_where, SPECTATOR))]
    if secrets := session.game.wording.secrets:
        kinds += [
            Choice(f"For {session.names[seat - 1]}: only their {secrets}", partial(ask_where, seat))
            for seat in session.seats
        ]
    if not session.company:
        kinds.append(Choice("In full, with the dice to come", partial(ask_where, SPECTATOR, True)))
    app.open(Dialog("Export", venue.export_note(), kinds, opener="export"))


def send(app: BaseApp, session: Session) -> None:
    path, data = session.send(), session.save.to_bytes().decode()
    lines: list[Span | str] = [
        f"Send this file to {session.send_to}. The dice are in it.",
        (str(path), "info"),
        "Drop the file that comes back here, and your game goes on.",
    ]
    choices = [
        Choice("Done"),
        Choice("Copy its path", partial(app.copy, str(path))),
        Choice("Copy the whole save, to paste", partial(app.copy, data)),
    ]
    # A run of Enters must not hide the path.
    guard = Guard.for_what_is_final(app.clock.now())
    app.open(Dialog("By mail", lines[: 2 if session.over else 3], choices, guard=guard))


def ask_for_stand_in(app: BaseApp, session: Session) -> None:
    company = session.require_company()
    choices = [
        Choice(f"Let a bot play for {session.names[seat - 1]}", partial(company.stand_in_for, seat))
        for seat in company.require_overdue()
    ]
    app.open(
        Dialog(
            "Not playing",
            ["They keep their vote, and get their seat back when they return."],
            choices,
        )
    )


class Ballot(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [("y", "vote(True)"), ("n", "vote(False)")]

    def __init__(self, session: Session, request: Request) -> None:
        self._session, self._request, now = session, request, session.room.clock.now()
        yes, no = (partial(session.vote, request, agrees) for agrees in (True, False))
        choices = [Choice("We all agree (y)", yes), Choice("No, play on (n)", no)]
        if session.company:
            # No comes first, so that an Enter meant for the game agrees to nothing.
            choices = [Choice("No, play on (n)", no), Choice("Yes, agreed (y)", yes)]
            now += _VOTE_GRACE_SECONDS
        lines = session.votes.describe(request)
        super().__init__(
            f"Agree to this {request.what}?", lines, choices, guard=Guard.for_what_is_final(now)
        )

    def follow(self) -> None:
        if self._session.request is not self._request and self.is_active:
            self.app.pop_screen()

    def action_vote(self, agrees: bool) -> None:
        self.close_with(partial(self._session.vote, self._request, agrees))

    def action_back(self) -> None:
        """At a server the vote can still be given later."""
        super().action_back()
        if not self._session.company:
            self.app.do(partial(self._session.vote, self._request, False))


async def undo_or_answer(app: BaseApp, session: Session) -> None:
    """The undo key also brings back a vote that was put off."""
    if request := session.request:
        app.open(Ballot(session, request))
    else:
        await session.undo()
