"""The screens, driven by the keys that a player would press."""

import re
from pathlib import Path

import pytest
from textual import events

from saves.folder import SaveFolder
from saves.open_game import OpenGame
from saves.reading import read_save
from saves.sharing import export
from tests.support.apps import app_at, app_with, drive, screen_after
from tests.support.cli import run
from tests.support.games import new_game, play_on, play_to, saved, undo
from tests.support.secrets import ann_may_look, both_have_looked, twin_with_other_clue
from tui.drawing.canvas import width_of
from tui.screens.local_game import local_replay

PATH = Path("game.jsonl")


def on_disk(game="cruise", **settings):
    return new_game(game, path=PATH, **settings)


def test_set_up_starts_the_game_that_was_chosen():
    keys = ["enter", "right", *"jj", "enter", *"Zoë", "enter", *"jhjlljjjljjjl", "home"]
    assert "Zoë: Pick a Specialty" in screen_after(app_with(), *keys, "enter")
    header = read_save(SaveFolder().paths()[0]).header
    assert [player.spelling for player in header.seats] == ["Zoë", "Ranger", "bot:normal"]
    assert (header.game, header.undo) == ("cruise", "fair")


def test_set_up_refuses_a_name_twice_and_keeps_what_was_typed():
    text = screen_after(app_with(), "enter", *"jjjh", "enter", *"scout", "enter")
    assert "same name" in text
    assert "scout_" in text


def test_continue_resumes_the_latest_unfinished_game_past_broken_files():
    saved("cruise", SaveFolder().new_path("a"), moves=1)
    saved("jumanji", SaveFolder().new_path("b"), moves=999)
    SaveFolder().new_path("c").write_bytes(b"\x89PNG")
    SaveFolder().new_path("d").mkdir()
    assert 'undo "Ann: Roll for Speed"' in screen_after(app_with(), "enter")


def test_u_and_r_act_at_once_and_the_log_marks_them():
    opened = on_disk("jumanji")

    async def script(player):
        await player.press("enter")
        assert 'u undo "Ann: Roll the die"' in player.text
        await player.press("u")
        assert "◄ Undo: back to step 0" in player.text
        assert "× Ann moves" in player.text
        await player.press("u")
        assert "nothing to undo" in player.text
        await player.press("r")

    drive(app_at(opened), script)
    assert read_save(PATH).history.head.step == 1


def test_under_fair_one_confirmation_stands_for_all_and_escape_changes_nothing():
    opened = play_on(on_disk(undo="fair"), 1)
    before = PATH.read_bytes()

    async def script(player):
        for key in ("u", "s", "e", "t", "?", "c", "b", "w"):
            await player.press(key, "escape", "escape")
        assert PATH.read_bytes() == before
        await player.press("u", "enter")

    drive(app_at(opened), script)
    assert opened.history.head.step == 0


def test_the_timeline_goes_back_to_an_abandoned_line():
    opened = play_on(on_disk(), 1)
    abandoned = opened.history.head
    undo(opened)
    opened.play(1, opened.moves(1)[1])
    screen_after(app_at(opened), "t", "up", "up", "enter")
    assert opened.history.head is abandoned


def test_no_dialog_stacks():
    async def script(player):
        plain = player.text
        for key in "?bscetw":
            await player.press(key, key)
            assert player.text == plain
        await player.press("ctrl+p")
        assert player.text == plain

    drive(app_at(on_disk()), script)


def test_on_a_shared_terminal_a_clue_shows_on_request_and_is_gone_before_the_next_turn():
    async def script(player):
        assert "not the" not in player.text
        await player.press("enter", "down", "x")
        assert "For Ann's eyes only" in player.text
        family = re.search(r"are not the (\w+)", player.text)[1]
        await player.press("enter")
        assert "Bo: Arrange" in player.text
        for key in ("o", "w", "escape", "t", "escape", "c"):
            await player.press(key)
            assert not re.search(f"not (the )?{family}|×{family[:2]}", player.text)
        await player.press("2")
        assert f"not the {family}" in player.text

    drive(app_at(ann_may_look(path=PATH)), script)


