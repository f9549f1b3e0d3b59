"""What the decision is about: the Navigation cards, or the place where the boat stopped."""

from core.cruise import events, odds
from core.cruise.box import CARDS_REVEALED, NavigationCard
from core.cruise.moves import on_offer
from core.cruise.state import Encounter
from core.cruise.text.names import space_name
from core.cruise.text.wording import SPECIALS, card_letter
from core.cruise.view import View
from tui.drawing.art import Art, read_art
from tui.drawing.canvas import Canvas, Rect, Span, pad, wrap
from tui.panels.cruise.ledger import draw_ledger, draw_notes
from tui.panels.cruise.pieces import draw_piece, draw_pieces
from tui.panels.game_panels import GamePanel, MoveClicked, Scene

# The ink of a card's title, by its danger.
_BANNERS = ("black on green", "black on amber", "black on amber", "white on red")
# For each decision at a stop: its picture, and what to know there.
_STOPS = {
    "outpost": ("outpost", "Your flare is loaded. Take one Cargo, or one Lost Passenger."),
    "find": ("drifting-crate", "Something has washed up."),
    "keep": ("drifting-crate", "Something has washed up."),
    "castaway": ("castaway", "Someone is waving from the bank."),
    "look": ("clue", "It names one family that will not be the caretakers."),
    "tip": ("headquarters", "Each turn here earns the best Tip that is left."),
}
# What a Peril die shows while it rolls.
_SPINNER = "/-\\|"


def shows_cards(view: View) -> bool:
    """Whether the seat in turn has revealed cards. Those left from a rival's turn do not count."""
    return bool(view.leg.revealed) and view.leg.seat == view.seat and view.decision != "roll"


