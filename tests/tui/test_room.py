import asyncio
import threading
from pathlib import Path

import pytest

from core.errors import Refusal, StaleMove
from core.game import Race
from core.jumanji import moves
from tests.support.games import ANN, BO, CY, new_game, play_on, play_to
from tui import hourglass
from tui.hosting import limits
from tui.hosting.room import HostedRoom
from tui.hourglass import Hourglass
from tui.room import Room


class Onlooker:
    keeps_time = True

    def __init__(self, *seats, pause=0):
        self.seats, self.pause, self.news = seats, pause, []
        self.hear = self.news.append

    def room_changed(self):
        pass

    def pause_wanted(self):
        return self.pause


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


async def test_a_move_for_a_position_that_has_changed_is_dropped():
    room = Room(new_game("jumanji"))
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
    room, thinking, may_answer = Room(opened), threading.Event(), threading.Event()
    opened.bot_move = lambda *_: (thinking.set(), may_answer.wait(20), "roll")[2]
    room.enter(Onlooker(ANN))
    await until(thinking.is_set)
    await room.go_to(target := opened.undo_target(), None, room.version, redo=False)
    may_answer.set()
    await asyncio.sleep(0.1)
    assert opened.history.head is target


async def test_the_sand_runs_out_and_that_is_an_event(monkeypatch):
    monkeypatch.setattr(hourglass, "COUNTDOWN_SECONDS", 0.01)
    monkeypatch.setattr(moves, "TIMER_SECONDS", 0.3)
    room = Room(play_to(new_game("jumanji", "Ann,Bo,bot:normal", timer="live"), "rescue"))
    start = room.version
    room.enter(Onlooker(ANN, BO))
    await until(lambda: room.history.head.move == "time-up")
    assert room.history.head.state.grid
    assert {(move.seat, move.move) for move in room.history.entries[start:-1]} == {(CY, "roll")}
    await room.close()


async def test_undo_and_resume_restart_the_timer():
    room = Room(play_to(new_game("jumanji", "a,b,c", timer="live"), "rescue"))
    room.enter(guest := Onlooker(ANN, BO, CY))
    first = room.hourglass
    room.leave(guest)
    assert room.hourglass is None
    room.enter(guest)
    second = room.hourglass
    await room.go_to(room.open_game.undo_target(), None, room.version, redo=False)
    await room.go_to(room.open_game.redo_target(), None, room.version, redo=True)
    assert first.start < second.start < room.hourglass.start
    await room.close()


@pytest.mark.parametrize(("presses_a_second", "tries"), [(30, 6), (7, 6), (0.4, 4)])
def test_a_fast_hand_gets_every_try_and_a_slow_one_fewer(presses_a_second, tries):
    glass = Hourglass(Race(8, 6, "roll", "time-up"), now=0)
    times = [glass.start + n / presses_a_second for n in range(-5, 400)]
    taken = [time - glass.start for time in times if glass.take_try(ANN, time)][:6]
    assert (len(taken), taken[0]) == (tries, 0)
    assert taken[-1] > 5


def fair_room(players="Ann,Bo,Cy"):
    room = HostedRoom(new_game("cruise", players, undo="fair"), set(), Path.cwd())
    room.enter(guest := Onlooker(ANN))
    return room, guest


async def ann_asks(room, move):
    await room.move(ANN, move, room.version)
    await room.propose(ANN, room.open_game.undo_target(ANN), redo=False)


async def test_a_misclick_that_revealed_nothing_is_undone_at_once():
    room, _ = fair_room()
    await ann_asks(room, room.open_game.moves(ANN)[1])
    assert (room.proposal, room.history.head.step) == (None, 0)


async def test_anything_more_waits_for_every_other_human():
    room, _ = fair_room()
    await ann_asks(room, "roll")
    assert room.describe_proposal()[1:] == ["Takes back step 1, Ann: Roll for Speed"]
    for seat in (ANN, BO, BO):
        await room.vote(seat, room.proposal, True)
        assert room.history.head.step == 1
    await room.vote(CY, room.proposal, True)
    assert (room.proposal, room.history.head.step) == (None, 0)


@pytest.mark.parametrize("ending", ["said no", "in time", "Play went on"])
async def test_a_no_a_time_out_or_a_move_undoes_nothing(ending, monkeypatch):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 0.05 if ending == "in time" else 60)
    room, guest = fair_room()
    await ann_asks(room, "roll")
    proposal = room.proposal
    if ending == "said no":
        await room.vote(BO, proposal, False)
    elif ending == "Play went on":
        await room.move(ANN, room.open_game.moves(ANN)[0], room.version)
    await until(lambda: guest.news)
    assert ending in guest.news[0]
    with pytest.raises(Refusal):
        await room.vote(CY, proposal, True)
    assert room.history.latest_undo is None
