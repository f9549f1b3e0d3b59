"""The round decoder: red glass in which a riddle comes up, with the sand running round it."""

import re
from functools import lru_cache
from math import atan2, hypot, tau

from msgspec.structs import replace

from core.jumanji import events
from core.jumanji.state import Rescue, View
from core.text import counted
from tui.render.drawing.art import Pixels, read_art, stamp
from tui.render.drawing.canvas import Canvas, Rect, clip, width_of, wrap
from tui.render.drawing.lettering import draw_word
from tui.render.drawing.scenery import scatter
from tui.render.panels.game_panels import RaceScene, Scene

_NOISE = "░▒░·"
_PICTURE_HEIGHTS = (3, 5, 10)
# The sand goes in this many steps, each of which is drawn once and kept.
_SAND_STEPS = 48


def draw_ring(canvas: Canvas, radius: int, sand: float | None = None) -> Rect:
    """Draws the decoder in the middle of the canvas. Returns the part of it that takes text.

    `sand` is the share that is left, while it runs.
    """
    area = canvas.area
    steps = None if sand is None else round(sand * _SAND_STEPS)
    pixels = _disc(area.width, area.height, radius, steps)
    if canvas.pixels:
        stamp(canvas, 0, 0, pixels)
    else:
        rim = {"sand": "#", "brass": "#", "carved": "#", "groove": "."}
        for y, row in enumerate(pixels[::2]):
            for x, colour in enumerate(row):
                if colour:
                    canvas.put(x, y, rim.get(colour, " "), "sand on garnet art")
    # Even or odd as the canvas is, so that it can be centred exactly.
    width = round(1.55 * radius) // 2 * 2 + area.width % 2
    return area.centred(width, round(0.3 * radius) * 2 + area.height % 2)


@lru_cache(maxsize=128)
def _disc(width: int, height: int, radius: int, sand_steps: int | None) -> Pixels:
    rim = (1 if sand_steps is None else 1.8) + radius / 24

    def colour(x: int, y: int) -> str | None:
        across, down = x + 0.5 - width / 2, y + 0.5 - height
        depth = radius - hypot(across, down)
        if depth < 0:
            return None
        if depth < rim and sand_steps is not None:
            clockwise_from_the_top = atan2(across, -down) / tau % 1
            return "sand" if 1 - clockwise_from_the_top <= sand_steps / _SAND_STEPS else "groove"
        if depth < rim:
            return "brass" if across + down < radius / 3 else "carved"
        # The light comes from the top left: a shine there, and a shadow on the other side.
        if rim + 0.8 < depth < rim + 1.9 and across < -radius / 3.5 and down < -radius / 2.2:
            return "ember"
        from_the_light = hypot(across + radius / 3, down + radius / 3) / radius
        if from_the_light < 0.5:
            return "ruby"
        if from_the_light < 0.85:
            return "garnet"
        return "wine" if from_the_light < 1.15 else "dregs"

    return [[colour(x, y) for x in range(width)] for y in range(2 * height)]