class Hand(GamePanel[View]):
    animates = (events.PerilRolled,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view = scene.view
        area = canvas.area
        if view.decision in _STOPS and (scene.move or view.leg.landed or not view.leg.waiting):
            _draw_stop(canvas, view)
        elif not shows_cards(view) and area.height > 9:
            _draw_backs(canvas)
        elif not shows_cards(view):
            draw_ledger(canvas, area.inset(1, 1), view)
        elif area.width < 64 or area.height < 8:
            _draw_list(canvas, scene)
        else:
            places = _places(area, len(view.leg.revealed))
            for place, card in zip(places, view.leg.revealed, strict=False):
                _draw_card(canvas, place, view.setup.cards[card], scene)


def _places(area: Rect, count: int) -> list[Rect]:
    count = max(CARDS_REVEALED, count)
    wide = (area.width + 1) // count
    return [Rect(index * wide, 0, wide - 1, area.height) for index in range(count)]


def _draw_backs(canvas: Canvas) -> None:
    for place in _places(canvas.area, 0):
        canvas.fill(place, "tan on deep")
        canvas.outline(place, "tan on deep")
        picture, name = place.inset(1, 1).split_top(place.height - 3)
        read_art(__file__)["steamer"].draw(canvas, picture, "tan on deep")
        canvas.centre(name, "Navigation", "tan on deep")


def _draw_stop(canvas: Canvas, view: View) -> None:
    area = canvas.area
    art, words = _STOPS[view.decision]
    picture = Rect(0, 0, min(2 * area.height + 2, area.width // 4), area.height)
    canvas.fill(picture, "black on backdrop")
    read_art(__file__)[art].draw(canvas, picture, "black on backdrop")
    text = Rect(picture.right + 1, 0, area.width - picture.width - 1, area.height)
    title = {"drifting-crate": "Lost & Found", "castaway": "Castaway"}.get(art)
    canvas.text(text, title or space_name(view.setup.river, view.boat.space), "gold bold")
    rows_of_words = canvas.paragraph(text.without_top(1), words)
    below = text.without_top(1 + rows_of_words)
    if view.decision == "tip":
        canvas.text(below.row(1), f"Tips left: {' '.join(map(str, view.tips))}", "gold")
        return
    if view.decision == "look":
        if below.width > 36:
            draw_notes(canvas, below.without_top(1), view)
        return
    pieces = view.leg.turned_up if view.decision == "keep" else on_offer(view)
    kinds = list(dict.fromkeys(pieces))
    wide = min(16, (below.width + 1) // max(1, len(kinds)))
    if below.height < 4 or wide < 7:
        draw_pieces(canvas, below, view, pieces, ("", "text"))
        return
    for index, piece in enumerate(kinds):
        slot = Rect(below.x + index * wide, below.y + 1, wide - 1, min(9, below.height - 1))
        draw_piece(canvas, slot, view, piece, "page")


def _art_for(card: NavigationCard) -> Art:
    art = read_art(__file__)
    general = art["peril"] if card.danger else art["calm"]
    return art.get(card.special or card.id, general)


def _banner_and_paper(card: NavigationCard, view: View) -> tuple[str, str]:
    """The ink of the card's title, and the colour of its background."""
    if card.id in view.leg.avoided:
        return "dim on dialog", "dialog"
    banner = "white on purple" if card.special else _BANNERS[card.danger]
    return banner, "paper"


def _draw_card(canvas: Canvas, place: Rect, card: NavigationCard, scene: Scene[View]) -> None:
    view = scene.view
    banner, paper = _banner_and_paper(card, view)
    ink = "black on paper" if paper == "paper" else "dim on dialog"
    canvas.fill(place, ink)
    title = f"{card_letter(view, card.id)} {card.title}"
    joke = " ".join(card.text.split())
    canvas.text(place, pad(title, place.width), f"{banner} bold")
    threat = _threat(card, scene, paper)
    outcome, outcome_ink = _outcome(card, scene)
    if card.id in view.leg.waiting:
        canvas.clickable(place, MoveClicked(card.special or card.id))
    # The picture is left out if the joke needs its room.
    if len(wrap(joke, place.width)) > place.height - 4:
        canvas.write(place.row(1), threat)
        canvas.text(place.row(2), outcome, outcome_ink)
        canvas.paragraph(place.without_top(3), joke, ink)
        return
    margin = 1 if place.width > 20 else 0
    tall = place.height > 9
    if tall:
        joke_rows = max(4, len(wrap(joke, place.width - 2 * margin)))
        picture = Rect(place.x, 1, place.width, max(3, place.height - 2 - joke_rows))
        facts = Rect(place.x, picture.bottom, place.width, 1).inset(margin)
    else:
        picture = Rect(place.x, 1, 8, 3)
        gap = 1 if place.width > 17 else 0
        facts = Rect(picture.right + gap, 1, place.width - picture.width - gap, 3)
    if paper == "paper":
        canvas.fill(picture, "black on backdrop")
        _art_for(card).draw(canvas, picture, "black on backdrop")
    if tall:
        canvas.write(facts, threat)
        if outcome:
            canvas.centre(picture.row(picture.height - 1), f" {outcome} ", outcome_ink)
    elif card.danger:
        *marks, (_, section_ink) = threat
        canvas.write(facts, marks)
        canvas.text(facts.row(1), _short_section(card, facts.width), section_ink)
        canvas.text(facts.row(2), outcome, outcome_ink)
    else:
        canvas.paragraph(facts, *threat[0])
        canvas.text(facts.row(2), outcome, outcome_ink)
    canvas.paragraph(place.without_top(facts.bottom).inset(margin), joke, ink)


def _short_section(card: NavigationCard, width: int) -> str:
    if card.section == "starboard" and width < len("starboard"):
        return "starb'd"
    return card.section or ""


def _draw_list(canvas: Canvas, scene: Scene[View]) -> None:
    """Draws a row for each card and one card's joke, where there is no room for whole cards."""
    view = scene.view
    area = canvas.area
    cards = [view.setup.cards[card] for card in view.leg.revealed]
    for y, card in enumerate(cards):
        banner, paper = _banner_and_paper(card, view)
        row = area.row(y)
        canvas.fill(row, f"dim on {paper}")
        wide = area.width - 25
        title = f"{card_letter(view, card.id)} {card.title}"
        canvas.text(row, pad(title, wide), banner)
        canvas.write(Rect(wide + 1, y, 14, 1), _threat(card, scene, paper))
        canvas.text(Rect(area.width - 9, y, 9, 1), *_outcome(card, scene))
        if card.id in view.leg.waiting:
            canvas.clickable(row, MoveClicked(card.special or card.id))
    joke = " ".join(_current_card(cards, scene).text.split())
    canvas.paragraph(area.without_top(len(cards)), joke, "dim")


def _current_card(cards: list[NavigationCard], scene: Scene[View]) -> NavigationCard:
    """The card that the highlighted move names, or else the last one faced, or else the last."""
    named = scene.move.replace(",", " ").split()
    for card in cards:
        if card.id in named or card.special in named:
            return card
    encounters = scene.view.leg.encounters
    return encounters[-1].card if encounters else cards[-1]


def _encounter(card: NavigationCard, view: View) -> Encounter | None:
    return next((each for each in view.leg.encounters if each.card.id == card.id), None)


def _threat(card: NavigationCard, scene: Scene[View], paper: str) -> list[Span]:
    """A card's danger marks and its section, or what it does if it has no danger.

    Each Peril die takes the place of the danger mark that called for it.
    """
    encounter = _encounter(card, scene.view)
    if paper != "paper":
        ink = "dim on dialog"
    elif card.danger:
        ink = "red on paper bold"
    else:
        ink = "pine on paper bold"
    if not card.danger:
        if encounter and encounter.idle:
            return [(encounter.idle, ink)]
        return [(SPECIALS[card.special] if card.special else "no danger", ink)]
    marks: list[Span] = [("▲", ink)] * card.danger
    if encounter:
        for index in range(encounter.dice_due):
            marks[index] = _peril_die(encounter, index, scene)
    return [*marks, (f" {card.section}", ink)]


def _peril_die(encounter: Encounter, index: int, scene: Scene[View]) -> Span:
    at_rest = encounter.dice[:-1] if _is_rolling(encounter, scene) else encounter.dice
    if index >= len(at_rest):
        return _SPINNER[int(scene.progress * 4 + index) % 4], "black on amber"
    if at_rest[index]:
        return "X", "white on red bold"
    return "○", "black on green"


def _outcome(card: NavigationCard, scene: Scene[View]) -> Span:
    """What became of the card, or what the highlighted move would do with it."""
    verb, _, target = scene.move.partition(" ")
    encounter = _encounter(card, scene.view)
    if card.id in scene.view.leg.avoided:
        return "avoided", "dim on dialog"
    if encounter is None:
        if verb == "avoid" and card.id in target.split(","):
            return "× avoid", "print on paper"
        if verb == "avoid" or target in (card.id, card.special):
            return "► face", "white on red bold" if card.danger else "black on green"
        risk = f"-{odds.expected_loss(scene.view, card):.1f}" if scene.odds and card.danger else ""
        return risk, "print on paper"
    if encounter.losses:
        return f"{len(encounter.losses)} lost", "white on red"
    if len(encounter.dice) < encounter.dice_due or _is_rolling(encounter, scene) or encounter.idle:
        return "", "text"
    if any(encounter.dice):
        return "! hit", "white on red bold"
    return "✓ done" if card.special else "✓ safe", "black on green"


def _is_rolling(encounter: Encounter, scene: Scene[View]) -> bool:
    return (
        isinstance(scene.event, events.PerilRolled) and encounter is scene.view.leg.encounters[-1]
    )
