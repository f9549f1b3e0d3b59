"""A session's undos, votes and lessons, with no front end."""

import random
from pathlib import Path

import pytest

from core.errors import Refusal
from saves.library.folder import SaveFolder
from tests.support.clock import SetClock
from tests.support.games import ANN, new_game
from tests.support.hands import wait
from tests.support.hosting import visitor
from tui.hosting.players.at_a_table import session_at
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.tables import making
from tui.play.room.listener import Listener
from tui.play.session.home import Home
from tui.play.settings.preferences import Preferences


class Onlooker(Listener):
    def __init__(self):
        self.news = []
        self.hear = self.news.append


async def at_three_terminals():
    registry = TableRegistry(Path.cwd(), SetClock())
    people = [visitor(registry, name) for name in ("Ann", "Bo", "Cy")]
    save = new_game("cruise", "Ann,Bo,Cy", undo="fair").save
    table = await making.open_table(registry, save, people[0].account)
    presences = [await person.attend(table) for person in people]
    sessions = list(map(session_at, people, presences))
    sessions[0].listen(onlooker := Onlooker())
    return onlooker.news, *sessions


async def moves_and_undoes(session, index):
    decision = session.describe().decision
    await session.answer(decision.seat, decision.legal[index], decision.version, taught=True)
    await session.perform("undo_move")


async def test_a_misclick_that_revealed_nothing_is_undone_at_once():
    _, ann, bo, _ = await at_three_terminals()
    await moves_and_undoes(ann, 1)
    assert bo.describe().own_ballot is None
    assert ann._room.history.head.step == 0


async def test_anything_more_waits_for_every_other_human():
    _, ann, bo, cy = await at_three_terminals()
    await moves_and_undoes(ann, 0)
    request = bo.describe().own_ballot
    assert ann.describe().own_ballot is None
    assert request.lines[1:] == ["Takes back step 1, Ann: Roll for Speed"]
    for session in (ann, bo, bo):
        await session.perform("yes", request.number)
        assert ann._room.history.head.step == 1
    await cy.perform("yes", cy.describe().own_ballot.number)
    assert ann.describe().ballot is None
    assert ann._room.history.head.step == 0


@pytest.mark.parametrize("ending", ["said no", "in time", "Play went on"])
async def test_a_no_a_time_out_or_a_move_undoes_nothing(ending):
    news, ann, bo, cy = await at_three_terminals()
    await moves_and_undoes(ann, 0)
    request = bo.describe().own_ballot
    await wait(ann._room, 59)
    if ending == "said no":
        await bo.perform("no", request.number)
    elif ending == "Play went on":
        await ann.answer(ANN, ann.describe().decision.legal[0], ann.describe().decision.version)
    await wait(ann._room, 2)
    assert [ending in line for line in news] == [True]
    with pytest.raises(Refusal):
        await cy.perform("yes", request.number)
    assert ann._room.history.latest_undo is None


async def test_a_lesson_is_given_until_its_kind_of_decision_has_been_answered():
    session = Home(SaveFolder(), Preferences(Path()), SetClock()).session(new_game("cruise"))
    for index in (1, 0):
        assert "Keep them aboard" in session.describe().lesson.text
        await moves_and_undoes(session, index)
    assert "caretakers" in session.describe().lesson.text
    assert Preferences(Path()).learned == {"cruise/roll"}


@pytest.mark.parametrize("players", ["Ann,Bo", "Ann,bot:normal,bot:normal"])
async def test_what_undo_would_take_back_is_named_rightly_after_any_moves_and_undos(
    game_name, players
):
    opened = new_game(game_name, players, path="game.jsonl")
    undoing = Home(SaveFolder(), Preferences(Path.cwd()), SetClock()).session(opened)._undoing
    luck = random.Random(1)
    names = set()
    while opened.due and len(opened.history.entries) < 200:
        if luck.random() < 0.2 and opened.history.head.step:
            opened.commit(opened.plan_undo(opened.history.position(opened.history.head.parent)))
        else:
            opened.play(opened.due[0], luck.choice(opened.moves(opened.due[0])))
        names.add(name := undoing.last_choice_in_words())
        assert name == undoing._name_the_last_choice()
    assert len(names) > 1
