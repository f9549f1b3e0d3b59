"""The Navigation cards that are revealed, with their Peril dice."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from core.cruise import odds
from core.cruise.box import CARDS_REVEALED, NavigationCard
from core.cruise.moves import dice_for, effect_of
from core.cruise.placard import is_empty
from core.cruise.state import Encounter
from core.cruise.text.wording import SPECIALS
from core.cruise.view import View
from tui.render.drawing.art import Art, read_art
from tui.render.drawing.canvas import Canvas, Rect, Span, clip, pad, width_of, wrap
from tui.render.drawing.palette import CURSOR
from tui.render.panels.cruise.dice import dice_in_a_row, draw_peril_dice, is_rolling
from tui.render.panels.cruise.tiles import Tile, draw_tiles
from tui.render.panels.game_panels import Scene
from tui.render.panels.picking import SpotClicked

CARD_ART = "card_art/*.toml"
# The rows for a joke, which are also those for the dice and the flare.
_LEAST_TEXT_ROWS = 4
# On an upright screen: the least rows of a card, and the rows for a joke that is on no card.
_LEAST_WITH_A_PICTURE = 6
_LEAST_WITH_A_JOKE = 10
_JOKE_ROWS = 2
_FLARE_TILES = (
    Tile("accept", "Accept", ["Take the hits"]),
    Tile("flare", "Flare ☼", ["Roll the hits again"]),
)
_FACED = "white on red bold"


def card_art(card: NavigationCard) -> Art:
    """The picture of a card's subject. One that we have not drawn gets a neutral picture."""
    art = read_art(__file__, CARD_ART)
    subject = card.special or "-".join(card.title.lower().split())
    return art.get(subject, art["peril" if card.danger else "calm-river"])


