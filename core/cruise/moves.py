"""Who is due, and what they may do.

Identical pieces are one choice. The first move listed is a fair default, judged only by what
everybody can see, so the list gives no Clue away.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations

from core.cruise import specialties
from core.cruise.box import FAMILIES, FOUND_PASSENGER, SPECIALTIES
from core.cruise.placard import EMPTY, SPACES, is_empty, is_swap, load, pricing, swaps
from core.cruise.state import Decision, State
from core.cruise.view import View

# A card's dice and section. Cards with the same threat are identical, but for the joke.
Threat = tuple[int, str]

ARMS = ("short", "long")
_SAFEST_FIRST = ("center", "stern", "starboard", "port")
VERBS = frozenset({
    "pick", "roll", "swap", "steady", "boost", *ARMS, "special", "avoid", "face", "accept",
    "flare", "lose", "keep", "take", "pass", "look", "tip",
})  # fmt: skip


def due(state: State) -> tuple[int, ...]:
    return () if state.over else (state.seat,)


def moves(state: State, seat: int) -> Sequence[str]:
    if state.over or seat != state.seat:
        return ()
    return CHOICES[state.decision](state)


def surely_legal(state: State, seat: int, move: str) -> bool:
    """Before the roll, where some fifty swaps would have to be listed."""
    if state.decision != "roll" or state.over or seat != state.seat:
        return False
    return move == "roll" or is_swap(state.boat.placard, move)


def dice_for(state: State, card_id: str) -> int:
    """C7. None are rolled for an empty section."""
    card, boat = state.setup.cards[card_id], state.boat
    if not card.section or is_empty(boat.placard, card.section):
        return 0
    return specialties.peril_dice(state.setup.box.specialties, boat, card)


def cards_to_face(state: State) -> int:
    """C5 and C6: how many ordinary cards are still to be faced."""
    leg = state.leg
    specials = len(state.setup.specials.intersection(leg.waiting))
    return max(0, leg.sailed - len(leg.encounters) - specials)


def specials_wait(state: State) -> bool:
    return not state.setup.specials.isdisjoint(state.leg.waiting)


def on_offer(state: State | View) -> tuple[str, ...]:
    """The pieces that the skipper may take aboard."""
    leg = state.leg
    if leg.turned_up:
        return state.lost if leg.turned_up[0] == FOUND_PASSENGER else leg.turned_up
    outposts = state.setup.river.outposts
    if leg.landed and state.boat.space in outposts:
        return state.stock[outposts.index(state.boat.space)] + state.lost
    return state.lost


def _pick(state: State) -> list[str]:
    taken = {boat.specialty for boat in state.boats}
    return [f"pick {specialty}" for specialty in SPECIALTIES if specialty not in taken]


def _special(state: State) -> list[str]:
    kinds = (state.setup.cards[card].special for card in state.leg.waiting)
    return [f"special {kind}" for kind in dict.fromkeys(kinds) if kind]


def _threat(state: State, card_id: str) -> Threat:
    dice = dice_for(state, card_id)
    return dice, (dice and state.setup.cards[card_id].section) or ""


def _avoid(state: State) -> list[str]:
    waiting = state.leg.waiting
    worst_first = sorted([(_threat(state, card), card) for card in waiting], reverse=True)
    threats, cards = zip(*worst_first, strict=True)
    choices = []
    for dice, places in _ways_to_avoid(threats, len(waiting) - cards_to_face(state)):
        avoided = [card for card in waiting if cards.index(card) in places]
        choices.append((-dice, "avoid " + ",".join(avoided)))
    return [move for _, move in sorted(choices)]


@lru_cache(maxsize=4096)
def _ways_to_avoid(threats: tuple[Threat, ...], count: int) -> list[tuple[int, tuple[int, ...]]]:
    """For each different way: the dice that it saves, and the places in `threats` to avoid."""
    ways: dict[tuple[Threat, ...], tuple[int, ...]] = {}
    for places in combinations(range(len(threats)), count):
        ways.setdefault(tuple(threats[place] for place in places), places)
    return [(sum(dice for dice, _ in avoided), places) for avoided, places in ways.items()]


def _face(state: State) -> list[str]:
    choices: dict[Threat, str] = {}
    for card in state.leg.waiting:
        choices.setdefault(_threat(state, card), f"face {card}")
    return list(choices.values())


def _lose(state: State) -> list[str]:
    encounter, placard = state.leg.encounters[-1], state.boat.placard
    pieces = sorted(load(placard, encounter.card.section or ""))
    choices = list(dict.fromkeys(combinations(pieces, min(len(pieces), sum(encounter.dice)))))
    if len(choices) > 1:
        change = pricing(placard, state.setup.box.cargo, FAMILIES)
        choices.sort(key=lambda lost: -change(lost, -1))
    return [f"lose {','.join(lost)}" for lost in choices if lost]


def _take(state: State) -> list[str]:
    placard = state.boat.placard
    if EMPTY not in placard:
        return ["pass"]
    pieces = sorted(set(on_offer(state)))
    if len(pieces) > 1:
        change = pricing(placard, state.setup.box.cargo, FAMILIES)
        pieces.sort(key=lambda piece: -change((piece,), 1))
    # The section matters only while there are cards to face.
    places = [""]
    if not state.leg.landed and cards_to_face(state):
        places = [f" {s}" for s in _SAFEST_FIRST if len(load(placard, s)) < len(SPACES[s])]
    return [*(f"take {piece}{place}" for piece in pieces for place in places), "pass"]


CHOICES: dict[Decision, Callable[[State], Sequence[str]]] = {
    "pick": _pick,
    "roll": lambda state: ["roll", *swaps(state.boat.placard)],
    "boost": lambda state: ("steady", "boost"),
    "fork": lambda state: ARMS,
    "special": _special,
    "avoid": _avoid,
    "face": _face,
    "flare": lambda state: ("accept", "flare"),
    "lose": _lose,
    "keep": lambda state: [f"keep {token}" for token in dict.fromkeys(state.leg.turned_up)],
    "find": _take,
    "castaway": _take,
    "outpost": _take,
    "look": lambda state: ("look",),
    "tip": lambda state: ("tip",),
}
