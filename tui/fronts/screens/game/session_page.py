"""What the game's screen and its result have in common: the actions of a session."""

from collections.abc import Sequence
from typing import ClassVar

from tui.fronts.screens.common.page import Page
from tui.fronts.screens.game import game_dialogs
from tui.fronts.screens.game.export_dialogs import ask_for_export
from tui.fronts.screens.game.talk_dialog import TalkDialog
from tui.play.seen.description import ClockShown
from tui.play.seen.talk import Remark, Talk
from tui.play.session.session import Session
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.app import bind


class SessionPage(Page):
    """The key of any action that the session offers performs it, unless a binding has that key."""

    BINDINGS = bind("undo", "timeline", "export", "menu", "talk")
    place = "game"
    opens_fields: ClassVar[Sequence[str]] = ("talk",)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.presenter = game_dialogs.GamePresenter(self.app, session)
        self.game_name = session.story.game.name
        self.game_id = session.story.now.game_id
        self._offered = {action.id for action in session.describe().actions}
        self._last_remark_read: Sequence[Remark] = ()

    def own_clock(self) -> ClockShown | None:
        return self.session.describe().here.clock

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "talk" or "talk" in self._offered

    def actions_with_keys(self) -> set[str]:
        return super().actions_with_keys() | self._offered

    async def intercept(self, press: Press | Click) -> bool:
        action = self.action_of(press.key)
        if action not in self._offered or action in super().actions_with_keys():
            return await super().intercept(press)
        await self.presenter.perform(action)
        return True

    async def action_undo(self) -> None:
        """Goes back to the last choice or, if a vote was put off, opens that vote again."""
        if ballot := self.session.describe().own_ballot:
            self.app.open(game_dialogs.BallotDialog(self.session, ballot, self.app.clock.now()))
        else:
            await self.presenter.perform("undo")

    def action_timeline(self) -> None:
        from tui.fronts.screens.game.timeline import TimelineScreen

        self.app.open(TimelineScreen(self.session))

    def action_export(self) -> None:
        ask_for_export(self.app, self.session.viewing)

    @property
    def _table_talk(self) -> Talk:
        return self.session.describe().here.talk or Talk()

    @property
    def has_unread_talk(self) -> bool:
        return any(each not in self._last_remark_read for each in self._table_talk.remarks[-1:])

    def action_talk(self) -> None:
        def read() -> Talk:
            self._last_remark_read = self._table_talk.remarks[-1:]
            return self._table_talk

        async def say(words: str) -> None:
            await self.presenter.perform("say", words)
            read()

        self.app.open(TalkDialog(read, say))

    def action_menu(self) -> None:
        self.app.start_over()

    def open_review(self) -> None:
        from tui.fronts.screens.replay.viewer import open_review

        open_review(self.app, self.session.viewing, self.session.story.viewer)
