"""The Speed die and the Peril dice, as they tumble and land."""

from msgspec.structs import replace

from core.cruise import events
from core.cruise.state import Encounter
from core.cruise.view import View
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect, Span
from tui.render.drawing.lettering import draw_word
from tui.render.panels.game_panels import Scene, tumbling

# The share of its event's time for which a die is in the air.
_AIRBORNE = 0.6
# What a rolling Peril die shows, in turn.
_TUMBLE = ("peril-edge", "peril-mark", "peril-edge", "peril-blank")
_SPINNER = "/-\\|"
_FRAMES_AN_EVENT = 4


def _dice_at_rest(encounter: Encounter, scene: Scene[View]) -> tuple[bool, ...]:
    is_latest = encounter is scene.view.leg.encounters[-1]
    if is_latest and isinstance(scene.event, events.PerilRolled) and scene.progress < _AIRBORNE:
        return encounter.dice[:-1]
    return encounter.dice


def is_rolling(encounter: Encounter, scene: Scene[View]) -> bool:
    return len(_dice_at_rest(encounter, scene)) < encounter.dice_due


def _phase(scene: Scene[View], index: int) -> int:
    """Where a die is in its tumble. Neighbours are out of step."""
    return (int(scene.progress * _FRAMES_AN_EVENT) + index) % len(_TUMBLE)


def draw_peril_dice(canvas: Canvas, area: Rect, encounter: Encounter, scene: Scene[View]) -> None:
    at_rest = _dice_at_rest(encounter, scene)
    is_latest = encounter is scene.view.leg.encounters[-1]
    would_reroll = is_latest and scene.picker is not None and scene.picker.at == "flare"
    pitch = min(8 if area.height > 3 else 6, (area.width + 1) // encounter.dice_due)
    row = area.centred(pitch * encounter.dice_due - 1, area.height)
    for index in range(encounter.dice_due):
        place = Rect(row.x + index * pitch, row.y, pitch - 1, row.height)
        if index >= len(at_rest):
            face = _TUMBLE[_phase(scene, index)]
        elif at_rest[index]:
            face = "peril-again" if would_reroll else "peril-mark"
        else:
            face = "peril-blank"
        read_art(__file__)[face].draw(canvas, place, "white on felt bold")


def dice_in_a_row(encounter: Encounter, scene: Scene[View]) -> list[Span]:
    """The dice as one cell each."""
    at_rest = _dice_at_rest(encounter, scene)
    landed = [("X", "white on red bold") if mark else ("○", "black on white") for mark in at_rest]
    rolling = range(len(at_rest), encounter.dice_due)
    return [*landed, *((_SPINNER[_phase(scene, index)], "black on steel") for index in rolling)]


def is_speed_known(scene: Scene[View]) -> bool:
    return not (isinstance(scene.event, events.SpeedRolled) and scene.progress < _AIRBORNE)


def draw_speed_die(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    face = scene.view.leg.speed
    die = area.centred(11, 6)
    if not is_speed_known(scene):
        face = tumbling(scene.view.setup.box.speed_die, scene.progress)
        hop = _phase(scene, 0) % 2
        die = replace(die, x=die.x - round(6 * (_AIRBORNE - scene.progress)), y=die.y - hop)
        die = die.moved_into(canvas.area)
    canvas.fill(die.inset(1, 1), "black on white")
    read_art(__file__)["speed-die"].draw(canvas, die)
    draw_word(canvas, die.inset(1, 1), str(face), "black", "white")
