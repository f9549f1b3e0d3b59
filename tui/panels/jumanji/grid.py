"""The doomsday grid, which looks worse as it fills."""

from core.jumanji import events
from core.jumanji.state import View
from tui.drawing.canvas import Canvas, Rect
from tui.panels.game_panels import GamePanel, Scene

# From empty to nearly full: a word, the ink of the frame, and what creeps into the empty places.
_MOODS = (
    ("quiet", "good", "·"),
    ("stirring", "good", "·"),
    ("restless", "gold", "░"),
    ("closing in", "amber", "▒"),
    ("upon you", "bad bold", "▓"),
)


class DoomsdayGrid(GamePanel[View]):
    animates = (events.RescueFailed,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        _draw_grid(canvas, canvas.area, scene)


def _draw_grid(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    view, places = scene.view, scene.view.setup.box.grid_places
    filled = len(view.grid)
    mood = -1 if filled >= places - 1 else (4 * filled + places // 2) // places
    word, ink, creep = _MOODS[mood]
    title = f"Doom {filled}/{places} {'' if filled == places else word}".rstrip()
    inner = canvas.frame(area, ink, title)
    across = (places + 1) // 2
    wide, high = (inner.width + 1) // across, inner.height // 2
    for place in range(places):
        x, y = inner.x + place % across * wide, inner.y + place // across * high
        cell = Rect(x + (inner.width + 1 - across * wide) // 2, y, wide - 1, max(1, high - 1))
        if place >= filled:
            canvas.fill(cell, "faint" if creep == "·" else ink, creep)
            continue
        landing = place == filled - 1 and isinstance(scene.event, events.RescueFailed)
        card_ink = "black on amber" if landing and int(scene.progress * 4) % 2 else "white on red"
        canvas.fill(cell, card_ink)
        canvas.centre(cell, view.setup.cards[view.grid[place]].item[: cell.width], card_ink)
