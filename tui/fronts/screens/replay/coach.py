"""One decision of a review, on the pieces as they stood: to look at, or to try again.

A try is played in a copy of the game that is kept nowhere.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult

from core.game import AnyGame
from core.review.reviewing import Mistake
from tui.fronts.screens.common.choosing import Choosing, ChoosingPage
from tui.play.session.viewing import Viewing
from tui.render.drawing.canvas import Span
from tui.render.panels.game_panels import Scene, Tag
from tui.render.panels.log import LogPanel
from tui.render.panels.picking import Picker
from tui.render.panels.play_area import PlayArea, picker_for
from tui.render.panels.question import QuestionLine, enter_button, picker_button, picker_hints
from tui.render.terminal.gate import Guard
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.app import bind
from tui.render.widgets.bars import KeyHint

_PLAYED = Tag("×", "played", "white on red bold")
_BETTER = Tag("✓", "better", "black on green bold")


class CoachScreen(ChoosingPage):
    BINDINGS = bind("take_over", "undo", "hint")
    place = "replay"

    def __init__(
        self, viewing: Viewing, mistakes: Sequence[Mistake], index: int, *, is_trying: bool
    ) -> None:
        if is_trying:
            viewing.require_taking_over()
        super().__init__()
        self._viewing = viewing
        self._mistakes = mistakes
        self._index = index
        self._mistake = mistakes[index]
        self._is_trying = is_trying
        self._try = viewing.retry(self._mistake)
        self.game_name = self._try.story.game.name
        self._desk = LogPanel()
        self._area = PlayArea(self._try.story, self._desk)
        self._guard = Guard(self.app.clock.now())
        self._choosing = self._new_choosing()

    def body(self) -> ComposeResult:
        yield self._area

    def _new_choosing(self, at: str = "") -> Choosing:
        picker = picker_for(self._try.story.now, self._mistake.seat)
        return Choosing(picker.point_at(at), self._move, self._guard)

    @property
    def choosing(self) -> Choosing | None:
        return self._choosing if self._is_trying and not self._try.outcome else None

    @property
    def _picker(self) -> Picker:
        return self._choosing.picker

    # Showing.

    def follow(self) -> None:
        self._area.advance()

    def _scene(self) -> Scene[Any]:
        scene = self._area.scene_for(self._try.story.now)
        if self.choosing:
            scene.picker = self._picker
        elif not self._is_trying:
            scene.picker, scene.tags = _marked(self._picker, self._mistake, self._try.story.game)
        elif not scene.view.over:
            # The turn has passed, but it is this seat's pieces that are to be seen.
            scene.view = replace(scene.view, seat=self._mistake.seat)
        return scene

    def show(self) -> None:
        scene = self._scene()
        self._area.show(scene)
        self.heading = self._area.title(self._try.story.now, scene)
        self._area.question.show(self._question_line(scene))
        self._desk.show_latest([], self._notes())
        super().show()

    def _question_line(self, scene: Scene[Any]) -> QuestionLine:
        mistake = self._mistake
        keymap = self.app.preferences.keymap
        is_last = self._index + 1 == len(self._mistakes)
        button = enter_button(keymap, "Done" if is_last else "Next mistake")
        if self.choosing:
            text, button = self._picker.question, picker_button(self._picker, keymap)
        elif self._try.outcome:
            text = self._try.outcome.verdict
        else:
            text = f"This cost {mistake.cost:.1f} {self._try.unit}."
            if not mistake.cost:
                text = "This looked costly, and was not."
        return QuestionLine([scene.chip(mistake.seat)], text, button=button, ink="text on bar bold")

    def _notes(self) -> list[Span]:
        mistake = self._mistake
        if self.choosing:
            challenge = f"In the game: {mistake.label}. Can you do better?"
            note = self._picker.on_enter.note
            return [(note, "gold bold"), (challenge, "info"), (self._picker.stakes, "text")]
        if outcome := self._try.outcome:
            return [("" if self._area.playing else outcome.turn, "text"), (outcome.why, "info")]
        if not mistake.cost:
            return [(f"✓ {mistake.label}", "good"), (mistake.why, "info")]
        better = f"✓ {mistake.better_label}", "good"
        played = f"× {mistake.label}", "bad"
        why = mistake.why, "info"
        # What comes last may not fit, but the marks on the pieces show it too.
        return [why, better, played] if self.has_class("phone") else [better, why, played]

    def key_hints(self) -> Sequence[KeyHint]:
        if self.choosing:
            # A finger chooses on the pieces.
            keymap = self.app.preferences.keymap
            choosing = [] if self.app.has_buttons else picker_hints(self._picker, keymap)
            return [*choosing, ("hint", "answer"), ("back", "review")]
        if self._is_trying:
            return [("undo", "try another"), ("take_over", "play on from here"), ("back", "review")]
        return [
            ("left right", "others" if self.app.has_buttons else "other decisions"),
            ("back", "review"),
        ]

    def last_key_hints(self) -> Sequence[KeyHint]:
        return [] if self.has_class("phone") else super().last_key_hints()

    # Keys and clicks.

    async def intercept(self, press: Press | Click) -> bool:
        was_playing = self._area.playing is not None
        self._area.animation.skip()
        # An Enter that skips the dice does not also skip their outcome.
        is_only_a_skip = was_playing and self.action_of(press.key) == "confirm"
        return await super().intercept(press) or is_only_a_skip

    def _go_to(self, index: int, *, is_trying: bool) -> None:
        self.app.switch_screen(
            CoachScreen(self._viewing, self._mistakes, index, is_trying=is_trying)
        )

    def _go_to_another(self, index: int) -> None:
        """Opens a decision to be tried, where it can be, so that its answer is not given away."""
        self._go_to(index, is_trying=self._viewing.may_try(self._mistakes[index]))

    def action_hint(self) -> None:
        self._go_to(self._index, is_trying=False)

    def steer(self, action: str) -> None:
        super().steer(action)
        if not self._is_trying and action in ("left", "right"):
            step = 1 if action == "right" else -1
            self._go_to_another((self._index + step) % len(self._mistakes))

    async def confirm(self) -> None:
        if not self.app.admitted_by(self._guard):
            return
        if self.choosing:
            await super().confirm()
        elif self._index + 1 < len(self._mistakes):
            self._go_to_another(self._index + 1)
        else:
            self.action_back()

    async def _move(self, move: str) -> None:
        for record in await self._try.move(move):
            self._area.play_out(record, self.app.animation_scale, self.app.clock.now())
        if not self._try.outcome:
            self._choosing = self._new_choosing(self._picker.at)

    def action_undo(self) -> None:
        self._go_to(self._index, is_trying=True)

    def action_take_over(self) -> None:
        self.app.go_to(self._viewing.take_over(self._try.record, new_dice=False))


def _marked(picker: Picker, mistake: Mistake, game: AnyGame) -> tuple[Picker, dict[str, Tag]]:
    """The picker that shows the better move, and tags on what that and the played one differ in."""
    played = picker.showing(mistake.move) or picker
    better = picker.showing(mistake.better) or picker
    if game.is_rearranging(mistake.better):
        return picker.point_at(better.held), dict.fromkeys((better.held, better.at), _BETTER)
    if better.held != played.held:
        # They differ in the first step of the choice.
        played = picker.point_at(played.held or played.at)
        better = picker.point_at(better.held or better.at)
    tags = {spot: _PLAYED for spot in played.chosen if spot not in better.chosen}
    tags |= {spot: _BETTER for spot in better.chosen if spot not in played.chosen}
    return better, tags
