"""Pages to read: a game's rules, and its log with the rule behind each line."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from core.game import AnyGame
from core.games import GAMES
from core.history import History
from tui.drawing.canvas import Canvas, Rect, Span, wrap
from tui.panels.log import Log
from tui.panels.skins import SKINS
from tui.screens.dialogs import Dialog
from tui.screens.list_page import ListPage
from tui.screens.lists import draw_more
from tui.screens.page import KeyHint, Page
from tui.session.manual import paragraphs, rule_text

_WIDTH = 76
_MOST_LOG_LINES = 5000


class RulesPage(ListPage):
    round_the_ends = False

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.heading, self.game_theme = f"{game.title}: the rules", SKINS[game.name].theme
        self._rows: list[tuple[Span, Span]] = []
        for paragraph in paragraphs(game)[1:]:
            ink = "gold bold" if len(paragraph.text) < 16 else "text"
            for index, row in enumerate(wrap(paragraph.text, _WIDTH)):
                number = paragraph.rule * (index == 0)
                self._rows.append(((number, "info bold"), (row.removeprefix(number), ink)))
            self._rows.append((("", "text"), ("", "text")))
        self._height = 1

    def count(self) -> int:
        return max(1, len(self._rows) - self._height + 1)

    async def choose(self, index: int) -> None:
        self.cursor.index = min(self.count() - 1, index + self._height - 2)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "scroll"), ("confirm", "next page"), ("back", "back")]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        text, self._height = area.centred(_WIDTH, area.height), area.height
        shown = range(self.cursor.index, min(len(self._rows), self.cursor.index + area.height))
        for y, index in enumerate(shown):
            canvas.write(text.row(y), self._rows[index])
        draw_more(canvas, area, shown, len(self._rows))


class LogPage(ListPage):
    place = "game"
    round_the_ends = False

    def __init__(self, game: AnyGame, log: Log, history: History, theme: str) -> None:
        super().__init__()
        self.heading, self.game_theme, self._game = f"{game.title}: the log", theme, game
        self._lines = list(islice(log.lines(reversed(history.entries)), _MOST_LOG_LINES))[::-1]
        self.cursor.index = len(self._lines) - 1

    def count(self) -> int:
        return len(self._lines)

    async def choose(self, index: int) -> None:
        sentence = self._lines[index].sentence
        rule = rule_text(self._game, sentence.rule)
        self.ask(Dialog("The rule behind it", [(sentence.text, "gold"), "", rule]))

    async def do_why(self) -> None:
        await self.do_back()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "the rule behind this line"), ("back", "back")]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if not self._lines:
            canvas.centre(area.row(2), "Nothing has happened yet.", "dim")
        rows = self.cursor.window(len(self._lines), area.height)
        for y, index in enumerate(rows):
            line, row = self._lines[index], area.row(y)
            spans = [(f" {line.mark} ", line.mark_ink), (f"{line.sentence.rule:<4}", "faint")]
            spans.append((line.sentence.text, "text" if line.ink == "dim" else line.ink))
            if index == self.cursor.index:
                canvas.fill(row, "black on select")
                spans = [(text, "black on select bold") for text, _ in spans]
            canvas.write(row._replace(width=row.width - 1), spans)
            canvas.clickable(row, partial(self.pick, index))
        draw_more(canvas, area, rows, len(self._lines))


def choose_rules(page: Page) -> None:
    def show(game: AnyGame) -> None:
        page.table_app.open(RulesPage(game))

    page.ask(Dialog("Rules", [], [(game.title, partial(show, game)) for game in GAMES.values()]))
