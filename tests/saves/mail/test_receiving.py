"""`receive`, between two players who each have a home of their own."""

import os
import shutil
from pathlib import Path

import pytest

from saves.library.folder import SaveFolder
from saves.library.notes import Notes
from saves.log.exports import branch, export
from saves.log.open_game import OpenGame
from saves.log.parsing import parse_save, read_save
from saves.mail.outbox import write_outgoing
from tests.support.cli import run
from tests.support.games import (
    ROOT,
    joined,
    lines_of,
    new_game,
    play_on,
    redo,
    saved_paths,
    undo,
    verdict,
)


@pytest.fixture
def mine():
    """Ann's copy of a cruise in which Bo is due."""
    with new_game("cruise", path=SaveFolder().new_path("friday")) as opened:
        play_on(opened, until=lambda state: state.seat == 2)
    Notes(SaveFolder()).set_own_copy(opened.save, opened.file.path, [1])
    return opened.file.path


def at_bos(path):
    return OpenGame(read_save(path))


def his_turn(opened):
    return play_on(opened, until=lambda state: state.seat == 1)


def receive(data, name="back.jsonl"):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.save.to_bytes())
    return run("receive", name)


def test_a_returned_file_moves_my_copy_on_and_tells_what_happened(mine):
    outcome = receive(theirs := his_turn(at_bos(mine)))
    assert outcome.status == 0
    assert outcome.out.splitlines()[-1] == str(mine)
    assert mine.read_bytes() == theirs.save.to_bytes()
    assert saved_paths() == [mine]
    assert SaveFolder().trashed() == []
    assert "it continues the same game" in outcome.out
    assert "Bo rolls Speed" in outcome.out
    assert "Ann (seat 1): Arrange" in outcome.out
    assert "Ann rolls" not in outcome.out
    assert "Note:" not in outcome.out


def test_the_same_or_an_older_file_changes_nothing(mine):
    sent = mine.read_bytes()
    assert "The same game" in receive(sent).out
    receive(his_turn(at_bos(mine)))
    newer = mine.read_bytes()
    outcome = receive(sent)
    assert outcome.status == 0
    assert "older" in outcome.out
    assert mine.read_bytes() == newer
    assert saved_paths() == [mine]


def test_two_that_part_ways_are_both_kept_once_and_the_step_is_named(mine):
    one = at_bos(mine)
    other = at_bos(mine)
    step = one.history.head.step + 1
    other.play(2, other.moves(2)[1])
    receive(his_turn(one))
    for _ in range(2):
        outcome = receive(other)
        assert outcome.status == 1
        assert outcome.out.splitlines()[-1] == str(mine)
        assert f"parts from your copy at step {step}" in outcome.err
        assert f"Yours, at step {step}: Bo: Roll for Speed." in outcome.out
        assert f"Theirs, at step {step}: Bo: Swap" in outcome.out
    assert {path.read_bytes() for path in saved_paths()} == {
        o.save.to_bytes() for o in (one, other)
    }
    assert [save["name"] for save in run("list", "--json").json if save["your_move"]] == ["friday"]


def _undoing_a_roll(opened):
    undo(play_on(opened, 1))
    return his_turn(opened)


def _taking_my_move_back(opened):
    undo(opened)
    return opened


def _taking_new_dice(opened):
    lines = lines_of(branch(opened.save, opened.history.head, new_dice=True).to_bytes())
    lines[0]["id"] = opened.save.header.id
    return his_turn(OpenGame(parse_save(joined(lines), "it")))


@pytest.mark.parametrize(
    ("act", "note"),
    [
        (_undoing_a_roll, "after seeing dice or cards"),
        (_taking_my_move_back, "takes back"),
        (lambda opened: play_on(his_turn(opened), 1), "1 move for your seat"),
    ],
)
def test_what_the_friend_should_not_have_done_is_pointed_out(mine, act, note):
    outcome = receive(theirs := act(at_bos(mine)))
    assert any(line.startswith("Note:") and note in line for line in outcome.out.splitlines())
    assert outcome.status == 0
    assert mine.read_bytes() == theirs.save.to_bytes()


