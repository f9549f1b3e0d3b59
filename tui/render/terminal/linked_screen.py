"""A screen that is laid out and composed when the gate says so, and not by a timer.

So a frame never shows half of a change, however slow the machine is.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from textual import events, on
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from tui.render.terminal.gate import Gate


class GatedApp(App[None]):
    gate: Gate


class LinkedScreen(Screen[None]):
    app: GatedApp
    # Whether it has had a message since it was last laid out.
    is_stale = False
    needs_a_frame = False
    # The screens of one game share their drawings.
    game_id = ""
    _open_places: dict[Widget, Region] | None = None

    def on_idle(self, event: events.Idle) -> None:
        # Textual's own handler would start the timer.
        event.prevent_default()
        self.is_stale = True
        self.app.gate.put()

    @on(events.ScreenResume)
    def _keep_the_styles(self, event: events.ScreenResume) -> None:
        # Each widget got its styles when it was mounted, a moment ago.
        event.refresh_styles = False

    def open_place_of(self, widget: Widget) -> Region | None:
        """Where a widget is on the terminal, if all of it is in sight and nothing lies over it."""
        if self is not self.app.screen:
            return None
        if self._open_places is None:
            self._open_places = dict(_open_places(self))
        return self._open_places.get(widget)

    def lay_out(self) -> None:
        self.is_stale = False
        self._on_timer_update()

    def _compositor_refresh(self) -> None:
        # Textual composes after each layout, and a new screen is laid out several times.
        self.needs_a_frame = True
        self._open_places = None
        self.app.gate.put()

    def compose_frame(self) -> None:
        self.needs_a_frame = False
        super()._compositor_refresh()

    @property
    def in_sight(self) -> bool:
        return is_in_sight(self)


def _open_places(screen: Screen[Any]) -> Iterator[tuple[Widget, Region]]:
    placed = []
    for widget in screen.walk_children(Widget):
        with suppress(NoWidget):
            placed.append((widget, screen.find_widget(widget)))
    for widget, at in placed:
        above = (other.visible_region for _, other in placed if other.order > at.order)
        if at.visible_region == at.region and not any(map(at.region.overlaps, above)):
            yield widget, at.region


def is_in_sight(screen: Screen[Any]) -> bool:
    """Whether the screen is the top one, or lies right behind a dialog that is.

    Textual's `is_current` also holds for a screen that another one covers completely.
    """
    stack = screen.app.screen_stack
    if stack and stack[-1].is_modal:
        return screen in stack[-2:]
    return screen in stack[-1:]
