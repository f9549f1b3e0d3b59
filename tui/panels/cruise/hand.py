"""The revealed Navigation cards, with their jokes and Peril dice."""

from functools import lru_cache

from core.cruise import events, odds
from core.cruise.box import CARDS_REVEALED, NavigationCard
from core.cruise.state import Encounter
from core.cruise.view import View
from core.cruise.wording import SPECIALS
from tui.drawing.canvas import Canvas, Rect, wrap
from tui.panels.game_panels import GamePanel, MoveClicked, Scene

_BANNERS = ("black on green", "black on amber", "black on amber", "white on red")


class Hand(GamePanel[View]):
    animates = (events.PerilRolled,)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        _draw_hand(canvas, canvas.area, scene)


def _draw_hand(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    revealed = scene.view.leg.revealed
    count = max(CARDS_REVEALED, len(revealed))
    wide = min(30, (area.width + 1) // count)
    left = area.x + (area.width + 1 - count * wide) // 2
    for index in range(count):
        place = Rect(left + index * wide, area.y, wide - 1, area.height)
        if index < len(revealed):
            _draw_card(canvas, place, scene.view.setup.cards[revealed[index]], scene)
        else:
            canvas.paste(_card_back(place.width, place.height), place.x, place.y)


@lru_cache(maxsize=16)
def _card_back(width: int, height: int) -> Canvas:
    back = Canvas(width, height)
    inner = back.frame(back.area, "faint")
    for row, words in enumerate(("≈ ≈ ≈", "Navigation", "≈ ≈ ≈"), (inner.height - 3) // 2):
        back.centre(inner.row(row), words, "faint")
    return back


def _draw_card(canvas: Canvas, place: Rect, card: NavigationCard, scene: Scene[View]) -> None:
    view = scene.view
    encounter = next((e for e in view.leg.encounters if e.card.id == card.id), None)
    dodged = card.id in view.leg.avoided
    paper = "dim on dialog" if dodged else "black on paper"
    banner = "white on purple" if card.special else _BANNERS[card.danger]
    canvas.fill(place, paper)
    canvas.fill(place.row(0), "dim on bar" if dodged else banner)
    canvas.centre(place.row(0), card.title, "dim on bar" if dodged else f"{banner} bold")

    inner = place.inset(1 if place.width > 17 else 0)
    threat = SPECIALS[card.special] if card.special else "no danger"
    if card.section:
        threat = f"{'▲' * card.danger} {card.section}"
    canvas.text(
        inner.row(1),
        threat,
        paper if dodged else f"{'red' if card.danger else 'pine'} on paper bold",
    )
    if encounter and encounter.dice_due:
        _draw_dice(canvas, inner.row(1), encounter, scene)
    rows = wrap(" ".join(card.text.split()), inner.width)
    top = 3 if place.height > 8 else 2
    canvas.paragraph(inner.split_top(top)[1], " ".join(rows), paper)

    foot, ink = _foot(card, encounter, scene)
    if foot and top + len(rows) < place.height:
        canvas.centre(place.row(place.height - 1), f" {foot} ", ink)
    elif foot:
        canvas.put(place.right - 1, place.y + 1, foot[0], ink)
    if card.id in view.leg.waiting:
        canvas.clickable(place, MoveClicked(card.special or card.id))


def _draw_dice(canvas: Canvas, row: Rect, encounter: Encounter, scene: Scene[View]) -> None:
    """They are rolled onto the danger marks that called for them."""
    dice: list[bool | None] = [
        *encounter.dice,
        *[None] * (encounter.dice_due - len(encounter.dice)),
    ]
    if _is_rolling(encounter, scene):
        dice[len(encounter.dice) - 1] = None
    for x, mark in enumerate(dice, row.x):
        if mark is None:
            canvas.put(x, row.y, "/-\\|"[int(scene.progress * 4 + x) % 4], "black on amber")
        else:
            canvas.put(
                x, row.y, "X" if mark else "○", "white on red bold" if mark else "black on green"
            )


def _foot(card: NavigationCard, encounter: Encounter | None, scene: Scene[View]) -> tuple[str, str]:
    """What became of the card, or what the highlighted move would do with it."""
    verb, _, target = scene.move.partition(" ")
    if card.id in scene.view.leg.avoided:
        return "× avoided", "dim on dialog"
    if encounter is None:
        risk = f" -{odds.expected_loss(scene.view, card):.1f}" if scene.odds and card.danger else ""
        if verb == "avoid" and card.id in target.split(","):
            return f"× avoid{risk}", "print on paper"
        if verb == "avoid" or target in (card.id, card.special):
            return f"► face {risk}", "white on red bold" if card.danger else "black on green"
        return risk.strip(), "print on paper"
    if encounter.losses:
        return f"▼ {len(encounter.losses)} lost", "white on red"
    if len(encounter.dice) < encounter.dice_due or _is_rolling(encounter, scene):
        return "", ""
    if any(encounter.dice):
        return "! hit", "white on red bold"
    return "✓ done" if card.special else "✓ passed", "black on green"


def _is_rolling(encounter: Encounter, scene: Scene[View]) -> bool:
    return (
        isinstance(scene.event, events.PerilRolled) and encounter is scene.view.leg.encounters[-1]
    )
