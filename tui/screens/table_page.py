"""What the game, the timeline and the replay share: a game's panels at some position."""

import asyncio
from collections.abc import Iterable
from time import monotonic
from typing import Any

from core import narration
from core.history import Position, Rewind
from saves.save import Save
from tui.drawing.canvas import Canvas, Rect, clip, width_of
from tui.panels.log import Log, draw_log
from tui.panels.reel import Reel, Shot
from tui.panels.skin import Scene, letters_for
from tui.panels.skins import SKINS
from tui.screens.dialogs import Dialog, Picture
from tui.screens.page import Page

FRAME_SECONDS = 1 / 12
# For all screens of the process together, so that at a full server moves come before frames.
_MOST_FRAMES_A_SECOND = 200


class TablePage(Page):
    _frames_booked_until = 0.0

    def __init__(self, save: Save, viewer: int) -> None:
        super().__init__()
        self.save, self.game, self.history, self.names = save, save.game, save.history, save.names
        self.skin = SKINS[save.game.name]
        self.heading, self.game_theme = save.game.title, self.skin.theme
        self.letters = letters_for(save.names)
        self.reel = Reel()
        self.narration = Log(self.history, viewer, self.names)
        # The part of the reel that the last paint showed.
        self.shot: Shot | None = None
        self._frame: asyncio.TimerHandle | None = None

    @property
    def viewer(self) -> int:
        return self.narration.seat

    @property
    def position(self) -> Position:
        raise NotImplementedError

    @property
    def view(self) -> Any:
        return self.game.view(self.position.state, self.viewer)

    def play_out(self, position: Position, scale: float) -> None:
        if scale:
            seen_events = narration.seen_events(self.history, position, self.viewer, self.names)
            timed = ((seen, scale * self.skin.seconds(seen)) for seen in seen_events)
            self.reel.add(position.number, timed, monotonic())

    def scene(self) -> Scene[Any]:
        return Scene(view=self.view, names=self.names, letters=self.letters)

    def draw_table(self, canvas: Canvas, area: Rect, scene: Scene[Any]) -> Rect:
        """Returns the room that is left for the log and the prompt."""
        now = monotonic()
        self.shot = self.reel.shot(now)
        if self.shot:
            scene.view, scene.seen = self.shot.seen.after, self.shot.seen
            scene.progress, scene.move = self.shot.progress(now), ""
            self.next_frame()
        self._draw_seats(canvas, canvas.area.row(0), scene)
        return self.skin.draw(canvas, area, scene)

    def draw_log(
        self, canvas: Canvas, area: Rect, latest_first: Iterable[Position | Rewind]
    ) -> None:
        if area.height > 0:
            draw_log(canvas, area, self.narration.lines(latest_first, self.shot))

    def seat_note(self, seat: int) -> str:
        return self.skin.standing(self.shot.seen.after if self.shot else self.view, seat)

    def _draw_seats(self, canvas: Canvas, bar: Rect, scene: Scene[Any]) -> None:
        x = width_of(self.heading) + 3
        room = min(26, (bar.width - x) // len(self.names))
        for seat, name in enumerate(self.names, 1):
            in_turn = seat == scene.view.seat and not scene.view.over
            note = self.seat_note(seat)
            name = clip(name, room - len(note) - 6)
            spans = [
                ("►" if in_turn else " ", "gold on bar bold"),
                scene.chip(seat),
                (f" {name} ", "text on bar bold" if in_turn else "dim on bar"),
                (note, "gold on bar"),
            ]
            x = canvas.write(Rect(x, 0, room, 1), spans) + (room > 18)

    def next_frame(self, seconds: float = FRAME_SECONDS) -> None:
        """Nothing ticks unless a paint asks for it, so an idle screen costs nothing."""
        if self._frame is None:
            now = monotonic()
            turn = max(now, TablePage._frames_booked_until) + 1 / _MOST_FRAMES_A_SECOND
            TablePage._frames_booked_until = turn
            self._frame = self.table_app.later(max(seconds, turn - now), self._frame_due)

    async def _frame_due(self) -> None:
        self._frame = None
        if self.table_app.page is self:
            await self.tick()
            self.table_app.repaint()

    async def tick(self) -> None:
        """Just before a frame is painted."""

    async def closed(self) -> None:
        if self._frame:
            self._frame.cancel()

    def do_overview(self) -> None:
        view = self.view
        if overview := self.skin.overview:
            scene = self.scene()

            def draw(canvas: Canvas, area: Rect) -> None:
                overview.draw(canvas, area, scene)

            self.ask(Picture(overview.name.title(), overview.size(view), draw, "overview"))
        else:
            lines = self.game.wording.describe(view, self.names)
            self.ask(Dialog("Where everyone is", lines, opener="overview"))
