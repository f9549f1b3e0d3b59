"""The picture at the end of a game: the winner's shout of "Jumanji!", or doom for all."""

from math import atan2, hypot, tau

from textual.geometry import Size

from core.jumanji.state import View
from core.jumanji.text import result
from tui.drawing.art import read_art, stamp
from tui.drawing.canvas import Canvas, Rect, wrap
from tui.drawing.lettering import draw_word
from tui.drawing.scenery import draw_jungle, scatter
from tui.panels.game_panels import GamePanel, Scene

_RAYS = 14


class Ending(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(7, viewport.height // 2 - 3)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        places = [
            f"{name} {view.setup.centre - space} short"
            for name, space in zip(scene.names, view.pawns, strict=True)
            if space < view.setup.centre
        ]
        words = [(row, "text bold") for row in wrap(result(view, scene.names)[0], area.width)]
        words += [(row, "dim") for row in wrap(" · ".join(places), area.width)[:2]]
        stage = Canvas(area.width, area.height - len(words), pixels=canvas.pixels)
        if view.winners:
            _draw_shout(stage, scene)
        else:
            _draw_doom(stage, scene)
        canvas.paste(stage, 0, 0)
        for y, (row, ink) in enumerate(words, stage.area.height):
            canvas.centre(area.row(y), row, ink)


def _draw_shout(canvas: Canvas, scene: Scene[View]) -> None:
    """Rays in the winner's colour spread from the word."""
    area = canvas.area
    colour = f"path{scene.view.winners[0]}"
    reach = min(1, 2.5 * scene.progress) * hypot(area.width / 2, area.height)

    def ray(x: int, y: int) -> str:
        across, down = x + 0.5 - area.width / 2, y + 0.5 - area.height
        # The circle is cut into sectors, of which every second one is a ray.
        share_of_circle = atan2(down, across) / tau % 1
        sector = int(share_of_circle * 2 * _RAYS)
        return colour if sector % 2 and hypot(across, down) < reach else "black"

    # With less room the sign would cover nearly all of the rays.
    if canvas.pixels and area.height > 9:
        rays = [[ray(x, y) for x in range(area.width)] for y in range(2 * area.height)]
        stamp(canvas, 0, 0, rays)
    _draw_sign(canvas, "JUMANJI!", "yellow", 37)


def _draw_doom(canvas: Canvas, scene: Scene[View]) -> None:
    """The dark closes in from the edges, and eyes open in it."""
    area = canvas.area
    draw_jungle(canvas, 2)
    light = max(0.0, 1 - 1.6 * scene.progress)
    lit = area.centred(round(area.width * light), round(area.height * light))
    for y in range(area.height):
        if lit.y <= y < lit.bottom:
            canvas.fill(Rect(0, y, lit.x, 1), "bad on black")
            canvas.fill(Rect(lit.right, y, area.width - lit.right, 1), "bad on black")
        else:
            canvas.fill(area.row(y), "bad on black")
    for x in range(1, area.width - 6, 9):
        for y in range(0, area.height - 1, 3):
            if scatter(x, y) % 100 < 110 * (scene.progress - 0.4):
                place = Rect(x + scatter(y, x) % 3, y, 5, 1)
                read_art(__file__)["eyes"].draw(canvas, place, "bad on black", "orange")
    if scene.progress > 0.3:
        _draw_sign(canvas, "DOOM", "scarlet", 20)


def _draw_sign(canvas: Canvas, word: str, colour: str, dots: int) -> None:
    """Draws a word on a black sign. `dots` is the word's width in its smallest size."""
    scale = max(1, min((canvas.area.width - 4) // dots, (2 * canvas.area.height - 3) // 5, 3))
    sign = canvas.area.centred(dots * scale + 4, (5 * scale + 1) // 2 + 1)
    canvas.fill(sign, f"{colour} on black")
    draw_word(canvas, sign.inset(1), word, colour, "black")
