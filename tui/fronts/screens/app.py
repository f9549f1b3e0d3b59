"""The Textual app. It takes each input to the top screen, and each change to all the screens."""

from collections.abc import Callable
from functools import partial
from math import inf
from os.path import isfile
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App
from textual.theme import Theme

from core.errors import Refusal
from saves.disk.shell import typed_path
from tui.fronts.screens.common.base import BaseScreen
from tui.play.actions import KEYED_ACTIONS, SEAT_ACTIONS
from tui.play.clock import Clock
from tui.play.seen.replies import Destination
from tui.play.settings.preferences import Preferences
from tui.render.drawing.depth import TRUE_COLOUR
from tui.render.drawing.palette import SHARED
from tui.render.panels.registry import palette_for
from tui.render.terminal.abilities import Abilities
from tui.render.terminal.driver import Link, textual_key
from tui.render.terminal.keyboard import Click, Paste, Press
from tui.render.terminal.layouts import latin_key
from tui.render.widgets.app import BaseApp

_MOVES_LIKE = {"wheel_up": "up", "wheel_down": "down", "shift+tab": "up", "tab": "down"}
_SWIPES = {"wheel_up": -1, "wheel_down": 1}
# A tap that comes sooner than this after a change was aimed at what was there before.
_AIMING_SECONDS = 0.35
_COLOURS = {"full": TRUE_COLOUR, "256": 256, "16": 16}


