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
# The share of the time after which all the points have been counted.
_COUNTED = 0.9
_PARTS = ("caretakers", "others", "Cargo", "Tips")


class Ending(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        players = len(self.content.names) if self.content else 0
        if viewport.height > 22:
            return max(players + 4, viewport.height // 2 - 1)
        return players + 4

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area = canvas.area
        players = len(scene.view.boats)
        pitch = 2 if area.height >= 2 * players + 9 else 1
        table_rows = pitch * players + 2
        used = area.centred(100, min(area.height, table_rows + 12))
        reveal, table = used.split_top(min(12, area.height - table_rows))
        _draw_reveal(canvas, reveal, scene)
        if scene.progress >= _REVEAL:
            _draw_scores(canvas, table, scene, pitch)


def _draw_reveal(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    """Shows one family after another, and stops at the caretakers."""
    is_revealed = scene.progress >= _REVEAL
    if is_revealed:
        family = scene.view.candidates[0]
    else:
        family = FAMILIES[int(scene.progress * 24) % len(FAMILIES)]
    name = piece_name(family)
    sentence = f"The caretakers are the {name} family"
    if area.height < 4:
        canvas.centre(area.row(0), f" {sentence} ", f"black on {family} bold")
        return
    heading = sentence if is_revealed else "The caretakers are the family of"
    canvas.centre(area.row(0), heading, "text")
    margin = 1 if area.height > 6 else 0
    draw_word(canvas, area.without_top(1).inset(0, margin), name.upper(), family)


def _draw_scores(canvas: Canvas, area: Rect, scene: Scene[View], pitch: int) -> None:
    """Draws a bar for each player, as long as the points that have been counted so far."""
    view = scene.view
    family = view.candidates[0]
    scores = {
        seat: score(boat, view.setup.box.cargo, family) for seat, boat in enumerate(view.boats, 1)
    }
    best = max(1, *(paid.total for paid in scores.values()))
    counted = round(best * min(1, (scene.progress - _REVEAL) / (_COUNTED - _REVEAL)))
    is_finished = counted == best
    inks = f"black on {family}", "black on paper", "white on wood", "black on amber"
    name_width = min(14, area.width // 5)
    bar_width = area.width - name_width - 7 - 2 * len(_PARTS)

    def bar(seat: int) -> list[Span]:
        spans: list[Span] = []
        left = counted
        for points, ink in zip(scores[seat].points, inks, strict=True):
            shown = min(points, left)
            left -= shown
            if shown:
                # A plus between the parts, for a screen with no colour.
                text = f"+{shown}" if spans else str(shown)
                spans.append((text.ljust(shown * bar_width // best + 2), ink))
        return spans

    legend: list[Span] = []
    for part, ink in zip(_PARTS, inks, strict=True):
        legend += [(" ", ink), (f" {part} ", "dim")]
    canvas.write(area.centred(37, area.height).row(0), legend)
    seats = list(scores)
    if is_finished:
        seats.sort(key=lambda seat: -scores[seat].total)
    for index, seat in enumerate(seats):
        name = pad(scene.names[seat - 1], name_width - 1)
        total = min(counted, scores[seat].total)
        ink = "title bold" if is_finished and seat in view.winners else "text"
        row = area.row(1 + index * pitch + pitch // 2)
        canvas.write(row, [scene.chip(seat), (f" {name}{total:>3} ", ink), *bar(seat)])
    if is_finished:
        row = area.row(len(scores) * pitch + 1)
        canvas.centre(row, f"★ {verdict(view, scene.names)} ★", "title bold")
