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


def shows_cards(view: View) -> bool:
    """Not those that a rival's turn left behind."""
    return bool(view.leg.revealed) and view.leg.seat == view.seat and view.decision != "roll"


class Hand(GamePanel[View]):
    animates = (events.PerilRolled,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        view, area = scene.view, canvas.area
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
    area, (art, words) = canvas.area, _STOPS[view.decision]
    picture = Rect(0, 0, min(2 * area.height + 2, area.width // 4), area.height)
    canvas.fill(picture, "black on backdrop")
    read_art(__file__)[art].draw(canvas, picture, "black on backdrop")
    text = Rect(picture.right + 1, 0, area.width - picture.width - 1, area.height)
    title = {"drifting-crate": "Lost & Found", "castaway": "Castaway"}.get(art)
    canvas.text(text, title or space_name(view.setup.river, view.boat.space), "gold bold")
    below = text.split_top(1 + canvas.paragraph(text.split_top(1)[1], words))[1]
    if view.decision == "tip":
        canvas.text(below.row(1), f"Tips left: {' '.join(map(str, view.tips))}", "gold")
        return
    if view.decision == "look":
        if below.width > 36:
            draw_notes(canvas, below.split_top(1)[1], view)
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
    return art.get(card.special or card.id) or art["peril" if card.danger else "calm"]


def _inks(card: NavigationCard, view: View) -> tuple[str, str]:
    """Of the banner, and the colour of the paper."""
    if card.id in view.leg.avoided:
        return "dim on dialog", "dialog"
    return "white on purple" if card.special else _BANNERS[card.danger], "paper"


def _draw_card(canvas: Canvas, place: Rect, card: NavigationCard, scene: Scene[View]) -> None:
    view, (banner, paper) = scene.view, _inks(card, scene.view)
    ink = "black on paper" if paper == "paper" else "dim on dialog"
    canvas.fill(place, ink)
    title, joke = f"{card_letter(view, card.id)} {card.title}", " ".join(card.text.split())
    canvas.text(place, pad(title, place.width), f"{banner} bold")
    threat, (outcome, outcome_ink) = _threat(card, scene, paper), _outcome(card, scene)
    if card.id in view.leg.waiting:
        canvas.clickable(place, MoveClicked(card.special or card.id))
    # The picture gives way to a joke that needs its room.
    if len(wrap(joke, place.width)) > place.height - 4:
        canvas.write(place.row(1), threat)
        canvas.text(place.row(2), outcome, outcome_ink)
        canvas.paragraph(place.split_top(3)[1], joke, ink)
        return
    margin = place.width > 20
    if tall := place.height > 9:
        joke_rows = max(4, len(wrap(joke, place.width - 2 * margin)))
        picture = Rect(place.x, 1, place.width, max(3, place.height - 2 - joke_rows))
        facts = Rect(place.x, picture.bottom, place.width, 1).inset(margin)
    else:
        picture = Rect(place.x, 1, 8, 3)
        facts = Rect(picture.right + (place.width > 17), 1, place.width - 8 - (place.width > 17), 3)
    if paper == "paper":
        canvas.fill(picture, "black on backdrop")
        _art_for(card).draw(canvas, picture, "black on backdrop")
    if tall:
        canvas.write(facts, threat)
        canvas.centre(picture.row(picture.height - 1), outcome and f" {outcome} ", outcome_ink)
    elif card.danger:
        canvas.write(facts, threat[:-1])
        canvas.text(facts.row(1), _short_section(card, facts.width), threat[-1][1])
        canvas.text(facts.row(2), outcome, outcome_ink)
    else:
        canvas.paragraph(facts, *threat[0])
        canvas.text(facts.row(2), outcome, outcome_ink)
    canvas.paragraph(place.split_top(facts.bottom)[1].inset(margin), joke, ink)


def _short_section(card: NavigationCard, width: int) -> str:
    return "starb'd" if card.section == "starboard" and width < 9 else card.section or ""


def _draw_list(canvas: Canvas, scene: Scene[View]) -> None:
    """A row for each card, and the joke of the one at hand."""
    view, area = scene.view, canvas.area
    cards = [view.setup.cards[card] for card in view.leg.revealed]
    for y, card in enumerate(cards):
        (banner, paper), row = _inks(card, view), area.row(y)
        canvas.fill(row, f"dim on {paper}")
        wide = area.width - 25
        title = f"{card_letter(view, card.id)} {card.title}"
        canvas.text(row, pad(title, wide), banner)
        canvas.write(Rect(wide + 1, y, 14, 1), _threat(card, scene, paper))
        canvas.text(Rect(area.width - 9, y, 9, 1), *_outcome(card, scene))
        if card.id in view.leg.waiting:
            canvas.clickable(row, MoveClicked(card.special or card.id))
    named = scene.move.replace(",", " ").split()
    faced = [encounter.card for encounter in view.leg.encounters]
    at_hand = next(
        (card for card in cards if card.id in named or card.special in named), (faced or cards)[-1]
    )
    canvas.paragraph(area.split_top(len(cards))[1], " ".join(at_hand.text.split()), "dim")


def _encounter(card: NavigationCard, view: View) -> Encounter | None:
    return next((each for each in view.leg.encounters if each.card.id == card.id), None)


def _threat(card: NavigationCard, scene: Scene[View], paper: str) -> list[Span]:
    """The Peril dice are rolled onto the danger marks that called for them."""
    encounter = _encounter(card, scene.view)
    ink = (
        f"{'red' if card.danger else 'pine'} on paper bold" if paper == "paper" else "dim on dialog"
    )
    if not card.danger:
        does = SPECIALS[card.special] if card.special else "no danger"
        return [(encounter.idle if encounter and encounter.idle else does, ink)]
    marks: list[Span] = [("▲", ink)] * card.danger
    for index in range(encounter.dice_due if encounter else 0):
        assert encounter is not None
        rolled = encounter.dice[: len(encounter.dice) - _is_rolling(encounter, scene)]
        if index >= len(rolled):
            marks[index] = "/-\\|"[int(scene.progress * 4 + index) % 4], "black on amber"
        else:
            marks[index] = ("X", "white on red bold") if rolled[index] else ("○", "black on green")
    return [*marks, (f" {card.section}", ink)]


def _outcome(card: NavigationCard, scene: Scene[View]) -> Span:
    """What became of the card, or what the highlighted move would do with it."""
    (verb, _, target), encounter = scene.move.partition(" "), _encounter(card, scene.view)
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