class JungleApp(BaseApp):
    TITLE = "jungletable"
    CSS_PATH = Path(__file__).with_name("screens.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    SUSPENDED_SCREEN_CLASS = ""

    def __init__(
        self,
        link: Link,
        abilities: Abilities,
        clock: Clock,
        preferences: Preferences,
        screen_for: Callable[[Destination | None], BaseScreen],
        first: Callable[[], BaseScreen] | None = None,
    ) -> None:
        """`first` makes a screen to begin with, in place of the menu or the lobby."""
        super().__init__(link, abilities, clock, preferences, screen_for)
        self._first = first or partial(screen_for, None)
        self._remapped: object = {}
        # Whether a game was open when the app was left for line mode.
        self.left_a_game = False
        # What a tap would answer, and since when.
        self._asked: object = None
        self._asked_since = -inf

    def on_load(self) -> None:
        """Chooses the theme before the style sheets are read, so that they are read only once."""
        self._follow_settings("")
        self._first_screen = self._first()
        self._follow_settings(self._first_screen.game_name)

    def on_mount(self) -> None:
        self.start_over(self._first_screen)
        del self._first_screen
        if self.preferences.problem:
            self.warn(self.preferences.problem)

    @property
    def _screens(self) -> list[BaseScreen]:
        return [s for s in self.screen_stack if isinstance(s, BaseScreen) and s.is_mounted]

    def follow(self) -> None:
        screens = self._screens
        for screen in screens:
            screen.fit_layout()
            screen.follow()
        games = [screen.game_name for screen in screens if screen.game_name]
        self._follow_settings(games[-1] if games else "")

    def show(self) -> None:
        for screen in self._screens:
            if screen.in_sight:
                screen.show()
        if self.has_buttons and self._screens:
            top = self._screens[-1]
            if (asked := (top, top.asked())) != self._asked:
                self._asked = asked
                self._asked_since = self.clock.now()

    def _follow_settings(self, game: str) -> None:
        self.charset = "ascii" if self.settings.ascii else self.abilities.charset
        self._follow_keys()
        self._follow_theme(game)

    def _follow_keys(self) -> None:
        if self._remapped == self.settings.keys:
            return
        self._remapped = self.settings.keys
        changed = {}
        for action, keys in self.preferences.keymap.keys.items():
            if keys != KEYED_ACTIONS[action].keys:
                changed[action] = ",".join(map(textual_key, keys))
        self.set_keymap(changed)

    def _follow_theme(self, game: str) -> None:
        colours = _COLOURS.get(self.settings.colours, self.abilities.colours)
        palette = palette_for(self.settings.theme, game, colours, self.charset != "ascii")
        self.palette = palette
        self.painter.colours = colours
        if self.theme == palette.name:
            return
        rgb = {name: palette.rgb[name] for name in SHARED}
        self.register_theme(
            Theme(
                palette.name,
                rgb["gold"],
                foreground=rgb["text"],
                background=rgb["page"],
                variables=rgb,
            )
        )
        if self.screen_stack:
            self.theme = palette.name
        else:
            self.set_reactive(App.theme, palette.name)
            self.stylesheet.set_variables(self.get_css_variables())

    # What the gate asks.

    @property
    def is_typing(self) -> bool:  # type: ignore[override]
        screens = self._screens
        return bool(screens) and screens[-1].has_field

    @property
    def escape_opens_a_menu(self) -> bool:  # type: ignore[override]
        screens = self._screens
        return bool(screens) and screens[-1].escape_opens_a_menu

    def is_hammered(self, key: str) -> bool:
        action = self.preferences.keymap.action(self._as_bound(key), "game") or ""
        return action in SEAT_ACTIONS

    def expects(self, typed: str, first: bool) -> bool:
        screens = self._screens
        return bool(screens) and screens[-1].expects(typed, first)

    async def take(self, what: Press | Click | Paste) -> None:
        if isinstance(what, Click) and what.time < self._asked_since + _AIMING_SECONDS:
            return
        self.notice = None
        await self.attempt(partial(self._deliver, what))
        self.changed()

    async def _deliver(self, what: Press | Click | Paste) -> None:
        screen = self._screens[-1]
        if isinstance(what, Press) and what.key in _SWIPES and self.has_buttons:
            screen.swipe(_SWIPES[what.key])
            return
        if isinstance(what, Press) and not screen.takes_keys_as_typed:
            what = Press(self._as_bound(what.key), what.time, what.gap)
            if not what.key.isascii() and not self.preferences.keymap.is_used(what.key):
                raise Refusal(
                    f"No action is on {what.key}. Switch your keyboard to a Latin layout."
                )
        if self.terminal_size != self.layout_size:
            self._take_while_too_small(what.key if isinstance(what, Press) else "")
        elif isinstance(what, Paste):
            await self._paste(what.text)
        else:
            self.press = what
            if not await screen.intercept(what):
                for event in _events_for(what):
                    await self.on_event(event)
                    # A scrollbar lets go of the mouse only if it has had time to grab it.
                    if isinstance(event, events.MouseDown):
                        await self.settled()

    def _take_while_too_small(self, key: str) -> None:
        """A terminal that is too small for any layout takes only `l`, for line mode, and quit."""
        self.wants_lines = key == "l"
        self.left_a_game = any(screen.place == "game" for screen in self._screens)
        if self.wants_lines or key in self.preferences.keymap.keys["quit"]:
            self.exit()

    async def _paste(self, text: str) -> None:
        page = next(screen for screen in reversed(self._screens) if not screen.is_modal)
        # The page is asked first, so that no visitor's text is looked up among a server's files.
        if not self.is_typing and page.gives_way_to_a_save and _is_a_save(text):
            await page.give_way()
            self.start_over()
            await self.settled()
        self._screens[-1].paste(text)

    def _as_bound(self, key: str) -> str:
        """Undoes Caps Lock, a layout or a modifier, for a key that has no action as it came."""
        keymap = self.preferences.keymap
        if keymap.is_used(key):
            return key
        if key in _MOVES_LIKE:
            return keymap.first_key(_MOVES_LIKE[key])
        bare = key.rpartition("+")[2]
        if bare in ("up", "down", "left", "right", "home", "end", "pageup", "pagedown"):
            return bare
        return latin_key(key) if len(key) == 1 else key

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except Refusal as refusal:
            self.warn(refusal.on_a_screen)
            return True


def _is_a_save(pasted: str) -> bool:
    return '"jungletable"' in pasted or ("." in pasted and isfile(typed_path(pasted.strip())))


def _character_of(key: str) -> str | None:
    if key == "space":
        return " "
    return key if len(key) == 1 else None


def _events_for(what: Press | Click) -> list[events.Event]:
    if isinstance(what, Press):
        return [events.Key(textual_key(what.key), _character_of(what.key))]
    place = None, what.x, what.y, 0, 0, 1, False, False, False
    return [events.MouseDown(*place), events.MouseUp(*place)]
