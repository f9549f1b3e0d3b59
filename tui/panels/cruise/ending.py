"""The caretakers are revealed, and each score is counted up."""

from textual.geometry import Size

from core.cruise.box import FAMILIES
from core.cruise.scoring import score
from core.cruise.text.names import piece_name
from core.cruise.text.telling import verdict
from core.cruise.view import View
from tui.drawing.canvas import Canvas, Rect, Span, pad
from tui.drawing.lettering import draw_word
from tui.panels.game_panels import GamePanel, Scene

# The share of the time that the reveal takes.
_REVEAL = 0.35
_PARTS = ("caretakers", "others", "Cargo", "Tips")


class Ending(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        players = len(self.content.names) if self.content else 0
        return max(players + 4, viewport.height // 2 - 1 if viewport.height > 22 else 0)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view, area, family = scene.view, canvas.area, scene.view.candidates[0]
        pitch = 2 if area.height >= 2 * len(view.boats) + 9 else 1
        table_rows = pitch * len(view.boats) + 2
        reveal, table = area.centred(100, min(area.height, table_rows + 12)).split_top(
            min(12, area.height - table_rows)
        )
        if scene.progress < _REVEAL:
            family = FAMILIES[int(scene.progress * 24) % len(FAMILIES)]
        lead, name = "The caretakers are the", piece_name(family)
        if reveal.height < 4:
            canvas.centre(reveal.row(0), f" {lead} {name} family ", f"black on {family} bold")
        else:
            canvas.centre(
                reveal.row(0),
                f"{lead} {'family of' if scene.progress < _REVEAL else f'{name} family'}",
                "text",
            )
            draw_word(
                canvas, reveal.split_top(1)[1].inset(0, reveal.height > 6), name.upper(), family
            )
        if scene.progress >= _REVEAL:
            _draw_scores(canvas, table, scene, pitch)


def _draw_scores(canvas: Canvas, area: Rect, scene: Scene[View], pitch: int) -> None:
    view, family = scene.view, scene.view.candidates[0]
    scores = {
        seat: score(boat, view.setup.box.cargo, family) for seat, boat in enumerate(view.boats, 1)
    }
    best = max(1, *(paid.total for paid in scores.values()))
    counted = round(best * min(1, (scene.progress - _REVEAL) / (0.9 - _REVEAL)))
    inks = f"black on {family}", "black on paper", "white on wood", "black on amber"
    name_width = min(14, area.width // 5)
    bar_width = area.width - name_width - 7 - 2 * len(_PARTS)
    key = [
        span
        for part, ink in zip(_PARTS, inks, strict=True)
        for span in ((" ", ink), (f" {part} ", "dim"))
    ]
    canvas.write(area.centred(37, area.height).row(0), key)
    for index, seat in enumerate(
        sorted(scores, key=lambda seat: -scores[seat].total if counted == best else seat)
    ):
        bar, left = list[Span](), counted
        for points, ink in zip(scores[seat].points, inks, strict=True):
            shown, left = min(points, left), max(0, left - points)
            # A plus between the parts, for a screen with no colour.
            text = f"{'+' if bar else ''}{shown}".ljust(shown * bar_width // best + 2)
            bar += [(text, ink)] if shown else []
        ink = "gold bold" if seat in view.winners and counted == best else "text"
        total = (
            f"{pad(scene.names[seat - 1], name_width - 1)}{min(counted, scores[seat].total):>3} "
        )
        canvas.write(
            area.row(1 + index * pitch + pitch // 2), [scene.chip(seat), (f" {total}", ink), *bar]
        )
    if counted == best:
        canvas.centre(
            area.row(len(scores) * pitch + 1), f"★ {verdict(view, scene.names)} ★", "gold bold"
        )
