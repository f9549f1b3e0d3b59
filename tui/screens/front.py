"""The look of a first page: the name in the jungle, above a list of things to do."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget

from tui.drawing import lettering
from tui.drawing.canvas import Canvas
from tui.drawing.scenery import jungle
from tui.screens.page import Page
from tui.widgets.bars import KeyHint
from tui.widgets.controls import ChoiceList
from tui.widgets.panel import Panel


class Jungle(Panel[int]):
    def draw(self, canvas: Canvas, thickness: int) -> None:
        canvas.paste(jungle(canvas.area.width, canvas.area.height, thickness), 0, 0)


class Logo(Panel[str]):
    def draw(self, canvas: Canvas, tagline: str) -> None:
        lettering.draw_word(canvas, canvas.area.row(1), "JUNGLETABLE", "gold bold")
        canvas.centre(canvas.area.row(5), tagline, "dim")


class FrontPage(Page):
    DEFAULT_CLASSES = "centred"

    def __init__(self, tagline: str) -> None:
        super().__init__()
        self._logo, self.choice_list = Logo(tagline), ChoiceList()

    def body(self) -> ComposeResult:
        yield Jungle(4)
        yield Widget(self._logo, self.choice_list, classes="box")

    def show(self) -> None:
        self.choice_list.styles.max_height = self.app.layout_size.height - 13
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "choose")]

    def on_option_list_option_selected(self, chosen: ChoiceList.OptionSelected) -> None:
        self.app.do(self.choice_list.choices[chosen.option_index].action)

    def action_back(self) -> None:
        """There is nothing behind it."""
