"""Cruises in which there is something to hide."""

import copy

from core.cruise.box import FAMILIES
from saves.reading import parse_save
from saves.table import Table
from tests.support.games import joined, lines_of, table_of


def sail_the_long_way(table, until):
    while not until(table.history.head.state):
        legal = table.moves(table.due[0])
        table.play(table.due[0], "long" if "long" in legal else legal[0])
    return table


def both_have_looked(seed=1, **settings):
    table = table_of("cruise", seed=seed, **settings)
    return sail_the_long_way(table, lambda state: all(boat.clues_seen for boat in state.boats))


def ann_may_look(seed=1, **settings):
    table = table_of("cruise", seed=seed, **settings)
    while table.history.head.state.decision != "look":
        legal = table.moves(seat := table.due[0])
        table.play(seat, "long" if "long" in legal and seat == 1 else legal[0])
    return table


def twin_with_other_clue():
    """Two games, alike but for the family that Ann has just seen."""
    table = ann_may_look()
    table.play(1, "look")
    lines = lines_of(table.save.to_bytes())
    other = copy.deepcopy(lines)
    clue = other[-1]["events"][0]
    clue["family"] = next(family for family in FAMILIES if family != clue["family"])
    return [Table(parse_save(joined(twin), "twin")) for twin in (lines, other)]
