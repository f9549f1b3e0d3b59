"""The state of a choice while it is being made: the highlight, the piece in hand, and the hint."""

from collections.abc import Callable

from core.game import Advice
from tui.panels.game_panels import Arranger
from tui.session.decision import Offer, PendingDecision
from tui.session.session import Session
from tui.terminal.gate import Guard

_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_JUMPS = {"page_up": -10, "page_down": 10, "first": -999, "last": 999}
_REARRANGE = Offer("", "Rearrange (or press →)", "Rearrange")
_MOST_AT_ONCE = 8


def _group_of(move: str) -> str:
    return " ".join(move.split()[:2])


class Choosing:
    def __init__(
        self, session: Session, decision: PendingDecision, arranger: Callable[[], Arranger] | None
    ) -> None:
        self.decision = decision
        self._session = session
        self._new_arranger = arranger
        self._group = ""
        self.offers = self._offers()
        self.lesson = session.guidance.lesson(decision)
        self.index = 0
        self.hint = ""
        self.arranger: Arranger | None = None
        # Set once the decision is on the screen.
        self.guard: Guard | None = None
        if advice := session.guidance.unasked_hint(decision):
            self.take_hint(advice)

    def _offers(self) -> list[Offer]:
        """Returns the choices to show.

        A long list is grouped, and then chosen from in two steps.
        """
        offers = list(self.decision.offers)
        if self._group:
            return [offer for offer in offers if _group_of(offer.move) == self._group]
        if len(offers) > _MOST_AT_ONCE:
            groups = dict.fromkeys(_group_of(offer.move) for offer in offers)
            offers = [self._session.offer(group) for group in groups]
        return [*offers, _REARRANGE] if self.decision.rearrangings else offers

    @property
    def _moves(self) -> list[str]:
        return [offer.move for offer in self.offers]

    def _open_group(self, group: str) -> None:
        if group != self._group:
            self._group = group
            self.index = 0
            self.offers = self._offers()

    def pick(self, index: int) -> str:
        """Takes a choice. Returns its move, or "" if it only leads to further choices."""
        offer = self.offers[index]
        if offer is _REARRANGE:
            self.start_arranging()
        elif offer.move in self.decision.legal:
            return offer.move
        else:
            self._open_group(offer.move)
        return ""

    def carry_on_from(self, old: "Choosing") -> None:
        """Keeps the cursor and the guard if this is the old decision again, after a rearranging."""
        before = old.decision
        now = self.decision
        if now.rearrangings and (before.seat, before.question) == (now.seat, now.question):
            self.arranger = old.arranger
            self.guard = old.guard

    @property
    def move(self) -> str:
        """The highlighted move, or "" while rearranging."""
        return "" if self.arranger else self.offers[self.index].move

    def steer(self, action: str) -> None:
        if self.arranger:
            self.arranger.steer(action)
        elif action in ("left", "right") and self.decision.rearrangings:
            self.start_arranging()
        elif action in _STEPS:
            self.index = (self.index + _STEPS[action]) % len(self.offers)
        else:
            self.index = max(0, min(len(self.offers) - 1, self.index + _JUMPS[action]))

    def start_arranging(self) -> None:
        if self._new_arranger and self.decision.rearrangings and not self.arranger:
            self.arranger = self._new_arranger()
            self.index = 0

    def step_back(self) -> None:
        if self.arranger and not self.arranger.let_go():
            self.arranger = None
        elif self._group:
            self._open_group("")

    def take_hint(self, advice: Advice) -> None:
        self._open_group("")
        if advice.move not in self._moves and _group_of(advice.move) in self._moves:
            self._open_group(_group_of(advice.move))
        if advice.move in self._moves:
            self.index = self._moves.index(advice.move)
        self.hint = f"Hint: {self._session.offer(advice.move).label}. {advice.reason}"

    def highlight_next_with(self, word: str) -> bool:
        """Moves on to a choice that names `word`. True if it already is the only such one."""
        naming = [n for n, move in enumerate(self._moves) if word in move.replace(",", " ").split()]
        if naming == [self.index]:
            return True
        if naming:
            later = [index for index in naming if index > self.index]
            self.index = later[0] if later else naming[0]
        return False
