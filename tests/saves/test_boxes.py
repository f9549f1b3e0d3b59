import re
from pathlib import Path

import pytest

from core.errors import Refusal
from core.games import GAMES
from saves import boxes
from saves.reading import parse_save
from saves.verifying import verify
from tests.support.cli import run
from tests.support.games import lines_of, new_game, play_on
from tui.drawing.canvas import Canvas
from tui.panels.skin import Scene
from tui.panels.skins import SKINS


def corrected(game_name, **fields):
    text = run("box", game_name).out
    for field, value in fields.items():
        text, found = re.subn(rf"(?m)^{field} = .*", f"{field} = {value}", text, count=1)
        assert found
    Path("box.toml").write_text(text)
    return boxes.read_box(GAMES[game_name], Path("box.toml"))


def test_the_written_out_box_is_the_shipped_one_even_after_windows(game_name):
    assert run("box", game_name, "mine.toml").status == 0
    path = Path("mine.toml")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert boxes.read_box(GAMES[game_name], path) == boxes.shipped_box(GAMES[game_name])


@pytest.mark.parametrize(
    ("game_name", "fields"),
    [
        ("jumanji", {"lane": '"..R..5..J."', "grid_places": "1"}),
        ("jumanji", {"lane": f'"{"..R..5..J." * 7}"', "grid_places": "15"}),
        ("cruise", {"river": '"CCC"', "tips": "[9]", "speed_die": "[6]"}),
        ("cruise", {"river": '"(./C.)O(O/C..C)"', "cargo": '["tea", "medicine", "rubber"]'}),
        (
            "cruise",
            {"river": f'"{"(../.C.O.).O........" * 3}............"', "tips": "[1,1,1,1,1,1,1,1]"},
        ),
    ],
)
def test_a_corrected_box_plays_is_drawn_whole_and_travels_in_the_save(game_name, fields):
    box = corrected(game_name, **fields)
    opened = new_game(game_name, "bot:expert,bot:normal,bot:random,bot:random", box=box)
    opened.play_bots()
    Path("box.toml").unlink()
    save = parse_save(opened.save.to_bytes(), "it")
    assert save.history.head.state.setup.box == box
    assert "not those that ship" in str(verify(save, "it"))
    for position in save.history.line()[::7]:
        scene = Scene(view=save.game.view(position.state, 1), names="WXYZ", letters="WXYZ")
        for width, height in ((80, 22), (120, 38)):
            canvas = Canvas(width, height)
            SKINS[game_name].draw(canvas, canvas.area, scene)
            assert {len(row) for row in canvas.glyphs} == {width}
            assert all(letter in str(canvas) for letter in "WXYZ")


def test_a_save_carries_only_the_card_text_that_its_reader_lacks():
    opened = play_on(new_game("cruise", box=corrected("cruise", text='"A joke of my own."')), 3)
    cards = lines_of(opened.save.to_bytes())[0]["box"]["cards"]
    assert [card["text"] for card in cards if "text" in card] == ["A joke of my own."]
    assert all(
        card.text
        for card in parse_save(opened.save.to_bytes(), "it").history.head.state.setup.box.cards
    )


@pytest.mark.parametrize(
    ("game_name", "fields", "cause"),
    [
        ("jumanji", {"lane": '"..X........."'}, "lane: 'X' is not a space"),
        ("jumanji", {"lane": '".."'}, "lane: it has 2 spaces"),
        ("jumanji", {"movement_die": "[2, 4]"}, "movement_die: it needs a 1 and an 8"),
        ("jumanji", {"item": '"spoon"'}, "cards: creeper's item 'spoon'"),
        ("jumanji", {"number": "0"}, r"cards\[0\].number: Expected int >= 1"),
        ("jumanji", {"id": '"bamboo"'}, "2 cards have the id 'bamboo'"),
        ("jumanji", {"grid_places": "ten"}, r"not valid TOML: .*line \d+"),
        ("cruise", {"river": '"..C..C.."'}, "river: it has 2 Clues"),
        ("cruise", {"river": '"CCC(..."'}, "river: cannot read"),
        ("cruise", {"river": '"CCC(.../.)."'}, "short arm must come first"),
        ("cruise", {"section": '"bow"'}, r"cards\[0\].section: Invalid enum value 'bow'"),
        ("cruise", {"danger": "0"}, r"cards\[0\]: sloth needs both"),
        ("cruise", {"cargo": '["tea", "tea", "cruz"]'}, "cargo: it needs three different"),
        ("cruise", {"of_each_cargo": "1000000000"}, "lost_and_found.of_each_cargo"),
        ("cruise", {"tips": "[1]\ntipz = 3"}, "unknown field tipz"),
    ],
)
def test_a_faulty_box_gets_the_field_and_the_cause(game_name, fields, cause):
    with pytest.raises(Refusal, match=cause):
        corrected(game_name, **fields)
