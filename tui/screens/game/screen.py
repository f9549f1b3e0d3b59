"""The game screen. It presents a session, and passes on the player's answers."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType

from core.errors import Refusal
from tui.panels.game_panels import MoveClicked, PlaceClicked, Scene
from tui.panels.log import LogPanel, TalkPanel
from tui.panels.prompt import ChoiceClicked, PromptPanel
from tui.panels.table import TableView
from tui.screens.common.dialogs import Dialog
from tui.screens.common.page import Page
from tui.screens.game import game_dialogs, game_text, race_keys
from tui.screens.game.choosing import Choosing
from tui.screens.game.listener import Follower
from tui.screens.game.result import ResultScreen
from tui.screens.game.talk_dialog import TalkDialog, talk_lines
from tui.screens.game.timeline import TimelineScreen
from tui.screens.game.venue import Venue
from tui.screens.replay.log_page import LogScreen
from tui.screens.replay.overview import show_overview
from tui.screens.replay.viewer import open_review
from tui.session.session import Session
from tui.session.votes import Request
from tui.settings.keys import STEERING
from tui.terminal.gate import Guard
from tui.terminal.keyboard import Click, Press
from tui.widgets.app import DIGITS, bind
from tui.widgets.bars import KeyHint
from tui.widgets.panel import Panel

# Time to notice a decision that comes up by itself while the player is pressing keys.
_GRACE_SECONDS = 0.25


class GameScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind("confirm", "undo", "redo", "timeline", "why", "overview", "notes", "odds", "hint"),
        *bind("save", "export", "menu", "talk", "stand_in"),
        *bind(**{action: f"steer('{action}')" for action in STEERING}),
        *DIGITS,
    ]
    place, opens_fields = "game", ("save", "export", "talk")

    def __init__(self, session: Session, venue: Venue) -> None:
        super().__init__()
        self.session, self._venue, self.game_name = session, venue, session.game.name
        self._talk, self._log, self._prompt = TalkPanel(), LogPanel(), PromptPanel()
        talk = [self._talk] if session.company else []
        self._table = TableView(session.save, session.viewer, *talk, self._log, self._prompt)
        self._follower = Follower(self.app, session, self._table)
        self._race = race_keys.RaceKeys(session)
        self._choosing: Choosing | None = None
        self._grace = 0.0
        self._ballot_shown: Request | None = None
        self._result_shown = -1
        self._was_at_rest = True

    def body(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        if self.session.company:
            self._tell_missed(self.session.company.missed())
        self.session.enter(self._follower)
        if self.session.by_mail and (self.session.decision or self.session.over):
            self._follower.play_back()

    def _tell_missed(self, missed: list[str]) -> None:
        if missed and self.session.game.race(self.session.history.head.state):
            # The clock of the race must not run behind a dialog.
            self.app.tell(missed[0])
        elif missed:
            self.app.open(Dialog("While you were away", missed, guard=Guard(self.app.clock.now())))

    async def on_unmount(self) -> None:
        self.session.room.leave(self._follower)
        await self._venue.leave()

    # Catching up.

    def follow(self) -> None:
        session, app = self.session, self.app
        # On one terminal, the bots and the clock wait for whatever the player has opened.
        session.room.hold(self, not (self.is_active or session.company))
        self._table.advance()
        self._race.follow()
        self._follow_decision()
        if session.room.race_clock and self.in_sight:
            app.changes_in(race_keys.FRAME_SECONDS)
        # Not over a dialog, where the next letter that is typed might be a yes.
        request, is_new_end = session.request, self._result_shown != session.room.version
        if request and request is not self._ballot_shown and not app.screen.is_modal:
            self._ballot_shown = request
            app.open(game_dialogs.Ballot(session, request))
            if session.company:
                app.bell()
        elif session.over and is_new_end and self.is_active and not self._table.playing:
            self._open_result()

    def _follow_decision(self) -> None:
        old, decision, session = self._choosing, self.session.decision, self.session
        if decision is None:
            self._choosing = None
        elif not old or old.decision != decision:
            self._choosing = Choosing(session, decision, self._table.panels.arranger)
            by_itself = not old and decision.version > self._follower.first_version
            self._grace = _GRACE_SECONDS if by_itself else 0
            if old:
                self._choosing.carry_on_from(old)
            elif by_itself and session.company:
                self.app.bell()
        choosing = self._choosing
        if choosing and not choosing.guard and self.is_active and not self._table.playing:
            guard = Guard.for_a_secret if choosing.decision.question.shows_secret else Guard
            choosing.guard = guard(self.app.clock.now() + self._grace)

    def _open_result(self) -> None:
        self._table.advance()
        version = self.session.room.version
        staged = version not in (self._result_shown, self._follower.first_version)
        self._result_shown = version
        self.app.open(ResultScreen(self.session, self._venue, self._scene(), staged=staged))

    # Showing.

    def _scene(self) -> Scene[Any]:
        scene, timer = self._table.scene_at(self.session.history.head), self.session.room.race_clock
        scene.odds = self.app.settings.odds and self.session.allows_help
        if timer:
            scene.time_left = timer.time_left(self.app.clock.now())
        elif self._choosing:
            # A copy, so that a panel can tell when it has changed.
            scene.arranger = copy(self._choosing.arranger)
            scene.move = "" if self._table.playing else self._choosing.move
        return scene

    def show(self) -> None:
        session, scene, company = self.session, self._scene(), self.session.company
        self.heading = self._table.title(scene, company)
        self._table.show(scene)
        self._log.show_latest(self._follower.log_lines())
        if company and self._talk.display:
            self._talk.show_latest(talk_lines(company.talk))
        if timer := session.room.race_clock:
            self._prompt.show(self._race.prompt(timer, scene))
        else:
            choosing = self._choosing if self.is_active else None
            prompt = game_text.prompt(session, choosing, scene, self.has_class("roomy"))
            self._prompt.show(replace(prompt, least_rows=self._least_rows(scene)))
        super().show()

    def _least_rows(self, scene: Scene[Any]) -> int:
        """The prompt keeps its height through a turn, so that the log does not jump."""
        if scene.view.seat not in self.session.seats or self._follower.recap:
            return 1
        return self._prompt.outer_size.height if scene.seen else self._table.panels.prompt_rows

    def key_hints(self) -> Sequence[KeyHint]:
        return game_text.key_hints(self.session, self._choosing, self._table)

    # Answering.

    async def intercept(self, press: Press | Click) -> bool:
        company, key = self.session.company, getattr(press, "key", "")
        if company and self.session.is_held and self.action_of(key) != "quit":
            self._tell_missed(await company.come_back())
            return True
        if isinstance(press, Press) and await self._race.takes(press, self.action_of(press.key)):
            return True
        self._was_at_rest = not self._table.playing
        self._table.animation.skip()
        return False

    async def gives_way_to_a_save(self) -> bool:
        if self.session.by_mail:
            await self._venue.leave()
        return self.session.by_mail

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "notes":
            return bool(self.session.game.wording.secrets)
        return bool(self.session.company) or action not in ("talk", "stand_in")

    def action_steer(self, action: str) -> None:
        if self._choosing:
            self._choosing.steer(action)

    def action_back(self) -> None:
        if self._choosing:
            self._choosing.step_back()

    async def action_confirm(self) -> None:
        if self.session.over:
            self._open_result()
        elif self.session.send_to:
            # An Enter that only skipped the end of the turn does no more.
            if self._was_at_rest:
                game_dialogs.send(self.app, self.session)
        elif not (choosing := self._choosing):
            self._follower.skip_to_own_decision()
        elif not choosing.arranger:
            await self.action_pick(choosing.index)
        elif move := choosing.arranger.press(self.session.view):
            await self._answer(choosing, move)

    async def action_pick(self, index: int) -> None:
        choosing = self._choosing
        if choosing and choosing.guard and index < len(choosing.offers):
            move = choosing.pick(index)
            if move and self.app.admitted_by(choosing.guard):
                await self._answer(choosing, move)

    async def _answer(self, choosing: Choosing, move: str) -> None:
        decision = choosing.decision
        if await self.session.answer(decision.seat, move, decision.version):
            game_dialogs.ask_for_notes(self.app, self.session, decision.seat)

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        match click.target, self._choosing:
            case ChoiceClicked(index), _:
                self.app.do(partial(self.action_pick, index))
            case MoveClicked(word), Choosing() as choosing if choosing.highlight_next_with(word):
                self.app.do(self.action_confirm)
            case PlaceClicked(place), Choosing() as choosing:
                choosing.start_arranging()
                if choosing.arranger:
                    choosing.arranger.point_at(place)
                    self.app.do(self.action_confirm)
            case "log", _:
                self.action_why()

    async def action_undo(self) -> None:
        await game_dialogs.undo_or_answer(self.app, self.session)

    async def action_redo(self) -> None:
        await self.session.redo()

    # Asking.

    def action_hint(self) -> None:
        advice = self.session.hint()
        if self._choosing:
            self._choosing.take_hint(advice)

    async def action_odds(self) -> None:
        self.session.require_help()
        self.app.say(f"Odds are {'off' if self.app.settings.odds else 'on'}.")
        with suppress(Refusal):
            await self.app.preferences.change(odds=not self.app.settings.odds)

    def action_help(self) -> None:
        def review() -> None:
            open_review(self.app, self._venue.playback())

        game_dialogs.show_help(self.app, self.session, self.key_list(), review)

    def action_timeline(self) -> None:
        self.app.open(TimelineScreen(self.session))

    def action_why(self) -> None:
        self.app.open(LogScreen(self._table.game_log, self.session.history.entries))

    def action_overview(self) -> None:
        self._table.advance()
        show_overview(self.app, self.session.game, self._scene())

    def action_notes(self) -> None:
        game_dialogs.ask_for_notes(self.app, self.session)

    def action_save(self) -> None:
        self.app.open(self._venue.save_dialog())

    def action_export(self) -> None:
        game_dialogs.ask_for_export(self.app, self.session, self._venue)

    def action_talk(self) -> None:
        if company := self.session.company:
            self.app.open(TalkDialog(company.talk))

    def action_stand_in(self) -> None:
        game_dialogs.ask_for_stand_in(self.app, self.session)

    def action_menu(self) -> None:
        self.app.start_over()