@pytest.mark.parametrize(
    "act",
    [_taking_new_dice, lambda opened: his_turn(OpenGame(parse_save(export(opened.save), "it")))],
    ids=["whole", "from an export"],
)
def test_dice_of_the_friends_own_are_kept_beside_my_copy_and_never_in_it(mine, act):
    before = mine.read_bytes()
    outcome = receive(theirs := act(at_bos(mine)))
    assert outcome.status == 1
    assert "with new dice after step" in outcome.err
    assert mine.read_bytes() == before
    assert mine.with_stem("friday-parted").read_bytes() == theirs.save.to_bytes()


def test_my_own_undos_are_not_held_against_the_friend(mine):
    with OpenGame.open(mine) as opened:
        undo(opened)
        redo(opened)
    assert "Note:" not in receive(his_turn(at_bos(mine))).out


def test_what_only_my_log_had_goes_to_the_trash(mine):
    theirs = his_turn(at_bos(mine))
    with OpenGame.open(mine) as opened:
        undo(opened)
    before = mine.read_bytes()
    assert receive(theirs).status == 0
    assert [path.read_bytes() for path in SaveFolder().trashed()] == [before]


def test_a_spoiler_free_answer_costs_me_no_seed_and_its_dice_are_checked(mine):
    before = mine.read_bytes()
    theirs = at_bos(mine)
    cheat = OpenGame(parse_save(export(theirs.save), "it"))
    lines = lines_of(export(his_turn(cheat).save))
    lines = [line for line in lines if line["type"] != "seed"]
    for number, line in enumerate(lines[1:]):
        line["n"] = number
    assert "ok" in verdict(joined(lines))
    outcome = receive(joined(lines))
    assert outcome.status == 1
    assert mine.read_bytes() == before
    assert "other dice than the seed of your copy gives" in outcome.err
    assert receive(export(cheat.save)).status == 1
    assert mine.read_bytes() == before

    assert receive(export(his_turn(theirs).save)).status == 0
    assert mine.read_bytes() == theirs.save.to_bytes()


def test_a_copy_without_the_seed_gains_it():
    opened = play_on(new_game("cruise"), 9)
    receive(export(opened.save))
    assert "Note" not in receive(opened).out
    assert [path.read_bytes() for path in saved_paths()] == [opened.save.to_bytes()]


def _with_another_die(mine):
    lines = lines_of(his_turn(at_bos(mine)).save.to_bytes())
    next(line for line in lines[::-1] if line["move"] == "roll")["events"][0]["face"] ^= 1
    return joined(lines)


def _with_my_id(game, **settings):
    def make(mine):
        lines = lines_of(play_on(new_game(game, **settings), 30).save.to_bytes())
        lines[0]["id"] = read_save(mine).header.id
        return joined(lines)

    return make


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (_with_another_die, "where the seed gives"),
        (_with_my_id("jumanji"), "the game is another"),
        (_with_my_id("cruise", seed=2), "the seed was changed"),
        (_with_my_id("cruise", players="Ann,Eve"), "the players were changed"),
        (lambda mine: b"\x89PNG", "not a save"),
    ],
)
def test_a_file_that_does_not_verify_or_only_claims_my_game_touches_nothing(mine, make, cause):
    before = mine.read_bytes()
    outcome = receive(make(mine))
    assert outcome.status == 1
    assert cause in outcome.err
    assert saved_paths() == [mine]
    assert mine.read_bytes() == before


def test_another_game_of_the_same_name_is_put_beside_mine(mine):
    before = mine.read_bytes()
    outcome = receive(new_game("jumanji"), "friday-step-0 (1).jsonl")
    assert outcome.out.splitlines()[-2:] == [
        "To play by mail as Ann: jungletable play friday-2 --seat 1",
        str(mine.with_stem("friday-2")),
    ]
    assert mine.read_bytes() == before


def test_a_copy_that_is_open_is_left_alone(mine):
    before = mine.read_bytes()
    theirs = his_turn(at_bos(mine))
    with OpenGame.open(mine):
        assert "open elsewhere" in receive(theirs).err
    assert mine.read_bytes() == before


def test_my_copy_is_found_after_a_rename_and_a_spare_copy_stays(mine):
    shutil.copy(mine, spare := mine.with_stem("spare"))
    before = spare.read_bytes()
    receive(theirs := play_on(at_bos(mine), 1))
    os.rename(mine, renamed := mine.with_stem("renamed"))
    assert receive(his_turn(theirs)).out.splitlines()[-1] == str(renamed)
    assert spare.read_bytes() == before


