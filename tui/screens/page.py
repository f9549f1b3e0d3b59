"""What every screen has: a canvas, a title bar, a key bar, a notice and one dialog at most."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from core.errors import Refusal
from tui.drawing.canvas import Canvas, Rect, Span, width_of, wrap
from tui.drawing.look import Look
from tui.drawing.palette import Shade
from tui.screens.dialogs import Dialog, run
from tui.screens.lists import STEPS
from tui.session.keys import ACTIONS, Keymap, Place, key_name
from tui.session.settings import Settings
from tui.terminal.keyboard import Click, Input, Paste, Press

if TYPE_CHECKING:
    from tui.app import TableApp

SMALLEST = Rect(0, 0, 80, 24)
_WHEEL = {"wheel_up": "up", "wheel_down": "down", "tab": "down"}
# An action's id and the words for it.
KeyHint = tuple[str, str]


class Page(Screen[None], inherit_bindings=False):
    """An action with the id `undo` goes to the method `do_undo`, and a digit to `pick`."""

    place: ClassVar[Place] = "everywhere"
    heading = ""
    game_theme = "jumanji"
    # Not Textual's `app`, which at a server is that of whichever player caused the call.
    table_app: "TableApp"

    def __init__(self) -> None:
        super().__init__()
        self.dialog: Dialog | None = None
        self.notice: Span | None = None
        self.canvas, self._look = Canvas(0, 0), Look()
        # The key or click that is being handled.
        self.press = Press("", 0)

    @property
    def on_top(self) -> "Page":
        """The page that the player sees, which may lie over this one."""
        return self.table_app.page or self

    @property
    def settings(self) -> Settings:
        return self.table_app.preferences.settings

    @property
    def keymap(self) -> Keymap:
        return self.table_app.preferences.keymap

    def draw(self, canvas: Canvas, area: Rect) -> None:
        raise NotImplementedError

    def key_hints(self) -> Sequence[KeyHint]:
        """For the key bar, the most useful first."""
        return [("up down", "move"), ("confirm", "choose"), ("back", "back")]

    def opened(self) -> None:
        """It was put on the stack."""

    def covered(self) -> None:
        """Another page lies on top of it now."""

    def uncovered(self) -> None:
        """It is the top page, for the first time or again."""

    async def closed(self) -> None:
        """It leaves the stack, or the app ends. This may be called twice."""

    async def on_unmount(self) -> None:
        await self.closed()

    def say(self, news: str) -> None:
        self.notice = news, "black on green"

    def warn(self, problem: str) -> None:
        self.notice = problem, "white on red bold"

    def copy(self, text: str) -> None:
        self.table_app.copy_to_clipboard(text)
        self.say("Sent to your clipboard, if your terminal allows that (OSC 52).")

    def ask(self, dialog: Dialog | None) -> None:
        self.dialog = dialog

    def repaint(self) -> None:
        self._paint()
        self.table_app.show(self.canvas, self._look)

    def _paint(self) -> None:
        canvas = Canvas(*self.table_app.screen_size)
        self.canvas, self._look = canvas, self.table_app.look(self.game_theme)
        area = canvas.area
        if self._too_small:
            need = f"jungletable needs 80x24, and this is {area.width}x{area.height}."
            canvas.paragraph(area, f"{need} Make the window larger. Your game is safe.")
            return
        canvas.fill(area.row(0), "text on bar")
        canvas.put(1, 0, self.heading, "gold on bar bold")
        self.draw(canvas, area.inset(0, 1))
        if self.dialog:
            canvas.spots.clear()
            self.dialog.draw(canvas, area.inset(0, 1), self)
        self._draw_key_bar(canvas, area.row(area.height - 1))
        if self.notice:
            text, ink = self.notice
            lines = wrap(text, area.width - 2)[:4]
            for y, line in enumerate(lines):
                canvas.fill(area.row(y), ink)
                canvas.put(1, y, line, ink)

    @property
    def _too_small(self) -> bool:
        width, height = self.table_app.screen_size
        return width < SMALLEST.width or height < SMALLEST.height

    def _draw_key_bar(self, canvas: Canvas, bar: Rect) -> None:
        canvas.fill(bar, "dim on bar")
        always = [] if self.dialog else [("help", "help"), ("quit", "quit")]
        stop = bar.right - sum(self._hint_width(hint) for hint in always)
        x = 1
        for hint in self.dialog.key_hints() if self.dialog else self.key_hints():
            if x + self._hint_width(hint) <= stop + 1:
                x = self._draw_hint(canvas, x, bar.y, hint)
        x = stop + 1
        for hint in always:
            x = self._draw_hint(canvas, x, bar.y, hint)

    def _hint_width(self, hint: KeyHint) -> int:
        return width_of(self.keymap.shown(hint[0])) + width_of(hint[1]) + 3

    def _draw_hint(self, canvas: Canvas, x: int, y: int, hint: KeyHint) -> int:
        action, words = hint
        end = canvas.put(x, y, self.keymap.shown(action), "gold on bar bold")
        end = canvas.put(end + 1, y, words, "text on bar")
        canvas.clickable(Rect(x, y, end - x, 1), partial(self.act, action.split()[-1]))
        return end + 2

    def render_lines(self, crop: Region) -> list[Strip]:
        """For Textual's own drivers and screenshots. A link is painted by `repaint` alone."""
        if self.table_app.link:
            return [Strip.blank(crop.width)] * crop.height
        self._paint()
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        if y >= self.canvas.area.height:
            return Strip.blank(self.canvas.area.width)
        inks = self.canvas.inks[y]
        cells = zip(self._look.glyphs(self.canvas.glyphs[y], inks), inks, strict=True)
        return Strip(
            Segment("".join(glyph for glyph, _ in run), _rich_style(self._look.shade(ink)))
            for ink, run in groupby(cells, key=lambda cell: cell[1])
        )

    async def take(self, what: Input) -> None:
        self.notice = None
        try:
            if self._too_small:
                if isinstance(what, Press) and self.keymap.action(what.key, self.place) == "quit":
                    self.do_quit()
            elif isinstance(what, Paste):
                await (self.dialog.paste(what, self) if self.dialog else self.paste(what))
            elif isinstance(what, Click):
                self.press = Press("", what.time)
                await run(self.canvas.handler_at(what.x, what.y))
            else:
                self.press = what
                await self.key(what.key)
        except Refusal as refusal:
            self.warn(str(refusal))

    async def key(self, key: str) -> None:
        if self.dialog and self.dialog.takes_key(key):
            await self.dialog.type_key(key, self)
        elif key.isascii() and key.isdigit():
            index = (int(key) - 1) % 10
            await (self.dialog.pick(index, self) if self.dialog else self.pick(index))
        elif action := self.keymap.action(key, self.place) or _WHEEL.get(key):
            await self.act(action)

    async def act(self, action: str) -> None:
        if self.dialog and action != "quit":
            await self.dialog.act(action, self)
        elif handler := getattr(self, f"do_{action}", None):
            await run(handler)
        elif action in STEPS:
            self.steer(action)

    def seen_since(self, shown: float) -> bool:
        """Whether the key in hand was pressed afresh, after something that came up at `shown`."""
        if self.press.held:
            self.say("Let go of the key, then answer.")
        return not self.press.held and shown <= self.press.time

    def steer(self, action: str) -> None:
        """An arrow or the like, unless it has a `do_` method of its own."""

    async def pick(self, index: int) -> None:
        """A digit: the choice with this index."""

    async def paste(self, paste: Paste) -> None:
        self.say("A paste does nothing here.")

    async def do_back(self) -> None:
        await self.table_app.close_page()

    def do_quit(self) -> None:
        self.table_app.exit()

    def do_help(self) -> None:
        self.ask(Dialog("Keys", self.key_list(), opener="help"))

    def key_list(self) -> list[Span]:
        """The keys that answer on this page, in two columns."""
        keys = {name: " ".join(map(key_name, keys)) for name, keys in self.keymap.keys.items()}
        entries = [
            f"{keys[action.id]:<6}{action.help:<28}"
            for action in ACTIONS.values()
            if action.place in (self.place, "everywhere")
            and action.id not in ("confirm", "left", "right", "up", "down")
            and hasattr(self, f"do_{action.id}")
        ]
        half = (len(entries) + 1) // 2
        arrows = " ".join(keys[name].replace(" ", "") for name in ("left", "down", "up", "right"))
        general = f"{keys['confirm']}: choose.  {arrows}: move.  Digits: choose by number."
        rows = [" ".join(entries[row::half]).rstrip() for row in range(half)]
        return [(row, "text") for row in (general, *rows)]


@cache
def _rich_style(shade: Shade) -> Style:
    colours = [None if number is None else Color.from_ansi(number) for number in shade[:2]]
    return Style(color=colours[0], bgcolor=colours[1], bold=shade.bold, reverse=shade.reverse)
