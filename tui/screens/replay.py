"""The replay viewer. It never writes to the save that it shows."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import chain
from time import monotonic

from core.errors import Refusal
from core.events import SECRETS_OPEN, SPECTATOR
from core.history import SET_UP, Position
from saves.open_game import NEW_DICE
from saves.save import Save
from tui.drawing.canvas import Canvas, Rect
from tui.panels.log import Log
from tui.screens.dialogs import Choice, Dialog, Entry
from tui.screens.page import KeyHint
from tui.screens.prompt import draw_heading
from tui.screens.table_page import TablePage

_SPEEDS = (0.5, 1, 2, 4, 8)
_PAUSE_SECONDS = 0.8


class ReplayPage(TablePage):
    """`seats` are those whose view may be taken before the game is over."""

    place = "replay"

    def __init__(
        self,
        save: Save,
        viewer: int,
        seats: Sequence[int],
        take_over: Callable[[Position, bool], Awaitable[None]] | None = None,
    ) -> None:
        super().__init__(save, viewer)
        self._steps = list(self.history.line())
        self._step = 0
        self._viewers = [SPECTATOR, *seats]
        if self.history.head.state.over:
            self._viewers = [SPECTATOR, *range(1, len(self.names) + 1), SECRETS_OPEN]
        self._take_over = take_over
        self._speed = 1
        # When the next step is due, while it plays by itself.
        self._next_at: float | None = None

    def opened(self) -> None:
        if news := " ".join(filter(None, [self.save.damage, *self.save.notes])):
            self.warn(news)

    @property
    def position(self) -> Position:
        return self._steps[self._step]

    def key_hints(self) -> Sequence[KeyHint]:
        return [
            ("confirm", "pause" if self._next_at else "play"),
            ("left right", "move"),
            ("up down", "turn"),
            *[("take_over", "take over")] * bool(self._take_over),
            ("seat", "seat"),
            ("jump", "go to"),
            ("faster slower", "speed"),
        ]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        desk = self.draw_table(canvas, area, self.scene())
        log, bar = desk.split_top(desk.height - 1)
        set_up = [self.history.position(SET_UP)]
        self.draw_log(canvas, log, chain(self.history.back_from(self.position), set_up))
        eyes = {SPECTATOR: "spectator", SECRETS_OPEN: "secrets open"}.get(self.viewer)
        status = f" {self._step}/{len(self._steps) - 1}  ×{_SPEEDS[self._speed]:g}  "
        spans = [
            (" ► Replay " if self._next_at else " Replay ", "black on select bold"),
            (status, "text on bar"),
            (eyes or f"as {self.names[self.viewer - 1]}", "gold on bar"),
        ]
        draw_heading(canvas, bar, spans)
        if self._next_at:
            self.next_frame()

    async def tick(self) -> None:
        if self._next_at and monotonic() >= self._next_at and not self.dialog:
            self._advance()
            wait = self.reel.seconds_left(monotonic()) + _PAUSE_SECONDS / _SPEEDS[self._speed]
            self._next_at = monotonic() + wait if self._step < len(self._steps) - 1 else None

    def _advance(self) -> None:
        self.reel.skip()
        if self._step < len(self._steps) - 1:
            self._step += 1
            self.play_out(self.position, self.table_app.animation_scale / _SPEEDS[self._speed])

    def _go(self, step: int) -> None:
        self.reel.skip()
        self._step, self._next_at = max(0, min(len(self._steps) - 1, step)), None

    def do_confirm(self) -> None:
        playing = self._next_at is not None
        self._go(0 if self._step == len(self._steps) - 1 and not playing else self._step)
        self._next_at = None if playing else monotonic()

    def do_right(self) -> None:
        self._next_at = None
        self._advance()

    def do_left(self) -> None:
        self._go(self._step - 1)

    def do_down(self) -> None:
        self._go(next((s for s in self._turn_starts() if s > self._step), len(self._steps)))

    def do_up(self) -> None:
        self._go(max((s for s in self._turn_starts() if s < self._step), default=0))

    def _turn_starts(self) -> list[int]:
        turns = [position.state.turn for position in self._steps]
        return [step for step in range(1, len(turns)) if turns[step] != turns[step - 1]]

    def do_first(self) -> None:
        self._go(0)

    def do_last(self) -> None:
        self._go(len(self._steps))

    def do_faster(self) -> None:
        self._speed = min(len(_SPEEDS) - 1, self._speed + 1)

    def do_slower(self) -> None:
        self._speed = max(0, self._speed - 1)

    def do_jump(self) -> None:
        last = len(self._steps) - 1

        def jump(text: str) -> None:
            if not (text.isascii() and text.isdigit() and int(text) <= last):
                raise Refusal(f"Type a step from 0 to {last}.")
            self._go(int(text))

        self.ask(Entry("Go to step", [f"From 0 to {last}."], jump, longest=9))

    def do_seat(self) -> None:
        following = self._viewers.index(self.viewer) + 1
        self.reel.skip()
        self.narration = Log(
            self.history, self._viewers[following % len(self._viewers)], self.names
        )

    def do_take_over(self) -> None:
        position = self.position
        if not self._take_over:
            raise Refusal("To take over, export this game and open it on your own machine.")
        if position.state.over:
            raise Refusal("The game is over here. Go back to the step where it went wrong.")
        self._go(self._step)
        lines = [f"Play on from step {self._step} in a new save. This one stays as it is."]
        choices: list[Choice] = [("With new dice", partial(self._take_over, position, True))]
        if position.seed:
            choices.insert(0, ("With the same dice", partial(self._take_over, position, False)))
        else:
            lines.append(NEW_DICE)
        self.ask(Dialog("Take over", lines, choices, opener="take_over"))
