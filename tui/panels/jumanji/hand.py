"""Each player's die, and the hourglass."""

from math import ceil
from typing import NamedTuple

from core.jumanji import events
from core.jumanji.state import View
from tui.drawing.art import Pixels, read_art, stamp
from tui.drawing.canvas import Canvas, Rect
from tui.drawing.lettering import draw_word
from tui.panels.game_panels import GamePanel, Scene, seat_ink, tumbling


class _ShownDie(NamedTuple):
    # Empty for a player who has no die to show.
    face: str
    colour: str
    paper: str
    # What is written below the die.
    words: str
    words_ink: str


class Hand(GamePanel[View]):
    animates = events.MovementRolled, events.RescueRolled, events.TimeRanOut

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area = canvas.area
        seats = scene.view.setup.seats
        if area.height < 5:
            _draw_in_rows(canvas, scene)
            return
        glass_width = max(4, min(area.width // 7, area.height))
        wide = min((area.width - glass_width) // len(seats), 2 * area.height + 2)
        for seat in seats:
            _draw_player(canvas, Rect((seat - 1) * wide, 0, wide - 1, area.height), seat, scene)
        glass = Rect(area.right - glass_width, 0, glass_width, min(area.height, glass_width + 1))
        _draw_hourglass(canvas, glass, _sand(scene))


def _draw_player(canvas: Canvas, place: Rect, seat: int, scene: Scene[View]) -> None:
    view = scene.view
    face, colour, paper, words, words_ink = _die(scene, seat, place.width)
    to_go = view.setup.centre - view.pawns[seat - 1]
    distance = f" {to_go} to go" if place.width > 11 else f" {to_go}"
    canvas.write(place, [scene.chip(seat), (distance, "text" if seat == view.seat else "dim")])
    high = min(place.height - 2, (place.width + 1) // 2)
    die = Rect(place.x, 1, min(place.width, 2 * high + 1), high)
    ink = f"{colour} on {paper}"
    canvas.fill(die, ink)
    art = read_art(__file__).get(face)
    if not face:
        read_art(__file__)["pawn"].draw(canvas, die, ink, f"seat{seat}")
    elif face.isdigit() or face == "?":
        draw_word(canvas, die.inset(0, die.height // 6), face, colour, paper)
    elif not (art and art.draw(canvas, die, ink, colour)):
        canvas.centre(die.row(high // 2), face, ink)
    canvas.text(place.row(high + 1), words, words_ink)


def _die(scene: Scene[View], seat: int, width: int) -> _ShownDie:
    """A seat's rescue die while it is a rescuer, and otherwise its movement die."""
    rescue = scene.view.rescue
    if not rescue or seat not in rescue.rescuers:
        return _movement_die(scene, seat)
    setup = scene.view.setup
    faces = rescue.dice[seat - 1]
    left = setup.rescue_rolls - len(faces)
    tries = "●" * len(faces) + "○" * left if setup.rescue_rolls <= width else f"{left} more"
    if isinstance(scene.event, events.RescueRolled) and scene.event.seat == seat:
        face = tumbling(setup.box.rescue_die, scene.progress)
        return _ShownDie(face, "print", "worn", tries, "dim")
    face = faces[-1] if faces else "?"
    if rescue.matched(seat):
        return _ShownDie(face, "white", "pine", "✓ yes", "good bold")
    if not left or rescue.outcome == "failed":
        return _ShownDie(face, "white", "red", "× no", "bad bold")
    return _ShownDie(face, "print", "paper", tries, "dim")


def _movement_die(scene: Scene[View], seat: int) -> _ShownDie:
    view = scene.view
    words = "rhino" if seat == view.blocked else ""
    if seat != view.last_roller:
        return _ShownDie("", "dim", "soot", words, "bad")
    if isinstance(scene.event, events.MovementRolled) and scene.progress < 0.7:
        face = tumbling(view.setup.movement_die, scene.progress)
        return _ShownDie(str(face), "print", "worn", words, "bad")
    return _ShownDie(str(view.face), "red", "paper", words, "bad")


def _sand(scene: Scene[View]) -> float:
    """The share of the sand that is left: 1 before the timer is turned, and 0 when time is up."""
    rescue = scene.view.rescue
    if rescue and (rescue.outcome == "failed" or isinstance(scene.event, events.TimeRanOut)):
        return 0
    if scene.time_left is not None:
        return scene.time_left
    if not rescue:
        return 1
    most_rolls = max(map(len, rescue.dice))
    return 1 - most_rolls / scene.view.setup.rescue_rolls


def _draw_hourglass(canvas: Canvas, area: Rect, sand: float) -> None:
    if canvas.pixels:
        stamp(canvas, area.x, 2 * area.y, _hourglass(area.width, 2 * area.height, sand))
        return
    if sand == 1:
        upper, lower = "::", "  "
    elif sand > 0.5:
        upper, lower = "::", ".."
    elif sand:
        upper, lower = "..", "::"
    else:
        upper, lower = "  ", "::"
    for y, row in enumerate(("====", f"\\{upper}/", " )( ", f"/{lower}\\", "====")):
        canvas.centre(area.row(y), row, "gold")


def _hourglass(width: int, height: int, sand: float) -> Pixels:
    bulb = (height - 2) // 2
    # From the rim to the neck, how far the glass is from the edge on each side.
    insets = [
        min((width - 1) // 2, round((row / bulb) ** 1.5 * width * 0.6)) for row in range(bulb)
    ]
    full = ceil(sand * bulb)

    def row(inset: int, filled: bool, stream: bool = False) -> list[str | None]:
        pixels: list[str | None] = [None] * width
        for x in range(inset, width - inset):
            is_sand = filled or (stream and x == width // 2)
            pixels[x] = "yellow" if is_sand else "glass"
        return pixels

    upper = []
    lower = []
    for index, inset in enumerate(insets):
        upper.append(row(inset, filled=index >= bulb - full))
        lower.append(row(inset, filled=index < bulb - full, stream=0 < sand < 1))
    return [["rust"] * width, *upper, *lower[::-1], ["rust"] * width]


def _draw_in_rows(canvas: Canvas, scene: Scene[View]) -> None:
    seats = scene.view.setup.seats
    wide = (canvas.area.width + 1) // len(seats)
    for seat in seats:
        place = Rect((seat - 1) * wide, 0, wide - 1, 1)
        face, colour, paper, words, words_ink = _die(scene, seat, wide - 1)
        letter = scene.letters[seat - 1], seat_ink(seat)
        die = face[: wide - 2].center(wide - 2), f"{colour} on {paper} bold"
        canvas.write(place, [letter, die])
        canvas.text(place.row(1), words, words_ink)
    if scene.time_left is not None:
        sand = "▓" * round(_sand(scene) * canvas.area.width)
        canvas.put(0, 1, sand.ljust(canvas.area.width, "·"), "gold")