def test_a_shared_screen_is_the_same_whatever_the_clue_was():
    screens = []
    for name, twin in zip("ab", twin_with_other_clue(), strict=True):
        app = app_at(OpenGame.create(Path(name), twin.save), odds=True, hints="always")
        screens.append(screen_after(app))
    assert screens[0] == screens[1]
    assert "Hint:" in screens[0]


@pytest.mark.parametrize(
    "names", ["[bold]a[/,\x1b[2J../x", "漢字漢字漢字漢字漢字漢字漢字,👩‍👩‍👧 Zoë"]
)
def test_any_name_stays_text_and_keeps_the_panels_aligned(game_name, names):
    opened = play_on(on_disk(game_name, players=names), 3)

    async def script(player):
        for key in ("o", "b", "b", "t", "t", "w"):
            await player.press(key)
            assert {width_of("".join(row)) for row in player.app.page.canvas.glyphs} == {80}
            assert "\x1b" not in player.text
        assert names[:5] in player.text
        assert player.app.export_screenshot()

    drive(app_at(opened), script)


def test_the_mouse_rearranges_chooses_and_undoes():
    opened = on_disk()

    async def script(player):
        for text in ("De+Ly", "Cr+De", "Esc done", "Roll for Speed", "undo"):
            await player.click(text)

    drive(app_at(opened), script)
    moves = [getattr(entry, "move", "undo") for entry in opened.history.entries[1:]]
    assert moves == ["swap center:denyle-lyons stern:cruz-denyle", "roll", "undo"]


def test_any_key_skips_an_animation_and_answers_nothing():
    opened = on_disk("jumanji", seed=2)

    async def script(player):
        await player.press("enter")
        assert "is playing" in player.text
        await player.press("enter")
        assert "is playing" not in player.text

    drive(app_at(opened, animations=True, animation="slow"), script)
    assert opened.history.head.step == 1


def test_a_lesson_comes_once_and_any_log_line_opens_its_rule():
    async def script(player):
        assert "Race along your path" in player.text
        await player.press("enter", "u")
        assert "Race along your path" not in player.text
        await player.press("w", "home", "enter")
        assert "J2 Roll the movement die" in player.text

    drive(app_at(on_disk("jumanji")), script)
    assert "Race along" not in screen_after(app_at(OpenGame.open(PATH)))


def test_s_names_the_save_or_copies_it():
    app = app_at(opened := on_disk())
    screen_after(app, "s", "1", *"mine", "enter", "enter", "s", "2", *"spare", "enter")
    assert opened.file.path == Path("mine.jsonl")
    assert app.farewell.endswith("jungletable play mine.jsonl")
    assert SaveFolder().find("spare").read_bytes() == Path("mine.jsonl").read_bytes()
    assert read_save(Path("mine.jsonl")).history.head.step == 1


def test_e_exports_one_seats_view_to_a_file():
    opened = both_have_looked(path=PATH)
    screen_after(app_at(opened), "e", "3", "1", "enter")
    assert Path("game-export.jsonl").read_bytes() == export(opened.save, 2)


def test_the_saves_list_renames_copies_deletes_and_brings_back():
    saved("cruise", SaveFolder().new_path("a"))

    async def script(player):
        await player.press("3", "r", *"b", "enter", "c", "enter", "d")
        assert [path.stem for path in SaveFolder().paths()] == ["b"]
        await player.press("u", "d", "t", "enter", "escape", "enter")
        assert "Jungle Cruise" in player.text.splitlines()[0]

    drive(app_with(), script)
    assert sorted(path.stem for path in SaveFolder().paths()) == ["b", "b-copy"]


def test_a_rematch_has_the_same_players_and_other_dice():
    opened = play_on(on_disk("jumanji", reward="rescuers"))

    async def script(player):
        await player.until("Rematch")
        await player.pilot.pause(0.7)
        await player.press("enter")

    drive(app_at(opened), script)
    old, new = opened.save.header, read_save(SaveFolder().paths()[0]).header
    assert (new.seats, new.options, new.seed != old.seed) == (old.seats, old.options, True)


