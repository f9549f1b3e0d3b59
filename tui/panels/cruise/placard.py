"""A boat's placard, drawn as the boat."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from core.cruise import events, specialties
from core.cruise.placard import EMPTY, section_of
from core.cruise.view import View
from tui.drawing.art import Pixels, stamp
from tui.drawing.canvas import Canvas, Rect, Span, pad
from tui.panels.cruise.arranger import PlacardArranger, row_and_column
from tui.panels.cruise.pieces import draw_piece, may_be_caretaker, piece_spans
from tui.panels.game_panels import GamePanel, PlaceClicked, Scene, tumbling

# With fewer rows than this, a boat is drawn with no rails.
FULL_HEIGHT = 8
FULL_WIDTH = 35
LEAST_HEIGHT = 4
_SIDES = ("port", "center", "starboard")


class _DeckLayout(NamedTuple):
    # The places of the pieces, by row and column.
    slots: list[list[Rect]]
    # The place of each section's name, if there is room for it.
    labels: dict[str, Rect]
    # The rows that a rail takes: 1, or 0 on a boat that is too low for rails.
    rail_rows: int


class PlacardPanel(GamePanel[View]):
    animates = events.SpeedRolled, events.PieceLost, events.PieceTaken, events.Swapped

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_placard(canvas, canvas.area, scene, scene.view.seat)


class Fleet(GamePanel[View]):
    """The boats of those who are not in turn."""

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area = canvas.area
        others = [seat for seat in scene.view.setup.seats if seat != scene.view.seat]
        canvas.fill(area, "foam on water")
        high = area.height // len(others)
        for index, seat in enumerate(others):
            draw_placard(canvas, Rect(0, index * high, area.width, high), scene, seat)


def draw_placard(canvas: Canvas, area: Rect, scene: Scene[View], seat: int) -> None:
    view = scene.view
    boat = view.boats[seat - 1]
    in_turn = seat == view.seat
    _draw_heading(canvas, area.row(0), scene, seat)
    hull = area.without_top(1)
    slots, labels, _ = _deck_layout(hull)
    canvas.paste(_hull(hull.width, hull.height, canvas.pixels), hull.x, hull.y)
    threatened = _threatened(scene) if in_turn else set()
    for section, place in labels.items():
        hit = section in threatened
        ink = "white on red bold" if hit else "skin on wood"
        canvas.centre(place, section.upper() if hit else section, ink)
    for space, piece in enumerate(boat.placard):
        row, column = row_and_column(space)
        slot = slots[row][column]
        name = slot.row(slot.height - 1)
        if piece == EMPTY:
            canvas.centre(name, "·", "skin on wood")
        else:
            draw_piece(canvas, slot, view, piece, "wood")
        if may_be_caretaker(view, piece):
            canvas.put(name.right, name.y, "★", "yellow on wood bold")
        elif section_of(space) in threatened - set(labels):
            canvas.put(name.right, name.y, "!", "white on red bold")
        if in_turn:
            canvas.clickable(slot, PlaceClicked(space))
            _draw_marks(canvas, name, space, scene)


def _draw_heading(canvas: Canvas, row: Rect, scene: Scene[View], seat: int) -> None:
    view = scene.view
    boat = view.boats[seat - 1]
    spent = max(0, specialties.flares_carried(view.setup.box.specialties, boat) - boat.flares)
    to_go = view.setup.river.to_go[boat.space]
    facts: list[Span] = [(f" {to_go} to HQ" if to_go else " at HQ", "dim")]
    if seat == view.seat == view.leg.seat and not view.leg.landed:
        rolling = isinstance(scene.event, events.SpeedRolled) and scene.progress < 0.7
        face = tumbling(view.setup.box.speed_die, scene.progress) if rolling else view.leg.speed
        facts = [
            (" Speed ", "dim"),
            (f" {face} ", "print on worn" if rolling else "black on paper bold"),
        ]
    flares = "▲" * boat.flares + "·" * spent
    facts.append((f" flare {flares} " if row.width >= FULL_WIDTH else f" {flares} ", "gold"))
    room = row.width - 3 - sum(len(text) for text, _ in facts)
    name = f" {scene.names[seat - 1]}"
    titled = f"{name}, {boat.specialty.title()}" if boat.specialty else name
    name = pad(titled if len(titled) <= room else name, room)
    canvas.write(row, [scene.chip(seat), (name, "text bold"), *facts])


def _deck_layout(hull: Rect) -> _DeckLayout:
    has_rails = hull.height >= FULL_HEIGHT - 1
    rail_rows = 1 if has_rails else 0
    # Without rails the sections are named in the bow, if that leaves room for the pieces.
    is_named_in_bow = hull.height < LEAST_HEIGHT and hull.width >= 40
    if is_named_in_bow:
        bow = len("starboard ")
    elif hull.width >= FULL_WIDTH:
        bow = hull.width // 8
    else:
        bow = hull.width // 12
    wide = min(14, (hull.width - bow - 2) // 4)
    high = min(5, (hull.height - 4) // 3) if has_rails else 1
    pitch = high + rail_rows
    top = hull.y + (hull.height - 3 * pitch - rail_rows) // 2 + rail_rows
    xs = [hull.x + 1, *(hull.x + 2 + column * wide for column in (1, 2, 3))]
    slots = [[Rect(x, top + row * pitch, wide - 1, high) for x in xs] for row in range(3)]
    labels = {}
    if has_rails:
        ys = top - 1, top + pitch - 1, top + 3 * pitch - 1
        for side, y in zip(_SIDES, ys, strict=True):
            labels[side] = Rect(xs[1], y, 3 * wide - 1, 1)
        labels["stern"] = Rect(xs[0], top - 1, wide - 1, 1)
    elif is_named_in_bow:
        for y, side in enumerate(_SIDES, top):
            labels[side] = Rect(xs[3] + wide, y, len(side), 1)
    return _DeckLayout(slots, labels, rail_rows)


@lru_cache(maxsize=32)
def _hull(width: int, height: int, pixels: bool) -> Canvas:
    """A picture of the empty boat on the water."""
    picture = Canvas(width, height, "foam on water", pixels)
    slots, labels, rail_rows = _deck_layout(picture.area)
    top = slots[0][0].y - rail_rows
    bottom = slots[2][0].bottom + rail_rows
    right = max(place.right for place in (slots[0][3], *labels.values()))
    deck = Rect(0, top, right + 1, bottom - top)
    picture.fill(deck, "skin on wood")
    picture.fill(Rect(slots[0][1].x - 1, deck.y, 1, deck.height), "crate on wood art", "│")
    bow = min(width - deck.width, deck.height + 1)
    if pixels:
        stamp(picture, deck.right, 2 * deck.y, _bow_pixels(bow, deck.height))
        for rail in (2 * deck.y - 1, 2 * deck.bottom):
            stamp(picture, 0, rail, [["tan"] * (deck.width + 1)])
    else:
        _draw_bow_as_text(picture, deck, bow)
    return picture


def _bow_pixels(width: int, height: int) -> Pixels:
    """A pointed bow with a light edge, for a deck that is `height` rows of cells high."""
    pixels = []
    for y in range(2 * height):
        off_centre = abs(y + 0.5 - height) / height
        length = round(width * sqrt(1 - off_centre) * (1 - off_centre / 2))
        row = ["wood"] * length + ["tan"] + [None] * width
        pixels.append(row[:width])
    return pixels


def _draw_bow_as_text(picture: Canvas, deck: Rect, width: int) -> None:
    middle = (deck.height - 1) / 2
    for y in range(deck.height):
        if y < middle:
            glyph = "\\"
        elif y == middle:
            glyph = ">"
        else:
            glyph = "/"
        edge = min(y, deck.height - 1 - y, width - 1)
        picture.put(deck.right, deck.y + y, glyph.rjust(edge + 1), "skin on wood")


def _draw_marks(canvas: Canvas, name: Rect, space: int, scene: Scene[View]) -> None:
    event = scene.event
    arranger = scene.arranger
    was_taken = isinstance(event, events.PieceTaken) and event.space == space
    was_swapped = isinstance(event, events.Swapped) and space in event.spaces
    if isinstance(event, events.PieceLost) and event.space == space:
        _draw_overboard(canvas, name, event, scene)
    elif was_taken or was_swapped:
        _bracket(canvas, name, "black on green")
    if isinstance(arranger, PlacardArranger):
        if space == arranger.in_hand:
            canvas.put(name.x, name.y, "░" * name.width, "yellow on wood art")
        if space == arranger.space:
            if arranger.in_hand is not None:
                held = _text_of(scene.view, scene.view.boat.placard[arranger.in_hand], name.width)
                canvas.put(name.x, name.y, held, "black on select bold")
            _bracket(canvas, name, "black on select bold")


def _text_of(view: View, piece: str, width: int) -> str:
    spans = [] if piece == EMPTY else piece_spans(view, piece, width)
    return "".join(text for text, _ in spans).ljust(width)


def _bracket(canvas: Canvas, name: Rect, ink: str) -> None:
    canvas.put(name.x - 1, name.y, "►", ink)
    canvas.put(name.right, name.y, "◄", ink)


def _draw_overboard(
    canvas: Canvas, name: Rect, event: events.PieceLost, scene: Scene[View]
) -> None:
    """Animates a lost piece: it slides over the rail, and then there is a splash."""
    rail = 1 if section_of(event.space) == "port" else canvas.area.height - 1
    if scene.progress < 0.55:
        y = name.y + round((rail - name.y) * scene.progress / 0.55)
        piece = _text_of(scene.view, event.piece, name.width)
        canvas.put(name.x - 1, y, f"\\{piece}/", "white on red bold")
    else:
        splash = "SPLASH" if scene.progress < 0.8 else "~ ○ ~"
        canvas.put(name.x - 1, rail, splash.center(name.width + 2), "foam on water bold")


def _threatened(scene: Scene[View]) -> set[str]:
    """The sections that the highlighted move puts at risk, or that the latest card has hit."""
    view = scene.view
    verb, _, target = scene.move.partition(" ")
    cards = []
    if verb == "avoid":
        cards = [view.setup.cards[c] for c in view.leg.waiting if c not in target.split(",")]
    elif verb == "face":
        cards = [view.setup.cards[target]]
    elif view.decision in ("flare", "lose") and view.leg.encounters and not view.leg.landed:
        cards = [view.leg.encounters[-1].card]
    return {card.section for card in cards if card.section}
