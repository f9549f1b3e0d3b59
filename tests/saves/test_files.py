import multiprocessing
import os
import random
import re
import resource
import sys
import time
from pathlib import Path

import pytest

from core import narration
from core.errors import Refusal
from core.events import SPECTATOR
from saves.folder import SaveFolder, listing_of
from saves.open_game import OpenGame
from saves.reading import read_save
from tests.support.cli import run, run_installed
from tests.support.games import new_game, play_on, saved
from tui.cli.main import main

IS_A_MOVE = re.compile("(Ann|Bo) (rolls|sails|avoids|faces|takes) |Undo: ")


def test_a_refused_move_leaves_the_bytes_as_they_were(game_name):
    path = saved(game_name)
    before = path.read_bytes()
    with OpenGame.open(path) as opened, pytest.raises(Refusal):
        opened.play(opened.due[0], "dance")
    assert path.read_bytes() == before


def test_a_read_only_file_refuses_the_move_and_the_game_is_as_it_was():
    with new_game("jumanji", path="game.jsonl") as opened:
        opened.file.path.chmod(0o444)
        with pytest.raises(Refusal, match="read-only"):
            play_on(opened, 1)
        assert opened.history.head.step == 0
        opened.file.path.chmod(0o644)
        assert play_on(opened, 1).history.head == read_save(opened.file.path).history.head


def test_a_disk_that_fills_in_mid_line_refuses_the_move_and_leaves_no_trace():
    path = saved("cruise", moves=0)
    before = path.read_bytes()

    def room_for_ten_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 10,) * 2)

    # Under the same limit, Python would leave its own cache files cut short.
    no_cache = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    refused = run_installed("do", path, "roll", preexec_fn=room_for_ten_bytes, env=no_cache)
    assert (refused.status, refused.out, path.read_bytes()) == (1, "", before)
    assert "file too large" in refused.err


def test_a_second_writer_is_refused_under_any_name_and_readers_are_not():
    Path("link.jsonl").symlink_to(path := saved("jumanji"))
    with OpenGame.open(path):
        for name in (path, "link.jsonl"):
            assert "open elsewhere" in run_installed("undo", name).err
        assert run("show", path).status == 0
    assert run("undo", path).status == 0
    assert sorted(os.listdir()) == ["game.jsonl", "link.jsonl"]


def test_a_file_changed_or_removed_behind_the_game_is_noticed():
    with new_game("jumanji", path="game.jsonl") as opened:
        opened.file.path.write_text("mine now")
        with pytest.raises(Refusal, match="changed by another program"):
            play_on(opened, 1)
        opened.file.path.unlink()
        with pytest.raises(Refusal, match="no such file"):
            play_on(opened, 1)


def play_without_end(path, said):
    """Three moves on, one back, so that there is always something to write."""
    reading, writing = os.pipe()
    os.write(writing, b"1\n1\n1\nundo\n" * 2000)
    sys.stdin, sys.stdout = open(reading), open(said, "w")  # noqa: SIM115
    main(["play", path, "--plain"])


def test_a_kill_at_any_moment_loses_no_move_that_was_reported():
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__, "tui.plain.local", "tui.cli.launch"])
    luck, said, reported_in_all = random.Random(1), Path("said.txt").absolute(), 0
    for kill in range(200):
        if kill % 10 == 0:
            path = saved("cruise", f"{kill}.jsonl", moves=0, seed=kill).absolute()
        start = len(read_save(path).history.entries)
        said.write_text("")
        player = forks.Process(target=play_without_end, args=(str(path), str(said)))
        player.start()
        questions = luck.randint(2, 9)
        while len(re.findall("(?m)^1[.] |^The game is over", said.read_text())) < questions:
            assert player.is_alive()
            time.sleep(0.002)
        time.sleep(luck.uniform(0, 0.003))
        player.kill()
        player.join()

        save = read_save(path)
        kept = [
            sentence.text
            for entry in save.history.entries[max(0, start - 4) :]
            for sentence in narration.tell(save.history, entry, SPECTATOR, save.names)
        ]
        reported = list(filter(IS_A_MOVE.match, said.read_text().split("\n")[:-1]))
        assert save.damage is None
        assert reported == list(filter(IS_A_MOVE.match, kept))[: len(reported)]
        reported_in_all += len(reported)
    assert reported_in_all > 600


def test_the_shelf_renames_copies_and_deletes_recoverably():
    saves = SaveFolder()
    first = saved("jumanji", saves.new_path("jumanji"))
    data = first.read_bytes()
    named = saves.rename(first, saves.named("Friday night"))
    saves.copy(named, saves.named("spare"))
    with pytest.raises(Refusal, match="already exists"):
        saves.rename(named, saves.named("spare"))
    binned = saves.delete(named)
    assert ([path.stem for path in saves.paths()], saves.trashed()) == (["spare"], [binned])
    assert saves.restore(binned).read_bytes() == data
    assert saves.find("Friday night") == named
    assert (listing_of(named).game, listing_of(named).players) == ("Jumanji", "Ann, Bo")


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".hidden", "bell\a", "x" * 61])
def test_a_name_cannot_be_a_path(name):
    with pytest.raises(Refusal, match="name"):
        SaveFolder().named(name)