def test_the_replay_steps_jumps_plays_and_never_writes():
    before = saved("cruise", moves=999).read_bytes()
    save = read_save(PATH)
    turn_three = next(p.step for p in save.history.line() if p.state.turn == 3)

    async def script(player):
        for keys, step in (("lllh", 2), ("jjjk", turn_three), (["g", "4", "0", "enter"], 40)):
            await player.press(*keys)
            assert f" {step}/" in player.text
        await player.press(*"+++", "enter")
        await player.until(" 43/")
        await player.press("end", *"sss")
        assert "secrets open" in player.text

    drive(app_with(lambda saves: local_replay(save, saves)), script)
    assert PATH.read_bytes() == before


def test_secrets_do_not_open_before_the_game_is_over():
    save = both_have_looked().save
    assert "spectator" in screen_after(app_with(lambda saves: local_replay(save, saves)), *"sss")


@pytest.mark.parametrize(("key", "same_dice"), [("1", True), ("2", False)])
def test_one_key_takes_over_from_the_step_shown(key, same_dice):
    save = read_save(saved("jumanji"))
    screen_after(app_with(lambda saves: local_replay(save, saves)), *"lllt", key)
    head = read_save(SaveFolder().paths()[0]).history.head
    assert (head.state, head.seed == save.header.seed) == (save.history.at_step(3).state, same_dice)


def test_the_menu_takes_a_path_or_a_pasted_save():
    text = saved("cruise", "from Bo.txt").read_text()

    async def script(player):
        await player.press("3", *"'from", "space", *"Bo.txt'", "enter")
        assert "Verified" in player.text
        await player.press("escape")
        for pasted, answer in (
            ("{oops", "not a save"),
            (f"```\r{text}```", "Play on in this file"),
        ):
            player.app.post_message(events.Paste(pasted))
            await player.until(answer)
        await player.press("2", "enter")

    drive(app_with(), script)
    assert read_save(SaveFolder().paths()[0]).history.head.step > 12


def test_settings_last_and_a_key_can_be_remapped(home):
    keys = ["6", "l", "j", "l", *"j" * 20]
    assert "would be both" in screen_after(app_with(), *keys, "enter", "q")
    screen_after(app_with(), "6", *"j" * 21, "enter", "z")
    assert 'theme = "jumanji"\nascii = true' in (home / "settings.toml").read_text()
    opened = play_on(on_disk(), 1)
    assert "z undo" in screen_after(app_at(opened), "u")
    screen_after(app_at(opened := OpenGame.open(PATH)), "z")
    assert opened.history.head.step == 0


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (b"theme = ", "passed over"),
        (b'theme = "pink"', "theme: it takes auto, contrast, cruise, jumanji or light, not 'pink'"),
        (b'[keys]\nundo = ["q"]', "would be both"),
        (b"\xff\0\1", "passed over"),
    ],
)
def test_a_broken_settings_file_is_named_passed_over_and_never_overwritten(home, broken, cause):
    home.mkdir()
    (home / "settings.toml").write_bytes(broken)

    async def script(player):
        assert "settings.toml" in player.text
        assert cause in " ".join(player.text.split())
        await player.press("6", "l", "home")
        assert "◄ jumanji ►" in player.text

    drive(app_with(), script)
    assert (home / "settings.toml").read_bytes() == broken


def test_set_up_takes_a_box_of_your_own():
    Path("b").write_text(run("box", "jumanji").out.replace("grid_places = 10", "grid_places = 6"))
    assert "/6 " in screen_after(app_with(), "enter", "end", "enter", "b", "enter", "home", "enter")


def test_the_hint_highlights_the_experts_move():
    opened = play_to(on_disk(), "avoid")
    state = opened.history.head.state
    advice = opened.game.advise(opened.game.view(state, state.seat), opened.moves(state.seat), "AB")
    screen_after(app_at(opened), "down", "i", "enter")
    assert opened.history.head.move == advice.move