def draw_cards(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    revealed = scene.view.leg.revealed
    count = max(CARDS_REVEALED, len(revealed))
    wide = (area.width + 1) // count
    left = area.x + (area.width + 1 - count * wide) // 2
    for index, card in enumerate(revealed):
        place = Rect(left + index * wide, area.y, wide - 1, area.height)
        _draw_card(canvas, place, scene.view.setup.cards[card], scene)


def draw_cards_in_two_rows(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    """For an upright screen. Cards that are too low for their jokes have one joke below them."""
    view = scene.view
    cards = [view.setup.cards[card] for card in view.leg.revealed]
    high = area.height // 2
    if _LEAST_WITH_A_PICTURE < high < _LEAST_WITH_A_JOKE:
        high = (area.height - _JOKE_ROWS) // 2
        area, below = area.split_top(area.height - _JOKE_ROWS)
        canvas.paragraph(below.inset(1), _joke(_card_in_focus(cards, scene)), "dim")
    # An odd row lies between the two.
    pitch = area.height - high
    columns = max(2, ceil(len(cards) / 2))
    wide = (area.width + 1) // columns
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        place = Rect(area.x + column * wide, area.y + row * pitch, wide - 1, high)
        _draw_card(canvas, place, card, scene)
    if _is_flare_offered(scene):
        # The answers lie on the row that does not have the dice.
        row = view.leg.revealed.index(view.leg.encounters[-1].card.id) // columns
        other = Rect(area.x, area.y + (1 - row) * pitch, area.width, high)
        canvas.fill(other, "text")
        draw_tiles(canvas, other.centred(area.width - 2, min(high, 4)), _FLARE_TILES, scene)


def _encounter(card: NavigationCard, view: View) -> Encounter | None:
    return next((each for each in view.leg.encounters if each.card.id == card.id), None)


class _Face(NamedTuple):
    """A card's paper, picture and joke, and the rows that the picture and the joke have."""

    canvas: Canvas
    picture: Rect
    text: Rect


def _paper(is_avoided: bool) -> str:
    return "faint on dialog" if is_avoided else "print on paper"


@lru_cache(maxsize=256)
def _face(
    card: NavigationCard, width: int, height: int, is_avoided: bool, upright: bool, pixels: bool
) -> _Face:
    paper = _paper(is_avoided)
    canvas = Canvas(width, height, paper, pixels)
    middle = canvas.area.inset(0, 1)
    joke_rows = _joke_rows(card, middle)
    picture, text = middle.split_top(middle.height - max(_LEAST_TEXT_ROWS, len(joke_rows)))
    if upright and height < _LEAST_WITH_A_JOKE:
        # The dice will cover the picture, and the joke is below the cards.
        card_art(card).cover(canvas, middle, is_avoided, most_trimmed=width)
        return _Face(canvas, middle, middle)
    if not card_art(card).cover(canvas, picture, is_avoided) and len(joke_rows) > text.height:
        text = middle
    margin = 1 if max(map(width_of, joke_rows)) < width else 0
    for y, row in enumerate(joke_rows[: text.height], text.y):
        canvas.put(margin, y, row, paper)
    return _Face(canvas, picture, text)


def _draw_card(canvas: Canvas, place: Rect, card: NavigationCard, scene: Scene[View]) -> None:
    view = scene.view
    is_avoided = card.id in view.leg.avoided
    face = _face(card, place.width, place.height, is_avoided, scene.upright, canvas.pixels)
    canvas.paste(face.canvas, place.x, place.y)
    picture = face.picture.moved_by(place.x, place.y)
    canvas.name(place, f"card {card.id}")
    _draw_title(canvas, place.row(0), card, scene, _paper(is_avoided))
    if scene.picker and card.id in scene.picker.spots:
        canvas.clickable(place, SpotClicked(card.id))
    encounter = _encounter(card, view)
    if encounter and encounter.dice_due:
        _draw_tray(canvas, face.text.moved_by(place.x, place.y), encounter, scene)
    footer = place.row(place.height - 1)
    ink = _footer_ink(card, scene)
    canvas.fill(footer, ink)
    _draw_danger(canvas, footer.inset(1), card, view, ink)
    outcome, outcome_ink = _outcome(card, scene)
    if encounter and view.leg.seat != view.seat:
        # The turn has passed, so the card says whose it was.
        canvas.write(picture.row(max(0, picture.height - 1)), [scene.chip(view.leg.seat)])
    if twin := _twin_words(card, scene):
        canvas.put(picture.x, picture.y, clip(twin, place.width), "white on black")
    if outcome:
        label = picture.row(max(0, picture.height - 1))
        canvas.put(label.right - width_of(outcome) - 2, label.y, f" {outcome} ", outcome_ink)


def _twin_words(card: NavigationCard, scene: Scene[View]) -> str:
    """Says that a card is one choice with another, since their threat is the same."""
    twins = scene.picker.twins_of(card.id) if scene.picker else ()
    titles = (scene.view.setup.cards[twin].title for twin in twins)
    return next((f" = {title} " for title in titles if title != card.title), "")


def _joke(card: NavigationCard) -> str:
    return " ".join(card.text.split())


def _joke_rows(card: NavigationCard, area: Rect) -> tuple[str, ...]:
    """The joke, wrapped. It gives up its margins where they would cost the picture its room."""
    joke = _joke(card)
    with_margins = wrap(joke, area.width - 2)
    return with_margins if len(with_margins) <= area.height - 4 else wrap(joke, area.width)


def _draw_title(
    canvas: Canvas, row: Rect, card: NavigationCard, scene: Scene[View], ink: str
) -> None:
    picker = scene.picker
    digit = picker.digit(card.id) if picker and scene.has_keys else ""
    has_cursor = picker is not None and picker.is_at(card.id)
    title = f"{digit} {card.title}".strip()
    if has_cursor:
        title = f"►{title}"
    elif width_of(title) < row.width:
        title = f" {title}"
    canvas.text(row, pad(title, row.width), CURSOR if has_cursor else f"{ink} bold")


def _draw_tray(canvas: Canvas, area: Rect, encounter: Encounter, scene: Scene[View]) -> None:
    """Draws a card's dice, and below them the flare if that is on offer."""
    canvas.fill(area, "white on felt")
    dice, below = area.split_top(area.height - 1)
    if area.height < _LEAST_TEXT_ROWS:
        canvas.write(area.inset(1), dice_in_a_row(encounter, scene))
        return
    draw_peril_dice(canvas, dice if area.height < 6 else dice.inset(0, 1), encounter, scene)
    is_latest = encounter is scene.view.leg.encounters[-1]
    if is_latest and _is_flare_offered(scene) and not scene.upright:
        _draw_flare_choice(canvas, below, scene)
    elif encounter.flared and not scene.upright:
        canvas.centre(below, "☼ flare fired", "orange on felt")


def _is_flare_offered(scene: Scene[View]) -> bool:
    return scene.picker is not None and "flare" in scene.picker.spots


def _draw_flare_choice(canvas: Canvas, row: Rect, scene: Scene[View]) -> None:
    assert scene.picker is not None
    labels = {
        "accept": "1 Accept" if row.width > 17 else "1 No",
        "flare": "2 Flare ☼" if row.width > 23 else "2 Flare",
    }
    if not scene.has_keys:
        labels = {move: text.partition(" ")[2] for move, text in labels.items()}
    margin = " " if row.width > 23 else ""
    width = sum(len(text) + len(margin) + 2 for text in labels.values()) - 1
    x = row.centred(width, 1).x
    for move, text in labels.items():
        has_cursor = scene.picker.at == move
        text = f"{'►' if has_cursor else ' '}{text}{margin}"
        canvas.clickable(Rect(x, row.y, len(text), 1), SpotClicked(move))
        x = canvas.put(x, row.y, text, CURSOR if has_cursor else "white on iron") + 1


def _is_to_be_faced(card: NavigationCard, scene: Scene[View]) -> bool:
    picker = scene.picker
    return scene.view.decision == "avoid" and picker is not None and card.id in picker.chosen


def _fate(card: NavigationCard, scene: Scene[View]) -> str:
    """What the marks so far would do with a card."""
    picker = scene.picker
    if not picker or scene.view.decision != "avoid":
        return ""
    if card.id not in picker.chosen:
        return "avoid" if picker.is_complete or card.id in picker.marks else ""
    threats = {effect_of(scene.view, each) for each in picker.chosen}
    if picker.on_enter.plan and len(threats) == 2 and all(dice for dice, _ in threats):
        return "✓ 1st" if card.id == picker.marks[0] else "✓ 2nd"
    return "✓ face"


def _footer_ink(card: NavigationCard, scene: Scene[View]) -> str:
    if card.id in scene.view.leg.avoided:
        return "faint on dialog"
    if card.special:
        return "white on purple bold"
    if _is_to_be_faced(card, scene):
        return _FACED if card.danger else "black on green bold"
    return "red on worn bold" if card.danger else "pine on worn bold"


def dice_to_roll(card: NavigationCard, view: View) -> int:
    """The dice that a card has called for, or would call for, from the boat that it is for."""
    encounter = _encounter(card, view)
    return encounter.dice_due if encounter else dice_for(replace(view, seat=view.leg.seat), card.id)


def _draw_danger(canvas: Canvas, row: Rect, card: NavigationCard, view: View, ink: str) -> None:
    words = _danger(card, view, row.width)
    canvas.text(row, words, ink)
    if card.id in view.leg.waiting and dice_to_roll(card, view):
        canvas.name(replace(row, width=len(words)), "danger")


def _danger(card: NavigationCard, view: View, width: int) -> str:
    """A mark for each die that will be rolled, and the section. Or what else the card does."""
    encounter = _encounter(card, view)
    if encounter and encounter.idle:
        return encounter.idle if len(encounter.idle) <= width else "no effect"
    if card.special:
        return SPECIALS[card.special]
    if not card.section:
        return "no danger"
    if dice := dice_to_roll(card, view):
        return f"{'▲' * dice} {card.section}"
    is_section_empty = is_empty(view.boats[view.leg.seat - 1].placard, card.section)
    why = f"{card.section} empty" if is_section_empty else f"{card.section}: no dice"
    return why if len(why) <= width else "no dice"


def _outcome(card: NavigationCard, scene: Scene[View]) -> Span:
    """What became of the card, or what Enter would do with it."""
    view = scene.view
    encounter = _encounter(card, view)
    if card.id in view.leg.avoided:
        return "avoided", "dim on dialog"
    if encounter is None:
        risk = f"-{odds.expected_loss(view, card):.1f}" if scene.odds and card.danger else ""
        ink = _footer_ink(card, scene) if _is_to_be_faced(card, scene) else "white on black"
        return f"{_fate(card, scene)} {risk}".strip(), ink
    if encounter.losses:
        return f"{len(encounter.losses)} lost", _FACED
    if is_rolling(encounter, scene) or encounter.idle:
        return "", ""
    if any(encounter.dice):
        return "hit!", _FACED
    return "done" if card.special else "safe", "black on green bold"


# Where there is no room for whole cards.


def draw_card_rows(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    """Draws a row for each card. Below them is the flare if it is on offer, or else one joke."""
    view = scene.view
    cards = [view.setup.cards[card] for card in view.leg.revealed]
    if len(cards) > area.height:
        cards = [encounter.card for encounter in view.leg.encounters[-area.height :]]
    for y, card in enumerate(cards):
        _draw_card_row(canvas, area.row(y), card, scene)
    below = area.without_top(len(cards))
    if _is_flare_offered(scene):
        canvas.fill(below.row(0), "white on felt")
        _draw_flare_choice(canvas, below.row(0), scene)
    elif cards:
        canvas.paragraph(below.inset(1), _joke(_card_in_focus(cards, scene)), "dim")


def _draw_card_row(canvas: Canvas, row: Rect, card: NavigationCard, scene: Scene[View]) -> None:
    view = scene.view
    paper = _paper(card.id in view.leg.avoided)
    outcome, outcome_ink = _outcome(card, scene)
    outcome_width = max(7, width_of(outcome))
    title = replace(row, width=row.width - 16 - outcome_width)
    danger = Rect(title.right, row.y, 15, 1)
    canvas.fill(row, paper)
    if view.leg.seat != view.seat:
        # The turn has passed, so the card says whose it was.
        left = canvas.write(title, [scene.chip(view.leg.seat)])
        title = replace(title, x=left, width=title.right - left)
    _draw_title(canvas, title, card, scene, paper)
    canvas.clickable(row, SpotClicked(card.id))
    encounter = _encounter(card, view)
    ink = _footer_ink(card, scene)
    canvas.fill(danger, ink)
    if encounter and encounter.dice_due:
        canvas.write(danger.inset(1), [*dice_in_a_row(encounter, scene), (f" {card.section}", ink)])
    else:
        _draw_danger(canvas, danger.inset(1), card, view, ink)
    if outcome:
        canvas.put(danger.right, row.y, f" {outcome}".ljust(outcome_width + 1), outcome_ink)


def _card_in_focus(cards: list[NavigationCard], scene: Scene[View]) -> NavigationCard:
    """The card at the cursor, or else the last one faced, or else the last."""
    for card in cards:
        if scene.picker and scene.picker.at == card.id:
            return card
    encounters = scene.view.leg.encounters
    return encounters[-1].card if encounters else cards[-1]


def draw_cards_met(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    """Draws the cards that were not avoided in a narrow column, two rows for each."""
    view = scene.view
    cards = [view.setup.cards[c] for c in view.leg.revealed if c not in view.leg.avoided]
    if 2 * len(cards) < area.height:
        canvas.text(area, f"{scene.names[view.leg.seat - 1]} met:", "dim")
        area = area.without_top(1)
    pitch = 3 if 3 * len(cards) <= area.height + 1 else 2
    for index, card in enumerate(cards):
        title = area.row(pitch * index)
        canvas.text(title, pad(f" {card.title}", area.width), "text on dialog")
        facts = title.row(1)
        canvas.fill(facts, "dim on dialog")
        encounter = _encounter(card, view)
        if encounter and encounter.dice_due:
            outcome, _ = _outcome(card, scene)
            ink = "bad on dialog" if encounter.losses else "dim on dialog"
            canvas.write(facts.inset(1), [*dice_in_a_row(encounter, scene), (f" {outcome}", ink)])
        else:
            canvas.text(facts.inset(1), _danger(card, view, facts.width - 2), "dim on dialog")
