"""The doomsday grid. As it fills, eyes open in the empty places."""

from msgspec.structs import replace

from core.jumanji import events
from core.jumanji.box import AdventureCard
from core.jumanji.state import View
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect
from tui.render.panels.game_panels import GamePanel, Scene

# From empty to nearly full: a word, its ink, and the colour of the eyes.
_MOODS = (
    ("quiet", "dim", ""),
    ("stirring", "dim", "sprout"),
    ("restless", "text", "yellow"),
    ("closing in", "bad", "orange"),
    ("upon you", "bad bold", "scarlet"),
)


class DoomsdayGrid(GamePanel[View]):
    animates = (events.RescueFailed,)

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        if isinstance(scene.event, events.RescueFailed):
            return scene
        # Few moves change the grid.
        view = View(scene.view.setup, pawns=(), deck=(), grid=scene.view.grid)
        return replace(scene.at_rest(), view=view, tags=scene.tags if "grid" in scene.tags else {})

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        places = view.setup.box.grid_places
        filled = len(view.grid)
        mood = 4 if filled >= places - 1 else (4 * filled + places // 2) // places
        word, ink, eyes = _MOODS[mood]
        heading = [("Doom ", "dim"), (f"{filled} of {places} ", "bad bold" if filled else "text")]
        end = canvas.write(
            replace(area, x=1 if "grid" in scene.tags else 0),
            [*heading, (f"{word} " if filled < places else "", ink)],
        )
        canvas.name(Rect(1, 0, end - 2, 1), "grid")
        across = (places + 1) // 2
        high = area.height // min(2, places)
        if area.height < 3:
            cards = [("■" * filled, "bad"), ("·" * (places - filled), "faint")]
            canvas.write(replace(area, x=max(end, area.width - places)), cards)
            canvas.name(area.row(0), f"doom {filled}")
            return
        wide = (area.width + 1) // across
        for place in range(places):
            row, column = divmod(place, across)
            slot = Rect(column * wide, 1 + row * high, wide - 1, high - 1)
            if place < filled:
                lands = place == filled - 1 and isinstance(scene.event, events.RescueFailed)
                paper = "ember" if lands and int(scene.progress * 4) % 2 else "ruby"
                _draw_card(canvas, slot, view.setup.cards[view.grid[place]], paper)
                canvas.name(slot, f"doom {place + 1}")
                continue
            canvas.fill(slot, "faint on hollow", " " if canvas.pixels else ".")
            if eyes and slot.height > 1 and (places - place) % (5 - mood) == 0:
                read_art(__file__)["eyes"].draw(canvas, slot, "bad on hollow", eyes)


def _draw_card(canvas: Canvas, slot: Rect, card: AdventureCard, paper: str) -> None:
    ink = f"white on {paper}"
    art = read_art(__file__).get(card.item)
    canvas.fill(slot, ink)
    if not (art and art.draw(canvas, slot, ink, "sand")):
        canvas.centre(slot.row((slot.height - 1) // 2), "×", ink)
