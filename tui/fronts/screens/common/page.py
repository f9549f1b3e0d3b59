"""A screen that fills the terminal, with a title bar and help."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from tui.fronts.screens.common.base import BaseScreen
from tui.fronts.screens.common.dialogs import Dialog
from tui.play.actions import KEYED_ACTIONS, STEERING
from tui.play.settings.keys import key_name
from tui.render.drawing.canvas import Span
from tui.render.widgets.app import bind
from tui.render.widgets.bars import KeyHint, TitleBar
from tui.render.widgets.buttons import MORE
from tui.render.widgets.controls import Choice
from tui.render.widgets.panel import Panel


class Page(BaseScreen):
    BINDINGS = bind("back", "help", "quit")
    BLANK = True
    # Whether digits choose here, although they have no bindings.
    has_digits = False
    heading: str | Sequence[Span] = "jungletable"

    def compose(self) -> ComposeResult:
        self._title_bar = TitleBar()
        yield self._title_bar
        yield from super().compose()

    def show(self) -> None:
        super().show()
        spans = self.heading
        if isinstance(spans, str):
            spans = [(f" {spans}", "title on bar bold")]
        clock = [span for span in self.clock_spans() if span not in spans]
        self._title_bar.show([*clock, *spans])

    def last_key_hints(self) -> Sequence[KeyHint]:
        return [("help", "help"), ("quit", "quit")]

    def on_panel_clicked(self, click: Panel.Clicked) -> None:
        if click.target == MORE:
            others = self.hints_as_buttons()[self.button_count - 2 :]
            choices = [Choice(words, partial(self.app.press_for, a)) for a, words in others]
            self.app.open(Dialog("More", choices=choices))

    def action_back(self) -> None:
        self.app.go_back()

    def action_help(self) -> None:
        self.app.open(Dialog("Keys", self.key_list(), opener="help"))

    def actions_with_keys(self) -> set[str]:
        return {active.binding.id or "" for active in self.active_bindings.values()}

    def key_list(self) -> list[str]:
        """The keys that answer on this screen, in two columns."""
        if not self.app.has_keys:
            return []
        keymap = self.app.preferences.keymap
        keys = {action: " ".join(map(key_name, keys)) for action, keys in keymap.keys.items()}
        bound = self.actions_with_keys() - {"confirm", *STEERING}
        entries = [f"{keys[a.id]:<6}{a.words:<28}" for a in KEYED_ACTIONS.values() if a.id in bound]
        rows = len(entries) if self.has_class("phone") else (len(entries) + 1) // 2
        arrows = " ".join(keys[name].replace(" ", "") for name in ("left", "down", "up", "right"))
        general = f"{keys['confirm']}: choose.  {arrows}: move."
        if self.has_digits or "1" in self.active_bindings:
            general += "  Digits: choose by number."
        return [general, *(" ".join(entries[row::rows]).rstrip() for row in range(rows))]
