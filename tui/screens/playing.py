"""The heart of the game screen: following a room, and answering its decisions."""

from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from core.errors import Refusal
from core.events import SPECTATOR
from core.game import is_rearranging
from core.history import Position
from tui.drawing.canvas import Canvas, Rect, Span, clip
from tui.panels.skin import Scene
from tui.screens.dialogs import Dialog
from tui.screens.prompt import REARRANGE, Prompt, draw_heading, wrapped
from tui.screens.race import RaceKeys
from tui.screens.table_page import TablePage
from tui.session.room import Listener
from tui.session.session import Session
from tui.session.settings import BOT_PAUSE_SECONDS

_GRACE_SECONDS = 0.25
_NEWS_SECONDS = 12


class PlayingPage(TablePage, Listener):
    """`seats` are those played from this terminal. If they are several, it shows no secret."""

    place = "game"
    keeps_time = True

    def __init__(self, session: Session) -> None:
        self.session, room, seats = session, session.room, session.seats
        super().__init__(room.open_game.save, seats[0] if len(seats) == 1 else SPECTATOR)
        self.room, self.seats = room, seats
        self.prompt: Prompt | None = None
        self.race = RaceKeys(self)
        self.show_odds = False
        self._version = room.version
        self._answering = False

    @property
    def position(self) -> Position:
        return self.history.head

    def opened(self) -> None:
        self.show_odds = self.settings.odds
        self.session.enter(self)

    async def closed(self) -> None:
        await super().closed()
        self.room.leave(self)

    def hear(self, news: str) -> None:
        # News that comes on top of unread news is added to it, while there is room.
        unread = self.notice[0] if self.notice and len(self.notice[0]) + len(news) < 150 else ""
        self.notice = f"{unread}  {news}".strip(), "black on amber"
        self.table_app.repaint_soon()
        self.table_app.later(_NEWS_SECONDS, partial(self._drop_news, self.notice))

    def _drop_news(self, notice: Span) -> None:
        for page in (self, self.on_top):
            if page.notice is notice:
                page.notice = None
                self.table_app.repaint_soon()

    def fail(self, bug: Exception) -> None:
        self.table_app.fail(bug)

    def pause_wanted(self) -> float:
        pause = BOT_PAUSE_SECONDS[self.settings.bots]
        brisk = is_rearranging(self.history.head.move)
        return self.reel.seconds_left(monotonic()) + (pause / 3 if brisk else pause)

    def game_changed(self) -> None:
        for entry in self.history.entries[self._version :]:
            if not isinstance(entry, Position):
                self.reel.skip()
            elif not (self._answering and is_rearranging(entry.move)):
                self.play_out(entry, self.table_app.animation_scale)
        self._version = self.room.version
        self._renew_prompt()
        self.race.follow(self.room.race_clock)
        if not self._answering:
            self.table_app.repaint_soon()

    def _renew_prompt(self) -> None:
        old, opened = self.prompt, self.room.open_game
        seat = decision.seat if (decision := self.session.decision) else 0
        if not seat:
            self.prompt = None
        elif not old or (old.version, old.seat) != (self._version, seat):
            prompt = Prompt(
                self.game, self.view, seat, opened.moves(seat), self.names, self._version
            )
            prompt.grace = _GRACE_SECONDS * (not old and not self._answering and self._version > 1)
            if (
                old
                and old.seat == seat
                and old.question == prompt.question
                and REARRANGE in prompt.moves
            ):
                # Still the same decision, so quick keys go on counting.
                prompt.arranger, prompt.shown = old.arranger, old.shown
            self.prompt = prompt
            if not old and not self._answering:
                self.turn_came()

    def turn_came(self) -> None:
        """This terminal is due, after others were."""

    def draw(self, canvas: Canvas, area: Rect) -> None:
        prompt, scene = self.prompt, self.scene()
        scene.odds, scene.sand = self.show_odds, self.race.sand
        if prompt and not self.room.race_clock:
            scene.move, scene.arranger = prompt.move, prompt.arranger
            scene.click_move = self._click_move
            scene.click_place = self._click_place if REARRANGE in prompt.moves else None
        desk = self.draw_table(canvas, area, scene)
        if self.room.race_clock:
            desk = self.race.draw(canvas, desk, scene)
        elif prompt and not self.shot and not self.dialog:
            desk = prompt.draw(
                canvas, desk, self._asker(prompt, scene), self._prompt_asides(prompt), self.pick
            )
        else:
            asides = wrapped(self.asides(), desk.width)
            desk, line = desk.split_top(desk.height - 1 - len(asides))
            draw_heading(canvas, line, self._status(scene), asides)
        self.draw_log(canvas, desk, reversed(self.history.entries))
        canvas.clickable(desk, partial(self.act, "why"))

    def _asker(self, prompt: Prompt, scene: Scene[Any]) -> list[Span]:
        name = f"{clip(self.names[prompt.seat - 1], 10)}: "
        text = prompt.arranger.instruction(scene.view) if prompt.arranger else prompt.question.text
        return [
            scene.chip(prompt.seat),
            (f" {name}", "gold on bar bold"),
            (text, "text on bar bold"),
        ]

    def _status(self, scene: Scene[Any]) -> list[Span]:
        if scene.view.over:
            return [(" The game is over.", "gold on bar bold")]
        seat = scene.view.seat if self.shot else self.room.open_game.due[0]
        doing = "is playing…" if self.shot or self.room.is_bot(seat) else "is to move."
        return [scene.chip(seat), (f" {self.names[seat - 1]} {doing}", "text on bar")]

    def asides(self) -> list[Span]:
        """Lines to show below the question, whoever's move it is."""
        return []

    def _prompt_asides(self, prompt: Prompt) -> list[Span]:
        asides = self.asides()
        if self.settings.hints == "always" and len(prompt.legal) > 1 and not prompt.hint:
            prompt.hint = self._hint(prompt)
        if prompt.hint:
            asides.append((prompt.hint, "good"))
        if self.show_odds:
            asides += [(line, "gold") for line in self.game.wording.odds(self.view, self.names)]
        if self.settings.lessons and self._lesson(prompt) not in self.table_app.preferences.learned:
            asides.append((prompt.question.lesson, "info"))
        return asides

    def _lesson(self, prompt: Prompt) -> str:
        return f"{self.game.name}/{prompt.question.kind}"

    def _hint(self, prompt: Prompt) -> str:
        view = self.game.view(self.position.state, prompt.seat)
        advice = self.game.advise(view, prompt.legal, self.names)
        if advice.move in prompt.moves:
            prompt.cursor.index = prompt.moves.index(advice.move)
        return f"Hint: {self.game.wording.label(view, advice.move, self.names)}. {advice.reason}"

    def do_hint(self) -> None:
        if self.settings.hints == "off":
            raise Refusal("Hints are off. The settings can turn them on.")
        if not self.prompt:
            raise Refusal("It is not your move.")
        self.prompt.hint = self._hint(self.prompt)

    async def do_odds(self) -> None:
        self.show_odds = not self.show_odds
        self.say(f"Odds are {'on' if self.show_odds else 'off'}.")
        with suppress(Refusal):
            await self.table_app.preferences.change(odds=self.show_odds)

    async def key(self, key: str) -> None:
        if await self.race.takes(key):
            return
        self.reel.skip()
        await super().key(key)

    def steer(self, action: str) -> None:
        if not (prompt := self.prompt):
            return
        if prompt.arranger:
            prompt.arranger.steer(action)
        elif action in ("left", "right") and REARRANGE in prompt.moves:
            self._start_arranging(prompt)
        else:
            prompt.cursor.move(action, len(prompt.moves))

    def _start_arranging(self, prompt: Prompt) -> None:
        if self.skin.arranger and not prompt.arranger:
            prompt.arranger, prompt.cursor.index = self.skin.arranger(), 0

    async def do_back(self) -> None:
        if self.prompt and self.prompt.arranger and not self.prompt.arranger.let_go():
            self.prompt.arranger = None

    async def do_confirm(self) -> None:
        if not (prompt := self.prompt):
            self.room.hurry()
        elif not prompt.arranger:
            await self.pick(prompt.cursor.index)
        elif move := prompt.arranger.press(self.view):
            await self._answer(prompt, move)

    async def pick(self, index: int) -> None:
        prompt = self.prompt
        if not prompt or index >= len(prompt.moves):
            return
        if prompt.moves[index] == REARRANGE:
            self._start_arranging(prompt)
        elif self.seen_since(prompt.shown):
            await self._answer(prompt, prompt.moves[index])

    async def _click_move(self, word: str) -> None:
        if self.prompt and self.prompt.highlight_next_with(word):
            await self.do_confirm()

    async def _click_place(self, place: int) -> None:
        if self.prompt:
            self._start_arranging(self.prompt)
        if self.prompt and self.prompt.arranger:
            self.prompt.arranger.point_at(place)
            await self.do_confirm()

    async def _answer(self, prompt: Prompt, move: str) -> None:
        knew = self.notes_of(prompt.seat)
        self._answering = True
        try:
            await self.room.move(prompt.seat, move, prompt.version)
        finally:
            self._answering = False
        if self.notes_of(prompt.seat) != knew and not self.position.state.over:
            self.show_notes(prompt.seat)
        if not is_rearranging(move):
            self.table_app.preferences.learn(self._lesson(prompt))

    def notes_of(self, seat: int) -> list[str]:
        return self.game.wording.notes(self.game.view(self.position.state, seat))

    def show_notes(self, seat: int) -> None:
        lines = [(line, "gold bold") for line in self.notes_of(seat)] or [("No Clue yet.", "text")]
        self.ask(Dialog(f"For {self.names[seat - 1]}'s eyes only", lines, opener="notes"))
