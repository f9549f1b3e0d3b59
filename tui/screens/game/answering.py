"""Keeps up with the decision that waits, and turns a player's keys and clicks into its answer."""

from functools import partial

from tui.panels.game_panels import MoveClicked, PlaceClicked
from tui.panels.prompt import ChoiceClicked
from tui.panels.table import TableView
from tui.screens.game import game_dialogs
from tui.screens.game.choosing import Choosing
from tui.session.session import Session
from tui.terminal.gate import Guard
from tui.widgets.app import BaseApp

# Time to notice a decision that comes up by itself while the player is pressing keys.
_GRACE_SECONDS = 0.25


class Answering:
    def __init__(self, app: BaseApp, session: Session, table: TableView) -> None:
        self._app = app
        self._session = session
        self._table = table
        self.choosing: Choosing | None = None
        self._grace = 0.0

    def follow(self, first_version: int, is_in_front: bool) -> None:
        """Catches up with the decision. `first_version` is the version when the screen opened."""
        session = self._session
        old = self.choosing
        decision = session.decision
        if decision is None:
            self.choosing = None
        elif not old or old.decision != decision:
            self.choosing = Choosing(session, decision, self._table.panels.arranger)
            came_by_itself = not old and decision.version > first_version
            self._grace = _GRACE_SECONDS if came_by_itself else 0
            if old:
                self.choosing.carry_on_from(old)
            elif came_by_itself and session.venue.has_others_online:
                self._app.bell()
        choosing = self.choosing
        if choosing and not choosing.guard and is_in_front and not self._table.playing:
            shown = self._app.clock.now() + self._grace
            is_secret = choosing.decision.question.shows_secret
            choosing.guard = Guard.for_a_secret(shown) if is_secret else Guard(shown)

    async def confirm(self) -> None:
        choosing = self.choosing
        if not choosing:
            return
        if not choosing.arranger:
            await self.pick(choosing.index)
        elif move := choosing.arranger.press(self._session.view):
            await self._answer(choosing, move)

    async def pick(self, index: int) -> None:
        choosing = self.choosing
        if choosing and choosing.guard and index < len(choosing.offers):
            move = choosing.pick(index)
            if move and self._app.admitted_by(choosing.guard):
                await self._answer(choosing, move)

    async def _answer(self, choosing: Choosing, move: str) -> None:
        decision = choosing.decision
        if await self._session.answer(decision.seat, move, decision.version):
            game_dialogs.ask_for_notes(self._app, self._session, decision.seat)

    def click(self, target: object) -> None:
        choosing = self.choosing
        if not choosing:
            return
        match target:
            case ChoiceClicked(index):
                self._app.do(partial(self.pick, index))
            case MoveClicked(word) if choosing.highlight_next_with(word):
                self._app.do(self.confirm)
            case PlaceClicked(place):
                choosing.start_arranging()
                if choosing.arranger:
                    choosing.arranger.point_at(place)
                    self._app.do(self.confirm)
