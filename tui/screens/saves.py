"""The list of saved games, and that of the examples."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from core.errors import Refusal
from saves.folder import Listing, SaveFolder, examples, listing_of
from saves.open_game import OpenGame
from saves.reading import read_save
from tui.drawing.canvas import Canvas, Rect, pad
from tui.screens.dialogs import Entry
from tui.screens.list_page import ListPage
from tui.screens.lists import draw_more
from tui.screens.local_game import LocalGamePage, local_replay
from tui.screens.page import KeyHint


class _ShelfPage(ListPage):
    place = "saves"
    dated = True

    def __init__(self, saves: SaveFolder) -> None:
        super().__init__()
        self.saves = saves
        self._paths: list[Path] = []
        # Saves are opened only as they scroll into sight.
        self._listings: dict[Path, Listing] = {}

    def paths(self) -> list[Path]:
        raise NotImplementedError

    def uncovered(self) -> None:
        self._paths, self._listings = self.paths(), {}

    def count(self) -> int:
        return len(self._paths)

    @property
    def chosen(self) -> Path:
        if not self._paths:
            raise Refusal("There is no save here.")
        return self._paths[min(self.cursor.index, len(self._paths) - 1)]

    def listing(self, path: Path) -> Listing:
        if path not in self._listings:
            self._listings[path] = listing_of(path)
        return self._listings[path]

    def do_watch(self) -> None:
        self.table_app.open(local_replay(read_save(self.chosen), self.saves))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        area = area.centred(min(area.width - 2, 118), area.height)
        spare = area.width - 78
        widths = (16 + spare // 3, 13, 15 + spare // 2, 12, 16) if self.dated else (18, 15, 27, 13)

        def line(*texts: str) -> str:
            return " ".join(pad(text, width) for text, width in zip(texts, widths, strict=False))

        canvas.text(
            area.row(1), f"  {line('Name', 'Game', 'Players', 'Progress', 'Played')}", "dim"
        )
        table = Rect(area.x, area.y + 2, area.width, area.height - 4)
        rows = self.cursor.window(len(self._paths), table.height)
        for y, index in enumerate(rows):
            found, chosen = self.listing(self._paths[index]), index == self.cursor.index
            text = line(found.name, found.game, found.players, found.progress, found.date)
            ink = "black on select bold" if chosen else "bad" if found.problem else "text"
            canvas.text(table.row(y), pad(f"{'►' if chosen else ' '} {text}", area.width), ink)
            canvas.clickable(table.row(y), partial(self._click, index))
        draw_more(canvas, table, rows, len(self._paths))
        if self._paths:
            canvas.paragraph(
                area.split_top(area.height - 2)[1], self.listing(self.chosen).problem, "bad"
            )
        else:
            canvas.centre(table.row(2), "Nothing here.", "dim")

    async def _click(self, index: int) -> None:
        if index == self.cursor.index:
            await self.choose(index)
        self.cursor.index = index


class ExamplesPage(_ShelfPage):
    heading = "Examples"
    dated = False

    def paths(self) -> list[Path]:
        return examples()

    async def choose(self, index: int) -> None:
        self.do_watch()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "watch"), ("back", "back")]


class TrashPage(_ShelfPage):
    heading = "Trash"

    def paths(self) -> list[Path]:
        return self.saves.trashed()

    async def choose(self, index: int) -> None:
        self.say(f"{self.saves.restore(self.chosen).stem} is back among your saves.")
        self.uncovered()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "put back"), ("watch", "watch"), ("back", "back")]


class SavesPage(_ShelfPage):
    heading = "Saves"

    def __init__(self, saves: SaveFolder) -> None:
        super().__init__(saves)
        self._deleted: list[Path] = []

    def paths(self) -> list[Path]:
        return self.saves.paths()

    def key_hints(self) -> Sequence[KeyHint]:
        acts = ("watch", "rename", "copy", "delete", "trash")
        return [("confirm", "play"), *((act, act) for act in acts), ("back", "back")]

    async def choose(self, index: int) -> None:
        if self.listing(self.chosen).problem:
            self.do_watch()
        else:
            await self.table_app.start_over_with(
                LocalGamePage(OpenGame.open(self.chosen), self.saves)
            )

    def do_rename(self) -> None:
        path = self.chosen

        def rename(name: str) -> None:
            if (to := self.saves.named(name)) != path:
                self.saves.rename(path, to)
            self.uncovered()

        self.ask(Entry("A new name", [], rename, path.stem))

    def do_copy(self) -> None:
        path = self.chosen

        def copy(name: str) -> None:
            self.saves.copy(path, self.saves.named(name))
            self.uncovered()
            self.cursor.index = 0

        self.ask(Entry("A name for the copy", [], copy, f"{path.stem}-copy"))

    def do_delete(self) -> None:
        path = self.chosen
        if self.seen_since(0):
            self._deleted.append(self.saves.delete(path))
            self.uncovered()
            self.say(f"{path.stem} is in the trash. {self.keymap.shown('undo')} puts it back.")

    def do_undo(self) -> None:
        if not self._deleted:
            raise Refusal(
                f"Nothing was deleted just now. {self.keymap.shown('trash')} shows the trash."
            )
        self.say(f"{self.saves.restore(self._deleted.pop()).stem} is back.")
        self.uncovered()

    def do_trash(self) -> None:
        self.table_app.open(TrashPage(self.saves))
