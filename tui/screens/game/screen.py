"""The game screen. It presents a session, and passes on the player's answers."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType

from core.errors import Refusal
from tui.actions import STEERING
from tui.panels.game_panels import Scene
from tui.panels.log import LogPanel, TalkPanel
from tui.panels.prompt import PromptPanel
from tui.panels.table import TableView
from tui.screens.common.dialogs import Dialog
from tui.screens.common.replies import present
from tui.screens.game import game_dialogs, game_text, race_keys
from tui.screens.game.answering import Answering
from tui.screens.game.listener import ScreenListener
from tui.screens.game.result import ResultScreen
from tui.screens.game.session_page import SessionPage
from tui.screens.game.talk_dialog import talk_lines
from tui.screens.replay.log_page import LogScreen
from tui.screens.replay.overview import show_overview
from tui.session.decision import Request
from tui.session.session import Session
from tui.terminal.gate import Guard
from tui.terminal.keyboard import Click, Press
from tui.widgets.app import DIGITS, bind
from tui.widgets.bars import KeyHint
from tui.widgets.panel import Panel


class GameScreen(SessionPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind("confirm", "redo", "why", "overview", "notes", "odds", "hint", "save", "stand_in"),
        *bind(**{action: f"steer('{action}')" for action in STEERING}),
        *DIGITS,
    ]
    opens_fields = ("save", "export", "talk")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._talk = TalkPanel()
        self._log = LogPanel()
        self._prompt = PromptPanel()
        talk = [self._talk] if session.can("talk") else []
        self._table = TableView(session.save, session.viewer, *talk, self._log, self._prompt)
        self._listener = ScreenListener(self.app, session, self._table)
        self._answering = Answering(self.app, session, self._table)
        self._race = race_keys.RaceKeys(session, self.app.clock)
        self._ballot_shown: Request | None = None
        self._result_shown = -1
        self._was_at_rest = True

    def body(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        session = self.session
        self._tell_missed(session.venue.missed())
        session.listen(self._listener)
        if session.decision or session.over:
            self._listener.play_back(session.venue.unseen_moves())

    def _tell_missed(self, missed: list[str]) -> None:
        if missed and self.session.game.race(self.session.history.head.state):
            # The clock of the race must not run behind a dialog.
            self.app.tell(missed[0])
        elif missed:
            self.app.open(Dialog("While you were away", missed, guard=Guard(self.app.clock.now())))

    async def on_unmount(self) -> None:
        self.session.stop_listening(self._listener)
        await self.session.venue.leave()

    # Catching up.

    def follow(self) -> None:
        session = self.session
        app = self.app
        session.look_away(self, not self.is_active)
        self._table.advance()
        self._race.follow()
        self._answering.follow(self._listener.first_version, self.is_active)
        if session.race_clock and self.in_sight:
            app.changes_in(race_keys.FRAME_SECONDS)
        request = session.undoing.own_ballot
        is_new_end = session.over and self._result_shown != session.version
        # Not over a dialog, where the next letter that is typed might be a yes.
        if request and request is not self._ballot_shown and not app.screen.is_modal:
            self._ballot_shown = request
            app.open(game_dialogs.Ballot(session, request, app.clock.now()))
            if session.undoing.is_asked_from_elsewhere(request):
                app.bell()
        elif is_new_end and self.is_active and not self._table.playing:
            self._open_result()

    def _open_result(self) -> None:
        self._table.advance()
        version = self.session.version
        staged = version not in (self._result_shown, self._listener.first_version)
        self._result_shown = version
        self.app.open(ResultScreen(self.session, self._scene(), staged=staged))

    # Showing.

    def _scene(self) -> Scene[Any]:
        scene = self._table.scene_at(self.session.history.head)
        scene.odds = self.app.settings.odds and self.session.guidance.is_allowed
        if timer := self.session.race_clock:
            scene.time_left = timer.time_left(self.app.clock.now())
        elif choosing := self._answering.choosing:
            # A copy, so that a panel can tell when it has changed.
            scene.arranger = copy(choosing.arranger)
            scene.move = "" if self._table.playing else choosing.move
        return scene

    def show(self) -> None:
        session = self.session
        scene = self._scene()
        self.heading = self._table.title(scene, session.venue)
        self._table.show(scene)
        self._log.show_latest(self._listener.log_lines())
        if session.venue.talk and self._talk.display:
            self._talk.show_latest(talk_lines(session.venue.talk))
        if timer := session.race_clock:
            self._prompt.show(self._race.prompt(timer, scene))
        else:
            choosing = self._answering.choosing if self.is_active else None
            prompt = game_text.prompt(session, choosing, scene, self.has_class("roomy"))
            self._prompt.show(replace(prompt, least_rows=self._least_rows(scene)))
        super().show()

    def _least_rows(self, scene: Scene[Any]) -> int:
        """Returns the prompt's least height.

        It is kept through a turn, so the log does not jump.
        """
        if scene.view.seat not in self.session.seats or self._listener.recap:
            return 1
        return self._prompt.outer_size.height if scene.seen else self._table.panels.prompt_rows

    def key_hints(self) -> Sequence[KeyHint]:
        return game_text.key_hints(self.session, self._answering.choosing, self._table)

    # Keys and clicks.

    async def intercept(self, press: Press | Click) -> bool:
        action = self.action_of(press.key) if isinstance(press, Press) else ""
        if self.session.is_held and action != "quit":
            self._tell_missed(await self.session.venue.come_back())
            return True
        if isinstance(press, Press) and await self._race.takes(press, action):
            return True
        self._was_at_rest = not self._table.playing
        self._table.animation.skip()
        return False

    async def gives_way_to_a_save(self) -> bool:
        """A game by mail is closed, so that the file that has come back can move it on."""
        if not self.session.can("send"):
            return False
        await self.session.venue.leave()
        return True

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        if click.target == "log":
            self.action_why()
        else:
            self._answering.click(click.target)

    def action_steer(self, action: str) -> None:
        if choosing := self._answering.choosing:
            choosing.steer(action)

    def action_back(self) -> None:
        if choosing := self._answering.choosing:
            choosing.step_back()

    async def action_confirm(self) -> None:
        if self.session.over:
            self._open_result()
        elif self.session.venue.send_to:
            # An Enter that only skipped the end of the turn does no more.
            if self._was_at_rest:
                game_dialogs.send(self.app, self.session)
        elif self._answering.choosing:
            await self._answering.confirm()
        else:
            self._listener.skip_to_own_decision()

    async def action_pick(self, index: int) -> None:
        await self._answering.pick(index)

    async def action_redo(self) -> None:
        await self.session.undoing.redo()

    def action_hint(self) -> None:
        advice = self.session.hint()
        if choosing := self._answering.choosing:
            choosing.take_hint(advice)

    async def action_odds(self) -> None:
        self.session.guidance.require_allowed()
        self.app.say(f"Odds are {'off' if self.app.settings.odds else 'on'}.")
        with suppress(Refusal):
            await self.app.preferences.change(odds=not self.app.settings.odds)

    def action_help(self) -> None:
        game_dialogs.show_help(self.app, self.session, self.key_list(), self.open_review)

    def action_why(self) -> None:
        self.app.open(LogScreen(self._table.game_log, self.session.history.entries))

    def action_overview(self) -> None:
        self._table.advance()
        show_overview(self.app, self.session.game, self._scene())

    def action_notes(self) -> None:
        game_dialogs.ask_for_notes(self.app, self.session)

    def action_save(self) -> None:
        present(self.app, self.session.venue.about(), opener="save")

    def action_stand_in(self) -> None:
        present(self.app, self.session.venue.stand_in_menu())
