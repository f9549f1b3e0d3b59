"""Cruises in which there is something to hide."""

import copy

from core.cruise.box import FAMILIES
from saves.log.open_game import OpenGame
from saves.log.parsing import parse_save
from tests.support.games import joined, lines_of, new_game


def sail_the_long_way(opened, until):
    while not until(opened.history.head.state):
        legal = opened.moves(opened.due[0])
        opened.play(opened.due[0], "long" if "long" in legal else legal[0])
    return opened


def both_have_looked(seed=1, **settings):
    opened = new_game("cruise", seed=seed, **settings)
    return sail_the_long_way(opened, lambda state: all(boat.clues_seen for boat in state.boats))


def ann_may_look(seed=1, **settings):
    opened = new_game("cruise", seed=seed, **settings)
    while opened.history.head.state.decision != "look":
        legal = opened.moves(seat := opened.due[0])
        opened.play(seat, "long" if "long" in legal and seat == 1 else legal[0])
    return opened


def twin_with_other_clue():
    """Two games, alike but for the family that Ann has just seen."""
    opened = ann_may_look()
    opened.play(1, "look")
    lines = lines_of(opened.save.to_bytes())
    other = copy.deepcopy(lines)
    clue = other[-1]["events"][0]
    clue["family"] = next(family for family in FAMILIES if family != clue["family"])
    return [OpenGame(parse_save(joined(twin), "twin")) for twin in (lines, other)]
