"""A boat's placard, drawn as the boat."""

from functools import lru_cache
from math import sqrt

from core.cruise import events, specialties
from core.cruise.placard import EMPTY, section_of
from core.cruise.view import View
from tui.drawing.art import stamp
from tui.drawing.canvas import Canvas, Rect, Span, pad
from tui.panels.cruise.arranger import PlacardArranger, row_and_column
from tui.panels.cruise.pieces import draw_piece, may_be_caretaker, piece_spans
from tui.panels.game_panels import GamePanel, PlaceClicked, Scene, tumbling

# With fewer rows than this, a boat is drawn with no rails.
FULL_HEIGHT, FULL_WIDTH, LEAST_HEIGHT = 8, 35, 4
_SIDES = ("port", "center", "starboard")


class Placard(GamePanel[View]):
    animates = events.SpeedRolled, events.PieceLost, events.PieceTaken, events.Swapped

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_placard(canvas, canvas.area, scene, scene.view.seat)


class Fleet(GamePanel[View]):
    """The boats of those who are not in turn."""

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area, others = canvas.area, [s for s in scene.view.setup.seats if s != scene.view.seat]
        canvas.fill(area, "foam on water")
        high = area.height // len(others)
        for index, seat in enumerate(others):
            draw_placard(canvas, Rect(0, index * high, area.width, high), scene, seat)


def draw_placard(canvas: Canvas, area: Rect, scene: Scene[View], seat: int) -> None:
    view, boat, in_turn = scene.view, scene.view.boats[seat - 1], seat == scene.view.seat
    _draw_heading(canvas, area.row(0), scene, seat)
    hull = area.split_top(1)[1]
    slots, labels = _arrangement(hull)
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
    view, boat = scene.view, scene.view.boats[seat - 1]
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
    facts.append(
        (f" {'flare ' if row.width >= FULL_WIDTH else ''}{'▲' * boat.flares}{'·' * spent} ", "gold")
    )
    room = row.width - 3 - sum(len(text) for text, _ in facts)
    name = f" {scene.names[seat - 1]}"
    titled = f"{name}, {boat.specialty.title()}" if boat.specialty else name
    name = pad(titled if len(titled) <= room else name, room)
    canvas.write(row, [scene.chip(seat), (name, "text bold"), *facts])


def _arrangement(hull: Rect) -> tuple[list[list[Rect]], dict[str, Rect]]:
    """The slots by row and column, and where each section's name goes."""
    railed = hull.height >= FULL_HEIGHT - 1
    # Without rails the sections are named in the bow, if that leaves room for the pieces.
    named = hull.height < LEAST_HEIGHT and hull.width >= 40
    bow = len("starboard ") if named else hull.width // (8 if hull.width >= FULL_WIDTH else 12)
    wide = min(14, (hull.width - bow - 2) // 4)
    high = min(5, (hull.height - 4) // 3) if railed else 1
    pitch = high + railed
    top = hull.y + (hull.height - 3 * pitch - railed) // 2 + railed
    xs = [hull.x + 1, *(hull.x + 2 + column * wide for column in (1, 2, 3))]
    slots = [[Rect(x, top + row * pitch, wide - 1, high) for x in xs] for row in range(3)]
    if railed:
        ys = top - 1, top + pitch - 1, top + 3 * pitch - 1
        labels = {side: Rect(xs[1], y, 3 * wide - 1, 1) for side, y in zip(_SIDES, ys, strict=True)}
        return slots, labels | {"stern": Rect(xs[0], top - 1, wide - 1, 1)}
    sides = enumerate(_SIDES if named else ())
    return slots, {side: Rect(xs[3] + wide, top + row, len(side), 1) for row, side in sides}


@lru_cache(maxsize=32)
def _hull(width: int, height: int, pixels: bool) -> Canvas:
    picture = Canvas(width, height, "foam on water", pixels)
    slots, labels = _arrangement(picture.area)
    railed, end = "stern" in labels, max(place.right for place in (slots[0][3], *labels.values()))
    deck = Rect(0, slots[0][0].y - railed, end + 1, slots[2][0].bottom - slots[0][0].y + 2 * railed)
    picture.fill(deck, "skin on wood")
    picture.fill(Rect(slots[0][1].x - 1, deck.y, 1, deck.height), "crate on wood art", "│")
    bow = min(width - deck.width, deck.height + 1)
    if pixels:
        halves = [abs(y + 0.5 - deck.height) / deck.height for y in range(2 * deck.height)]
        lengths = [round(bow * sqrt(1 - off) * (1 - off / 2)) for off in halves]
        prow = [(["wood"] * n + ["tan"] + [None] * bow)[:bow] for n in lengths]
        stamp(picture, deck.right, 2 * deck.y, prow)
        for rail in (2 * deck.y - 1, 2 * deck.bottom):
            stamp(picture, 0, rail, [["tan"] * (deck.width + 1)])
        return picture
    for y in range(deck.height):
        edge = min(y, deck.height - 1 - y, bow - 1)
        glyph = "\\" if 2 * y + 1 < deck.height else ">" if 2 * y + 1 == deck.height else "/"
        picture.put(deck.right, deck.y + y, glyph.rjust(edge + 1), "skin on wood")
    return picture


def _draw_marks(canvas: Canvas, name: Rect, space: int, scene: Scene[View]) -> None:
    event, arranger = scene.event, scene.arranger
    if isinstance(event, events.PieceLost) and event.space == space:
        _draw_overboard(canvas, name, event, scene)
    elif (isinstance(event, events.PieceTaken) and event.space == space) or (
        isinstance(event, events.Swapped) and space in event.spaces
    ):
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
    """Over the nearest rail, and then only ripples."""
    rail = 1 if section_of(event.space) == "port" else canvas.area.height - 1
    if scene.progress < 0.55:
        y = name.y + round((rail - name.y) * scene.progress / 0.55)
        piece = _text_of(scene.view, event.piece, name.width)
        canvas.put(name.x - 1, y, f"\\{piece}/", "white on red bold")
    else:
        splash = "SPLASH" if scene.progress < 0.8 else "~ ○ ~"
        canvas.put(name.x - 1, rail, splash.center(name.width + 2), "foam on water bold")


def _threatened(scene: Scene[View]) -> set[str]:
    view, (verb, _, target) = scene.view, scene.move.partition(" ")
    cards = []
    if verb == "avoid":
        cards = [view.setup.cards[c] for c in view.leg.waiting if c not in target.split(",")]
    elif verb == "face":
        cards = [view.setup.cards[target]]
    elif view.decision in ("flare", "lose") and view.leg.encounters and not view.leg.landed:
        cards = [view.leg.encounters[-1].card]
    return {card.section for card in cards if card.section}
