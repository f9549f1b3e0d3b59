"""What helps a player to decide: lessons, hints, odds, the rule at hand and their own secrets."""

from collections.abc import Callable, Sequence

from core.errors import Refusal
from core.game import Lesson
from saves.log.contest import require_no_contest
from saves.log.save import Save
from tui.play.reports.manual import rule_text
from tui.play.seen.description import Description
from tui.play.seen.replies import Handlers, Hint, Menu, Secrets
from tui.play.seen.sight import Decision
from tui.play.settings.preferences import Preferences


def hint_for(decision: Decision) -> Hint:
    return Hint(decision.offer(decision.advice.move), decision.advice.reason)


class Guidance:
    def __init__(
        self, save: Save, preferences: Preferences, describe: Callable[[], Description]
    ) -> None:
        self._save = save
        self._preferences = preferences
        self._describe = describe

    def actions(self) -> Handlers:
        actions: Handlers = {
            "overview": lambda _: Menu("Where everyone is", self._describe().sight.overview),
            "odds": self._odds,
            "hint": self._hint,
            "rule": self._rule,
            "no_lessons": self._end_the_lessons,
        }
        return {**actions, "notes": self._notes} if self._save.game.wording.secrets else actions

    def next_lesson(self, decision: Decision) -> tuple[str, Lesson] | None:
        """The first lesson on this kind of decision that the player has not had, with its name."""
        if not self._preferences.settings.lessons:
            return None
        kind = f"{self._save.game.name}/{decision.question.kind}"
        for number, lesson in enumerate(decision.question.lessons, 1):
            name = f"{kind}-{number}" if number > 1 else kind
            if name not in self._preferences.learned:
                return name, lesson
        return None

    def note_the_lesson(self, decision: Decision | None) -> None:
        if decision and (lesson := self.next_lesson(decision)):
            self._preferences.learn(lesson[0])

    async def _end_the_lessons(self, _: str) -> str:
        await self._preferences.change(lessons=False)
        return "No more lessons. The settings can bring them back."

    def _hint(self, _: str) -> Hint:
        now = self._describe()
        now.require_help()
        require_no_contest(self._save, "hints")
        if self._preferences.settings.hints == "off":
            raise Refusal("Hints are off. The settings can turn them on.")
        return hint_for(now.require_decision())

    def _odds(self, _: str) -> Menu:
        now = self._describe()
        now.require_help()
        return Menu("Odds", now.sight.odds or ["There are no odds to give."])

    def _rule(self, _: str) -> Menu:
        rule = self._describe().require_decision().question.rule
        return Menu("The rule", [rule_text(self._save.game, rule)])

    def notes_of(self, seat: int) -> list[str]:
        game = self._save.game
        return game.wording.notes(game.view(self._save.history.head.state, seat))

    def _notes(self, _: str) -> Secrets:
        now = self._describe()
        if not now.seats:
            raise Refusal("There are no secret notes for you in this game.")
        return self.secrets(sorted(now.seats, key=lambda seat: seat != now.sight.view.seat))

    def secrets(self, seats: Sequence[int], new: Sequence[str] = ()) -> Secrets:
        title = self._save.game.wording.secrets
        notes = {self._save.names[s - 1]: self.notes_of(s) or [f"No {title} yet."] for s in seats}
        return Secrets(title, notes, len(self._describe().seats) > 1, new)
