"""What every screen and widget can ask of the app."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import Any

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen, Screen

from core.errors import Refusal
from core.text import printable
from tui.play.actions import KEYED_ACTIONS
from tui.play.clock import Alarm, Clock
from tui.play.seen.replies import Destination
from tui.play.settings.preferences import ANIMATION_SCALE, Preferences, Settings
from tui.render.drawing.canvas import Span
from tui.render.drawing.palette import Palette
from tui.render.terminal.abilities import Abilities
from tui.render.terminal.driver import USUAL_SCREEN, Link, LinkedApp
from tui.render.terminal.gate import Guard
from tui.render.terminal.keyboard import Click, Press

Callback = Callable[[], Awaitable[object] | object]
_NEWS_SECONDS = 12
_BRIEF_SECONDS = 2
_LATEST_FRAME_SECONDS = 0.5
_LONGEST_NEWS = 150
_LOWEST_UPRIGHT = 36
# The rows that a finger needs. On a phone they are about 44 pixels.
FINGER_ROWS = 3
NOTICE_ROWS = 4


def bind(*same: str, **methods: str) -> list[BindingType]:
    """Returns bindings that the settings can remap.

    Each keyword is an action's id, and its value the method that does it. An id in `same` has a
    method of its own name.
    """
    methods |= {action: action for action in same}
    return [Binding(",".join(KEYED_ACTIONS[a].keys), method, id=a) for a, method in methods.items()]


# The keys 1 to 9 pick the first nine choices, and 0 picks the tenth.
DIGITS: list[BindingType] = [Binding(str(n % 10), f"pick({n - 1})") for n in range(1, 11)]


def inked(*spans: Span | str) -> Content:
    """Returns spans as content for Textual's own widgets. The text is never read as markup."""

    def styled(text: str, ink: str = "") -> tuple[str, str]:
        words = (word if word in ("on", "bold") else f"${word}" for word in ink.split())
        return printable(text), " ".join(words)

    return Content.assemble(*(styled(s) if isinstance(s, str) else styled(*s) for s in spans))


class BaseApp(LinkedApp):
    palette: Palette

    def __init__(
        self,
        link: Link,
        abilities: Abilities,
        clock: Clock,
        preferences: Preferences,
        screen_for: Callable[[Destination | None], Screen[Any]],
    ) -> None:
        """`screen_for` makes the screen of a destination. For None, it makes the menu or lobby."""
        super().__init__(link, abilities, clock)
        self.preferences = preferences
        self._screen_for = screen_for
        # The key or click that is being handled.
        self.press: Press | Click = Press("", 0)
        self.notice: Span | None = None
        # What was typed in dialogs that were closed unanswered.
        self.drafts: dict[object, str] = {}
        # What this player alone is offered in the menus of a server, each with its label.
        self.own_choices: Sequence[tuple[str, Callback]] = ()
        # Whether the app was left in order to host.
        self.wants_friends = False
        self._frame: Alarm | None = None
        self._frame_wanted = 0.0

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def has_keys(self) -> bool:
        return self.abilities.has_keys

    @property
    def is_upright(self) -> bool:
        """Whether the screen is narrow and tall, and so is laid out for a finger."""
        width, height = self.layout_size
        return width < USUAL_SCREEN.width and height >= _LOWEST_UPRIGHT

    @property
    def has_buttons(self) -> bool:
        """Whether buttons take the place of the key bar."""
        return self.is_upright or not self.has_keys

    @property
    def free_rows(self) -> int:
        """The rows between the bars. On an upright screen, a notice has rows of its own."""
        return self.layout_size.height - (NOTICE_ROWS + FINGER_ROWS if self.is_upright else 2)

    def press_for(self, action: str) -> None:
        """Presses an action's key, as a part of the tap or the key that is being handled."""
        self.gate.put([Press(self.preferences.keymap.first_key(action), self.press.time)])

    @property
    def animation_scale(self) -> float:
        animated = self.has_animations and self.clock.has_frames_to_spare
        return ANIMATION_SCALE[self.settings.animation] if animated else 0

    @property
    def has_animations(self) -> bool:
        return self.abilities.animations and self.settings.animation != "off"

    def changes_in(self, seconds: float) -> None:
        """Asks for a frame after `seconds`. No timer runs otherwise, so an idle screen is free."""

        def due() -> None:
            self._frame = None
            self.changed()

        wanted = self.clock.now() + seconds
        if self._frame and wanted < self._frame_wanted:
            self._frame.cancel()
        elif self._frame:
            return
        self._frame = self.clock.frame_after(seconds, _LATEST_FRAME_SECONDS, due)
        self._frame_wanted = wanted

    # Notices, which stay until the next key.

    def say(self, news: str) -> None:
        self.notice = news, "black on green"

    def warn(self, problem: str) -> None:
        self.notice = problem, "white on red bold"

    def tell(self, news: str) -> None:
        """Shows news that the player did not cause, after any unread news if there is room."""
        unread = self.notice[0] if self.notice else ""
        if len(unread) + len(news) >= _LONGEST_NEWS:
            unread = ""
        self._show_for(_NEWS_SECONDS, (f"{unread}  {news}".strip(), "black on amber"))

    def say_briefly(self, words: str) -> None:
        """Says why a key did nothing. That is soon untrue, so it goes by itself."""
        self._show_for(_BRIEF_SECONDS, (words, "black on amber"))

    def _show_for(self, seconds: float, notice: Span) -> None:
        self.notice = notice

        def drop() -> None:
            if self.notice is notice:
                self.notice = None
                self.changed()

        self.clock.after(seconds, drop)
        self.changed()

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        if self.abilities.has_clipboard:
            self.say("Copied.")
        else:
            self.say("Sent to your clipboard, if your terminal allows that (OSC 52).")

    # Doing things.

    def do(self, action: Callback | None) -> None:
        """Runs an action soon, in the app's own task, since it may remove the widget that asks."""
        if action:
            self.call_later(self.attempt, action)

    async def attempt(self, action: Callback) -> None:
        """Runs an action, and shows its refusal if it has one."""
        try:
            result = action()
            if isawaitable(result):
                await result
        except Refusal as refusal:
            self.warn(refusal.on_a_screen)

    def admitted_by(self, guard: Guard | None) -> bool:
        """Whether the key that is being handled may answer."""
        if guard is None or guard.admits(self.press):
            return True
        if not self.has_keys:
            self.say_briefly("That came too soon for this question. Tap it again.")
        elif self.press.time > guard.shown:
            self.say_briefly("Let go of the key for a moment, then answer.")
        else:
            self.say_briefly("That key came too soon for this question. Press it again.")
        return False

    # Moving between screens. The first on the stack is Textual's own, and is never seen.

    def open(self, screen: Screen[Any]) -> None:
        """Opens a screen. It takes the place of any dialog, so dialogs never stack."""
        if isinstance(self.screen, ModalScreen):
            self.pop_screen()
        self.push_screen(screen)

    def start_over(self, screen: Screen[Any] | None = None) -> None:
        """Closes all screens, and opens this one or else the menu or the lobby."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen or self._screen_for(None))

    def go_to(self, destination: Destination) -> None:
        # What was said of the old place does not belong to the new one.
        self.notice = None
        self.start_over(self._screen_for(destination))

    def leave(self) -> None:
        """Ends the app at the player's wish."""
        self.exit()

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.start_over()
