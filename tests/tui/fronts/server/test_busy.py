"""The order in which a server paints its screens, and how much it does for each."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from itertools import groupby
from pathlib import Path

import pytest

from tests.support.apps import Player, at_game
from tests.support.clock import SetClock
from tests.support.games import FOUR, new_game, play_on
from tests.support.hosting import visitor
from tests.support.panels import is_asked
from tui.fronts.screens.app import JungleApp
from tui.fronts.screens.game.screen import GameScreen
from tui.fronts.screens.hosted.destinations import screen_at_a_server
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.tables import making
from tui.render.panels.game_panels import GamePanel
from tui.render.panels.play_area import PlayArea
from tui.render.terminal.abilities import Abilities


@asynccontextmanager
async def table_of_four(opened=None):
    """A game's room, its four players, and the seat of each frame that is sent."""
    frames = []

    class Seated(Player):
        def send(self, data):
            super().send(data)
            if b"\x1b" in data:
                frames.append(players.index(self) + 1)

    async with AsyncExitStack() as stack:
        registry = stack.enter_context(closing(TableRegistry(Path.cwd(), SetClock())))
        visitors = [visitor(registry, name) for name in FOUR.split(",")]
        save = (opened or new_game("jumanji", FOUR)).save
        hosted = await making.open_table(registry, save, visitors[0].account)
        presences = [await each.attend(hosted) for each in visitors]
        players = [Seated(clock=registry.clock) for _ in visitors]
        for player, each, presence in zip(players, visitors, presences, strict=True):
            screen_for = partial(screen_at_a_server, each)
            parts = Abilities(animations=False), player.clock, each.preferences, screen_for
            player.app = JungleApp(player, *parts, partial(screen_for, presence))
            await stack.enter_async_context(player)
        await settle(players)
        frames.clear()
        yield hosted.room, players, frames


async def settle(players):
    for player in players * 2:
        await player.settle()


def crowd(clock, screens):
    """Puts so many screens of other tables in the queue. Returns those that have had their turn."""
    served = []
    for number in range(screens):
        clock.in_turn(partial(served.append, number))
    return served


def play_a_turn(room):
    """At once, as if the server had no moment between its moves."""
    opened = room.open_game
    mover = opened.history.head.state.seat
    while opened.history.head.state.seat == mover:
        opened.play(opened.due[0], opened.moves(opened.due[0])[0])
        room.changed()


async def test_the_mover_and_whoever_is_due_are_painted_before_all_who_wait():
    async with table_of_four() as (room, players, frames):
        served = crowd(room.clock, 1000)
        play_a_turn(room)
        while len(served) < 900:
            await asyncio.sleep(0)
        assert frames == [1, 2]
        await settle(players)
        assert frames == [1, 2, 3, 4]
        assert served == list(range(1000))


async def test_a_screen_that_is_behind_skips_to_the_newest_position_and_loses_nothing():
    async with table_of_four() as (room, players, frames):
        served = crowd(room.clock, 1000)
        for turn in (1, 2):
            play_a_turn(room)
            while len(served) < 300 * turn:
                await asyncio.sleep(0)
        await settle(players)
        assert frames.count(4) == 1
        assert "Cy is to move." in players[3].text
        assert all(f"• {name} " in players[3].text for name in ("Ann", "Bo"))


async def test_a_key_does_not_wait_for_its_screens_turn():
    async with table_of_four() as (room, players, _):
        served = crowd(room.clock, 1000)
        play_a_turn(room)
        players[3].app.terminal.received(b".")
        while len(served) < 900:
            await asyncio.sleep(0)
        assert "Bo is to move." in players[3].text
        assert "Bo is to move." not in players[2].text


def before_an_unasked_move():
    """A cruise in which the first move listed leads to one unasked move, and then to a question."""
    ahead = new_game("cruise", FOUR)
    asked = []
    while asked[-3:] != [True, False, True]:
        asked.append(is_asked(ahead))
        play_on(ahead, 1)
    return play_on(new_game("cruise", FOUR, undo="fair"), len(asked) - 3)


def make_the_first_move(room):
    play_on(room.open_game, 1)
    room.changed()
    return room.version


async def test_those_who_look_on_are_not_sent_a_position_that_an_unasked_move_ends():
    async with table_of_four(before_an_unasked_move()) as (room, players, frames):
        onlooker = (room.open_game.due[0] + 1) % 4 + 1
        version = make_the_first_move(room)
        await settle(players)
        await room.clock.advance(1, partial(settle, players))
        assert room.version == version + 1
        assert frames.count(onlooker) == 1


async def test_at_a_busy_server_an_unasked_move_waits_for_the_screens_in_the_queue():
    async with table_of_four(before_an_unasked_move()) as (room, players, _):
        served = crowd(room.clock, 5000)
        version = make_the_first_move(room)
        while len(served) < 4900:
            await asyncio.sleep(0)
        assert room.version == version
        await room.clock.advance(1, partial(settle, players))
        assert room.version == version + 1


async def test_an_unasked_move_that_has_waited_does_not_end_a_vote_that_began_meanwhile():
    async with table_of_four(before_an_unasked_move()) as (room, players, _):
        ann, bo = (player.app.screen.session for player in players[:2])
        served = crowd(room.clock, 20_000)
        version = make_the_first_move(room)
        while len(served) < 1000:
            await asyncio.sleep(0)
        await ann.perform("go_back", "0")
        await settle(players)
        assert bo.describe().ballot
        assert room.version == version
        await bo.perform("no", bo.describe().ballot.number)
        await settle(players)
        assert room.version == version + 1


async def test_a_long_queue_leaves_no_time_for_animations():
    clock = SetClock()
    served = crowd(clock, 20)
    assert not clock.has_frames_to_spare
    while len(served) < 20:
        await asyncio.sleep(0)
    assert clock.has_frames_to_spare


@pytest.fixture
def shown(monkeypatch):
    """For each time that a game's screen is worked out: the event that it is playing out."""
    events = []
    show = GameScreen.show

    def counted(screen):
        show(screen)
        playing = screen.query_one(PlayArea).playing
        events.append(playing and type(playing.seen.event).__name__)

    monkeypatch.setattr(GameScreen, "show", counted)
    return events


async def test_a_move_has_each_screen_worked_out_once_and_the_next_half_minute_none(shown):
    async with table_of_four() as (room, players, _):
        shown.clear()
        await players[0].press("enter")
        await room.clock.advance(30, partial(settle, players))
        await settle(players)
        assert room.version == 2
        assert len(shown) == 4


async def test_an_event_has_the_screen_worked_out_once_and_only_its_own_panels_move(
    shown, monkeypatch
):
    frames = defaultdict(set)
    show = GamePanel.show

    def counted(panel, scene):
        show(panel, scene)
        frames[type(scene.event).__name__, type(panel).__name__].add(scene.progress)

    monkeypatch.setattr(GamePanel, "show", counted)
    opened = new_game("cruise", "bot:normal,Bo", path="game.jsonl")
    async with at_game(opened, animations=True) as player:
        await player.wait(15)
    runs = [(event, len(list(times))) for event, times in groupby(shown)]
    assert {times for event, times in runs if event in ("SpeedRolled", "Avoided")} == {1}
    assert len(frames["SpeedRolled", "Hand"]) > 5
    assert frames["SpeedRolled", "RiverPanel"] == frames["Avoided", "Hand"] == {0}
