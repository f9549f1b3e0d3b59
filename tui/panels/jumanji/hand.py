"""The card under the decoder, the dice and the hourglass."""

from core.jumanji import events
from core.jumanji.box import FIVE_OR_EIGHT, JUNGLE, RHINO
from core.jumanji.state import Rescue, View
from tui.drawing.canvas import Canvas, Rect, Span, pad, wrap
from tui.drawing.scenery import scatter
from tui.panels.game_panels import GamePanel, Scene, tumbling

_NOISE = "░▒░·"
MARKS = {RHINO: ("▲", "black"), FIVE_OR_EIGHT: ("58", "red"), JUNGLE: ("♣", "pine")}
_LEGEND = ((RHINO, "rhino"), (JUNGLE, "jungle"), (FIVE_OR_EIGHT, "5 or 8"))


class Hand(GamePanel[View]):
    animates = (events.MovementRolled, events.RescueRolled)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        players, below = canvas.area.split_top(canvas.area.height - 2)
        _draw_players(canvas, players, scene)
        _draw_hourglass(canvas, below.row(0), scene)
        x = 0
        for kind, name in _LEGEND:
            glyph, colour = MARKS[kind]
            x = canvas.put(x, below.y + 1, glyph, f"{colour} on paper bold")
            x = canvas.put(x + 1, below.y + 1, name, "dim") + 1


def draw_card(canvas: Canvas, glass: Rect, scene: Scene[View]) -> None:
    rescue = scene.view.rescue
    if rescue is None:
        canvas.centre(glass.row(glass.height // 2), "J U M A N J I", "glint on red bold")
        return
    card = rescue.card
    riddle = [row for line in card.text.splitlines() for row in wrap(line, glass.width)]
    rows = [(row, "white on red") for row in (riddle or [card.title])[: glass.height - 1]]
    rows.append((f"► {card.item.upper()}  {card.number} ◄", "glint on red bold"))
    clear = scene.progress if isinstance(scene.event, events.CardDrawn) else 1
    top = (glass.height - len(rows)) // 2
    for y, (row, ink) in enumerate(rows, top):
        if clear < 1:
            row, ink = _murky(row, y, clear), ink if clear > 0.5 else "ember on red"
        canvas.centre(glass.row(y), row, ink)


def _murky(row: str, y: int, clear: float) -> str:
    return "".join(
        letter if letter == " " or scatter(x, y) % 100 < 125 * clear else _NOISE[(x + y) % 4]
        for x, letter in enumerate(row)
    )


def _draw_players(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    """Two rows for each: where they stand, and their die."""
    view = scene.view
    spacing = min(3, area.height // len(view.pawns))
    for seat in view.setup.seats:
        row = area.row((seat - 1) * spacing)
        to_go = f"{view.setup.centre - view.pawns[seat - 1]} to go"
        name = pad(f" {scene.names[seat - 1]}", area.width - len(to_go) - 4)
        ink = "text bold" if seat == view.seat else "text"
        canvas.write(row, [scene.chip(seat), (name, ink), (f" {to_go}", "dim")])
        canvas.write(row.row(1), [("    ", "text"), *_die(scene, seat, area.width - 4)])


def _die(scene: Scene[View], seat: int, width: int) -> list[Span]:
    view = scene.view
    if view.rescue and seat in view.rescue.rescuers:
        return _rescue_die(scene, view.rescue, seat, width)
    spans: list[Span] = []
    if seat == view.last_roller:
        rolling = isinstance(scene.event, events.MovementRolled) and scene.progress < 0.7
        face = tumbling(view.setup.movement_die, scene.progress) if rolling else view.face
        spans = [
            (f" {face:>2} ", "print on worn" if rolling else "black on paper bold"),
            (" ", "text"),
        ]
    return [*spans, ("blocked", "bad")] if seat == view.blocked else spans


def _rescue_die(scene: Scene[View], rescue: Rescue, seat: int, width: int) -> list[Span]:
    setup, faces = scene.view.setup, rescue.dice[seat - 1]
    face, ink, sign = faces[-1] if faces else "?", "black on paper", " "
    if isinstance(scene.event, events.RescueRolled) and scene.event.seat == seat:
        face, ink = tumbling(setup.box.rescue_die, scene.progress), "print on worn"
    elif rescue.matched(seat):
        ink, sign = "black on green bold", "✓"
    elif len(faces) == setup.rescue_rolls or rescue.outcome == "failed":
        ink, sign = "white on red", "×"
    left = setup.rescue_rolls - len(faces)
    tries = "●" * len(faces) + "○" * left if setup.rescue_rolls <= width - 14 else f"{left} left"
    verdict = "good bold" if sign == "✓" else "bad bold"
    return [(face[:11].center(11), ink), (f" {tries}", "dim"), (f" {sign}", verdict)]


def _draw_hourglass(canvas: Canvas, row: Rect, scene: Scene[View]) -> None:
    """Lying on its side: the sand runs from left to right."""
    rescue, half = scene.view.rescue, (row.width - 4) // 2
    sand = scene.time_left
    if sand is None:
        rolls = max(map(len, rescue.dice)) if rescue else 0
        sand = 1 - rolls / scene.view.setup.rescue_rolls
    upper = round(half * sand)
    canvas.write(
        row,
        [
            ("│", "plank"),
            ("·" * (half - upper), "faint"),
            ("▓" * upper, "amber"),
            ("►◄", "plank"),
            ("·" * upper, "faint"),
            ("▓" * (half - upper), "amber"),
            ("│", "plank"),
        ],
    )
