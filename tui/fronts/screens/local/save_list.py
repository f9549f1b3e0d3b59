"""A list of saves that can be filtered."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.widget import Widget

from core.errors import Refusal
from core.text import printable
from saves.library.listing import Listing, matching
from saves.log.parsing import read_save
from tui.fronts.screens.common.page import Page
from tui.fronts.screens.game.export_dialogs import ask_for_export
from tui.fronts.screens.local.preview import Glance, Preview, glance_at
from tui.fronts.screens.replay.viewer import ReplayScreen
from tui.play.session.home import Home
from tui.render.drawing.canvas import Span, pad
from tui.render.terminal.keyboard import Click, Press
from tui.render.widgets.app import DIGITS, bind
from tui.render.widgets.bars import KeyHint
from tui.render.widgets.controls import Words
from tui.render.widgets.field import Field
from tui.render.widgets.rows import RowList

_HEADINGS = ("Name", "Game", "Players", "Progress", "Played")
# Not an action of the keymap, where it would clash with settings that use this key.
_FIND = "/"
# A longer game would take too long to read at each step of the cursor.
_LONGEST_PREVIEWED = 2000
HOW_TO_FIND = f"To find a save, press {_FIND} first."


class ListingScreen(Page):
    BINDINGS = bind("watch", "export") + DIGITS
    DEFAULT_CLASSES = "centred"
    AUTO_FOCUS = "RowList"
    place = "saves"
    button_count = 5
    done_by_touch = ("up down", "tab")
    dated = True
    hints: ClassVar[Sequence[KeyHint]] = ()

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.saves = home.saves
        self.rows = RowList(self._row)
        self._field = Field("", 60, selected=False)
        self._headings = Words()
        self._below = Words(classes="help")
        self._preview = Preview()
        self._previewed: Listing | None = None
        self._all: list[Listing] | None = None
        self._shown: list[Listing] = []
        self._filtered_by: str | None = None
        self._glance = Glance()

    def listings(self) -> list[Listing]:
        raise NotImplementedError

    def choose(self) -> None:
        self.action_watch()

    def body(self) -> ComposeResult:
        yield Widget(self._field, self._headings, self.rows, self._preview, classes="listing")
        yield self._below

    def list_again(self) -> None:
        self._all = None

    def follow(self) -> None:
        if not self.in_sight:
            self.list_again()
            return
        if self._all is None:
            self._all = self.listings()
            self._filter(self._all)
        elif self._filtered_by != self._field.value:
            self.rows.cursor = 0
            self._filter(self._all)

        self._follow_the_highlight()

    def _follow_the_highlight(self) -> None:
        found = self.chosen_listing if self._shown else None
        if found is self._previewed:
            return
        self._previewed = found
        self._glance = Glance()
        if found and not found.problem and found.summary.step <= _LONGEST_PREVIEWED:
            with suppress(Refusal):
                self._glance = glance_at(read_save(found.path), self.app.layout_size.height // 3)

    def _filter(self, found: list[Listing]) -> None:
        self._filtered_by = self._field.value
        self._shown = matching(found, self._field.value)
        self.rows.set_count(len(self._shown))

    def _in_columns(self, texts: Sequence[str]) -> str:
        spare = min(self.app.layout_size.width, 120) - 80
        if spare < 0:
            widths = spare + 62, 0, 0, 13, 0
        elif self.dated:
            widths = 15 + spare // 3, 13, 15 + spare // 2, 13, 16
        else:
            widths = 18, 15, 27, 13, 0
        cells = (pad(text, width) for text, width in zip(texts, widths, strict=True) if width)
        return printable(" ".join(cells))

    def _row(self, index: int) -> Span:
        found = self._shown[index]
        texts = found.name, found.title, found.line_up, found.progress, found.date
        if found.problem:
            ink = "bad"
        elif found.your_move:
            ink = "title bold"
        else:
            ink = "text"
        return self._in_columns(texts), ink

    def show(self) -> None:
        self._field.set_class(self.has_field or bool(self._field.value), "in-use")
        self._headings.show((f"  {self._in_columns(_HEADINGS)}", "dim"))
        self._below.show(self._line_below())
        self._preview.show(self._glance)
        super().show()

    def _line_below(self) -> Span:
        """Returns what the highlighted row has no room for."""
        if not self._shown:
            return "No save matches." if self._all else "Nothing here.", "dim"
        found = self.chosen_listing
        if found.problem:
            return found.problem, "bad"
        if found.is_outside:
            return found.file, "dim"
        if self.has_class("phone"):
            return f"{found.title}: {found.line_up}", "dim"
        return "", "dim"

    def key_hints(self) -> Sequence[KeyHint]:
        confirm, *others = self.hints
        if self.has_field:
            _, words = confirm
            return [("enter", words), ("tab", "to the list"), ("escape", "clear")]
        back = "back", "clear" if self._field.value else "back"
        find = [] if self.action_of(_FIND) else [(_FIND, "find")]
        return [confirm, *find, *others, back]

    @property
    def chosen_listing(self) -> Listing:
        if not self._shown:
            raise Refusal("There is no save here.")
        return self._shown[self.rows.cursor]

    @property
    def chosen(self) -> Path:
        return self.chosen_listing.path

    def on_row_list_chosen(self) -> None:
        self.app.do(self.choose)

    def action_pick(self, index: int) -> None:
        if index < len(self._shown):
            self.rows.move_to(index)
            self.choose()

    def action_watch(self) -> None:
        self.app.open(ReplayScreen(self.home.viewing(read_save(self.chosen))))

    def action_export(self) -> None:
        save = read_save(self.chosen)
        save.require_whole()
        ask_for_export(self.app, self.home.viewing(save, self.chosen.stem))

    # The filter.

    @property
    def has_field(self) -> bool:  # type: ignore[override]
        return self.focused is self._field

    takes_keys_as_typed = has_field

    def action_of(self, key: str) -> str:
        """The key for an export is the game's, unless it has an action among the saves."""
        is_export = key in self.app.preferences.keymap.keys["export"]
        return super().action_of(key) or ("export" if is_export else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        keymap = self.app.preferences.keymap
        return action != "export" or not keymap.action(keymap.first_key("export"), "saves")

    def expects(self, typed: str, first: bool) -> bool:
        return self.has_field or (first and typed[0] == _FIND) or super().expects(typed, first)

    def paste(self, text: str) -> None:
        self.set_focus(self._field)
        self._field.paste(text)

    async def intercept(self, press: Press | Click) -> bool:
        key = press.key
        if not self.has_field:
            if key == _FIND and not self.action_of(key):
                self.set_focus(self._field)
                return True
            if len(key) == 1 and not (key.isdigit() or self.action_of(key)):
                self.app.say(HOW_TO_FIND)
        elif key == "enter":
            self.choose()
            return True
        elif key == "escape":
            self._clear()
            return True
        elif key in ("tab", "up", "down", "pageup", "pagedown"):
            self.set_focus(self.rows)
        return False

    def _clear(self) -> None:
        self._field.value = ""
        self.set_focus(self.rows)

    def action_back(self) -> None:
        if self._field.value:
            self._clear()
        else:
            super().action_back()
