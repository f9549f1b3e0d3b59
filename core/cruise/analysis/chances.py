"""Each boat's chance to win. It is an estimate, with the weights of weights.py."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cruise import odds, specialties
from core.cruise.analysis.race import race
from core.cruise.analysis.weights import WIN
from core.cruise.bots.guessing import family_chances
from core.cruise.box import FOUND_PASSENGER
from core.cruise.moves import on_offer
from core.cruise.placard import EMPTY, families_of
from core.cruise.river import OUTPOST, REGULAR
from core.cruise.rules.pickups import tokens_due
from core.cruise.scoring import score
from core.cruise.state import State
from core.cruise.view import View, view
from core.events import SECRETS_OPEN
from core.game import Levels
from core.review.estimates import Contest


def chances(state: State, levels: Levels) -> list[float]:
    """With every Clue that the log shows, averaged over the families that are left."""
    if state.decision == "pick":
        return _before_the_start(state, levels)
    seen = view(state, SECRETS_OPEN)
    families = {family: share for family, share in family_chances(seen).items() if share}
    by_family = map(WIN.chances, contests(seen, levels, list(families)))
    return [
        sum(chance * share for chance, share in zip(of_a_seat, families.values(), strict=True))
        for of_a_seat in zip(*by_family, strict=True)
    ]


def _before_the_start(state: State, levels: Levels) -> list[float]:
    """Specialties count only once all have one. The lot for the first turn may be still to come."""
    boats = tuple(replace(boat, specialty=None, flares=0) for boat in state.boats)
    firsts = [state.setup.first] if state.setup.first else state.setup.seats
    rows = [chances(replace(state, boats=boats, seat=s, decision="roll"), levels) for s in firsts]
    return [sum(of_a_seat) / len(rows) for of_a_seat in zip(*rows, strict=True)]


def contests(seen: View, levels: Levels, families: Sequence[str]) -> list[Contest]:
    """One for each family, as if it were known to be the caretakers."""
    tips, steps = _race(seen)
    boats = [
        {**_boat(seen, seat, level), "tips to come": tips[seat - 1], "steps": steps[seat - 1]}
        for seat, level in enumerate(levels, 1)
    ]
    if seen.decision not in ("roll", "boost", "fork", "tip"):
        boats[seen.seat - 1] |= _turn_under_way(seen)
    stage = (sum(steps) + boats[seen.seat - 1].get("cards to face", 0)) / len(steps)
    found = []
    for family in families:
        lost = sum(family in families_of(passenger) for passenger in seen.lost)
        rows = []
        for boat, features in zip(seen.boats, boats, strict=True):
            paid = score(boat, seen.setup.box.cargo, family)
            rows.append(
                features
                | {
                    "points": paid.total,
                    "caretakers": paid.caretakers,
                    "caretakers to find": min(lost, 3) * (1 + len(boat.clues_seen)) / 4,
                }
            )
        found.append(Contest(stage, rows))
    return found


def _boat(seen: View, seat: int, level: str | None) -> dict[str, float]:
    boat, river = seen.boats[seat - 1], seen.setup.river
    _, middle, most = (held := sorted(map(boat.placard.count, seen.setup.box.cargo)))
    afloat = min(1, river.to_go[boat.space] / 4)
    features = {
        "room": boat.placard.count(EMPTY) * afloat,
        "nearly a set": (middle > held[0]) * afloat,
        "odd Cargo": (most > middle) * afloat,
        "flares": boat.flares * afloat,
        "Clues": len(boat.clues_seen) * afloat,
        "Outposts": sum(outpost > boat.space for outpost in river.outposts),
        "to go": river.to_go[boat.space],
        "Tips": sum(boat.tips),
    }
    # A person is taken to play like the normal bot.
    return features | {
        name: afloat for name in (boat.specialty, level) if name and name != "normal"
    }


def _race(seen: View) -> tuple[Sequence[float], Sequence[float]]:
    """The Tips that each boat can expect, and the steps that it will sail before the end."""
    underway = not seen.leg.landed and seen.decision not in ("boost", "fork")
    # Once it has sailed, a boat's turn is spent, unless that took it to Headquarters.
    spent = underway or seen.decision in ("find", "keep", "outpost", "look")
    spaces, home = tuple(boat.space for boat in seen.boats), seen.setup.river.headquarters
    first = seen.seat - 1 + (spent and seen.boat.space != home)
    return race(seen.setup.river, seen.setup.box.speed_die, spaces, first % len(spaces), seen.tips)


def _turn_under_way(seen: View) -> dict[str, float]:
    leg, boat, stop = seen.leg, seen.boat, seen.setup.river.kinds[seen.boat.space]
    risks = sorted(odds.expected_loss(seen, seen.setup.cards[card]) for card in leg.waiting)
    risks = risks[: max(0, leg.sailed - len(leg.encounters))]
    marked = 0.0
    if seen.decision in ("flare", "lose") and leg.encounters:
        marked = odds.least_costs(seen, leg.encounters[-1].card, sum(leg.encounters[-1].dice))[-1]
    harm = sum(risks) + marked
    # How likely it is that nothing more is lost, roughly.
    unharmed = 0 if marked and seen.decision == "lose" else 1 / (1 + harm / 2)
    room = 1 if EMPTY in boat.placard else 1 - unharmed
    offered = on_offer(seen) if seen.decision in ("find", "castaway", "outpost") else ()
    stock: tuple[str, ...] = ()
    draw = 0.0
    if stop == OUTPOST and not leg.landed:
        stock = seen.stock[seen.setup.river.outposts.index(boat.space)] + seen.lost
    elif stop == REGULAR and not leg.landed and seen.tokens:
        after_a_loss = bool(tokens_due(seen.setup, boat, lost_a_passenger=True))
        allowed = 1 if after_a_loss else 0 if leg.lost_a_passenger else unharmed
        gains = {token: _best_gain(seen, [token]) for token in set(seen.tokens)}
        draw = allowed * sum(map(gains.__getitem__, seen.tokens)) / len(seen.tokens)
    actions = specialties.outpost_actions(seen.setup.box.specialties, boat) - leg.outpost_actions
    return {
        "at risk": sum(risks),
        "at risk, with a flare": sum(risks) * bool(boat.flares),
        "cards to face": sum(map(bool, risks)) + (seen.decision == "flare"),
        "marked": marked,
        "a reroll saves": odds.flare_odds(seen)[1] if seen.decision == "flare" else 0,
        "on offer": _best_gain(seen, leg.turned_up if seen.decision == "keep" else offered),
        "at the Outpost": room * _best_gain(seen, stock),
        "a second action": (stop == OUTPOST and actions > 1) * min(2, boat.placard.count(EMPTY)),
        "to draw": room * draw,
    }


def _best_gain(seen: View, offered: Sequence[str]) -> float:
    pieces = {*offered, *(seen.lost if FOUND_PASSENGER in offered else ())} - {FOUND_PASSENGER}
    return max((odds.gain_of(seen, piece) for piece in pieces), default=0)
