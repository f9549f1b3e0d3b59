"""A game's title bar: its name, the code and clock of its table, and how each player stands."""

from functools import lru_cache
from typing import Any, NamedTuple

from core.players import BOT_WORDS, BotLevel
from tui.play.seen.description import Circumstances, ClockShown
from tui.play.seen.sight import Sight
from tui.render.drawing.canvas import Span, clip, width_of
from tui.render.panels.game_panels import Scene
from tui.render.terminal.driver import USUAL_SCREEN

_CLOCK_WIDTH = 8


class _Player(NamedTuple):
    chip: Span
    name: str
    # Of a bot.
    level: BotLevel | None
    standing: str
    status: str
    in_turn: bool


def clock_span(clock: ClockShown) -> Span:
    return f" {clock.words} ", "white on red bold" if clock.is_short else "black on amber"


def title_of(
    sight: Sight, scene: Scene[Any], width: int, here: Circumstances | None = None
) -> list[Span]:
    here = here or Circumstances()
    clock = here.clock
    is_narrow = width < USUAL_SCREEN.width
    # A phone has room for the label or for the clock.
    label = "" if clock and is_narrow else here.label
    beside_the_clock = width - _CLOCK_WIDTH if clock else width
    spans = [(_heading(sight, label, beside_the_clock, is_narrow), "title on bar bold")]
    if clock:
        spans += [clock_span(clock), ("" if is_narrow else " ", "text on bar")]
    room = min(34, (width - sum(width_of(text) for text, _ in spans)) // len(sight.names))
    least_for_names = min(6, max(map(width_of, sight.names)))
    view = scene.view
    score_ink = scene.tags["score"].ink if "score" in scene.tags else "text on bar"
    for seat, standing in enumerate(_standings(sight, view), 1):
        player = _Player(
            chip=scene.chip(seat),
            name=sight.names[seat - 1],
            level=sight.players[seat - 1].bot,
            standing=standing,
            status=here.statuses.get(seat, ""),
            in_turn=seat == view.seat and not view.over,
        )
        spans += _player_in_the_title(player, room, least_for_names, score_ink)
    return spans


def _standings(sight: Sight, view: Any) -> list[str]:
    if scores := sight.game.scores(view):
        return list(map(str, scores))
    return [sight.game.wording.standing(view, seat) for seat in range(1, len(sight.names) + 1)]


@lru_cache(maxsize=1024)
def _player_in_the_title(
    player: _Player, room: int, least_for_names: int, score_ink: str
) -> list[Span]:
    """A seat's chip, name and standing, with as many words as there is room for."""
    chip, name, level, standing, status, in_turn = player
    figure = standing.partition(" ")[0]
    if level:
        notes = [
            f"({BOT_WORDS[level]}) {standing}",
            f"({BOT_WORDS[level]}) {figure}",
            f"(bot) {figure}",
        ]
    else:
        notes = [f"({status}) {each}" if status else each for each in (standing, figure)]
    fitting = (note for note in notes if len(note) + least_for_names + 7 <= room)
    note = next(fitting, (status or figure)[: room - 5])
    name_width = room - len(note) - 7
    name = f" {clip(name, name_width)}" if name_width >= min(3, width_of(name)) else ""
    return [
        ("►" if in_turn else " ", "text on bar bold"),
        chip,
        (f"{name} ", "text on bar bold" if in_turn else "dim on bar"),
        (note, score_ink if in_turn else "dim on bar"),
        (" " if name else "", "text on bar"),
    ]


def _heading(sight: Sight, label: str, width: int, is_narrow: bool) -> str:
    """Returns the game's title and the label, leaving out what would crowd the players."""
    if is_narrow:
        return f" {label}" if label else ""
    title = f" {sight.game.title}  "
    if not label:
        return title
    has_room = width - len(title) >= 22 * len(sight.names)
    return f" {sight.game.title} {label} " if has_room else f" {label} "
