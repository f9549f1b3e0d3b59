"""A boat's placard: its skipper, its pieces, and what threatens them."""

from collections import Counter

from msgspec.structs import replace

from core.cruise import events, specialties
from core.cruise.placard import EMPTY, section_of
from core.cruise.view import View
from tui.render.drawing.canvas import Canvas, Rect, Span, pad, width_of
from tui.render.drawing.palette import CURSOR
from tui.render.panels.cruise.cards import dice_to_roll
from tui.render.panels.cruise.dice import is_speed_known
from tui.render.panels.cruise.hull import Deck, deck_of, hull_of
from tui.render.panels.cruise.pickers import row_and_column, space_at, spot_of
from tui.render.panels.cruise.pieces import draw_figure, piece_spans, short_name
from tui.render.panels.game_panels import GamePanel, Scene
from tui.render.panels.picking import Picker, SpotClicked

# With fewer rows than this, a boat is drawn with no rails.
FULL_HEIGHT = 6
FULL_WIDTH = 38
# The share of the time for which a lost piece is in the air.
_FALLING = 0.45


class PlacardPanel(GamePanel[View]):
    animates = events.SpeedRolled, events.PieceLost

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        draw_placard(canvas, canvas.area, scene, scene.view.seat)


class Fleet(GamePanel[View]):
    """The boats of those who are not in turn."""

    def needed_of(self, scene: Scene[View]) -> Scene[View]:
        return scene.at_rest()

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area = canvas.area
        others = [seat for seat in scene.view.setup.seats if seat != scene.view.seat]
        high = area.height // len(others)
        for index, seat in enumerate(others):
            draw_placard(canvas, Rect(0, index * high, area.width, high), scene, seat)


def draw_placard(canvas: Canvas, area: Rect, scene: Scene[View], seat: int) -> None:
    view = scene.view
    in_turn = seat == view.seat
    hull = replace(area, height=area.height - 1)
    deck = deck_of(hull, scene.upright)
    canvas.paste(hull_of(hull.width, hull.height, canvas.pixels, scene.upright), hull.x, hull.y)
    _draw_name_board(canvas, area.row(deck.area.height), scene, seat)
    threats = _threats(scene) if in_turn else Counter()
    _draw_labels(canvas, deck, threats)
    if in_turn and "center" in deck.labels:
        canvas.name(deck.labels["center"].centred(len("center"), 1), "center")
    for space, piece in enumerate(view.boats[seat - 1].placard):
        slot = _slot(deck, space)
        canvas.name(slot, f"boat {seat} space {space}")
        figure, name = slot.split_top(slot.height - 1)
        if piece == EMPTY:
            canvas.centre(name, "·", "tan on wood")
        else:
            draw_figure(canvas, figure, view, piece, "wood")
            canvas.write(name, piece_spans(view, piece, name.width))
    if in_turn and scene.picker:
        _draw_choice(canvas, deck, scene, scene.picker)
    if in_turn and scene.seen:
        _draw_event(canvas, deck, scene)


def _slot(deck: Deck, space: int) -> Rect:
    row, column = row_and_column(space)
    return deck.slots[row][column]


def _name_row(deck: Deck, space: int) -> Rect:
    slot = _slot(deck, space)
    return slot.row(slot.height - 1)


def _draw_name_board(canvas: Canvas, row: Rect, scene: Scene[View], seat: int) -> None:
    """The skipper and their Specialty, and then as many other facts as there is room for."""
    view = scene.view
    boat = view.boats[seat - 1]
    to_go = view.setup.river.to_go[boat.space]
    progress = f"{to_go} to go" if to_go else "at HQ"
    if seat == view.seat == view.leg.seat and not view.leg.landed and is_speed_known(scene):
        progress = f"Speed {view.leg.speed}"
    spent = max(0, specialties.flares_carried(view.setup.box.specialties, boat) - boat.flares)
    flares = "☼" * boat.flares + "·" * spent
    specialty = f", {boat.specialty.title()}" if boat.specialty else ""
    name = f" {scene.names[seat - 1]}"
    facts: list[Span] = [(f" {progress}  flare ", "dim"), (f"{flares} ", "orange bold")]
    room = row.width - 3 - sum(len(text) for text, _ in facts)
    if room < min(8, width_of(name)) + len(specialty):
        facts[0] = f" {progress} ", "dim"
        room += len(" flare ")
    name = pad(name, max(0, min(width_of(name), room - len(specialty))))
    titled = [(name, "text bold"), (pad(specialty, room - width_of(name)), "dim")]
    end = canvas.write(row, [scene.chip(seat), *titled, *facts])
    if seat == view.seat:
        canvas.name(Rect(end - len(flares) - 1, row.y, len(flares), 1), "flares")


