"""What every screen has: a key bar, a notice, and a way to catch up with what it shows."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from tui.play.actions import Place
from tui.play.seen.description import ClockShown
from tui.render.drawing.canvas import Span
from tui.render.panels.title import clock_span
from tui.render.terminal.driver import USUAL_SCREEN
from tui.render.terminal.keyboard import Click, Press, key_of
from tui.render.terminal.linked_screen import LinkedScreen
from tui.render.widgets.app import BaseApp
from tui.render.widgets.bars import Hints, KeyBar, KeyHint, Notice
from tui.render.widgets.buttons import MORE, Bar, BarButton, ButtonBar, buttons_for
from tui.render.widgets.controls import ChoiceList

_LIST_ACTIONS = ("confirm", "up", "down", "left", "right")


class BaseScreen(LinkedScreen, inherit_bindings=False):
    """The base of every screen.

    An action only changes state. The app then calls `follow` and `show`.
    """

    app: BaseApp
    place: ClassVar[Place] = "everywhere"
    # The game whose colours it has, if any.
    game_name = ""
    has_field = False
    escape_opens_a_menu = False
    takes_keys_as_typed = False
    # The actions that open a dialog to type in.
    opens_fields: ClassVar[Sequence[str]] = ()
    # The places in the bar of buttons, and the key hints that need none of them.
    button_count = 4
    done_by_touch: Sequence[str] = ("up down", "page_up", "page_down", "confirm")

    def __init__(self) -> None:
        super().__init__()
        self._key_bar = KeyBar()
        self._button_bar = ButtonBar()
        self._notice = Notice()
        self._fitted_to: Size | None = None
        self.fit_layout()

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self._key_bar
        yield self._button_bar
        yield self._notice

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.app.changed()

    def fit_layout(self) -> None:
        """Sets the class of the layout. Textual's breakpoints cannot combine width and height."""
        if self._fitted_to == self.app.layout_size:
            return
        width, height = self._fitted_to = self.app.layout_size
        self.set_class(width < USUAL_SCREEN.width or height < USUAL_SCREEN.height, "phone")
        self.set_class(self.app.is_upright, "upright")
        self._key_bar.display = not self.app.has_buttons
        self._button_bar.display = self.app.has_buttons
        self.set_class(width >= USUAL_SCREEN.width and height >= 29, "tall")
        self.set_class(width >= 116 and height >= 34, "roomy")

    def follow(self) -> None:
        """Catches up with the game or the server, even while covered. This may open a screen."""

    def show(self) -> None:
        """Brings the widgets up to date, and changes nothing else."""
        keymap = self.app.preferences.keymap
        if self.app.has_buttons:
            self._button_bar.show(Bar(self.buttons(), keymap, self.app.has_keys))
        else:
            self._key_bar.show(Hints(keymap, self.key_hints(), self.last_key_hints()))
        self._notice.show(self.clock_spans())

    def own_clock(self) -> ClockShown | None:
        """The time that is left in the game that this screen is about, if a clock is running."""
        return None

    def clock_spans(self) -> list[Span]:
        """The running clock of this screen or of one below it, which nothing may hide."""
        screens = (screen for screen in self.app.screen_stack if isinstance(screen, BaseScreen))
        clock = next(filter(None, (screen.own_clock() for screen in screens)), None)
        return [clock_span(clock)] if clock else []

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "choose"), ("back", "back")]

    def last_key_hints(self) -> Sequence[KeyHint]:
        """The hints at the right end of the key bar, which are never left out."""
        return ()

    def buttons(self) -> Sequence[BarButton]:
        """The key hints as buttons. There are always as many, and the way back is the last."""
        hints = dict(self.key_hints())
        back = "escape" if "escape" in hints else "back"
        buttons = self.hints_as_buttons()
        room = self.button_count - 1
        if len(buttons) > room:
            buttons[room - 1 :] = [BarButton(MORE, "More…")]
        gaps = [BarButton()] * (room - len(buttons))
        return [*buttons, *gaps, *buttons_for(back, hints.get(back, "back"))]

    def hints_as_buttons(self) -> list[BarButton]:
        """Leaves out the way back, and what a tap on a choice or a swipe does."""
        left_out = {"back", "escape", *self.done_by_touch}
        hints = [hint for hint in self.key_hints() if hint[0] not in left_out]
        return [button for hint in hints for button in buttons_for(*hint)]

    def asked(self) -> object:
        """What a tap would answer. For a moment after this changes, taps are dropped."""
        choices = self.focused.choices if isinstance(self.focused, ChoiceList) else ()
        return [str(choice.label).partition("\n")[0] for choice in choices]

    def swipe(self, rows: int) -> None:
        """Scrolls the first widget that can go that way."""
        widgets = [widget for widget in self.query(Widget) if widget.allow_vertical_scroll]
        for widget in widgets if rows > 0 else reversed(widgets):
            if 0 <= widget.scroll_y + rows <= widget.max_scroll_y:
                widget.scroll_relative(y=rows, animate=False, immediate=True)
                return

    async def intercept(self, press: Press | Click) -> bool:
        """Sees each key and click before the bindings do. Returns True to keep it from them."""
        return False

    def action_of(self, key: str) -> str:
        return self.app.preferences.keymap.action(key, self.place) or ""

    def expects(self, typed: str, first: bool) -> bool:
        """Whether the first of these characters, which came all at once, can be meant as a key."""
        action = self.action_of(key_of(typed[0]))
        if first and action in self.opens_fields:
            return True
        return self.focused is not None and (typed[0].isdigit() or action in _LIST_ACTIONS)

    def paste(self, text: str) -> None:
        self.app.say("A paste does nothing here.")

    @property
    def gives_way_to_a_save(self) -> bool:
        """Whether a save that is dropped here goes to the menu."""
        return False

    async def give_way(self) -> None:
        """Closes any game that is open."""

    def action_quit(self) -> None:
        self.app.leave()
