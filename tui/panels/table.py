"""A game's table at some position, with new moves played out. Game, replay and timeline use it."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from textual.app import ComposeResult
from textual.widget import Widget

from core import narration
from core.history import Position, Rewind
from saves.save import Save
from tui.drawing.canvas import Span, clip, width_of
from tui.panels.animation import AnimationQueue, TimedEvent
from tui.panels.game_panels import Scene, letters_for
from tui.panels.log import Log, LogPanel
from tui.panels.registry import PANELS
from tui.terminal.driver import is_in_sight
from tui.widgets.app import BaseApp

FRAME_SECONDS = 1 / 12


class _Desk(Widget):
    BLANK, DEFAULT_CLASSES = True, "desk"


class TableView(Widget):
    app: BaseApp
    BLANK = True

    def __init__(self, save: Save, viewer: int, below: Widget, *, with_log: bool = True) -> None:
        """`below` goes under the log, in the room that the game's own panels leave."""
        super().__init__()
        self.save, self.panels = save, PANELS[save.game.name]
        self.letters = letters_for(save.names)
        self.game_log = Log(save.history, viewer, save.names)
        self.animation = AnimationQueue()
        # The event that is being played out.
        self.playing: TimedEvent | None = None
        self._log_panel = LogPanel()
        desk = _Desk(self._log_panel, below) if with_log else _Desk(below)
        self._table = self.panels.table(desk)

    def compose(self) -> ComposeResult:
        yield self._table

    def play_out(self, position: Position, scale: float, now: float) -> None:
        if scale:
            save = self.save
            seen = narration.seen_events(save.history, position, self.game_log.seat, save.names)
            timed = ((event, scale * self.panels.seconds(event)) for event in seen)
            self.animation.add(position.number, timed, now)

    def advance(self) -> None:
        """Moves the animation on to the present, and asks for its next frame."""
        self.playing = self.animation.playing(now := self.app.clock.now())
        if self.playing and is_in_sight(self.screen):
            self.app.changes_in(FRAME_SECONDS, self.animation.seconds_left(now))

    def scene_at(self, position: Position) -> Scene[Any]:
        view = self.save.game.view(position.state, self.game_log.seat)
        scene = Scene(
            game_id=self.save.header.id, view=view, names=self.save.names, letters=self.letters
        )
        if playing := self.playing:
            scene.view, scene.seen = playing.seen.after, playing.seen
            scene.progress = playing.progress(self.app.clock.now())
        return scene

    def show(self, scene: Scene[Any], latest_first: Iterable[Position | Rewind] = ()) -> None:
        """`latest_first` are the records for the log."""
        for panel in self._table.panels:
            panel.show(scene)
        if self._log_panel.is_mounted:
            lines = self.game_log.lines(latest_first, self.playing)
            self._log_panel.show(list(islice(lines, self.app.size.height // 2)))

    def title(self, scene: Scene[Any], status: Callable[[int], str] = lambda _: "") -> list[Span]:
        """The game and its players, for the title bar."""
        names, heading = self.save.names, f" {self.save.game.title}  "
        room = min(26, (self.app.layout_size.width - width_of(heading)) // len(names))
        spans = [(heading, "gold on bar bold")]
        for seat, name in enumerate(names, 1):
            in_turn = seat == scene.view.seat and not scene.view.over
            note = f"{self.panels.standing(scene.view, seat)} {status(seat)}".strip()
            spans += [
                ("►" if in_turn else " ", "gold on bar bold"),
                scene.chip(seat),
                (
                    f" {clip(name, room - len(note) - 6)} ",
                    "text on bar bold" if in_turn else "dim on bar",
                ),
                (f"{note} " if room > 18 else note, "gold on bar"),
            ]
        return spans
