"""The game screen: playing, with undo, help, the timeline and the result around it."""

from collections.abc import Sequence
from functools import partial

from core import narration
from core.errors import Refusal
from core.events import SPECTATOR
from core.history import Position
from saves.sharing import export
from tui.drawing.canvas import Canvas, Rect, Span, clip
from tui.screens.dialogs import Choice, Dialog
from tui.screens.page import KeyHint
from tui.screens.playing import PlayingPage
from tui.screens.prompt import REARRANGE
from tui.screens.reading import LogPage, RulesPage
from tui.screens.replay import ReplayPage
from tui.screens.result import ResultPage
from tui.screens.timeline import TimelinePage
from tui.session.manual import rule_text
from tui.session.session import Session


class GamePage(PlayingPage):
    """What differs between a local game and one on a server is left to a subclass."""

    shows_seed = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._result_shown_for = -1
        self._undo_words = (-1, "")

    @property
    def asker(self) -> int | None:
        """The seat that an undo is asked in the name of. None on a terminal that all share."""
        return None

    async def rewind(self, target: Position, *, redo: bool) -> None:
        raise NotImplementedError

    async def rematch(self) -> None:
        raise NotImplementedError

    def replay_page(self) -> ReplayPage:
        return ReplayPage(self.save, self.viewer, seats=self.seats)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        super().draw(canvas, area)
        if self._result_is_due:
            self.next_frame(0)

    @property
    def _result_is_due(self) -> bool:
        fresh = self._result_shown_for != self.room.version
        return self.position.state.over and fresh and not self.shot and not self.dialog

    async def tick(self) -> None:
        if self._result_is_due:
            await self.do_confirm()

    async def do_confirm(self) -> None:
        if self.position.state.over:
            self._result_shown_for = self.room.version
            self.table_app.open(ResultPage(self))
        else:
            await super().do_confirm()

    def key_hints(self) -> Sequence[KeyHint]:
        if self.prompt and self.prompt.arranger:
            return [
                ("up down left right", "move"),
                ("confirm", "pick up, put down"),
                ("back", "done"),
                ("undo", "undo"),
            ]
        hints: list[KeyHint] = []
        if self.position.state.over:
            hints.append(("confirm", "result"))
        elif not self.room.race_clock:
            hints.append(("confirm", "choose" if self.prompt and not self.shot else "skip"))
        if undo := self._undo_hint():
            hints.append(("undo", undo))
        if self.history.latest_undo:
            hints.append(("redo", "redo"))
        hints += self.more_hints()
        aids = [("hint", "hint")] * (self.settings.hints == "key") + [("odds", "odds")]
        weighing = self.prompt and len(self.prompt.moves) > 1 and REARRANGE not in self.prompt.moves
        if weighing and not self.room.race_clock:
            hints += aids
        if self.skin.overview:
            hints.append(("overview", self.skin.overview.name))
        if any(map(self.notes_of, self.seats)):
            hints.append(("notes", "clues"))
        return [*hints, ("timeline", "timeline"), *aids[-1:] * (not weighing), ("why", "log")]

    def more_hints(self) -> list[KeyHint]:
        return []

    def _undo_hint(self) -> str:
        if self._undo_words[0] != self.room.version:
            try:
                taken, _ = self.history.between(self.position, self._undo_target())
                what = narration.name_move(self.history, taken[0], self.names)
                if len(self.seats) == 1:
                    what = what.removeprefix(f"{self.names[self.seats[0] - 1]}: ")
                more = f" +{len(taken) - 1}" if len(taken) > 1 else ""
                self._undo_words = self.room.version, f'undo "{clip(what, 24 - len(more))}"{more}'
            except Refusal:
                self._undo_words = self.room.version, ""
        return self._undo_words[1]

    def _undo_target(self) -> Position:
        self.require_seat()
        return self.room.open_game.undo_target(self.asker)

    def require_seat(self) -> None:
        if not self.seats and self.save.humans:
            raise Refusal("You are watching. Only the players can do that.")

    async def do_undo(self) -> None:
        await self.rewind(self._undo_target(), redo=False)

    async def do_redo(self) -> None:
        self.require_seat()
        await self.rewind(self.room.open_game.redo_target(), redo=True)

    def do_timeline(self) -> None:
        self.table_app.open(TimelinePage(self.save, self.viewer, self._go_back_to))

    async def _go_back_to(self, target: Position) -> None:
        self.require_seat()
        self.room.open_game.plan_undo(target)  # Refuses while the timeline is still open.
        await self.table_app.close_page()
        await self.rewind(target, redo=False)

    def do_why(self) -> None:
        self.table_app.open(LogPage(self.game, self.narration, self.history, self.game_theme))

    def do_notes(self) -> None:
        if not (self.skin.has_notes and self.seats):
            raise Refusal("There are no secret notes for you in this game.")
        if len(self.seats) == 1:
            self.show_notes(self.seats[0])
            return
        owners = sorted(self.seats, key=lambda seat: seat != self.position.state.seat)
        choices = [(f"I am {self.names[s - 1]}", partial(self.show_notes, s)) for s in owners]
        self.ask(Dialog("Clue notes", ["Everyone else, look away."], choices, opener="notes"))

    def do_help(self) -> None:
        lines: list[Span] = []
        if self.prompt:
            lines = [(rule_text(self.game, self.prompt.question.rule), "gold"), ("", "text")]
        rules = partial(self.table_app.open, RulesPage(self.game))
        choices = [("Back to the game", None), ("Read all the rules", rules)]
        lines += [(self.skin.legend, "info"), *self.key_list()]
        self.ask(Dialog("Help", lines, choices, opener="help"))

    def do_export(self) -> None:
        if self.position.state.over:
            self.export(SPECTATOR, full=True)
            return
        kinds: list[Choice] = [("For a spectator: no spoilers", partial(self.export, SPECTATOR))]
        if self.skin.has_notes:
            kinds += [
                (f"For {self.names[seat - 1]}: only their Clues", partial(self.export, seat))
                for seat in self.seats
            ]
        self.ask(Dialog("Export", [], [*kinds, *self.more_exports()], opener="export"))

    def more_exports(self) -> list[Choice]:
        return []

    def export(self, seat: int, *, full: bool = False) -> None:
        data = export(self.save, seat, full=full)
        copy = "To the clipboard", partial(self.on_top.copy, data.decode())
        self.on_top.ask(Dialog("Export", [], [*self.export_places(data), copy]))

    def export_places(self, data: bytes) -> list[Choice]:
        return []

    async def do_menu(self) -> None:
        await self.table_app.close_page()
