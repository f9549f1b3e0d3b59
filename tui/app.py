"""The Textual app: a stack of pages, and the one path that all input takes to the top one."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from tui.drawing.look import Look
from tui.screens.page import Page
from tui.session.settings import ANIMATION_SCALE, Preferences
from tui.terminal.abilities import Abilities
from tui.terminal.driver import Link, LinkedApp, Typed
from tui.terminal.keyboard import Click, Input, Paste, Press


class TableApp(LinkedApp, inherit_bindings=False):
    TITLE = "jungletable"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # Keys go through keys.py, in the order in which they arrived.
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(
        self,
        pages: Callable[[], list[Page]],
        preferences: Preferences,
        abilities: Abilities,
        link: Link | None = None,
    ) -> None:
        """`pages` makes the stack that the app starts with, the top one last."""
        super().__init__(link)
        self._first_pages = pages
        self.preferences = preferences
        self.abilities = abilities
        # The last line that the terminal gets.
        self.farewell = ""

    def on_mount(self) -> None:
        *below, top = self._first_pages()
        for page in below:
            self._stack(page)
        self.open(top)
        if self.preferences.problem and self.page:
            self.page.warn(self.preferences.problem)

    @property
    def page(self) -> Page | None:
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, Page) else None

    @property
    def animation_scale(self) -> float:
        return ANIMATION_SCALE[self.preferences.settings.animation] * self.abilities.animations

    def look(self, game_theme: str) -> Look:
        settings = self.preferences.settings
        return Look(
            game_theme if settings.theme == "auto" else settings.theme,
            self.abilities.colours,
            "ascii" if settings.ascii else self.abilities.charset,
        )

    def open(self, page: Page) -> None:
        if self.page:
            self.page.covered()
        self._stack(page)
        page.opened()
        page.uncovered()
        self.repaint_soon()

    def _stack(self, page: Page) -> None:
        page.table_app = self
        self.push_screen(page)

    async def close_page(self) -> None:
        if not (page := self.page):
            return
        await page.closed()
        self.pop_screen()
        if self.page:
            self.page.uncovered()
            self.repaint_soon()
        else:
            self.exit()

    async def start_over_with(self, page: Page) -> None:
        """Put `page` straight on top of the first one, which is the menu or the lobby."""
        while len(self.screen_stack) > 2 and self.page:
            await self.page.closed()
            self.pop_screen()
        self.open(page)

    def repaint(self) -> None:
        if self.page:
            self.page.repaint()

    async def on_typed(self, message: Typed) -> None:
        await self._take(message.what)

    async def on_event(self, event: events.Event) -> None:
        """Textual's own drivers, in tests and on Windows, join the same path here."""
        if isinstance(event, events.Key):
            named = event.key == "space" or not event.is_printable
            await self._take(Press(event.key if named else event.character or "", monotonic()))
        elif isinstance(event, events.MouseDown):
            await self._take(Click(event.screen_x, event.screen_y, monotonic()))
        elif isinstance(event, events.Paste):
            await self._take(Paste(event.text))
        elif not isinstance(event, events.InputEvent):
            await super().on_event(event)

    async def _take(self, what: Input) -> None:
        key = what.key if isinstance(what, Press) else ""
        if key == "ctrl+c":
            self.exit()
        elif key == "ctrl+z" and self.link:
            self.link.suspend()
        elif key == "ctrl+l":
            self.redraw_all()
        elif self.page:
            await self.page.take(what)
            # Keys that wait in line are all taken before the next paint.
            (self.repaint_soon if self.message_queue_size else self.repaint)()
