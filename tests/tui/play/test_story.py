"""The viewers of a game share its sentences, and each still reads what is theirs alone."""

import random
import re

import pytest

from core.narration import narrator
from tests.support.games import FOUR, new_game, play_on
from tui.play.seen import story
from tui.play.seen.story import Story


def all_that_is_told(save, viewer):
    told = Story(save, viewer)
    return told.told_from(0), list(told.latest_lines())


@pytest.mark.parametrize("seed", range(2))
def test_whoever_reads_first_each_viewer_is_told_what_they_would_be_told_alone(seed, monkeypatch):
    opened = new_game("cruise", FOUR, seed)
    while opened.due:
        opened.play(opened.due[0], opened.bot_move(opened.due[0], opened.history.head))
    viewers = random.Random(seed).sample(range(5), 5)
    together = {viewer: all_that_is_told(opened.save, viewer) for viewer in viewers}
    monkeypatch.setattr(Story, "_told_as", lambda self, moves: self.viewer)
    for viewer in viewers:
        story._WORDS.clear()
        assert all_that_is_told(opened.save, viewer) == together[viewer]
        sentences, _ = together[viewer]
        knows_of = {each.split()[0] for each in sentences if re.search(r"Clue \d: not", each)}
        assert knows_of == ({opened.save.names[viewer - 1]} if viewer else set())


def test_a_move_without_a_secret_is_put_into_words_once(game_name, monkeypatch):
    save = play_on(new_game(game_name, FOUR), 1).save
    told = []
    tell = narrator.tell
    monkeypatch.setattr(narrator, "tell", lambda *what: told.append(what) or tell(*what))
    assert len({tuple(Story(save, viewer).told_of([1])) for viewer in range(5)}) == 1
    assert len(told) == 1
