"""Keeps up with the decision that waits: asks it, or answers it if it is not asked."""

from collections.abc import Callable
from functools import partial

from core.errors import Refusal
from tui.fronts.screens.common.choosing import Choosing
from tui.play.seen.description import Description
from tui.play.seen.replies import Hint, Reply
from tui.play.seen.sight import Decision
from tui.play.session.session import Session
from tui.render.panels.play_area import PlayArea, picker_for
from tui.render.terminal.gate import Guard
from tui.render.widgets.app import BaseApp

# Time to notice a decision that comes up by itself while the player is pressing keys.
_GRACE_SECONDS = 0.25


class Answering:
    def __init__(
        self, app: BaseApp, session: Session, area: PlayArea, present: Callable[[Reply], None]
    ) -> None:
        self._app = app
        self._session = session
        self._area = area
        self._present = present
        self._decision: Decision | None = None
        self._choosing: Choosing | None = None
        self._grace = 0.0
        self._is_automatic = False
        self._is_being_answered = False
        # The moves that the player's last answer asked for.
        self._plan: tuple[str, ...] = ()
        self.hint = ""
        # What the player has found out since their last answer.
        self.secret = ""

    @property
    def choosing(self) -> Choosing | None:
        return None if self._is_automatic else self._choosing

    def follow(self, now: Description, first_version: int, is_in_front: bool) -> None:
        """Catches up with the decision. `first_version` is the version when the screen opened."""
        decision = now.decision
        if decision is None:
            self._choosing = None
        elif decision is not self._decision:
            came_by_itself = not self._decision and decision.version > first_version
            self._grace = _GRACE_SECONDS if came_by_itself else 0
            self._begin(now, decision)
            if came_by_itself and now.here.has_others_online and not self._is_automatic:
                self._app.bell()
        self._decision = decision
        if decision and self._choosing and is_in_front and not self._area.playing:
            self._put_up(now, decision, self._choosing)

    def _begin(self, now: Description, decision: Decision) -> None:
        old = self._choosing
        before = self._decision
        picker = picker_for(now.sight, decision.seat)
        self._choosing = choosing = Choosing(picker, partial(self._move, decision))
        # After an undo the player wants to be where they are, so nothing moves by itself.
        is_asked = decision.is_asked(asks_order=self._app.settings.ask_order)
        self._is_automatic = not (is_asked or now.is_after_an_undo)
        self._is_being_answered = False
        self.hint = ""
        if now.is_after_an_undo:
            self.secret = ""
        is_same = before and (before.seat, before.question) == (decision.seat, decision.question)
        # If the same question comes again after a move, the cursor stays where it was.
        if old and is_same and decision.rearrangings:
            choosing.picker = picker.point_at(old.picker.at)
            choosing.guard = old.guard
        if now.hint:
            self.take_hint(now.hint)

    def take_hint(self, hint: Hint) -> None:
        if choosing := self.choosing:
            choosing.point_to(hint.offer.move)
            self.hint = f"Hint: {hint.offer.label}. {hint.reason}"

    def _put_up(self, now: Description, decision: Decision, choosing: Choosing) -> None:
        if not choosing.guard:
            shown = self._app.clock.now() + self._grace
            is_secret = decision.question.shows_secret
            choosing.guard = Guard.for_a_secret(shown) if is_secret else Guard(shown)
        # A move would end a vote.
        if self._is_automatic and not (self._is_being_answered or now.ballot):
            self._is_being_answered = True
            answer = partial(self._app.do, partial(self._make_unasked_move, decision))
            if self._app.clock.is_busy:
                # Nobody has pressed a key for it. So play slows down until the screens keep up.
                self._app.clock.in_turn(answer)
            else:
                answer()

    async def _make_unasked_move(self, decision: Decision) -> None:
        now = self._session.describe()
        if decision is not now.decision:
            return
        if now.ballot:
            # The vote began while this move waited for its turn.
            self._is_being_answered = False
            return
        planned = [move for move in self._plan if move in decision.legal]
        move = planned[0] if planned else decision.sight.plain_answer(decision.legal)
        try:
            await self._move(decision, move)
        except Refusal:
            # The disk may be full. The player can try again with Enter.
            self._is_automatic = False
            raise
        finally:
            self._app.changed()

    async def _move(self, decision: Decision, move: str) -> None:
        taught = not self._is_automatic
        if choosing := self.choosing:
            self._plan = choosing.plan
            self.secret = ""
        secrets = await self._session.answer(decision.seat, move, decision.version, taught=taught)
        if secrets and not secrets.is_shared:
            # A notice would lie over the pieces through the next decision.
            self.secret = " ".join(secrets.new)
        else:
            self._present(secrets)