def _draw_labels(canvas: Canvas, deck: Deck, threats: Counter[str]) -> None:
    for section, place in deck.labels.items():
        dice = threats[section]
        if not dice:
            canvas.centre(place, section, "skin on wood" if section == "center" else "skin on hull")
            continue
        marks = "▲" * dice if dice < 4 else f"▲×{dice}"
        forms = f" {section} {marks} ", f"{section} {marks}", f"{section}{marks}"
        text = next((form for form in forms if len(form) <= place.width), section)
        canvas.centre(place, text, "white on red bold")
        if text == section:
            # The bow is narrow, so the dice go above the name.
            canvas.put(place.x, place.y - 1, marks, "white on red bold")


def _threats(scene: Scene[View]) -> Counter[str]:
    """The Peril dice for each section: of the chosen cards, or else of those to be dealt with."""
    view = scene.view
    leg = view.leg
    if leg.landed:
        return Counter()
    rolls = events.Encountered, events.PerilRolled, events.FlareFired, events.PieceLost
    is_hit = view.decision in ("flare", "lose") and not scene.seen
    if is_hit or isinstance(scene.event, rolls):
        cards = [encounter.card.id for encounter in leg.encounters[-1:]]
    elif scene.picker and scene.picker.at in leg.waiting:
        cards = list(scene.picker.chosen)
    elif leg.avoided or (scene.picker and scene.picker.held):
        cards = list(leg.waiting)
    else:
        cards = []
    threats: Counter[str] = Counter()
    for card in (view.setup.cards[card] for card in cards):
        threats[card.section or ""] += dice_to_roll(card, view)
    return threats


def _draw_choice(canvas: Canvas, deck: Deck, scene: Scene[View], picker: Picker) -> None:
    """Draws the cursor, the marks and the piece in hand, if the choice is on the boat."""
    view = scene.view
    placard = view.boat.placard
    for space, piece in enumerate(placard):
        spot = spot_of(space)
        if spot not in picker.spots:
            continue
        name = _name_row(deck, space)
        canvas.clickable(_slot(deck, space), SpotClicked(spot))
        if scene.has_keys:
            canvas.put(name.x - 1, name.y, picker.digit(spot), "select on wood bold")
        elif view.decision != "roll":
            canvas.put(name.x - 1, name.y, "○", "select on wood bold")
        if view.decision == "lose" and spot in picker.chosen:
            canvas.text(
                name, pad(f"×{short_name(piece, name.width - 1)}", name.width), "white on red bold"
            )
    cursor = space_at(picker.at)
    # Before a roll the cursor only says where a key would act.
    if cursor is None or not (scene.has_keys or picker.held or view.decision != "roll"):
        return
    name = _name_row(deck, cursor)
    if picker.held:
        taken_from = space_at(picker.held)
        piece = picker.held if taken_from is None else placard[taken_from]
        if taken_from is not None:
            canvas.fill(_name_row(deck, taken_from), "tan on wood art", "░")
        in_hand = "" if piece == EMPTY else short_name(piece, name.width - 1)
        canvas.text(name, pad(f" {in_hand}", name.width), CURSOR)
    canvas.put(name.x - 1, name.y, "►", CURSOR)


def _bracket(canvas: Canvas, name: Rect, ink: str) -> None:
    canvas.put(name.x - 1, name.y, "►", ink)
    canvas.put(name.right, name.y, "◄", ink)


def _draw_event(canvas: Canvas, deck: Deck, scene: Scene[View]) -> None:
    match scene.event:
        case events.PieceLost(piece, space) if scene.progress < 1:
            _draw_overboard(canvas, deck, piece, space, scene)
        case events.PieceTaken(space=space):
            _bracket(canvas, _name_row(deck, space), "black on green")
        case events.Swapped(spaces):
            for space in spaces:
                _bracket(canvas, _name_row(deck, space), "black on green")


def _draw_overboard(canvas: Canvas, deck: Deck, piece: str, space: int, scene: Scene[View]) -> None:
    """A lost piece goes over the nearest side, makes a splash, and is left astern."""
    name = _name_row(deck, space)
    is_upward = section_of(space) == "port" or row_and_column(space)[0] == 0
    side = deck.area.y if is_upward else deck.area.bottom
    arms = "" if piece in scene.view.setup.box.cargo else "\\o/"
    label = short_name(piece, 7)
    if scene.progress < _FALLING:
        y = name.y + round((side - name.y) * scene.progress / _FALLING)
        canvas.put(name.x - 1, y, f"{arms} {label} ", "white on red bold")
        return
    adrift = (scene.progress - _FALLING) / (1 - _FALLING)
    river = Rect(deck.area.x, side, deck.area.width, 1)
    canvas.fill(river, "foam on water", "~")
    text = " SPLASH! " if adrift < 0.3 else f" {arms} {label} "
    canvas.put(max(river.x, name.x - round(8 * adrift)), side, text, "white on water bold")
