from collections import Counter
from itertools import permutations

import pytest

from core.chance import Recorded, Seeded
from core.errors import Impossible
from core.games import GAMES
from core.rates import wilson
from tests.support.games import start

FAMILIES = ("a", "b", "c", "d")
UNKNOWN = (None,) * 4


def is_uniform(outcomes, expected):
    """Chi-squared, within about four standard deviations. `expected` may repeat a face."""
    seen = Counter(outcomes)
    shares = Counter(expected)
    due = {face: share * len(outcomes) / len(expected) for face, share in shares.items()}
    chi_squared = sum((seen[face] - count) ** 2 / count for face, count in due.items())
    freedom = len(shares) - 1
    return set(seen) == set(shares) and chi_squared < freedom + 4 * (2 * freedom) ** 0.5 + 3


@pytest.mark.parametrize("sides", [2, 6, 8, 10, 30, 80])
def test_picks_are_uniform_over_purposes_and_over_seeds(sides):
    faces = range(sides)
    assert is_uniform([Seeded("1").pick(faces, f"roll {n}") for n in range(8000)], faces)
    assert is_uniform([Seeded(str(n)).pick(faces, "roll") for n in range(8000)], faces)


def test_the_uniformity_check_can_fail():
    assert not is_uniform([n % 13 % 10 for n in range(8000)], range(10))


def test_the_games_first_die_and_first_card_are_uniform(game_name):
    game = GAMES[game_name]
    state = start(game)
    faces = []
    cards = []
    for seed in range(4000):
        events = game.decide(state, 1, "roll", Seeded(str(seed))).events
        faces.append(events[0].face)
        cards += [event.card for event in events if event.by_chance == "card"][:1]
    box = state.setup.box
    assert is_uniform(faces, box.movement_die if game_name == "jumanji" else box.speed_die)
    assert is_uniform(cards, state.deck)


def test_outcomes_are_the_same_in_every_python():
    assert [Seeded("42").pick(range(1000), f"roll {n}") for n in range(3)] == [503, 24, 490]


def deal(chance, order, known=UNKNOWN):
    known = list(known)
    for place in order:
        known[place] = chance.uncover(FAMILIES, known, place)
    return tuple(known)


def test_the_order_of_looking_does_not_change_the_deal():
    assert len({deal(Seeded("3"), order) for order in permutations(range(4))}) == 1


def test_deals_are_uniform_and_a_new_seed_deals_only_what_nobody_saw():
    deals = [deal(Seeded(str(seed)), range(4)) for seed in range(1000)]
    assert is_uniform(deals, list(permutations(FAMILIES)))
    deals = [deal(Seeded(str(seed)), range(4), (None, "c", None, None)) for seed in range(400)]
    assert is_uniform(deals, [p for p in permutations(FAMILIES) if p[1] == "c"])


def test_a_recorded_outcome_must_be_possible():
    with pytest.raises(Impossible, match="7 cannot come up"):
        Recorded([7]).pick([1, 2], "the roll")
    with pytest.raises(Impossible):
        Recorded(["a"]).uncover(FAMILIES, ("a", None, None, None), 1)


def test_the_wilson_interval():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
