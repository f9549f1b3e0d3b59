"""The doomsday grid. As it fills it reddens, and eyes open in the empty places."""

from core.jumanji import events
from core.jumanji.box import AdventureCard
from core.jumanji.state import View
from tui.drawing.art import read_art
from tui.drawing.canvas import Canvas, Rect
from tui.panels.game_panels import GamePanel, Scene

# From empty to nearly full: a word, its ink, the empty places, and the eyes in them.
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
        view, places, area = scene.view, scene.view.setup.box.grid_places, canvas.area
        filled = len(view.grid)
        mood = 4 if filled >= places - 1 else (4 * filled + places // 2) // places
        word, ink, hollow, eyes = _MOODS[mood]
        across, high = (places + 1) // 2, (area.height - 1) // min(2, places)
        # Where there is no room for a gap between the two rows, the heading is the gap.
        row = high if high <= 3 and places > 1 else 0
        end = canvas.put(0, row, f"Doom {filled}/{places} {'' if filled == places else word} ", ink)
        if not high:
            cards = "■" * filled + "·" * (places - filled)
            canvas.put(max(end, area.width - places), 0, cards, ink)
            return
        wide = (area.width + 1) // across
        for place in range(places):
            y = place // across * high
            slot = Rect(place % across * wide, y + (y >= row), wide - 1, high - (high > 3))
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
    ink, art = f"white on {paper}", read_art(__file__).get(card.item)
    canvas.fill(slot, ink)
    picture, name = slot.split_top(slot.height - 1) if slot.height > 3 else (slot, None)
    if not (art and art.draw(canvas, picture, ink, "yellow")):
        canvas.centre(picture.row(picture.height // 2), card.item, ink)
    elif name:
        canvas.centre(name, card.title, ink)
