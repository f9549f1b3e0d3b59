"""A player's way to one answer: the highlight, the piece in hand, and the hint."""

from collections.abc import Callable

from core.game import Advice
from tui.panels.game_panels import Arranger
from tui.session.session import Decision, Session
from tui.terminal.gate import Guard

_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_JUMPS = {"page_up": -10, "page_down": 10, "first": -999, "last": 999}


class Choosing:
    def __init__(
        self, session: Session, decision: Decision, arranger: Callable[[], Arranger] | None
    ) -> None:
        self.decision, self._session, self._new_arranger = decision, session, arranger
        self.moves = decision.choices
        self.labels = session.labels(self.moves)
        if decision.can_rearrange:
            self.labels.append("Rearrange (or press →)")
        self.lesson = session.lesson(decision)
        self.index, self.hint = 0, ""
        self.arranger: Arranger | None = None
        # Set once the decision is on the screen.
        self.guard: Guard | None = None
        if advice := session.unasked_hint(decision):
            self.take_hint(advice)

    def carry_on_from(self, old: "Choosing") -> None:
        """After a rearranging it is still the same decision, so quick keys go on counting."""
        before, now = old.decision, self.decision
        if now.can_rearrange and (before.seat, before.question) == (now.seat, now.question):
            self.arranger, self.guard = old.arranger, old.guard

    @property
    def move(self) -> str:
        """The highlighted one."""
        return "" if self.arranger or self.index >= len(self.moves) else self.moves[self.index]

    def steer(self, action: str) -> None:
        if self.arranger:
            self.arranger.steer(action)
        elif action in ("left", "right") and self.decision.can_rearrange:
            self.start_arranging()
        elif action in _STEPS:
            self.index = (self.index + _STEPS[action]) % len(self.labels)
        else:
            self.index = max(0, min(len(self.labels) - 1, self.index + _JUMPS[action]))

    def start_arranging(self) -> None:
        if self._new_arranger and self.decision.can_rearrange and not self.arranger:
            self.arranger, self.index = self._new_arranger(), 0

    def step_back(self) -> None:
        if self.arranger and not self.arranger.let_go():
            self.arranger = None

    def take_hint(self, advice: Advice) -> None:
        if advice.move in self.moves:
            self.index = self.moves.index(advice.move)
        self.hint = f"Hint: {self._session.labels([advice.move])[0]}. {advice.reason}"

    def highlight_next_with(self, word: str) -> bool:
        """Moves on to a choice that names `word`. True if it already is the only such one."""
        naming = [n for n, move in enumerate(self.moves) if word in move.replace(",", " ").split()]
        if naming == [self.index]:
            return True
        self.index = ([n for n in naming if n > self.index] or naming or [self.index])[0]
        return False
