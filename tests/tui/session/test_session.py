"""A game in progress, with no front end."""

import asyncio
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.errors import Refusal, StaleMove
from core.game import Race
from tests.support.clock import SetClock
from tests.support.games import ANN, BO, CY, new_game, play_on, play_to
from tui.session.race_clock import RaceClock
from tui.session.room import Listener, Room
from tui.session.session import Session
from tui.session.votes import Votes, other_players
from tui.settings.preferences import Preferences


class Onlooker(Listener):
    keeps_time = True

    def __init__(self):
        self.news = []
        self.hear = self.news.append


async def wait(room, seconds):
    await room.clock.advance(seconds, lambda: asyncio.gather(*room._tasks))


async def test_a_move_for_a_position_that_has_changed_is_dropped():
    room = Room(new_game("jumanji"), SetClock())
    version = room.version
    first, second = await asyncio.gather(
        *(room.move(ANN, "roll", version) for _ in "ab"), return_exceptions=True
    )
    assert (first, type(second), room.history.head.step) == (None, StaleMove, 1)
    await room.go_to(room.open_game.undo_target(), None, room.version, redo=False)
    with pytest.raises(StaleMove):
        await room.move(ANN, "roll", version)


async def test_a_slow_bots_move_is_dropped_after_an_undo():
    opened = play_on(new_game("cruise", "Ann,bot:normal"), until=lambda state: state.seat == BO)
    room, thinking, may_answer = Room(opened, SetClock()), threading.Event(), threading.Event()
    opened.bot_move = lambda *_: (thinking.set(), may_answer.wait(20), "roll")[2]
    room.enter(Onlooker(), (ANN,))
    await asyncio.to_thread(thinking.wait, 20)
    await room.go_to(target := opened.undo_target(), None, room.version, redo=False)
    may_answer.set()
    await asyncio.gather(*room._tasks)
    assert opened.history.head is target


async def test_the_sand_runs_out_and_that_is_an_event():
    opened = play_to(new_game("jumanji", "Ann,Bo,bot:normal", timer="live"), "rescue")
    room = Room(opened, SetClock())
    start = room.version
    room.enter(Onlooker(), (ANN, BO))
    await wait(room, 10.9)
    assert {(move.seat, move.move) for move in room.history.entries[start:]} == {(CY, "roll")}
    await wait(room, 0.2)
    assert (room.history.head.move, len(room.history.head.state.grid)) == ("time-up", 1)


async def test_undo_and_resume_restart_the_timer():
    room = Room(play_to(new_game("jumanji", "a,b,c", timer="live"), "rescue"), SetClock())
    room.enter(onlooker := Onlooker(), (ANN, BO, CY))
    start = room.race_clock.start
    await wait(room, 1)
    room.leave(onlooker)
    assert room.race_clock is None
    room.enter(onlooker, (ANN, BO, CY))
    assert room.race_clock.start == start + 1
    await wait(room, 1)
    await room.go_to(room.open_game.undo_target(), None, room.version, redo=False)
    await room.go_to(room.open_game.redo_target(), None, room.version, redo=True)
    assert room.race_clock.start == start + 2


@pytest.mark.parametrize(("presses_a_second", "tries"), [(30, 6), (7, 6), (0.4, 4)])
def test_a_fast_hand_gets_every_try_and_a_slow_one_fewer(presses_a_second, tries):
    glass = RaceClock(Race(8, 6, "roll", "time-up"), now=0)
    times = [glass.start + n / presses_a_second for n in range(-5, 400)]
    taken = [time - glass.start for time in times if glass.take_try(ANN, time)][:6]
    assert (len(taken), taken[0]) == (tries, 0)
    assert taken[-1] > 5


def at_three_terminals():
    room = Room(new_game("cruise", "Ann,Bo,Cy", undo="fair"), SetClock())
    votes = Votes(room, other_players, 60)
    room.enter(onlooker := Onlooker(), (ANN,))
    sessions = [
        Session(room, (s,), votes, Preferences(Path()), SimpleNamespace(allows_help=True))
        for s in (ANN, BO, CY)
    ]
    return onlooker.news, *sessions


async def moves_and_undoes(session, index):
    decision = session.decision
    await session.answer(decision.seat, decision.legal[index], decision.version)
    await session.undo()


async def test_a_misclick_that_revealed_nothing_is_undone_at_once():
    _, ann, bo, _ = at_three_terminals()
    await moves_and_undoes(ann, 1)
    assert (bo.request, ann.history.head.step) == (None, 0)


async def test_anything_more_waits_for_every_other_human():
    _, ann, bo, cy = at_three_terminals()
    await moves_and_undoes(ann, 0)
    request = bo.request
    assert (ann.request, ann.votes.describe(request)[1:]) == (
        None,
        ["Takes back step 1, Ann: Roll for Speed"],
    )
    for session in (ann, bo, bo):
        await session.vote(request, True)
        assert ann.history.head.step == 1
    await cy.vote(cy.request, True)
    assert (ann.votes.request, ann.history.head.step) == (None, 0)


@pytest.mark.parametrize("ending", ["said no", "in time", "Play went on"])
async def test_a_no_a_time_out_or_a_move_undoes_nothing(ending):
    news, ann, bo, cy = at_three_terminals()
    await moves_and_undoes(ann, 0)
    request = bo.request
    await wait(ann.room, 59)
    if ending == "said no":
        await bo.vote(request, False)
    elif ending == "Play went on":
        await ann.answer(ANN, ann.decision.legal[0], ann.decision.version)
    await wait(ann.room, 2)
    assert [ending in line for line in news] == [True]
    with pytest.raises(Refusal):
        await cy.vote(request, True)
    assert ann.history.latest_undo is None


async def test_a_lesson_is_given_until_its_kind_of_decision_has_been_answered():
    session = Session.at_one_terminal(new_game("cruise"), Preferences(Path()), SetClock())
    for index in (1, 0):
        assert "The center is the safest" in session.lesson(session.decision)
        await moves_and_undoes(session, index)
    assert (session.lesson(session.decision), Preferences(Path()).learned) == ("", {"cruise/roll"})
