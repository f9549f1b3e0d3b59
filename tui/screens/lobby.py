"""A server's lobby."""

from functools import partial

from saves.save import Save
from tui.hosting.table import HostedTable
from tui.hosting.visitor import Visitor
from tui.screens.entry import Entry
from tui.screens.front import FrontPage
from tui.screens.hosted import table_screen
from tui.screens.new_game import NewGameScreen
from tui.screens.rules import choose_rules
from tui.screens.settings import SettingsScreen
from tui.widgets.controls import Choice

_MOST_TABLES_SHOWN = 100
_NEW = "New table"


class LobbyScreen(FrontPage):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__(f"Welcome, {visitor.account.name[:40]}. Pick a table, or open one.")
        self._visitor, self._registry, self._player = visitor, visitor.registry, visitor.account.id
        self._own_app, self._stale = self.app, True
        self._keys: list[str] = []

    def on_mount(self) -> None:
        self._registry.lobbies.add(self._tables_changed)

    def on_unmount(self) -> None:
        self._registry.lobbies.discard(self._tables_changed)

    def _tables_changed(self) -> None:
        """Called from another player's task, where `self.app` would be theirs."""
        self._stale = True
        self._own_app.changed()

    def follow(self) -> None:
        """The highlight stays on its choice, so that an Enter on its way takes no other."""
        if self._stale and self.in_sight:
            was = self._keys[self.choice_list.highlighted or 0] if self._keys else None
            choices = self._choices()
            self._stale, self._keys = False, list(choices)
            at = self._keys.index(was if was in choices else _NEW) if was else 0
            self.choice_list.offer(list(choices.values()), at)

    def _choices(self) -> dict[str, Choice]:
        """By a table's code, or by the label."""
        app, tables = self.app, self._registry.listed_for(self._player)[:_MOST_TABLES_SHOWN]
        others = [
            Choice("Join by code", lambda: app.open(Entry("Table code", [], self._join_by_code))),
            Choice("Rules", partial(choose_rules, app)),
            Choice("Settings", lambda: app.open(SettingsScreen())),
            Choice("Quit", app.exit),
        ]
        return {
            **{table.code: self._choice(table) for table in tables if self._is_urgent(table)},
            _NEW: Choice(_NEW, lambda: app.open(NewGameScreen(self._open_table, hosted=True))),
            **{table.code: self._choice(table) for table in tables if not self._is_urgent(table)},
            **{str(choice.label): choice for choice in others},
        }

    def _is_urgent(self, table: HostedTable) -> bool:
        return not table.over and bool(
            table.record.seat_of(self._player) or table.record.free_seats
        )

    def _choice(self, table: HostedTable) -> Choice:
        record = table.record
        verb = (
            "Play " if record.seat_of(self._player) else "Join " if record.free_seats else "Watch"
        )
        enter = partial(self._enter, table, watch=verb == "Watch")
        return Choice(f"{verb} {table.describe(self._player)}", enter)

    async def _join_by_code(self, code: str) -> None:
        await self._enter(self._registry.find(code))

    async def _open_table(self, save: Save) -> None:
        await self._enter(await self._registry.open_table(save, self._visitor.account))

    async def _enter(self, table: HostedTable, *, watch: bool = False) -> None:
        presence = await self._visitor.attend(table, watch=watch)
        self.app.start_over(table_screen(self.app, self._visitor, presence))
