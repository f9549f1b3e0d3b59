"""The timeline: every record, abandoned lines too, with the table as it stood at each."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from core import narration
from core.history import SET_UP, Position, Rewind
from tui.panels.prompt import Prompt, PromptPanel
from tui.panels.table import TableView
from tui.screens.page import Page
from tui.session.session import Session
from tui.terminal.keyboard import Click
from tui.widgets.app import bind, inked
from tui.widgets.bars import KeyHint
from tui.widgets.controls import Choice, ChoiceList


class TimelineScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = bind(timeline="back")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._history, self.game_name = session, session.history, session.game.name
        self._heading, self._list = PromptPanel(), ChoiceList(numbered=False, round_the_ends=False)
        below = Widget(self._heading, self._list)
        self._table = TableView(session.save, session.viewer, below, with_log=False)
        self._shown = self._history.head

    def body(self) -> ComposeResult:
        yield self._table

    @property
    def _position(self) -> Position:
        entry = self._history.entries[self._list.highlighted or 0]
        return self._history.position(entry.target) if isinstance(entry, Rewind) else entry

    def follow(self) -> None:
        entries = self._history.entries
        if len(self._list.choices) != len(entries):
            at = self._list.highlighted if self._list.choices else len(entries) - 1
            self._list.offer([Choice(self._label(entry)) for entry in entries], at)
        self._shown = self._position

    def _label(self, entry: Position | Rewind) -> Content:
        if isinstance(entry, Rewind):
            return inked((f"    {self._table.game_log.sentences(entry)[0].text}", "info"))
        what = "Set-up" if entry.number == SET_UP else "New dice"
        if entry.seat:
            what = narration.name_move(self._history, entry, self._session.names)
        if self._history.in_force(entry):
            return inked(f"{entry.step:>3} {what}")
        return inked((f"{entry.step:>3}  × {what}", "dim"))

    def show(self) -> None:
        position = self._shown
        where = "in force" if self._history.in_force(position) else "abandoned"
        where = "where the game stands" if position is self._history.head else where
        status = f" step {position.step}, {where}", "text on bar"
        self._heading.show(Prompt([(" Timeline ", "black on select bold"), status]))
        self._table.show(scene := self._table.scene_at(position))
        self.heading = self._table.title(scene)
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up down", "look"), ("confirm", "go back to this step"), ("back", "close")]

    def on_option_list_option_selected(self) -> None:
        # A first click only shows the step.
        if self._position is self._shown or not isinstance(self.app.press, Click):
            self.app.do(self._go_there)

    async def _go_there(self) -> None:
        if self._position is not self._history.head:
            await self._session.go_to(self._position)
        if self.is_active:
            self.app.pop_screen()
