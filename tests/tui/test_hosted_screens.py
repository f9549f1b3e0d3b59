"""Ann's app at a real registry, while Bo acts on it directly. Only SSH is left out."""

import re

import pytest

from tests.support.apps import at_lobby
from tests.support.clock import SetClock
from tests.support.games import new_game, play_on
from tui.hosting.registry import TableRegistry
from tui.hosting.visitor import Visitor


@pytest.fixture
def registry(tmp_path):
    yield (registry := TableRegistry(tmp_path, SetClock()))
    registry.close()


def visitor(registry, name):
    return Visitor(registry, registry.account(name, name), "games.example")


async def bo_sits_at(registry, opened):
    bo = visitor(registry, "bo")
    table = await registry.open_table(opened.save, bo.account)
    return bo, await bo.attend(table)


def one_move_from_the_end():
    steps = play_on(new_game("jumanji")).history.head.step
    return play_on(new_game("jumanji", "bo,ann", undo="fair"), steps - 1)


async def finish(room):
    seat = room.open_game.due[0]
    await room.move(seat, room.open_game.moves(seat)[0], room.version)


async def test_the_lobby_sees_a_game_end(registry):
    table = (await bo_sits_at(registry, one_move_from_the_end()))[1].table
    ann = visitor(registry, "ann")
    await registry.leave(ann, await ann.attend(table))
    async with at_lobby(ann) as player:
        assert "in play" in player.text
        await finish(table.room)
        await player.settle()
        assert "finished" in player.text


async def test_the_highlight_stays_on_a_table_that_fills(registry):
    older, newer = [(await bo_sits_at(registry, new_game("cruise")))[1].table for _ in range(2)]
    async with at_lobby(ann := visitor(registry, "ann")) as player:
        await player.press("down")
        await visitor(registry, "cy").attend(older)
        await player.settle()
        assert re.search(rf"► \d Watch {older.code}", player.text)
        await player.press("enter")
        assert not newer.record.seat_of(ann.account.id)


async def test_the_result_has_all_its_buttons_the_vote_and_no_stale_news(registry):
    table = (await bo_sits_at(registry, one_move_from_the_end()))[1].table
    async with at_lobby(visitor(registry, "ann")) as player:
        await player.press("1")
        await finish(table.room)
        await player.settle()
        assert re.search("1 Rematch.*4 Same dice.*6 Menu", player.text)
        await player.press("u")
        assert "Waiting for bo to agree" in player.text
        await player.press("1")
        assert ("Doom 0/10" in player.text, "rematch is ready" in player.text) == (True, False)


async def test_a_vote_does_not_wait_for_a_seat_that_a_bot_has_taken(registry):
    bo, presence = await bo_sits_at(registry, new_game("jumanji", "ann,bo", undo="fair"))
    async with at_lobby(visitor(registry, "ann"), bots="slow") as player:
        await player.press("1", "enter", "u")
        assert "Waiting for bo to agree" in player.text
        await registry.leave(bo, presence)
        await player.press("x", "enter")
        assert "Waiting for bo" not in player.text
        assert "ask for the undo again" in player.text
