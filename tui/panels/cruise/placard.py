"""A boat's placard, drawn as the boat."""

from textual.geometry import Size

from core.cruise import events, specialties
from core.cruise.box import FAMILIES
from core.cruise.names import piece_name, pieces_named
from core.cruise.placard import EMPTY, families_of, section_of
from core.cruise.view import View
from tui.drawing.canvas import Canvas, Rect, Span, pad
from tui.panels.cruise.arranger import PlacardArranger, row_and_column
from tui.panels.game_panels import GamePanel, PlaceClicked, Scene, tumbling

WIDTH, HEIGHT = 35, 9
_HULL = (
    "╭─stern──┬─────── port ───────╮    ",
    "│        │                     \\   ",
    "│        ├────── center ──────  \\  ",
    "│        │                       > ",
    "│        ├────────────────────  /  ",
    "│        │                     /   ",
    "╰────────┴───── starboard ────╯    ",
)
_LABELS = {"stern": (2, 0), "port": (18, 0), "center": (17, 2), "starboard": (16, 6)}
_COLUMNS, _SLOT = (2, 10, 17, 24), 6


def draw_placard(canvas: Canvas, area: Rect, scene: Scene[View], seat: int) -> None:
    view, boat = scene.view, scene.view.boats[seat - 1]
    powers, in_turn = view.setup.box.specialties, seat == view.seat
    spent = max(0, specialties.flares_carried(powers, boat) - boat.flares)
    flares = f" flare {'★' * boat.flares}{'·' * spent}"
    speed = _speed_die(scene) if in_turn and view.leg.seat == seat and not view.leg.landed else []
    room = area.width - len(flares) - sum(len(text) for text, _ in speed) - 4
    name = pad(f" {scene.names[seat - 1]}", room), "text bold"
    canvas.write(area.row(0), [scene.chip(seat), name, *speed, (flares, "gold")])
    for y, line in enumerate(_HULL, area.y + 1):
        canvas.put(area.x, y, line, "plank")
    for section in _threatened(scene) if in_turn else ():
        x, y = _LABELS[section]
        canvas.put(area.x + x, area.y + 1 + y, section.upper(), "white on red bold")

    for space, piece in enumerate(boat.placard):
        row, column = row_and_column(space)
        slot = Rect(area.x + _COLUMNS[column], area.y + 2 + 2 * row, _SLOT, 1)
        _draw_piece(canvas, slot, piece, view)
        if in_turn:
            _draw_marks(canvas, slot, space, scene)
    if boat.specialty:
        power = f"{boat.specialty.title()}: {specialties.power(powers, boat.specialty)}"
        canvas.text(area.row(HEIGHT - 1), power, "dim")


def _speed_die(scene: Scene[View]) -> list[Span]:
    rolling = isinstance(scene.event, events.SpeedRolled) and scene.progress < 0.7
    face = (
        tumbling(scene.view.setup.box.speed_die, scene.progress)
        if rolling
        else scene.view.leg.speed
    )
    return [
        (" Speed ", "dim"),
        (f" {face} ", "print on worn" if rolling else "black on paper bold"),
    ]


def _short_name(piece: str) -> str:
    parts = piece_name(piece).split("-")
    married = len(parts) == 2 and families_of(piece)[0] in FAMILIES
    return f"{parts[0][:2]}+{parts[1][:2]}" if married else piece_name(piece)[:_SLOT]


def _draw_piece(canvas: Canvas, slot: Rect, piece: str, view: View) -> None:
    text = _short_name(piece).ljust(_SLOT)
    if piece == EMPTY:
        canvas.centre(slot, "·", "faint")
    elif piece in view.setup.box.cargo:
        canvas.put(slot.x, slot.y, text, "white on wood")
    else:
        families = families_of(piece)
        canvas.put(slot.x, slot.y, text[:3], f"black on {families[0]}")
        canvas.put(slot.x + 3, slot.y, text[3:], f"black on {families[-1]}")


def _draw_marks(canvas: Canvas, slot: Rect, space: int, scene: Scene[View]) -> None:
    event, arranger = scene.event, scene.arranger
    canvas.clickable(slot, PlaceClicked(space))
    if isinstance(event, events.PieceLost) and event.space == space:
        _draw_overboard(canvas, slot, event, scene.progress)
    elif (isinstance(event, events.PieceTaken) and event.space == space) or (
        isinstance(event, events.Swapped) and space in event.spaces
    ):
        _bracket(canvas, slot, "good bold")
    if isinstance(arranger, PlacardArranger):
        if space == arranger.in_hand:
            canvas.put(slot.x, slot.y, "░" * _SLOT, "gold")
        if space == arranger.space:
            piece = scene.view.boat.placard[space if arranger.in_hand is None else arranger.in_hand]
            if arranger.in_hand is not None:
                canvas.put(slot.x, slot.y, _short_name(piece).ljust(_SLOT), "black on select bold")
            _bracket(canvas, slot, "gold bold")


def _bracket(canvas: Canvas, slot: Rect, ink: str) -> None:
    canvas.put(slot.x - 1, slot.y, "►", ink)
    canvas.put(slot.right, slot.y, "◄", ink)


def _draw_overboard(canvas: Canvas, slot: Rect, event: events.PieceLost, progress: float) -> None:
    """Over the nearest rail, and then only ripples."""
    row = row_and_column(event.space)[0]
    rail = -1 if section_of(event.space) == "port" else 5 - 2 * row
    if progress < 0.55:
        y = slot.y + round(rail * progress / 0.55)
        canvas.put(slot.x, y, f"\\{_short_name(event.piece)}/", "white on red bold")
    else:
        splash = "SPLASH" if progress < 0.8 else "~ ○ ~"
        canvas.put(slot.x, slot.y + rail, splash.center(_SLOT + 2), "foam on water bold")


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


class Placard(GamePanel[View]):
    animates = (events.SpeedRolled, events.PieceLost, events.PieceTaken, events.Swapped)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_placard(canvas, canvas.area, scene, scene.view.seat)
        if canvas.area.height > HEIGHT + 1:
            draw_lost(canvas, canvas.area.split_top(HEIGHT + 1)[1].inset(1), scene.view)


class Fleet(GamePanel[View]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return HEIGHT * ((len(self.content.names) + 1) // 2) + 2 if self.content else 0

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        for index in range(len(scene.view.boats)):
            place = Rect(index % 2 * (WIDTH + 2), index // 2 * HEIGHT, WIDTH, HEIGHT)
            draw_placard(canvas, place, scene, index + 1)
        draw_lost(canvas, canvas.area.split_top(canvas.area.height - 2)[1], scene.view)


def draw_lost(canvas: Canvas, area: Rect, view: View) -> None:
    lost = pieces_named(view.lost) if view.lost else "nobody"
    canvas.paragraph(area, f"Lost in the jungle: {lost}.", "info")
