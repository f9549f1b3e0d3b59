"""The round decoder, and the card whose riddle slowly becomes readable under its glass."""

import re
from math import hypot

from core.jumanji import events
from core.jumanji.state import View
from tui.drawing.art import read_art, stamp
from tui.drawing.canvas import Canvas, Rect, clip, width_of, wrap
from tui.drawing.lettering import draw_word
from tui.drawing.scenery import scatter
from tui.panels.game_panels import Scene

_NOISE = "░▒░·"
_PICTURE_HEIGHTS = (3, 5, 10)


def draw_ring(canvas: Canvas, radius: int) -> Rect:
    """Draws the decoder in the middle of the canvas. Returns the part of it that takes text."""
    area = canvas.area

    def colour(x: int, y: float) -> str | None:
        across, down = x + 0.5 - area.width / 2, y + 0.5 - area.height
        depth = radius - hypot(across, down)
        if depth < 0:
            return None
        if depth < 1 + radius / 24:
            return "glint" if across + down < 0 else "rust"
        # The light comes from the top left: a shine there, and a shadow on the other side.
        if 2 < depth < 3 + radius / 24 and across < -radius / 4 and down < -radius / 2:
            return "ember"
        if depth < 2 + radius / 12 < across + down:
            return "maroon"
        return "red"

    for y in range(area.height):
        if canvas.pixels:
            halves = [[colour(x, 2 * y + half) for x in range(area.width)] for half in (0, 1)]
            stamp(canvas, 0, 2 * y, halves)
            continue
        for x in range(area.width):
            if shade := colour(x, 2 * y + 0.5):
                canvas.put(x, y, "#" if shade in ("glint", "rust") else " ", "glint on red art")
    # Even or odd as the canvas is, so that it can be centred exactly.
    width = round(1.55 * radius) // 2 * 2 + area.width % 2
    return area.centred(width, round(0.3 * radius) * 2)


def draw_card(canvas: Canvas, glass: Rect, scene: Scene[View]) -> None:
    rescue = scene.view.rescue
    if rescue is None:
        draw_word(canvas, glass, "JUMANJI", "glint", "red")
        return
    card = rescue.card
    clarity = scene.progress if isinstance(scene.event, events.CardDrawn) else 1
    riddle = _riddle_rows(card.text, glass) or [card.title]
    rows = [(row, "white on red") for row in riddle]
    rows.append((f"{card.item.upper()} ► {card.number}", "glint on red bold"))
    spare_rows = glass.height - len(rows)
    picture_rows = max((high for high in _PICTURE_HEIGHTS if high <= spare_rows), default=0)
    top = (spare_rows - picture_rows) // 2
    art = read_art(__file__).get(card.item)
    if art and picture_rows and clarity > 0.6:
        place = Rect(glass.x, glass.y + top - 1, glass.width, picture_rows)
        art.draw(canvas, place.moved_into(canvas.area), "white on red", "white")
    for y, (row, ink) in enumerate(rows, top + picture_rows):
        if clarity < 1:
            row = _with_noise(row, y, clarity)
        if clarity <= 0.5:
            ink = "ember on red art"
        canvas.centre(glass.row(y), row, ink)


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
    shown = []
    for x, letter in enumerate(row):
        is_clear = letter == " " or scatter(x, y) % 100 < 125 * clarity
        shown.append(letter if is_clear else _NOISE[(x + y) % len(_NOISE)])
    return "".join(shown)
