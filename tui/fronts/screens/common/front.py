"""The look of a first page: the name in the jungle, above a list of things to do."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widget import Widget

from tui.fronts.screens.common.page import Page
from tui.render.drawing.canvas import Canvas, Rect, wrap
from tui.render.drawing.dusk import draw_dusk
from tui.render.drawing.lettering import draw_word
from tui.render.terminal.driver import USUAL_SCREEN
from tui.render.widgets.app import NOTICE_ROWS
from tui.render.widgets.bars import KeyHint
from tui.render.widgets.controls import ChoiceList, Words
from tui.render.widgets.panel import Panel

# On a narrow screen the name takes two lines, in so many rows.
_NARROW_NAME_ROWS = 8


class Backdrop(Panel[str]):
    """The jungle at dusk. If it is given a tagline, that and the name stand in the sky."""

    def __init__(self) -> None:
        super().__init__("")

    def draw(self, canvas: Canvas, tagline: str) -> None:
        draw_dusk(canvas)
        if not tagline:
            return
        sky = Rect(0, 0, canvas.area.width, _rows_for_the_name(canvas.area.height))
        if sky.width < USUAL_SCREEN.width:
            draw_word(canvas, replace(sky, y=1, height=3), "JUNGLE", "title", "dusk1")
            draw_word(canvas, replace(sky, y=4, height=3), "TABLE", "title", "dusk1")
        else:
            draw_word(canvas, replace(sky.inset(4, 2), y=1), "JUNGLETABLE", "title", "dusk1")
            canvas.overlay(sky.row(sky.height - 3), f" {tagline} ", "dim")


def _rows_for_the_name(height: int) -> int:
    return 8 if height < 32 else 13


class FrontPage(Page):
    DEFAULT_CLASSES = "centred"

    def __init__(self, tagline: str) -> None:
        super().__init__()
        self._tagline = tagline
        self._backdrop = Backdrop()
        self.choice_list = ChoiceList()
        self._footnote = Words(classes="footnote")
        # A line or two below the list.
        self.footnote = ""
        self._box = Widget(self.choice_list, self._footnote, classes="box")
        self.has_room_for_the_name = True

    def body(self) -> ComposeResult:
        yield self._backdrop
        yield self._box

    def show(self) -> None:
        height = self.app.layout_size.height - 2
        has_the_name = self.has_room_for_the_name
        above = _rows_for_the_name(height) - 1 if has_the_name else 0
        if self.app.is_upright:
            above = _NARROW_NAME_ROWS if has_the_name else NOTICE_ROWS - 1
        self._backdrop.show(self._tagline if has_the_name else "")
        self._box.styles.margin = above, 0, 0, 0
        is_phone = self.has_class("phone")
        below = min(2, len(wrap(self.footnote, 38 if is_phone else 66))) + 1 if self.footnote else 0
        self._footnote.display = bool(self.footnote)
        self._footnote.show(self.footnote)
        self.choice_list.styles.max_height = height - above - below - (0 if is_phone else 2)
        super().show()
        # Every choice is in the list, and no page lies behind this one.
        self._button_bar.display = False

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "choose")]

    def on_option_list_option_selected(self, chosen: ChoiceList.OptionSelected) -> None:
        self.app.do(self.choice_list.choices[chosen.option_index].action)

    def action_back(self) -> None:
        """Does nothing, since there is no page behind this one."""