def test_two_homes_finish_a_game_in_line_mode_and_nobody_moves_for_the_other(
    game_name, monkeypatch
):
    run("new", game_name, "game.jsonl", "--players", "Ann,Bo,bot:normal", "--seed", 5)
    sent = "game.jsonl"
    seat = 1
    for _ in range(200):
        monkeypatch.setenv("JUNGLETABLE_HOME", os.path.abspath(f"home-{seat}"))
        received = run("receive", sent)
        assert received.status == 0
        assert "Note:" not in received.out
        own = Path(received.out.splitlines()[-1])
        known = len(read_save(own).history.entries)
        first_time = ["--seat", seat] if "--seat" in received.out else []
        said = run("play", own, "--plain", *first_time, stdin=b"\n" * 25).out
        history = read_save(own).history
        assert {move.seat for move in history.entries[known:]} <= {seat, 3}
        (sent,) = SaveFolder().outbox.iterdir()
        assert f"Send this file to {'Bo' if seat == 1 else 'Ann'}: {sent}" in said
        assert saved_paths() == [own]
        assert sent.read_bytes() == own.read_bytes()
        if history.head.state.over and not history.entries[known:]:
            break
        seat = 3 - seat
    assert history.head.state.over


@pytest.mark.parametrize("seat", [3, 0, 9])
def test_only_a_persons_seat_can_be_mine(seat):
    run("new", "cruise", "game.jsonl", "--players", "Ann,Bo,bot:normal")
    outcome = run("play", "game.jsonl", "--seat", seat)
    assert outcome.status == 1
    assert "Choose 1 (Ann) or 2 (Bo)." in outcome.err


def test_naming_every_seat_ends_play_by_mail(mine):
    assert "Bo: Arrange" not in run("play", mine).out
    run("play", mine, "--seat", 1, "--seat", 2)
    assert "Bo: Arrange" in run("play", mine).out


def test_an_outgoing_file_that_was_played_in_is_not_removed(mine):
    with OpenGame.open(first := write_outgoing(SaveFolder(), read_save(mine), mine)) as opened:
        opened.play(2, opened.moves(2)[1])
    receive(his_turn(at_bos(mine)))
    assert write_outgoing(SaveFolder(), read_save(mine), mine) != first
    assert first.read_bytes() == opened.save.to_bytes()


def test_the_seats_that_version_1_1_remembered_are_still_known(home):
    shutil.copytree(ROOT / "tests" / "saves" / "mail-1", home)
    (listed,) = run("list", "--json").json
    assert listed["your_seats"] == [2]
    assert listed["your_move"] is False


def test_a_stale_copy_says_which_is_mine_and_cannot_be_sent(mine):
    shutil.copy(mine, "spare.jsonl")
    receive(his_turn(at_bos(mine)))
    said = run("play", "spare.jsonl", stdin=b"send\n").out
    assert "Your copy of this game is friday.jsonl" in said
    assert "has gone further" in said
    assert Notes(SaveFolder()).on(read_save(mine)).path == str(mine)
    assert "Your copy of this game" not in run("play", mine).out


def test_a_finished_file_is_received_without_a_terminal_too(mine):
    Path("end.jsonl").write_bytes(data := play_on(at_bos(mine)).save.to_bytes())
    assert run("end.jsonl").status == 0
    assert mine.read_bytes() == data


def test_a_game_by_mail_is_listed_wherever_it_is_played(mine):
    run("new", "cruise", "here.jsonl", "--players", "Ann,Bo", "--option", "first=1")
    run("play", "here.jsonl", "--seat", 1)
    found = [(save["path"], save["your_move"]) for save in run("list", "--json").json]
    assert found == [(os.path.abspath("here.jsonl"), True), (str(mine), False)]
    assert os.path.abspath("here.jsonl") in run("list").out
    assert "Bo's move" in run("list").out


def test_if_my_copy_is_gone_i_am_told_that_nothing_was_compared(mine):
    theirs = his_turn(at_bos(mine))
    mine.unlink()
    assert f"could not be compared with your copy, which was {mine}" in receive(theirs).out
    assert [save["your_move"] for save in run("list", "--json").json] == [True]


def test_a_live_rescue_is_sent_to_one_friend_at_a_time():
    opened = new_game("jumanji", "Ann,Bo,Cy", timer="live", path="g")
    with opened:
        play_on(opened, until=lambda state: opened.game.due(state) == (2, 3))
    assert "Send this file to Bo: " in run("play", "g", "--seat", 1, stdin=b"send\n").out
