"""A game's pieces at a position, with new moves animated, for the game, replay and timeline."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widget import Widget

from tui.play.clock import Alarm
from tui.play.seen.description import Circumstances
from tui.play.seen.sight import Sight
from tui.play.seen.story import LogLine, Reached, Story
from tui.render.drawing.canvas import Span
from tui.render.panels.animation import AnimationQueue, TimedEvent
from tui.render.panels.game_panels import GamePanel, Scene, scene_of
from tui.render.panels.picking import Picker, by_their_labels
from tui.render.panels.question import QuestionBar
from tui.render.panels.registry import PANELS
from tui.render.panels.title import title_of
from tui.render.terminal.linked_screen import is_in_sight
from tui.render.widgets.app import BaseApp

# A screen that falls further behind than this catches up at once.
_LONGEST_SECONDS = 9.0


def picker_for(sight: Sight, seat: int) -> Picker:
    """The choice on the game's pieces or, if it has none for this, among the moves' labels."""
    legal = sight.legal[seat]
    picker = PANELS[sight.game.name].picker(sight.view, legal, sight.names)
    if not picker:
        labels = {move: sight.label(move) for move in legal}
        picker = by_their_labels(sight.question(seat).text, labels)
    return picker.offering(sight.plain_answer)


class _Desk(Widget):
    BLANK = True
    DEFAULT_CLASSES = "desk"


class PlayArea(Widget):
    app: BaseApp
    BLANK = True

    def __init__(self, story: Story, *desk: Widget) -> None:
        """`desk` has the widgets for the space that the game's own panels leave free."""
        super().__init__()
        self.story = story
        self.panels = PANELS[story.game.name]
        self.animation = AnimationQueue()
        # The event that is being played out.
        self.playing: TimedEvent | None = None
        self._scene: Scene[Any] | None = None
        self._frame: Alarm | None = None
        self._lines: Sequence[LogLine] = ()
        self._lines_told_to: object = None
        self.question = QuestionBar()
        self._desk = _Desk(*desk)
        self._game_layout = self.panels.layout(self.question, self._desk)

    def compose(self) -> ComposeResult:
        yield self._game_layout

    def play_out(self, record: int, scale: float, now: float, keep_up: bool = True) -> None:
        if keep_up and self.animation.seconds_left(now) > _LONGEST_SECONDS:
            self.animation.skip()
        if scale:
            events = self.story.events(record)
            timed = ((event, scale * self.panels.seconds(event)) for event in events)
            self.animation.add(record, timed, now)

    def advance(self) -> None:
        """Moves the animation on to the present, and asks for its next frame."""
        now = self.app.clock.now()
        self.playing = self.animation.playing(now)
        self._ask_for_a_frame(now)

    def _ask_for_a_frame(self, now: float) -> None:
        self._cancel_the_frame()
        if (playing := self.playing) and is_in_sight(self.screen):
            wanted = playing.next_frame(now) if self._moving_panels else playing.end
            at_latest = self.animation.seconds_left(now)
            self._frame = self.app.clock.frame_after(wanted - now, at_latest, self._draw_a_frame)

    def _cancel_the_frame(self) -> None:
        if self._frame:
            self._frame.cancel()

    def on_unmount(self) -> None:
        self._cancel_the_frame()

    @property
    def _moving_panels(self) -> list[GamePanel[Any]]:
        event = self.playing and self.playing.seen.event
        return [panel for panel in self._game_layout.panels if isinstance(event, panel.animates)]

    def _draw_a_frame(self) -> None:
        """Does only what is needed: most frames change one panel, and only the last needs all."""
        app = self.app
        now = app.clock.now()
        playing = self.animation.playing(now)
        if not (playing and self._scene and app.is_at_rest):
            app.changed()
            return
        self.playing = playing
        self._ask_for_a_frame(now)
        if self._scene.seen is not playing.seen:
            app.show_again()
            return
        scene = replace(self._scene, progress=playing.progress(now))
        for panel in self._moving_panels:
            panel.show(scene)
        app.paint()

    def scene_for(self, sight: Sight) -> Scene[Any]:
        """The scene of that position or, while an event is played out, of that event."""
        scene = scene_of(sight)
        scene.upright = self.app.is_upright
        scene.has_keys = self.app.has_keys
        if playing := self.playing:
            scene.view = playing.seen.after
            scene.seen = playing.seen
            scene.progress = playing.progress(self.app.clock.now())
        return scene

    @property
    def reached(self) -> Reached | None:
        playing = self.playing
        return Reached(playing.record, playing.seen.before.turn, playing.told) if playing else None

    def latest_lines(self) -> Sequence[LogLine]:
        """The latest lines of the log, as far as the animation has got. The latest comes first."""
        most = max(1, self._desk.outer_size.height)
        told_to = self.story.version, self.reached, most
        if told_to != self._lines_told_to:
            self._lines_told_to = told_to
            self._lines = list(islice(self.story.latest_lines(self.reached), most))
        return self._lines

    def show(self, scene: Scene[Any]) -> None:
        self._scene = scene
        self._game_layout.show(scene)

    def title(
        self, sight: Sight, scene: Scene[Any], here: Circumstances | None = None
    ) -> list[Span]:
        return title_of(sight, scene, self.app.layout_size.width, here)
