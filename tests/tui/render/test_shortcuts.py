"""Work that is left out for speed changes nothing that a terminal shows."""

import random

import pytest

from tests.support.apps import at_game
from tests.support.games import new_game, play_on
from tests.support.panels import decide
from tests.support.pictures import assert_shows_what_was_composed, svg_of
from tui.render.drawing.depth import TRUE_COLOUR
from tui.render.panels.game_panels import GamePanel
from tui.render.panels.play_area import PlayArea
from tui.render.terminal.linked_screen import LinkedScreen
from tui.render.widgets.panel import Panel


async def pictures_of_a_game(game_name, size, name):
    """What the terminal shows at many moments of a game's first turns, with animations on."""
    pictures = []
    luck = random.Random(1)
    opened = new_game(game_name, "Ann,bot:normal,bot:normal", path=name)
    async with at_game(opened, size=size, animations=True, hints="always", odds=True) as player:
        for _ in range(6):
            await decide(player)
            for _ in range(12):
                await player.wait(luck.uniform(0.05, 0.5))
                pictures.append(svg_of(player))
    return pictures


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (43, 47)])
@pytest.mark.slow
async def test_a_game_looks_as_if_every_frame_were_drawn_and_composed_whole(
    game_name, size, monkeypatch, tmp_path
):
    quick = await pictures_of_a_game(game_name, size, "game.jsonl")
    (tmp_path / "again").mkdir()
    monkeypatch.chdir(tmp_path / "again")
    monkeypatch.setenv("JUNGLETABLE_HOME", str(tmp_path / "again"))
    monkeypatch.setattr(GamePanel, "show", Panel.show)
    monkeypatch.setattr(LinkedScreen, "open_place_of", lambda screen, widget: None)
    monkeypatch.setattr(PlayArea, "_draw_a_frame", lambda area: area.app.changed())
    monkeypatch.setattr(PlayArea, "_moving_panels", property(lambda a: a._game_layout.panels))
    whole = await pictures_of_a_game(game_name, size, "game.jsonl")
    assert len(set(whole)) > 20
    assert [moment for moment, picture in enumerate(whole) if picture != quick[moment]] == []


@pytest.mark.parametrize("size", [(80, 24), (43, 47)])
@pytest.mark.parametrize("is_under_a_menu", [False, True])
async def test_a_panel_does_not_paint_over_a_notice_or_a_menu(game_name, size, is_under_a_menu):
    opened = new_game(game_name, path="game.jsonl")
    async with at_game(opened, size=size, colours=TRUE_COLOUR, animations=True) as player:
        room = player.app.screen.session._room
        await player.wait(10)
        await player.press(*["escape"] * is_under_a_menu)
        for _ in range(10):
            play_on(opened, 1)
            room.changed()
            await player.settle()
            player.app.tell("Some news. " * 12)
            await player.settle()
            await player.wait(0.3)
            assert ("Timeline" if is_under_a_menu else "Some news") in player.text
            assert_shows_what_was_composed(player)


async def test_the_log_fills_the_room_that_a_larger_terminal_gives_it(game_name):
    opened = play_on(new_game(game_name, path="game.jsonl"), 20)
    async with at_game(opened, size=(80, 24)) as player:
        await player.resize(120, 60)
        enlarged = player.text
        await player.type("\x0c")
        assert player.text == enlarged
