"""The result screen: how it ended, what the dice gave, and what to do next."""

import sys
from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from core import narration
from core.errors import Refusal
from core.game import Luck
from tui.drawing.canvas import Span, pad, width_of
from tui.panels.game_panels import Scene
from tui.panels.registry import PANELS
from tui.screens.game_dialogs import ask_for_export, undo_or_answer
from tui.screens.page import Page
from tui.screens.timeline import TimelineScreen
from tui.screens.venue import Venue
from tui.session.same_dice import same_dice_command
from tui.session.session import Session
from tui.terminal.gate import Guard
from tui.widgets.app import DIGITS, Action, bind, inked
from tui.widgets.bars import KeyHint

# The keys that ended the game must not start the next one.
_GRACE_SECONDS = 0.6
_WIDTH, _NAME_WIDTH = 76, 21


class _Button(Button, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = bind(confirm="press")


class ResultScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            "undo", "timeline", "export", "menu", left="app.focus_previous", right="app.focus_next"
        ),
        *bind(up="app.focus_previous", down="app.focus_next"),
        *DIGITS,
    ]
    DEFAULT_CLASSES = "centred"

    def __init__(self, session: Session, venue: Venue, scene: Scene[Any]) -> None:
        super().__init__()
        self._session, self._venue, self._scene = session, venue, scene
        self.game_name, self.heading = session.game.name, session.game.title
        self._command, self._command_text = (
            same_dice_command(session.save),
            Static(classes="command"),
        )
        self._guard = Guard.for_good(self.app.clock.now() + _GRACE_SECONDS)
        self._actions: dict[str, Action] = {
            "Rematch": self._rematch,
            "Replay": lambda: self.app.open(venue.replay()),
            "Export": self.action_export,
            "Same dice": self._copy_command,
            "Board": self.action_back,
            "Menu": self.action_menu,
        }
        self._buttons = [_Button(name=name, compact=True) for name in self._actions]

    def body(self) -> ComposeResult:
        session = self._session
        lines = [*self._luck_table(), inked((narration.undo_count(session.history), "dim"))]
        for button in self._buttons:
            button.active_effect_duration = 0
        with Widget(classes="result"):
            yield PANELS[self.game_name].result(self._scene)
            yield Static(Content("\n").join(lines))
            yield self._command_text
            yield Horizontal(*self._buttons)
        # A server sends the seed only to those who ask, since a finished game can be undone.
        if self._command and not session.company:
            self._show_command()

    def _luck_table(self) -> list[Content]:
        scene, report = self._scene, narration.luck_report(self._session.history, self._scene.names)
        kinds = list(dict.fromkeys(luck.what for luck in report))
        wide = (_WIDTH - _NAME_WIDTH) // max(1, len(kinds))
        heads = pad("Luck: got (expected)", _NAME_WIDTH) + "".join(
            kind.rjust(wide) for kind in kinds
        )
        rows = [inked((heads, "dim"))]
        for seat, name in enumerate(scene.names, 1):
            own = {luck.what: _rated(luck) for luck in report if luck.seat == seat}
            rated = (own.get(kind, ("", "text")) for kind in kinds)
            cells = ((text.rjust(wide), ink) for text, ink in rated)
            rows.append(inked(scene.chip(seat), pad(f" {name}", _NAME_WIDTH - 3), *cells))
        return rows

    def follow(self) -> None:
        # At a server, the others may agree to take the ending back.
        if self.is_active and not self._session.over:
            self.app.pop_screen()

    def show(self) -> None:
        for number, button in enumerate(self._buttons, 1):
            button.label = inked(f"{'►' if button.has_focus else ' '}{number} {button.name}")
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("left right", "move"), ("confirm", "choose"), ("undo", "undo"), ("back", "board")]

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        self.app.do(self._actions[pressed.button.name or ""])

    def action_pick(self, index: int) -> None:
        if index < len(self._buttons):
            self._buttons[index].focus().press()

    async def _rematch(self) -> None:
        if self.app.admitted_by(self._guard):
            await self._venue.rematch()

    def _copy_command(self) -> None:
        if not self._command:
            raise Refusal("This game began as a spoiler-free export, so its seed is not known.")
        self._show_command()
        self.app.copy(" ".join(self._command))

    def _show_command(self) -> None:
        lines = [inked((line, "info")) for line in _broken_for_a_shell(self._command)]
        self._command_text.update(
            Content("\n").join([inked(("The same dice for a friend:", "dim")), *lines])
        )

    async def action_undo(self) -> None:
        await undo_or_answer(self.app, self._session)

    def action_timeline(self) -> None:
        self.app.open(TimelineScreen(self._session))

    def action_export(self) -> None:
        ask_for_export(self.app, self._session, self._venue)

    def action_menu(self) -> None:
        self.app.start_over()


def _rated(luck: Luck) -> Span:
    lead = (luck.got - luck.expected) * (1 if luck.more_is_better else -1)
    word = "good" if lead > 0.5 else "bad" if lead < -0.5 else "fair"
    return f"{luck.got:g} ({luck.expected:.1f}) {word:<4}", "text" if word == "fair" else word


def _broken_for_a_shell(words: Sequence[str]) -> list[str]:
    """Lines that still make one command when they are copied by mouse."""
    lines = [words[0]]
    for word in words[1:]:
        if width_of(f"{lines[-1]} {word}") + 2 > _WIDTH:
            lines[-1] += "" if sys.platform == "win32" else " \\"
            lines.append(f" {word}")
        else:
            lines[-1] += f" {word}"
    return lines
