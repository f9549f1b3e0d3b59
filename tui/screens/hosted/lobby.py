"""A server's lobby: what needs this player, and what else there is to do."""

from functools import partial

from textual.content import Content

from core.games import GAMES
from saves.log.save import Save
from tui import __version__
from tui.clock import Alarm
from tui.drawing.canvas import clip
from tui.hosting.players import membership
from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import HostedTable, Role
from tui.hosting.tables import making
from tui.hosting.tables.lobby_rows import LobbyRow, import_mark, listed_for
from tui.hosting.tables.seating import advice_for_a_namesake
from tui.hosting.tables.standings import standings
from tui.screens.common.dialogs import Dialog
from tui.screens.common.entry import Entry
from tui.screens.common.front import FrontPage
from tui.screens.common.new_game import NewGameScreen
from tui.screens.common.rules_page import choose_rules
from tui.screens.common.settings_page import SettingsScreen
from tui.screens.hosted.house_rules import HouseRuleRows, ImportScreen
from tui.screens.hosted.lobby_dialogs import PasteDialog, ask_about_devices
from tui.terminal.gate import Guard
from tui.widgets.app import inked
from tui.widgets.controls import Choice

# Of each kind that needs nothing of this player.
_FEW_TABLES = 8
_MANY_TABLES = 100
_NEW = "New table"


class LobbyScreen(FrontPage):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__(f"Welcome, {visitor.account.name}. Pick a table, or open one.")
        self.heading = f"jungletable {__version__}  {visitor.account.name}"
        self._visitor = visitor
        self._registry = visitor.registry
        self._player = visitor.account.id
        self._own_app = self.app
        self._most = _FEW_TABLES
        self._rows: list[LobbyRow] = []
        self._shown: object = None
        self._keys: list[str] = []
        self._due: set[str] = set()
        self._minute: Alarm | None = None
        self._reading_notices = False

    def on_mount(self) -> None:
        self._visitor.come_online()
        self._registry.lobbies.watchers[self._look_again] = self._player
        self._look_again()
        if self._visitor.account.namesake and not self._visitor.last_visit:
            self._tell("Your name", [advice_for_a_namesake(self._visitor.account)])

    def on_unmount(self) -> None:
        del self._registry.lobbies.watchers[self._look_again]
        if self._minute:
            self._minute.cancel()

    def _look_again(self) -> None:
        """Called from another player's task, where `self.app` would be theirs."""
        rows = listed_for(self._registry, self._player, self._most)
        if rows != self._rows or self._registry.players.notices[self._player]:
            self._rows = rows
            self._own_app.changed()
        if self._minute:
            self._minute.cancel()
        # For how long ago each table moved.
        self._minute = self._registry.clock.after(60, self._look_again) if rows else None

    def follow(self) -> None:
        """The highlight stays on its choice, so that an Enter on its way takes no other."""
        if not self.in_sight:
            return
        if self._shown != (shown := (self._rows, self._most, self.app.layout_size)):
            was = self._keys[self.choice_list.highlighted or 0] if self._keys else None
            due = {row.table.code for row in self._rows if row.your_move}
            if self._keys and not due <= self._due:
                self.app.bell()
            choices = self._choices()
            self._due = due
            self._shown = shown
            self._keys = list(choices)
            at = self._keys.index(was if was in choices else _NEW) if was else 0
            self.choice_list.offer(list(choices.values()), at)
            self.show_logo(len(self._rows) <= (4 if self.has_class("roomy") else 1))
        if (
            self._registry.players.notices[self._player]
            and self.is_active
            and not self._reading_notices
        ):
            self._reading_notices = True
            self.app.do(self._read_notices)

    async def _read_notices(self) -> None:
        self._tell("News", await membership.take_notices(self._registry, self._visitor.account))
        # On a full disk they are kept, and would come again at once.
        self._reading_notices = bool(self._registry.players.notices[self._player])

    def _tell(self, title: str, lines: list[str]) -> None:
        if lines:
            self.app.open(Dialog(title, lines, guard=Guard(self.app.clock.now())))

    def _choices(self) -> dict[str, Choice]:
        """By a table's code, or by the label."""
        app = self.app
        visitor = self._visitor
        urgent = [row for row in self._rows if not row.over and (row.seated or row.free_seats)]
        rest = [row for row in self._rows if row not in urgent]
        is_cut = self._most == _FEW_TABLES and len(
            listed_for(self._registry, self._player, _FEW_TABLES + 1)
        ) > len(self._rows)
        others = [
            *([Choice("More tables", self._show_more)] if is_cut else ()),
            Choice("Join by code", lambda: app.open(Entry("Table code", [], self._join_by_code))),
            Choice("Standings", lambda: app.open(Dialog("Standings", standings(self._registry)))),
            Choice("Bring a save", lambda: app.open(PasteDialog(visitor, self._import))),
            Choice("Other devices", partial(ask_about_devices, app, visitor)),
            Choice("Rules", partial(choose_rules, app)),
            Choice("Settings", lambda: app.open(SettingsScreen())),
            Choice("Quit", app.exit),
        ]
        return {
            **{row.table.code: self._choice(row) for row in urgent},
            _NEW: Choice(_NEW, self._new_table),
            **{row.table.code: self._choice(row) for row in rest},
            **{str(choice.label): choice for choice in others},
        }

    def _choice(self, row: LobbyRow) -> Choice:
        record = row.table.record
        is_phone = self.has_class("phone")
        verb = "Play " if row.seated else "Join " if row.free_seats else "Watch"
        state = f"{'bot plays' if row.held else 'your move' if row.your_move else row.state:<12}"
        what = [record.rules.name, GAMES[record.game].title, "private" * record.rules.private]
        title = ", ".join(filter(None, what)), "gold"
        own = record.seats[record.seat_of(self._player) - 1].name if row.seated else ""
        players = [
            inked(
                (f"{clip(name, 12)} (online)", "good")
                if online and name != own
                else (clip(name, 12), "dim")
            )
            for name, online in row.players
        ]
        first = inked(
            f"{verb} {record.code}  ",
            (state, "amber bold" if row.your_move or row.held else "text"),
        )
        second = inked((", ", "dim")).join(players) + inked(
            (f"{' · ' if players else ''}{row.moved}", "dim")
        )
        lines = [first + inked("  ", title), inked("  ") + second]
        if is_phone:
            lines = [first, inked("  ", title), lines[1]]
        if mark := import_mark(record):
            lines.append(inked("  ", (mark, "amber")))
        enter = partial(self._enter, row.table, "watching" if verb == "Watch" else "playing")
        return Choice(Content("\n").join(lines), enter)

    def _show_more(self) -> None:
        self._most = _MANY_TABLES
        self._look_again()

    def _new_table(self) -> None:
        more = HouseRuleRows(self.app)
        self.app.open(NewGameScreen(partial(self._open_table, more), more))

    def _import(self, save: Save) -> None:
        more = HouseRuleRows(self.app)
        self.app.open(ImportScreen(save, more, partial(self._open_table, more, imported=True)))

    async def _join_by_code(self, code: str) -> None:
        table = self._registry.find(code)
        can_play = table.record.free_seats or table.record.seat_of(self._player)
        await self._enter(table, "playing" if can_play else "watching")

    async def _open_table(self, more: HouseRuleRows, save: Save, imported: bool = False) -> None:
        account = self._visitor.account
        table = await making.open_table(
            self._registry, save, account, more.rules, imported=imported
        )
        await self._enter(table)

    async def _enter(self, table: HostedTable, role: Role = "playing") -> None:
        self.app.go_to(await self._visitor.attend(table, role))
