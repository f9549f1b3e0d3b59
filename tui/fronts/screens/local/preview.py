"""The highlighted save in a list: how its players stand, and its last turns."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from core.events import SPECTATOR
from core.players import BOT_WORDS
from saves.log.save import Save
from tui.play.seen.story import LogLine, Story
from tui.render.drawing.canvas import Canvas, Span, clip
from tui.render.panels.game_panels import letters_for, seat_ink
from tui.render.panels.log import DeskText, draw_desk
from tui.render.widgets.panel import Panel

_PLAYERS_WIDTH = 38


class Glance(Struct, frozen=True):
    players: Sequence[Sequence[Span]] = ()
    latest_first: Sequence[LogLine] = ()


def glance_at(save: Save, most_lines: int) -> Glance:
    """What a spectator knows of a save."""
    story = Story(save, SPECTATOR)
    sight = story.now
    view = sight.view
    players = []
    for seat, letter in enumerate(letters_for(save.names), 1):
        level = save.header.seats[seat - 1].bot
        ink = "title bold" if seat in view.winners else "dim"
        players.append(
            [
                ("►" if seat in sight.due else " ", "text bold"),
                (f" {letter} ", seat_ink(seat)),
                (f" {clip(save.names[seat - 1], 8 if level else 20)} ", "text"),
                (f"({BOT_WORDS[level]}) " if level else "", "dim"),
                (sight.game.wording.standing(view, seat), ink),
            ]
        )
    return Glance(players, list(islice(story.latest_lines(), most_lines)))


class Preview(Panel[Glance]):
    def draw(self, canvas: Canvas, glance: Glance) -> None:
        area = canvas.area.inset(1)
        if not glance.players:
            return
        canvas.fill(area.row(0), "edge art", "─")
        area = area.without_top(1)
        for y, spans in enumerate(glance.players):
            canvas.write(area.row(y), spans)
        if area.width < 2 * _PLAYERS_WIDTH:
            log = area.without_top(len(glance.players))
        else:
            log = area.without_left(_PLAYERS_WIDTH + 1)
        draw_desk(canvas, log, DeskText([], glance.latest_first))
