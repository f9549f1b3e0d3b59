"""The result screen: how it ended, what the dice gave, and what to do next."""

from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from core import narration
from core.errors import Refusal
from tui.drawing.canvas import Canvas, Rect, pad, width_of
from tui.screens.dialogs import Choice, run
from tui.screens.list_page import ListPage
from tui.screens.page import KeyHint
from tui.session.same_dice import same_dice_command

if TYPE_CHECKING:
    from tui.screens.game import GamePage

# The keys that ended the game must not start the next one.
_GRACE_SECONDS = 0.6


class ResultPage(ListPage):
    place = "game"

    def __init__(self, game_page: "GamePage") -> None:
        super().__init__()
        self._game = game_page
        self.heading, self.game_theme = game_page.heading, game_page.game_theme
        self._scene = game_page.scene()
        self._luck = narration.luck_report(game_page.history, game_page.names)
        self._command = same_dice_command(game_page.save)
        self._shows_command = game_page.shows_seed and bool(self._command)
        self._answers_from = monotonic() + _GRACE_SECONDS
        self._choices: list[Choice] = [
            ("Rematch", game_page.rematch),
            ("Replay", lambda: self.table_app.open(game_page.replay_page())),
            ("Export", game_page.do_export),
            ("Same dice", self._copy_command),
            ("Board", self.do_back),
            ("Menu", self.do_menu),
        ]

    def count(self) -> int:
        return len(self._choices)

    async def choose(self, index: int) -> None:
        if self.seen_since(self._answers_from if index == 0 else 0):
            await run(self._choices[index][1])

    def key_hints(self) -> Sequence[KeyHint]:
        return [("left right", "move"), ("confirm", "choose"), ("undo", "undo"), ("back", "board")]

    def _copy_command(self) -> None:
        if not self._command:
            raise Refusal("This game began as a spoiler-free export, so its seed is not known.")
        self._shows_command = True
        self.copy(" ".join(self._command))

    async def do_undo(self) -> None:
        await self.do_back()
        await self._game.do_undo()

    async def do_timeline(self) -> None:
        await self.do_back()
        self._game.do_timeline()

    def do_export(self) -> None:
        self._game.do_export()

    async def do_menu(self) -> None:
        await self.do_back()
        await self._game.do_menu()

    async def _leave_if_undone(self) -> None:
        if self.on_top is self and not self._game.position.state.over:
            await self.do_back()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        # At a server, the others may agree to take the ending back.
        if not self._game.position.state.over:
            self.table_app.call_later(self._leave_if_undone)
        area = area.centred(78, 26)
        y = self._game.skin.draw_result(canvas, area, self._scene) + 1
        y += self._draw_luck(canvas, area.split_top(y)[1].inset(1))
        canvas.text(area.row(y).inset(1), narration.undo_count(self._game.history), "dim")
        command = _broken_for_a_shell(self._command, area.width - 2) if self._shows_command else []
        if command:
            y += 1 + (y + len(command) + 4 < area.height)
            canvas.text(area.row(y).inset(1), "The same dice for a friend:", "dim")
        for row, line in enumerate(command[: area.height - y - 2], y + 1):
            canvas.text(area.row(row).inset(1), line, "info")
        x = area.x + 1
        for index, (label, _) in enumerate(self._choices):
            chosen = index == self.cursor.index
            text = f"{'►' if chosen else ' '}{index + 1} {label} "
            spot = Rect(x, area.bottom - 1, len(text), 1)
            x = (
                canvas.put(x, spot.y, text, "black on select bold" if chosen else "text on dialog")
                + 1
            )
            canvas.clickable(spot, partial(self.pick, index))

    def _draw_luck(self, canvas: Canvas, area: Rect) -> int:
        kinds = list(dict.fromkeys(luck.what for luck in self._luck))
        wide = (area.width - 21) // max(1, len(kinds))
        heads = "".join(kind.rjust(wide) for kind in kinds)
        canvas.text(area.row(0), f"{'Luck: got (expected)':<21}{heads}", "dim")
        for seat, name in enumerate(self._scene.names, 1):
            canvas.write(area.row(seat), [self._scene.chip(seat), (pad(f" {name}", 17), "text")])
        for luck in self._luck:
            lead = (luck.got - luck.expected) * (1 if luck.more_is_better else -1)
            sign, ink = (
                ("good", "good")
                if lead > 0.5
                else ("bad ", "bad")
                if lead < -0.5
                else ("fair", "text")
            )
            text = f"{luck.got:g} ({luck.expected:.1f}) {sign}".rjust(wide)
            canvas.put(area.x + 21 + kinds.index(luck.what) * wide, area.y + luck.seat, text, ink)
        return len(self._scene.names) + 1


def _broken_for_a_shell(words: Sequence[str], width: int) -> list[str]:
    """Lines that still make one command when they are copied by mouse."""
    lines = [words[0]]
    for word in words[1:]:
        if width_of(f"{lines[-1]} {word}") + 2 > width:
            lines[-1] += " \\"
            lines.append(f" {word}")
        else:
            lines[-1] += f" {word}"
    return lines
