"""The look of a first page: the name in the jungle, above a list of things to do."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget

from tui.drawing.canvas import Canvas, Rect
from tui.drawing.lettering import draw_word
from tui.drawing.scenery import draw_jungle
from tui.screens.common.page import Page
from tui.widgets.bars import KeyHint
from tui.widgets.controls import ChoiceList
from tui.widgets.panel import Panel


class Jungle(Panel[int]):
    def draw(self, canvas: Canvas, sparseness: int) -> None:
        draw_jungle(canvas, sparseness)


class Logo(Panel[str]):
    def draw(self, canvas: Canvas, tagline: str) -> None:
        area = canvas.area
        if area.width < 58:
            for y, word in ((0, "JUNGLE"), (3, "TABLE")):
                _, below = area.split_top(y)
                draw_word(canvas, below._replace(height=3), word, "title")
            return
        draw_word(canvas, Rect(0, 1, area.width, area.height - 4), "JUNGLETABLE", "title")
        canvas.centre(area.row(area.height - 2), tagline, "dim")


class FrontPage(Page):
    DEFAULT_CLASSES = "centred"

    def __init__(self, tagline: str) -> None:
        super().__init__()
        self._logo = Logo(tagline)
        self.choice_list = ChoiceList()

    def body(self) -> ComposeResult:
        yield Jungle(4)
        yield Widget(self._logo, self.choice_list, classes="box")

    def show_logo(self, shown: bool) -> None:
        self._logo.display = shown

    def show(self) -> None:
        height = self.app.layout_size.height
        logo = self._logo.styles.height
        above = int(logo.value) if logo and self._logo.display else 0
        self.choice_list.styles.max_height = height - above - (3 if self.has_class("phone") else 6)
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "choose")]

    def on_option_list_option_selected(self, chosen: ChoiceList.OptionSelected) -> None:
        self.app.do(self.choice_list.choices[chosen.option_index].action)

    def action_back(self) -> None:
        """Does nothing, since there is no page behind this one."""