def draw_card(canvas: Canvas, glass: Rect, scene: Scene[View]) -> None:
    rescue = scene.view.rescue
    if rescue is None:
        canvas.overlay(glass.row(glass.height // 2), "J U M A N J I", "sand", "bold")
        return
    card = rescue.card
    clarity = scene.progress if isinstance(scene.event, events.CardDrawn) else 1
    riddle = _riddle_rows(card.text, glass) or [card.title]
    rows = [*riddle, f"{card.item.upper()} {card.number}"]
    spare_rows = glass.height - len(rows)
    picture_rows = max((high for high in _PICTURE_HEIGHTS if high <= spare_rows), default=0)
    top = (spare_rows - picture_rows + 1) // 2
    art = read_art(__file__).get(card.item)
    if art and picture_rows and clarity > 0.6:
        place = Rect(glass.x, glass.y + top - 1, glass.width, picture_rows)
        art.draw(canvas, place.moved_into(canvas.area), "white on garnet", "sand")
    for y, row in enumerate(rows, top + picture_rows):
        colour, manner = ("sand", "bold") if row is rows[-1] else ("white", "")
        if clarity <= 0.5:
            colour, manner = "ember", "art"
        canvas.overlay(glass.row(y), _with_noise(row, y, clarity), colour, manner)
    last_row = glass.row(top + picture_rows + len(rows) - 1)
    canvas.name(last_row.centred(width_of(rows[-1]), 1), "card")


def draw_race(canvas: Canvas, glass: Rect, view: View, race: RaceScene) -> None:
    """Draws the countdown, or the seconds that are left, above the two faces that would match."""
    assert view.rescue is not None
    item = view.rescue.card.item
    figure = str(race.countdown or race.seconds_left)
    colour = "white" if race.countdown else "sand"
    if glass.height < 8:
        number = replace(glass, y=glass.y + glass.height // 2 - 1)
        words = figure if race.countdown else counted(race.seconds_left, "second")
        canvas.overlay(number, words, colour, "bold")
        canvas.overlay(number.row(1), f"Roll {item.upper()} or HOURGLASS", "white")
        return
    number, rest = glass.split_top(glass.height // 2 - 1)
    draw_word(canvas, replace(number, y=number.y - 1), figure, colour, "garnet")
    if race.countdown:
        _draw_the_stakes(canvas, replace(rest, y=rest.y - 1, height=rest.height + 1), view.rescue)
        return
    canvas.overlay(rest.row(-1), "seconds", "white")
    pictures = rest.centred(min(rest.width, 5 * rest.height), rest.height)
    half = replace(
        pictures, width=pictures.width // 2, y=pictures.y + 1, height=pictures.height - 1
    )
    for name, place in ((item, half), ("hourglass", replace(half, x=pictures.right - half.width))):
        art = read_art(__file__).get(name)
        if not (art and art.draw(canvas, place, "white on garnet", "sand")):
            canvas.overlay(place.row(place.height // 2), name, "sand", "bold")
    canvas.overlay(pictures.row(1 + half.height // 2), "or", "white")


def _draw_the_stakes(canvas: Canvas, area: Rect, rescue: Rescue) -> None:
    """Draws the riddle, for those who have not read it yet, what to look for, and its worth."""
    card = rescue.card
    rows = _riddle_rows(card.text, replace(area, height=area.height - 1))
    for y, row in enumerate(rows):
        canvas.overlay(area.row(y), row, "white")
    stakes = f"{card.item.upper()} or HOURGLASS", f"Match: {counted(card.number, 'space')} on"
    for y, row in enumerate(stakes, min(len(rows) + 1, area.height - 2)):
        canvas.overlay(area.row(y), row, "sand", "bold")


@lru_cache(maxsize=128)
def _riddle_rows(text: str, glass: Rect) -> list[str]:
    """The riddle, fitted to leave a row of the glass free: line by line, run together, or cut."""
    rows = [row for line in text.splitlines() for row in _wrap_evenly(line, glass.width)]
    if len(rows) >= glass.height:
        rows = list(_wrap_evenly(" ".join(text.split()), glass.width))
    if len(rows) >= glass.height:
        last = glass.height - 2
        rows[last:] = [clip(" ".join(rows[last:]), glass.width)]
    return rows


def _wrap_evenly(text: str, width: int) -> tuple[str, ...]:
    """Wraps text into no more rows than it needs, and makes those about equally long."""
    # A word that is too long gets a space after each hyphen, so that it can break there.
    words = [word.replace("-", "- ") if width_of(word) > width else word for word in text.split()]
    text = " ".join(words)
    rows = wrap(text, width)
    longest_word = max(map(width_of, text.split()), default=0)
    for narrower_width in range(width - 1, longest_word - 1, -1):
        narrower = wrap(text, narrower_width)
        if len(narrower) != len(rows):
            break
        rows = narrower
    return tuple(re.sub(r"(?<=\w-) ", "", row) for row in rows)


def _with_noise(row: str, y: int, clarity: float) -> str:
    """The row with some letters replaced by noise, fewer as `clarity` goes from 0 to 1."""
    if clarity == 1:
        return row
    shown = []
    for x, letter in enumerate(row):
        is_clear = letter == " " or scatter(x, y) % 100 < 125 * clarity
        shown.append(letter if is_clear else _NOISE[(x + y) % len(_NOISE)])
    return "".join(shown)
