"""The review: the graph, what skill and luck came to, and the moments that mattered."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from core.errors import Refusal
from core.review.reviewing import Mistake, Review, TurningPoint
from saves.log.reviewing import SaveReview
from tui.drawing.canvas import Span
from tui.drawing.columns import Column, fitted
from tui.panels.chances import ChancesPanel, Graph, StepClicked
from tui.panels.game_panels import letters_for, seat_ink
from tui.reports import review_text
from tui.screens.common.dialogs import Dialog
from tui.screens.common.working import WorkingPage
from tui.session.venue import Viewing
from tui.widgets.app import bind, inked
from tui.widgets.bars import KeyHint
from tui.widgets.controls import Choice, ChoiceList
from tui.widgets.panel import Panel

Moment = Mistake | TurningPoint
_HOW_TO_READ = (
    "Each band of the graph is a player's chance to win. ▲ marks a turning point, and ? a costly "
    "decision.",
    "Gave up: what the expert's choices would have added, on what that player knew then.",
    "Luck: what the rolls and draws gave, above their average. It is called good or bad only "
    "outside the range of about nine games in ten.",
)


def _mark_of(moment: Moment) -> str:
    return "?" if isinstance(moment, Mistake) else "▲"


class _Moments(ChoiceList):
    BINDINGS: ClassVar[list[BindingType]] = bind(left="screen.move(-1)", right="screen.move(1)")


class ReviewScreen(WorkingPage):
    BINDINGS: ClassVar[list[BindingType]] = bind("take_over")
    DEFAULT_CLASSES = "centred"
    place = "replay"

    def __init__(
        self,
        viewing: Viewing,
        viewer: int,
        watch: Callable[[int, Review], None],
        step: int | None = None,
    ) -> None:
        """`watch` shows a step in the replay."""
        save = viewing.save
        if not (viewing.allows_help or save.history.head.state.over):
            raise Refusal("At this table there is no review until the game is over.")
        self._job = SaveReview(save, viewer)
        super().__init__(self._job.work(), viewing.review_turn)
        self._viewing = viewing
        self._viewer = viewer
        self._watch = watch
        self._names = save.names
        self._steps = list(save.history.line())
        self._letters = letters_for(save.names)
        self._no_winner = save.game.wording.no_winner
        self.game_name = save.game.name
        self.heading = f"Review{'' if self._job.over else ' so far'}: {save.game.title}"
        self._graph = ChancesPanel()
        self._seats = Static()
        self._words = Static(classes="words")
        self._list = _Moments(numbered=False, round_the_ends=False)
        self._moments: list[Moment] = []
        # The step that is pointed at, unless that is the highlighted moment's.
        self._pointed = step
        self._highlighted = 0

    def body(self) -> ComposeResult:
        yield Widget(self._graph, self._seats, self._list, self._words, classes="review")

    def follow(self) -> None:
        review = self._job.review
        if review and not self._list.choices:
            self._moments = self._moments_of(review)
            labels = list(map(self._label, self._moments)) or [inked("Nothing stands out.")]
            self._list.offer(list(map(Choice, labels)))
            self.set_focus(self._list)
            self._go_to_the_moment_at(self._pointed)
        if self._highlighted != (self._list.highlighted or 0):
            self._pointed = None
            self._highlighted = self._list.highlighted or 0

    def _moments_of(self, review: Review) -> list[Moment]:
        """Returns the people's mistakes, the viewer's first; the turning points; and the bots'."""
        people = sorted(self._viewing.save.humans, key=lambda seat: seat != self._viewer)
        bots = [seat for seat in range(1, len(self._names) + 1) if seat not in people]
        return [
            *review_text.costliest(review, people),
            *review.turning_points,
            *review_text.costliest(review, bots),
        ]

    def _go_to_the_moment_at(self, step: int | None) -> None:
        """Highlights the moment that the replay shows at this step, if there is one."""
        for index, moment in enumerate(self._moments):
            if moment.step_shown == step:
                self._list.highlighted = index
                self._pointed = None
                return

    @property
    def _moment(self) -> Moment | None:
        """The highlighted moment, unless another step is pointed at."""
        if not self._moments:
            return None
        moment = self._moments[self._highlighted]
        return moment if self._pointed in (None, moment.step) else None

    @property
    def _step(self) -> int:
        if self._moment:
            return self._moment.step
        if self._pointed is not None:
            return self._pointed
        return len(self._steps) - 1

    def _chip(self, seat: int) -> Span:
        return (f" {self._letters[seat - 1]} ", seat_ink(seat)) if seat else ("   ", "text")

    def _label(self, moment: Moment) -> Content:
        mark = _mark_of(moment)
        if isinstance(moment, Mistake):
            figure = f"{-moment.cost:.1f}"
            words = moment.label
        else:
            figure = f"{moment.change:+.0%}"
            words = moment.text if moment.seat else f"{self._no_winner}: {moment.text}"
        return inked(
            (f"{mark}{moment.step:>4} ", "title"), self._chip(moment.seat), f"{figure:>6}  {words}"
        )

    def _seat_table(self, review: Review) -> list[Content]:
        narrow = self.has_class("phone")
        name_width = 0 if narrow else 21
        figures = Column(8, right=True), Column(10, right=True), Column(8, right=True)
        headings = "pts" if narrow else f"In {review.unit}", "gave up", "decisions", "luck"
        rows = [inked(("".join(fitted(headings, [Column(3 + name_width), *figures])), "dim"))]
        for number, seat in enumerate(review.seats, 1):
            if seat.decisions is None:
                continue
            texts = (
                f" {seat.name}",
                f"{seat.given_up:.1f}",
                str(seat.decisions),
                f"{seat.luck:+.1f}",
            )
            cells = fitted(texts, [Column(name_width), *figures])
            ink = "dim" if seat.verdict == "fair" else f"{seat.verdict} bold"
            rows.append(inked(self._chip(number), *cells, "  ", (str(seat.verdict), ink)))
        return rows

    def _explanation(self, review: Review) -> list[Span]:
        moment = self._moment
        if not isinstance(moment, Mistake):
            return [(self._job.told[self._step], "text")]
        played, better, why = review_text.mistake_lines(moment, review.unit)
        if self.has_class("phone"):
            return [(better, "good"), (why, "info")]
        return [(played, "text"), (better, "good"), (why, "info")]

    def show(self) -> None:
        judge = self._job.judge
        if review := self._job.review:
            # Of two moments at one step, the first gives the mark.
            marks = {moment.step: _mark_of(moment) for moment in reversed(self._moments)}
            self._graph.show(Graph(review, self._letters, self._no_winner, self._step, marks))
            table = self._seat_table(review)
            if judge.remark:
                table.append(inked((judge.remark, "info")))
            words = list(map(inked, self._explanation(review)))
        else:
            working = f" Reviewing {self.progress_bar}" if self.is_working else ""
            table = [inked((working, "title"))]
            words = [inked((judge.caveat, "info"))]
        text = Content("\n").join(table)
        if self._seats.content != text:
            self._seats.update(text)
        self._words.update(Content("\n").join(words), layout=False)
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        if not self._job.review:
            return [("back", "back")]
        can_try = self._can_be_tried and self._viewing.can_take_over
        again = [("take_over", "try it again")] if can_try else []
        steer = ("up down", "moment"), ("left right", "step")
        return [*again, ("confirm", "watch"), *steer, ("back", "back")]

    @property
    def _can_be_tried(self) -> bool:
        return self._steps[self._step].seat in self._viewing.save.humans

    def action_move(self, by: int) -> None:
        step = self._step + by * self._graph.steps_in_a_column
        self._pointed = max(0, min(len(self._steps) - 1, step))

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        if isinstance(click.target, StepClicked):
            self._pointed = click.target.step
            self.app.changed()

    def on_option_list_option_selected(self) -> None:
        self.follow()
        if review := self._job.review:
            step = self._moment.step_shown if self._moment else self._step
            self.app.do(lambda: self._watch(step, review))

    def action_take_over(self) -> None:
        if not (self._job.review and self._can_be_tried):
            raise Refusal("Point at a move that a person made, to try it again.")
        self.app.go_to(self._viewing.take_over(self._steps[self._step - 1], False))

    def action_help(self) -> None:
        lines = [*_HOW_TO_READ, self._job.judge.caveat, "", *self.key_list()]
        self.app.open(Dialog("The review", lines, opener="help"))
