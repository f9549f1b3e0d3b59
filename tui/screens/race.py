"""The game screen during a live rescue: its keys, its countdown and its call to roll."""

from math import ceil
from time import monotonic
from typing import TYPE_CHECKING, Any

from tui.drawing.canvas import Canvas, Rect, Span
from tui.panels.skin import Scene
from tui.screens.prompt import draw_heading
from tui.session.race_clock import RaceClock

if TYPE_CHECKING:
    from tui.screens.playing import PlayingPage

# After a race, its keys answer nothing until they have been let alone for this long.
_QUIET_SECONDS = 0.8
_FRAME_SECONDS = 0.15
_METER = 4


class RaceKeys:
    def __init__(self, page: "PlayingPage") -> None:
        self._page = page
        self._glass: RaceClock | None = None
        self._deaf_until = 0.0

    @property
    def sand(self) -> float | None:
        return self._glass.time_left(monotonic()) if self._glass else None

    def follow(self, glass: RaceClock | None) -> None:
        if self._glass and not glass:
            self._deaf_until = monotonic() + _QUIET_SECONDS
        self._glass = glass

    async def takes(self, key: str) -> bool:
        page = self._page
        self.follow(page.room.race_clock)
        action = page.keymap.action(key, "game") or ""
        if not (action == "confirm" or action.startswith("rescue_") or key.isdigit()):
            return False
        if self._glass and not page.dialog:
            for seat in page.seats:
                if action in (self._action_of(seat), f"rescue_{seat}"):
                    await page.room.try_in_race(seat)
            return True
        if page.press.time < self._deaf_until:
            self._deaf_until = page.press.time + _QUIET_SECONDS
            return True
        return False

    def _action_of(self, seat: int) -> str:
        return "confirm" if len(self._page.seats) == 1 else f"rescue_{seat}"

    def draw(self, canvas: Canvas, desk: Rect, scene: Scene[Any]) -> Rect:
        """Takes the bottom of the desk, and returns the rest."""
        page, glass, now = self._page, self._page.room.race_clock, monotonic()
        assert glass is not None
        self.follow(glass)
        page.next_frame(_FRAME_SECONDS)
        due = page.room.open_game.due
        rest, mine = desk.split_top(desk.height - 2)
        call = page.game.wording.ask(page.view, due[0], page.names).text
        clock: Span = f" GO! {ceil(glass.end - now)} ", "white on red bold"
        if now < glass.start:
            clock = f" Ready… {ceil(glass.start - now)} ", "black on amber bold"
        draw_heading(canvas, mine, [clock, (f" {call}", "text on bar bold")])
        keys: list[Span] = []
        for seat in due:
            if seat in page.seats and not page.room.is_bot(seat):
                key = page.keymap.shown(self._action_of(seat))
                if "space" in page.keymap.keys[self._action_of(seat)]:
                    key = "Space"
                keys += [
                    scene.chip(seat),
                    (" hammer ", "text"),
                    (f" {key} ", "black on select bold"),
                ]
                ready = int(_METER * glass.readiness(seat, now))
                keys += [("█" * ready, "good"), ("░" * (_METER - ready), "faint"), ("  ", "text")]
        canvas.write(mine.row(1), keys or [("The rescuers are rolling. Hold your breath.", "dim")])
        return rest
