"""The doomsday grid. As it fills it reddens, and eyes open in the empty places."""

from core.jumanji import events
from core.jumanji.box import AdventureCard
from core.jumanji.state import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect
from tui.panels.game_panels import GamePanel, Scene

# From empty to nearly full: a word, its ink, and the colours of the empty places and their eyes.
_MOODS = (
    ("quiet", "good", "soot", ""),
    ("stirring", "good", "soot", "sprout"),
    ("restless", "gold", "soot", "yellow"),
    ("closing in", "gold bold", "black", "orange"),
    ("upon you", "bad bold", "black", "scarlet"),
)


class DoomsdayGrid(GamePanel[View]):
    animates = (events.RescueFailed,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        places = view.setup.box.grid_places
        filled = len(view.grid)
        mood = 4 if filled >= places - 1 else (4 * filled + places // 2) // places
        word, ink, hollow, eyes = _MOODS[mood]
        if filled == places:
            word = ""
        across = (places + 1) // 2
        high = (area.height - 1) // min(2, places)
        gap = 1 if high > 3 else 0
        # Where there is no room for a gap between the two rows, the heading goes between them.
        heading_y = high if not gap and places > 1 else 0
        end = canvas.put(0, heading_y, f"Doom {filled}/{places} {word} ", ink)
        if not high:
            cards = "■" * filled + "·" * (places - filled)
            canvas.put(max(end, area.width - places), 0, cards, ink)
            return
        wide = (area.width + 1) // across
        for place in range(places):
            row, column = divmod(place, across)
            y = row * high
            if y >= heading_y:
                y += 1
            slot = Rect(column * wide, y, wide - 1, high - gap)
            if place < filled:
                lands = place == filled - 1 and isinstance(scene.event, events.RescueFailed)
                paper = "amber" if lands and int(scene.progress * 4) % 2 else "red"
                _draw_card(canvas, slot, view.setup.cards[view.grid[place]], paper)
                continue
            canvas.fill(slot, f"faint on {hollow}")
            if eyes and (places - place) % (5 - mood) == 0:
                read_art(__file__)["eyes"].draw(canvas, slot, f"{eyes} on {hollow}", eyes)
            else:
                canvas.centre(slot.row(slot.height // 2), str(place + 1), f"faint on {hollow}")


def _draw_card(canvas: Canvas, slot: Rect, card: AdventureCard, paper: str) -> None:
    ink = f"white on {paper}"
    art = read_art(__file__).get(card.item)
    canvas.fill(slot, ink)
    has_title = slot.height > 3
    picture = slot._replace(height=slot.height - 1) if has_title else slot
    if not (art and art.draw(canvas, picture, ink, "yellow")):
        canvas.centre(picture.row(picture.height // 2), card.item, ink)
    elif has_title:
        canvas.centre(slot.row(slot.height - 1), card.title, ink)
