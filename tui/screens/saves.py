"""The lists of saved games, of the trash and of the examples."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Static

from core.errors import Refusal
from core.text import printable
from saves.folder import Listing, examples, listing_of
from saves.reading import read_save
from tui.drawing.canvas import clip
from tui.screens.entry import Entry
from tui.screens.local import LocalGames
from tui.screens.page import Page
from tui.terminal.gate import Guard
from tui.widgets.app import DIGITS, bind, inked
from tui.widgets.bars import KeyHint


class _Rows(DataTable[Text], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        "page_up", "page_down", confirm="select_cursor", up="cursor_up", down="cursor_down",
        first="scroll_top", last="scroll_bottom",
    )  # fmt: skip


class ListingScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [*bind("watch"), *DIGITS]
    DEFAULT_CLASSES = "centred"
    place, dated = "saves", True

    def __init__(self, games: LocalGames) -> None:
        super().__init__()
        self.games, self.saves = games, games.saves
        self._rows = _Rows(cursor_type="row", cell_padding=0)
        self._problem = Static(classes="help")
        self._paths: list[Path] = []
        # Saves are opened only as they come near the cursor, or into sight.
        self._listings: dict[Path, Listing] = {}
        self._listed_for: int | None = None

    def paths(self) -> list[Path]:
        raise NotImplementedError

    def choose(self) -> None:
        self.action_watch()

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._problem

    def list_again(self) -> None:
        self._listed_for = None

    def follow(self) -> None:
        width, rows = min(self.app.layout_size.width, 120), self._rows
        if not self.in_sight:
            self.list_again()
            return
        if self._listed_for != width:
            self._listed_for, self._paths, self._listings = width, self.paths(), {}
            spare, at = width - 80, rows.cursor_row
            widths = {
                "Name": 19 + spare // 3,
                "Game": 14,
                "Players": 16 + spare // 2,
                "Progress": 13,
                "Played": 16,
            }
            if spare < 0:
                widths = {"Name": width - 14, "Progress": 13}
            elif not self.dated:
                widths = {"Name": 21, "Game": 16, "Players": 28, "Progress": 13}
            rows.clear(columns=True)
            for label, wide in widths.items():
                rows.add_column(f"  {label}" if label == "Name" else label, width=wide, key=label)
            rows.add_rows([Text()] * len(widths) for _ in self._paths)
            rows.move_cursor(row=at)
        reach = self.app.layout_size.height
        for near in (rows.cursor_row, rows.scroll_offset.y):
            for path in self._paths[max(0, near - reach) : near + reach]:
                if path not in self._listings:
                    self._listings[path] = listing_of(path)

    def show(self) -> None:
        rows, bad = self._rows, self.app.palette.rgb["bad"]
        for row, path in enumerate(self._paths):
            if found := self._listings.get(path):
                name = f"{'►' if row == rows.cursor_row else ' '} {found.name}"
                texts = {
                    "Name": name,
                    "Game": found.game,
                    "Players": found.players,
                    "Progress": found.progress,
                    "Played": found.date,
                }
                for n, column in enumerate(rows.ordered_columns):
                    text = printable(texts[str(column.key.value)])
                    cell = Text(clip(text, column.width - (n < 4)), bad if found.problem else "")
                    if rows.get_cell_at(Coordinate(row, n)) != cell:
                        rows.update_cell_at(Coordinate(row, n), cell)
        below = "Nothing here.", "dim"
        if found := self._listings.get(self.chosen) if self._paths else None:
            left_out = f"{found.game}: {found.players}" if self.has_class("phone") else ""
            below = found.problem or left_out, "bad" if found.problem else "dim"
        self._problem.update(inked(below), layout=False)
        super().show()

    @property
    def chosen(self) -> Path:
        if not self._paths:
            raise Refusal("There is no save here.")
        return self._paths[self._rows.cursor_row]

    def on_data_table_row_selected(self) -> None:
        self.app.do(self.choose)

    def action_pick(self, index: int) -> None:
        if index < len(self._paths):
            self._rows.move_cursor(row=index)
            self.choose()

    def action_watch(self) -> None:
        self.app.open(self.games.replay(read_save(self.chosen)))


class ExamplesScreen(ListingScreen):
    heading, dated = "Examples", False

    def paths(self) -> list[Path]:
        return examples()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "watch"), ("back", "back")]


class TrashScreen(ListingScreen):
    heading = "Trash"

    def paths(self) -> list[Path]:
        return self.saves.trashed()

    def choose(self) -> None:
        self.app.say(f"{self.saves.restore(self.chosen).stem} is back among your saves.")
        self.list_again()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "move"), ("confirm", "put back"), ("watch", "watch"), ("back", "back")]


class SavesScreen(ListingScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind("rename", "copy", "delete", "trash", "undo")
    heading, opens_fields = "Saves", ("rename", "copy")

    def __init__(self, games: LocalGames) -> None:
        super().__init__(games)
        self._deleted: list[Path] = []
        self._guard = Guard.for_good(0)

    def paths(self) -> list[Path]:
        return self.saves.paths()

    def key_hints(self) -> Sequence[KeyHint]:
        acts = ("watch", "rename", "copy", "delete", "trash")
        return [("confirm", "play"), *((act, act) for act in acts), ("back", "back")]

    def choose(self) -> None:
        if listing_of(self.chosen).problem:
            self.action_watch()
        else:
            self.games.resume(self.chosen)

    def action_rename(self) -> None:
        path = self.chosen

        def rename(name: str) -> None:
            if (to := self.saves.named(name)).name != path.name:
                self.saves.rename(path, to)
            self.list_again()

        self.app.open(Entry("A new name", [], rename, path.stem))

    def action_copy(self) -> None:
        path = self.chosen

        def copy(name: str) -> None:
            self.saves.copy(path, self.saves.named(name))
            self._rows.move_cursor(row=0)
            self.list_again()

        self.app.open(Entry("A name for the copy", [], copy, f"{path.stem}-copy"))

    def action_delete(self) -> None:
        path, undo = self.chosen, self.app.preferences.keymap.shown("undo")
        self._rows.move_cursor(row=self._rows.cursor_row)
        if self.app.admitted_by(self._guard):
            self._deleted.append(self.saves.delete(path))
            self.list_again()
            self.app.say(f"{path.stem} is in the trash. {undo} puts it back.")

    def action_undo(self) -> None:
        if not self._deleted:
            trash = self.app.preferences.keymap.shown("trash")
            raise Refusal(f"Nothing was deleted just now. {trash} shows the trash.")
        self.app.say(f"{self.saves.restore(self._deleted.pop()).stem} is back.")
        self.list_again()

    def action_trash(self) -> None:
        self.app.open(TrashScreen(self.games))
