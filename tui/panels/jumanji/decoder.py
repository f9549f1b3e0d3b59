"""The round decoder, and the card whose riddle swims into view under its glass."""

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


def draw_ring(canvas: Canvas, radius: int) -> Rect:
    """In the middle of the canvas. Returns the part of the glass that takes text."""
    area = canvas.area

    def colour(x: int, y: float) -> str | None:
        across, down = x + 0.5 - area.width / 2, y + 0.5 - area.height
        depth = radius - hypot(across, down)
        if depth < 0:
            return None
        if depth < 1 + radius / 24:
            return "glint" if across + down < 0 else "rust"
        shine = 2 < depth < 3 + radius / 24 and across < -radius / 4 and down < -radius / 2
        return "ember" if shine else "maroon" if depth < 2 + radius / 12 < across + down else "red"

    for y in range(area.height):
        if canvas.pixels:
            halves = [[colour(x, 2 * y + half) for x in range(area.width)] for half in (0, 1)]
            stamp(canvas, 0, 2 * y, halves)
            continue
        for x in range(area.width):
            if shade := colour(x, 2 * y + 0.5):
                canvas.put(x, y, "#" if shade in ("glint", "rust") else " ", "glint on red art")
    return area.centred(round(1.55 * radius) // 2 * 2 + area.width % 2, round(0.3 * radius) * 2)


def draw_card(canvas: Canvas, glass: Rect, scene: Scene[View]) -> None:
    rescue = scene.view.rescue
    if rescue is None:
        draw_word(canvas, glass, "JUMANJI", "glint", "red")
        return
    card, clear = rescue.card, scene.progress if isinstance(scene.event, events.CardDrawn) else 1
    riddle = [row for line in card.text.splitlines() for row in _evenly(line, glass.width)]
    if len(riddle) >= glass.height:
        riddle = list(_evenly(" ".join(card.text.split()), glass.width))
    if len(riddle) >= glass.height:
        riddle[glass.height - 2 :] = [clip(" ".join(riddle[glass.height - 2 :]), glass.width)]
    rows = [(row, "white on red") for row in riddle or [card.title]]
    rows.append((f"{card.item.upper()} ► {card.number}", "glint on red bold"))
    picture = next(high for high in (10, 5, 3, 0) if not high or glass.height >= len(rows) + high)
    top = (glass.height - len(rows) - picture) // 2
    if picture and clear > 0.6 and (art := read_art(__file__).get(card.item)):
        place = Rect(glass.x, glass.y + top - 1, glass.width, picture).moved_into(canvas.area)
        art.draw(canvas, place, "white on red", "white")
    for y, (row, ink) in enumerate(rows, top + picture):
        if clear < 1:
            row, ink = _murky(row, y, clear), ink if clear > 0.5 else "ember on red art"
        canvas.centre(glass.row(y), row, ink)


def _evenly(text: str, width: int) -> tuple[str, ...]:
    """In no more rows than it needs, and those of about one length."""
    text = " ".join(w.replace("-", "- ") if width_of(w) > width else w for w in text.split())
    rows, longest_word = wrap(text, width), max(map(width_of, text.split()), default=0)
    while width > longest_word and len(narrower := wrap(text, width - 1)) == len(rows):
        rows, width = narrower, width - 1
    return tuple(re.sub(r"(?<=\w-) ", "", row) for row in rows)


def _murky(row: str, y: int, clear: float) -> str:
    return "".join(
        letter if letter == " " or scatter(x, y) % 100 < 125 * clear else _NOISE[(x + y) % 4]
        for x, letter in enumerate(row)
    )
