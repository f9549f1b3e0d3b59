"""The look of a first page: the name in the jungle, above a list of things to do."""

from tui.drawing import lettering
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.scenery import jungle
from tui.screens.dialogs import Choice, run
from tui.screens.list_page import ListPage
from tui.screens.lists import draw_choices
from tui.screens.page import KeyHint


class FrontPage(ListPage):
    heading = "jungletable"
    tagline = "Jumanji and the Jungle Cruise. An unofficial fan edition."

    def __init__(self) -> None:
        super().__init__()
        self.choices: list[Choice] = []

    def count(self) -> int:
        return len(self.choices)

    async def choose(self, index: int) -> None:
        await run(self.choices[index][1])

    async def do_back(self) -> None:
        pass

    def key_hints(self) -> list[KeyHint]:
        return [("up down", "move"), ("confirm", "choose")]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        canvas.paste(jungle(area.width, area.height, 4), area.x, area.y)
        rows = min(len(self.choices), area.height - 11)
        inner = canvas.frame(area.centred(68, rows + 10), "plank")
        lettering.draw_word(canvas, inner.row(1), "JUNGLETABLE", "gold bold")
        canvas.centre(inner.row(5), self.tagline, "dim")
        labels = [label for label, _ in self.choices]
        draw_choices(
            canvas,
            Rect(inner.x + 2, inner.y + 7, inner.width - 4, rows),
            labels,
            self.cursor,
            self.pick,
        )
