"""A choice on the pieces, and the page whose keys and clicks make it."""

from collections.abc import Awaitable, Callable
from functools import partial

from tui.fronts.screens.common.page import Page
from tui.play.actions import SEAT_ACTIONS, STEERING
from tui.render.panels.picking import SPOT_KEYS, Answer, Picker, SpotClicked
from tui.render.terminal.gate import Guard
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.panel import Panel


class Choosing:
    """One choice, from when it comes up until it gives its move to `make`."""

    def __init__(
        self, picker: Picker, make: Callable[[str], Awaitable[None]], guard: Guard | None = None
    ) -> None:
        self.picker = picker
        self._first_step = picker
        self._make = make
        # What the answer asks for, if the decisions that follow it are not asked.
        self.plan: tuple[str, ...] = ()
        # Set once the choice is on the screen.
        self.guard = guard

    def point_to(self, move: str) -> None:
        self.picker = self._first_step.showing(move) or self.picker

    def step_back(self) -> None:
        self.picker = self._first_step.point_at(self.picker.held)

    async def carry_out(self, answer: Answer) -> None:
        if answer.then:
            self.picker = answer.then
        else:
            self.plan = answer.plan
            await self._make(answer.move)


class ChoosingPage(Page):
    """It takes the keys of a choice itself: a binding's messages cost a tenth of a move."""

    has_digits = True

    @property
    def choosing(self) -> Choosing | None:
        """The choice that the player is asked, if there is one."""
        raise NotImplementedError

    def steer(self, action: str) -> None:
        if choosing := self.choosing:
            choosing.picker = choosing.picker.steer(action)

    async def confirm(self) -> None:
        choosing = self.choosing
        if choosing and choosing.guard and self.app.admitted_by(choosing.guard):
            await choosing.carry_out(choosing.picker.on_enter)

    async def intercept(self, press: Press | Click) -> bool:
        if isinstance(press, Click):
            return False
        keymap = self.app.preferences.keymap
        choosing = self.choosing
        action = self.action_of(press.key)
        # Where there is nothing to choose, Space is only another Enter.
        marks = press.key == "space" and keymap.space_marks
        is_free = keymap.action(press.key, "game") in (None, *SEAT_ACTIONS)
        if marks and choosing and len(choosing.picker.spots) > 1:
            if choosing.guard:
                await self._take_space(choosing)
        elif action == "confirm":
            await self.confirm()
        elif action in STEERING:
            self.steer(action)
        elif choosing and is_free and press.key in SPOT_KEYS:
            await self._take_click(choosing.picker.spot_with(press.key))
        else:
            return not keymap.is_used(press.key)
        return True

    async def _take_space(self, choosing: Choosing) -> None:
        """Marks the spot at the cursor. Space makes no choice final, so a slip costs nothing."""
        picker = choosing.picker
        answer = picker.on_space or (None if picker.at else picker.on_enter)
        if not answer:
            key = self.app.preferences.keymap.shown("confirm")
            self.app.say_briefly(f"The cursor is your choice. {key} makes it final.")
        elif self.app.admitted_by(choosing.guard):
            await choosing.carry_out(answer)

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        if isinstance(click.target, SpotClicked):
            self.app.do(partial(self._take_click, click.target.spot))

    async def _take_click(self, spot: str) -> None:
        choosing = self.choosing
        if choosing and choosing.guard and spot in choosing.picker.spots:
            await choosing.carry_out(choosing.picker.on_click(spot))
