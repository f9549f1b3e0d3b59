"""The result screen: how it ended, what the dice gave, and what to do next."""

import sys
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from core.errors import Refusal
from core.game import Luck
from core.narration import summing_up
from saves.library.daily import lines_to_share
from tui.drawing.canvas import Span, clip, pad, width_of
from tui.panels.game_panels import Scene
from tui.panels.registry import PANELS
from tui.panels.table import FRAME_SECONDS
from tui.reports.same_dice import same_dice_command
from tui.screens.common.dialogs import Dialog
from tui.screens.common.page import Page
from tui.screens.game.game_dialogs import ask_for_export, send, undo_or_answer
from tui.screens.game.game_text import vote_news
from tui.screens.game.talk_dialog import TalkDialog
from tui.screens.game.timeline import TimelineScreen
from tui.screens.game.venue import Venue
from tui.screens.replay.viewer import ReplayScreen, open_review
from tui.session.session import Session
from tui.terminal.gate import Guard
from tui.terminal.keyboard import Click, Press
from tui.widgets.app import DIGITS, Action, bind, inked
from tui.widgets.bars import KeyHint

# The keys that ended the game must not start the next one.
_GRACE_SECONDS = 0.6
_STAGE_SECONDS, _WIDTH = 2.4, 74


class _Button(Button, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = bind(confirm="press")


class ResultScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            "undo",
            "timeline",
            "export",
            "menu",
            "talk",
            "hint",
            left="app.focus_previous",
            right="app.focus_next",
        ),
        *bind(up="app.focus_previous", down="app.focus_next"),
        *DIGITS,
    ]
    DEFAULT_CLASSES = "centred"
    place, opens_fields = "game", ("talk",)

    def __init__(self, session: Session, venue: Venue, scene: Scene[Any], *, staged: bool) -> None:
        """If it is `staged`, the ending has the whole screen for a moment first."""
        super().__init__()
        self._session, self._venue, self._scene = session, venue, scene
        self.game_name, self.heading = session.game.name, session.game.title
        self._ending, self._luck_text = PANELS[self.game_name].ending(), Static()
        self._luck = summing_up.luck_report(session.history, session.names)
        self._opened, self._progress = self.app.clock.now(), 0.0
        self._stage_seconds = _STAGE_SECONDS * self.app.animation_scale if staged else 0
        self._guard = Guard.for_what_is_final(self.app.clock.now() + _GRACE_SECONDS)
        self._news = venue.news()
        self._actions: dict[str, Action] = {}
        if session.send_to:
            self._actions["Send"] = lambda: send(self.app, session)
        elif lines_to_share(session.save):
            self._actions["Share"] = self._share
        self._actions |= {
            "Rematch": self._rematch,
            "Review": self.action_hint,
            "Replay": lambda: self.app.open(ReplayScreen(venue.playback())),
            "Export": self.action_export,
        }
        # There is room for six.
        self._actions |= {} if len(self._actions) > 4 else {"Same dice": self._give_same_dice}
        self._actions["Menu"] = self.action_menu
        numbered = enumerate(self._actions, 1)
        self._buttons = [_Button(f" {n} {name}", name=name, compact=True) for n, name in numbered]

    def body(self) -> ComposeResult:
        for button in self._buttons:
            button.active_effect_duration = 0
        yield self._ending
        with Widget(classes="result"):
            yield self._luck_text
            yield Grid(*self._buttons)

    def _luck_table(self) -> list[Content]:
        scene, narrow = self._scene, self.has_class("phone")
        kinds = list(dict.fromkeys(luck.what for luck in self._luck))
        title, first, width = ("Luck", 4, 38) if narrow else ("Luck: got (expected)", 21, _WIDTH)
        wide = (width - first) // max(1, len(kinds))
        rows = [
            inked(
                (pad(title, first) + "".join(clip(k, wide - 1).rjust(wide) for k in kinds), "dim")
            )
        ]
        for seat, name in enumerate(scene.names, 1):
            own = {luck.what: _rated(luck, not narrow) for luck in self._luck if luck.seat == seat}
            rated = (own.get(kind, ("", "text")) for kind in kinds)
            cells = ((text.rjust(wide), ink) for text, ink in rated)
            rows.append(
                inked(scene.chip(seat), pad("" if narrow else f" {name}", first - 3), *cells)
            )
        notes = " ".join(summing_up.footnotes(self._session.history, scene.names)), "dim"
        said = self._session.company.talk.remarks[-1:] if self._session.company else ()
        talk = [
            inked((each.text, "gold"))
            for each in said
            if each.version == self._session.room.version
        ]
        news = [inked((" ".join(self._news), "info"))] if self._news else []
        # A phone has no room for both, and the review tells more of luck.
        rows = [] if narrow and news and len(scene.names) > 2 else rows
        return [*rows, inked(vote_news(self._session) or notes), *news, *talk]

    def follow(self) -> None:
        # At a server, the others may agree to take the ending back.
        if self.is_active and not self._session.over:
            self.app.pop_screen()
        passed = self.app.clock.now() - self._opened
        self._progress = passed / self._stage_seconds if passed < self._stage_seconds else 1
        if self._progress < 1:
            self.app.changes_in(FRAME_SECONDS)
        elif self.is_active:
            self._venue.offer_rematch()

    async def intercept(self, press: Press | Click) -> bool:
        """Any key skips the ending, and does no more."""
        self._stage_seconds = 0
        return self._progress < 1 and self.action_of(getattr(press, "key", "")) != "quit"

    def show(self) -> None:
        self.set_class(self._progress < 1, "staged")
        self._ending.show(replace(self._scene, progress=self._progress))
        if self._luck_text.content != (table := Content("\n").join(self._luck_table())):
            self._luck_text.update(table)
        for number, button in enumerate(self._buttons, 1):
            button.label = inked(f"{'►' if button.has_focus else ' '}{number} {button.name}")
        super().show()

    def key_hints(self) -> Sequence[KeyHint]:
        if self._progress < 1:
            return [("confirm", "skip")]
        hints = [("left right", "move"), ("confirm", "choose"), ("undo", "undo"), ("back", "board")]
        return [*hints, ("talk", "talk")] if self._session.company else hints

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        self.app.do(self._actions[pressed.button.name or ""])

    def action_pick(self, index: int) -> None:
        if index < len(self._buttons):
            self._buttons[index].focus().press()

    async def _rematch(self) -> None:
        if self.app.admitted_by(self._guard):
            await self._venue.rematch()

    def _give_same_dice(self) -> None:
        """Only on request, since a finished game can be undone, and the command has the seed."""
        if not (command := same_dice_command(self._session.save)):
            raise Refusal("This game began as a spoiler-free export, so its seed is not known.")
        lines = _broken_for_a_shell(command, min(_WIDTH, self.app.layout_size.width - 6))
        self.app.open(Dialog("The same dice for a friend", [(line, "info") for line in lines]))
        self.app.copy(" ".join(command))

    def _share(self) -> None:
        lines = lines_to_share(self._session.save)
        self.app.open(Dialog("To paste to a friend", [(line, "info") for line in lines]))
        self.app.copy("\n".join(lines))

    def action_hint(self) -> None:
        open_review(self.app, self._venue.playback())

    async def action_undo(self) -> None:
        await undo_or_answer(self.app, self._session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "talk" or bool(self._session.company)

    def action_talk(self) -> None:
        if company := self._session.company:
            self.app.open(TalkDialog(company.talk))

    def action_timeline(self) -> None:
        self.app.open(TimelineScreen(self._session))

    def action_export(self) -> None:
        ask_for_export(self.app, self._session, self._venue)

    def action_menu(self) -> None:
        self.app.start_over()


def _rated(luck: Luck, in_full: bool) -> Span:
    figures = f"{luck.got:g} ({luck.expected:.1f}) " if in_full else ""
    return f"{figures}{luck.verdict:<4}", "text" if luck.verdict == "fair" else luck.verdict


def _broken_for_a_shell(words: Sequence[str], width: int) -> list[str]:
    """Lines that still make one command when they are copied by mouse."""
    lines = [words[0]]
    for word in words[1:]:
        if width_of(f"{lines[-1]} {word}") + 2 > width:
            lines[-1] += "" if sys.platform == "win32" else " \\"
            lines.append(f" {word}")
        else:
            lines[-1] += f" {word}"
    return lines
