"""The dice: the movement die, or each rescuer's die and, in a live rescue, their key."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from core.jumanji import events
from core.jumanji.state import Rescue, Setup, View
from core.text import counted
from tui.render.drawing.art import read_art, stamp
from tui.render.drawing.canvas import Canvas, Rect, Span
from tui.render.drawing.lettering import draw_word
from tui.render.drawing.palette import CURSOR
from tui.render.panels.game_panels import GamePanel, RaceScene, Scene, seat_ink, tumbling
from tui.render.widgets.panel import KeyClicked

# The share of its event's time for which a die is in the air.
_AIRBORNE = 0.7


class _ShownDie(NamedTuple):
    # It is empty before the first roll.
    face: str
    paper: str
    # What is written below the die.
    words: str = ""
    ink: str = "text bold"
    # The columns by which it is moved aside while it tumbles.
    wobble: int = 0


class Hand(GamePanel[View]):
    animates = events.MovementRolled, events.RescueRolled

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        return replace(super().needed_of(scene), picker=None, tags={})

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        rescue = scene.view.rescue
        if rescue and canvas.area.height < 5:
            _draw_rescue_in_rows(canvas, scene, rescue)
        elif rescue:
            for seat, place in zip(rescue.rescuers, _places(canvas.area, rescue), strict=False):
                _draw_rescuer(canvas, place, seat, scene, rescue)
        else:
            _draw_movement_die(canvas, scene)


def _draw_movement_die(canvas: Canvas, scene: Scene[View]) -> None:
    view = scene.view
    area = canvas.area
    is_rolling = isinstance(scene.event, events.MovementRolled) and scene.progress < _AIRBORNE
    face = str(tumbling(view.setup.movement_die, scene.progress) if is_rolling else view.face)
    if not view.last_roller:
        face = "?"
    roller = view.last_roller or view.seat
    who = [scene.chip(roller), (f" {scene.names[roller - 1]}", "dim")]
    if area.height < 8:
        canvas.write(area, [(f" {face:>2} ", "black on paper bold"), (" ", "text"), *who])
        return
    left = (area.width - 13) // 2 if scene.upright else 0
    canvas.write(area.without_left(left), who)
    hop = int(scene.progress * 6) % 2 if is_rolling else 0
    scale = 2 if area.height > 14 else 1
    die = Rect(left + hop, 1, 13 * scale, min(area.height - 1, 7 * scale))
    read_art(__file__)["movement-die"].draw(canvas, die, lift=hop)
    draw_word(canvas, die.centred(9 * scale, 4 * scale), face, "black", "white")


def _places(area: Rect, rescue: Rescue) -> list[Rect]:
    """A place for each rescuer: side by side, or two and two where there is height for that."""
    count = len(rescue.rescuers)
    rows = 2 if count > 2 and area.height >= 16 else 1
    columns = ceil(count / rows)
    wide = min(26, (area.width + 1) // columns)
    high = area.height // rows
    return [
        Rect(column * wide, row * high, wide - 1, high)
        for row in range(rows)
        for column in range(columns)
    ]


def _draw_rescuer(
    canvas: Canvas, place: Rect, seat: int, scene: Scene[View], rescue: Rescue
) -> None:
    race = scene.race
    shown = _die(scene, rescue, seat)
    rows_below = 3 if race else 1
    high = min(place.height - 1 - rows_below, (place.width + 1) // 2, 11)
    if race and high > 6 and place.height < high + 6:
        high -= 1
    die = Rect(place.x, place.y + 1, min(place.width, 2 * high + 2), high)
    if scene.upright and len(rescue.rescuers) == 1:
        die = replace(die, x=(canvas.area.width - die.width) // 2)
        place = replace(place, x=die.x)
    canvas.write(place, [scene.chip(seat), (f" {scene.names[seat - 1]}", "text")])
    _draw_die(canvas, die, shown)
    below = replace(place.without_top(1 + high), width=die.width)
    if not race:
        canvas.centre(below, *_verdict(scene.view, rescue, seat, shown))
        return
    words_width = max(below.width, min(len(shown.words), place.width))
    canvas.centre(replace(below, width=words_width), shown.words, shown.ink)
    if seat in rescue.still_rolling(scene.view.setup.rescue_rolls):
        _draw_throws_left(canvas, below.row(1), seat, scene.view, race)
    if seat in race.keys:
        key, key_name = race.keys[seat]
        canvas.clickable(place, KeyClicked(key))
        if not race.button:
            words = f"press {key_name.upper() if len(key_name) == 1 else key_name}"
            _draw_key(canvas, below.without_top(2), words if scene.has_keys else "throw")


def _draw_die(canvas: Canvas, die: Rect, shown: _ShownDie) -> None:
    """Draws a die with round corners."""
    body = die.inset(1) if die.width > 11 else replace(die, width=max(7, die.width - 1))
    body = replace(body, x=body.x + shown.wobble).moved_into(die)
    ink = f"black on {shown.paper}"
    if canvas.pixels:
        edge = [None, *[shown.paper] * (body.width - 2), None]
        middle = [[shown.paper] * body.width] * (2 * body.height - 2)
        stamp(canvas, body.x, 2 * body.y, [edge, *middle, edge])
    else:
        canvas.fill(body, ink)
    art = read_art(__file__).get(shown.face)
    if not shown.face:
        draw_word(canvas, body.inset(0, body.height // 5), "?", "print", shown.paper)
    elif not (art and art.draw(canvas, body, ink, "black")):
        canvas.centre(body.row(body.height // 2), shown.face, ink)


def _draw_throws_left(canvas: Canvas, row: Rect, seat: int, view: View, race: RaceScene) -> None:
    """Draws a dot for each throw that is still in the hand, and a star for an extra one."""
    assert view.rescue is not None
    left = view.rescue.rolls_left(seat, view.setup.rescue_rolls)
    if seat in race.in_the_air or seat in race.hits:
        left -= 1
    stars = "★" if left and seat in view.rescue.earned else ""
    dots = "●" * (left - len(stars)) if left <= row.width else f"{left - len(stars)}×●"
    spans = [(dots, "text"), (stars, "gold bold")]
    canvas.write(row.centred(len(dots + stars), 1), spans)


def _draw_key(canvas: Canvas, area: Rect, words: str) -> None:
    cap = replace(area, height=3 if area.height >= 3 else 1)
    canvas.fill(cap, CURSOR)
    fitting = words if len(words) <= cap.width else words.removeprefix("press ")
    canvas.centre(cap.row(cap.height // 2), fitting, CURSOR)


def _die(scene: Scene[View], rescue: Rescue, seat: int) -> _ShownDie:
    setup = scene.view.setup
    race = scene.race
    faces = rescue.dice[seat - 1]
    if race and seat in race.in_the_air:
        return _die_in_the_air(setup, rescue, seat, race.in_the_air[seat])
    is_thrown = isinstance(scene.event, events.RescueRolled) and scene.event.seat == seat
    if is_thrown and scene.progress < _AIRBORNE:
        return _ShownDie(tumbling(setup.box.rescue_die, scene.progress), "worn")
    face = faces[-1] if faces else ""
    if rescue.matched(seat):
        return _ShownDie(face, "green", "✓ match", "good bold")
    if not rescue.rolls_left(seat, setup.rescue_rolls) or rescue.outcome == "failed":
        was_hasty = any(who == seat for who, _ in rescue.thrown_away)
        return _ShownDie(face, "amber", "× hasty" if was_hasty else "× miss", "bad bold")
    if not race:
        return _ShownDie(face, "paper")
    # A match that is not safe yet looks like any other face: the player has to see it.
    face = race.hits.get(seat, face)
    return _ShownDie(face, "paper", face.upper())


def _die_in_the_air(setup: Setup, rescue: Rescue, seat: int, frame: int) -> _ShownDie:
    # No match flashes by, so a match that the player sees is a real one.
    misses = [face for face in setup.box.rescue_die if face not in rescue.matching_faces]
    face = misses[frame % len(misses)] if misses else ""
    wobble = 1 if frame % 2 else -1
    if (seat, len(rescue.dice[seat - 1])) in rescue.thrown_away:
        return _ShownDie(face, "red", "× gone!", "bad bold", wobble)
    if seat in rescue.earned:
        return _ShownDie(face, "brass", "Quick +1", "gold bold", wobble)
    return _ShownDie(face, "brass", "…", "dim", wobble)


def _verdict(view: View, rescue: Rescue, seat: int, shown: _ShownDie) -> Span:
    """How a die has ended, or else the rolls that it has left."""
    if shown.words:
        return shown.words, shown.ink
    return counted(rescue.rolls_left(seat, view.setup.rescue_rolls), "roll"), "dim"


def _draw_rescue_in_rows(canvas: Canvas, scene: Scene[View], rescue: Rescue) -> None:
    wide = min(14, (canvas.area.width + 1) // len(rescue.rescuers))
    for index, seat in enumerate(rescue.rescuers):
        place = Rect(index * wide, 0, wide - 1, 1)
        shown = _die(scene, rescue, seat)
        face = (shown.face or "?")[: wide - 2].center(wide - 2)
        letter = scene.letters[seat - 1], seat_ink(seat)
        canvas.write(place, [letter, (face, f"black on {shown.paper} bold")])
        canvas.centre(place.row(1), *_verdict(scene.view, rescue, seat, shown))
