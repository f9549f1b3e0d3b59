"""The game screen. It presents a session, and passes on the player's answers.

The pages that open from it are imported when they are needed, so that a game starts sooner.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import ComposeResult

from core.errors import Refusal
from tui.fronts.screens.common.choosing import Choosing, ChoosingPage
from tui.fronts.screens.game import game_buttons, game_dialogs, game_text
from tui.fronts.screens.game.answering import Answering
from tui.fronts.screens.game.listener import ScreenListener
from tui.fronts.screens.game.race_keys import RaceKeys
from tui.fronts.screens.game.session_page import SessionPage
from tui.fronts.screens.game.talk_dialog import talk_lines
from tui.fronts.screens.replay.overview import show_overview
from tui.play.seen.description import ClockShown, Description
from tui.play.seen.replies import Confirmation, Hint, Missed, Reply
from tui.play.session.session import Session
from tui.render.panels.game_panels import POINTER, Scene
from tui.render.panels.log import LogPanel, TalkPanel
from tui.render.panels.picking import Picker
from tui.render.panels.play_area import PlayArea
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.app import bind
from tui.render.widgets.bars import KeyHint
from tui.render.widgets.buttons import BarButton
from tui.render.widgets.panel import Panel


class GameScreen(SessionPage, ChoosingPage):
    BINDINGS = bind("hint", "why", "overview", "odds")
    opens_fields = ("save", "export", "talk")
    escape_opens_a_menu = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # As of the latest catching up. The gate catches up before each key and each frame.
        self._now = session.describe()
        self._talk = TalkPanel()
        self._log = LogPanel()
        talk = [self._talk] if self._now.offers("talk") else []
        self._area = PlayArea(session.story, *talk, self._log)
        self._race = RaceKeys(self.app, session)
        self._listener = ScreenListener(self.app, session, self._area, self._race)
        self._answering = Answering(self.app, session, self._area, self.presenter.present)
        self._ballot_shown = ""
        self._result_shown = -1
        self._offers_shown: set[Confirmation] = set()
        self._was_at_rest = True

    def body(self) -> ComposeResult:
        yield self._area

    def on_mount(self) -> None:
        self.session.listen(self._listener)

    async def on_unmount(self) -> None:
        self.session.stop_listening(self._listener)
        await self.session.leave()

    @property
    def choosing(self) -> Choosing | None:
        return self._answering.choosing

    @property
    def _picker(self) -> Picker | None:
        return self.choosing.picker if self.choosing else None

    # Catching up.

    def follow(self) -> None:
        session = self.session
        app = self.app
        for notice in session.take_notices():
            self._present(notice)
        session.look_away(self, not self.is_active)
        self._race.follow(self.in_sight)
        self._area.advance()
        self._now = now = session.describe()
        self._answering.follow(now, self._listener.first_version, self.is_active)
        ballot = now.own_ballot
        is_new_end = now.sight.over and self._result_shown != now.version
        # Not over a dialog, where the next letter that is typed might be a yes.
        if ballot and ballot.number != self._ballot_shown and not app.screen.is_modal:
            self._ballot_shown = ballot.number
            app.open(game_dialogs.BallotDialog(session, ballot, app.clock.now()))
            if ballot.is_from_elsewhere:
                app.bell()
        elif is_new_end and self.is_active and not self._area.playing:
            self._open_result(now)

    def _present(self, reply: Reply) -> None:
        """Also presents the replies that are shown on the pieces."""
        match reply:
            case Hint():
                self._answering.take_hint(reply)
            case Missed():
                self._show_missed(reply)
            case _:
                self.presenter.present(reply)

    def _show_missed(self, missed: Missed) -> None:
        if not missed.lines:
            self._listener.play_back(missed.moves)
        elif self._race.is_running or len(self.session.describe().sight.due) > 1:
            # A clock must not run, or start when the others come, behind a dialog.
            self.app.tell(missed.lines[0])
        else:
            game_dialogs.show_missed(self.app, self.session, missed)

    def _open_result(self, now: Description) -> None:
        from tui.fronts.screens.game.result import ResultScreen

        staged = now.version not in (self._result_shown, self._listener.first_version)
        self._result_shown = now.version
        self.app.open(ResultScreen(self.session, self._offers_shown, staged=staged))

    # Showing.

    def _scene(self, now: Description) -> Scene[Any]:
        scene = self._area.scene_for(now.sight)
        scene.odds = self.app.settings.odds and now.here.allows_help
        scene.race = self._race.scene()
        if self._picker and not (scene.race or self._area.playing):
            scene.picker = self._picker
            if now.lesson and now.lesson.about:
                scene.tags = {now.lesson.about: POINTER}
        return scene

    def show(self) -> None:
        now = self._now
        keymap = self.app.preferences.keymap
        area = self._area
        scene = self._scene(now)
        self.heading = area.title(now.sight, scene, now.here)
        area.show(scene)
        if scene.race:
            area.question.show(area.panels.race_line(scene, scene.race))
        else:
            area.question.show(game_text.question_line(now, self._picker, area, scene, keymap))
        told = [(self._answering.hint, "good"), (self._answering.secret, "title bold")]
        notes = game_text.desk_notes(now, scene, told, keymap, self.has_class("roomy"))
        self._log.show_latest(area.latest_lines(), notes)
        if now.here.talk and self._talk.display:
            self._talk.show_latest(talk_lines(now.here.talk))
        super().show()

    def own_clock(self) -> ClockShown | None:
        return self._now.here.clock

    def key_hints(self) -> Sequence[KeyHint]:
        if self._race.is_running:
            return self._race.key_hints()
        keymap = self.app.preferences.keymap
        return game_text.key_hints(self._now, self._picker, self._area, keymap)

    def last_key_hints(self) -> Sequence[KeyHint]:
        escape = "back", "put back" if self._picker and self._picker.held else "menu"
        return [escape] if self.has_class("phone") else [escape, ("help", "help")]

    def buttons(self) -> Sequence[BarButton]:
        is_holding = bool(self._picker and self._picker.held)
        can_skip = ("confirm", "skip") in self.key_hints()
        return game_buttons.for_the_bar(self._now, can_skip, is_holding, self.has_unread_talk)

    def asked(self) -> object:
        return None if self._race.is_running else self.choosing and self.choosing.guard

    # Keys and clicks.

    async def intercept(self, press: Press | Click) -> bool:
        now = self._now
        action = self.action_of(press.key)
        if now.is_held and action != "quit":
            self._present(await self.session.perform("come_back"))
            return True
        if await self._race.takes(press, action, action in self.opens_fields):
            return True
        if self.choosing and now.lesson and press.key == game_text.END_THE_LESSONS and not action:
            await self.presenter.perform("no_lessons")
            return True
        self._was_at_rest = not self._area.playing
        self._area.animation.skip()
        return await super().intercept(press)

    @property
    def gives_way_to_a_save(self) -> bool:
        """A game by mail is closed, so that the file that has come back can move it on."""
        return self.session.describe().offers("send")

    async def give_way(self) -> None:
        await self.session.leave()

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        if click.target == "log" and not self.app.is_upright:
            self.action_why()

    def action_back(self) -> None:
        if self.choosing and self.choosing.picker.held:
            self.choosing.step_back()
            return
        now = self.session.describe()
        share = partial(self.presenter.perform, "send") if now.here.send_to else self.action_export
        no_lessons = partial(self.presenter.perform, "no_lessons")
        more = game_buttons.for_the_menu(self.app, now, no_lessons) if self.app.has_buttons else []
        game_dialogs.show_menu(self.app, self.session, self.action_timeline, share, more)

    async def confirm(self) -> None:
        now = self._now
        if now.sight.over:
            self._open_result(now)
        elif now.here.send_to:
            # An Enter that only skipped the end of the turn does no more.
            if self._was_at_rest:
                await self.presenter.perform("send")
        elif self.choosing:
            await super().confirm()
        else:
            self._listener.skip_to_own_decision()

    async def action_hint(self) -> None:
        self._present(await self.session.perform("hint"))

    async def action_odds(self) -> None:
        self.session.describe().require_help()
        self.app.say(f"Odds are {'off' if self.app.settings.odds else 'on'}.")
        with suppress(Refusal):
            await self.app.preferences.change(odds=not self.app.settings.odds)

    def action_help(self) -> None:
        game_dialogs.show_help(self.app, self.session, self.key_list(), self.open_review)

    def action_why(self) -> None:
        from tui.fronts.screens.replay.log_page import LogScreen

        story = self.session.story
        self.app.open(LogScreen(story, range(story.version)))

    def action_overview(self) -> None:
        self._area.advance()
        now = self.session.describe()
        show_overview(self.app, now.sight, self._scene(now))
