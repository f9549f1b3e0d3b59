import multiprocessing
import os
import random
import re
import resource
import sys
import time
from pathlib import Path

import pytest

from core import story
from core.errors import Refusal
from core.events import SPECTATOR
from saves.reading import read_save
from saves.shelf import Shelf, look_at
from saves.table import Table
from tests.support.cli import run, run_installed
from tests.support.games import play_on, saved, table_of
from tui.cli.main import main

IS_A_MOVE = re.compile("(Ann|Bo) (rolls|sails|avoids|faces|takes) |Undo: ")


def test_a_refused_move_leaves_the_bytes_as_they_were(game_name):
    path = saved(game_name)
    before = path.read_bytes()
    with Table.open(path) as table, pytest.raises(Refusal):
        table.play(table.due[0], "dance")
    assert path.read_bytes() == before


def test_a_read_only_file_refuses_the_move_and_the_game_is_as_it_was():
    with table_of("jumanji", path="game.jsonl") as table:
        table.file.path.chmod(0o444)
        with pytest.raises(Refusal, match="read-only"):
            play_on(table, 1)
        assert table.history.head.step == 0
        table.file.path.chmod(0o644)
        assert play_on(table, 1).history.head == read_save(table.file.path).history.head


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
    with Table.open(path):
        for name in (path, "link.jsonl"):
            assert "open elsewhere" in run_installed("undo", name).err
        assert run("show", path).status == 0
    assert run("undo", path).status == 0
    assert sorted(os.listdir()) == ["game.jsonl", "link.jsonl"]


def test_a_file_changed_or_removed_behind_the_game_is_noticed():
    with table_of("jumanji", path="game.jsonl") as table:
        table.file.path.write_text("mine now")
        with pytest.raises(Refusal, match="changed by another program"):
            play_on(table, 1)
        table.file.path.unlink()
        with pytest.raises(Refusal, match="no such file"):
            play_on(table, 1)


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
            for sentence in story.tell(save.history, entry, SPECTATOR, save.names)
        ]
        reported = list(filter(IS_A_MOVE.match, said.read_text().split("\n")[:-1]))
        assert save.damage is None
        assert reported == list(filter(IS_A_MOVE.match, kept))[: len(reported)]
        reported_in_all += len(reported)
    assert reported_in_all > 600


def test_the_shelf_renames_copies_and_deletes_recoverably():
    shelf = Shelf()
    first = saved("jumanji", shelf.new_path("jumanji"))
    data = first.read_bytes()
    named = shelf.rename(first, shelf.named("Friday night"))
    shelf.copy(named, shelf.named("spare"))
    with pytest.raises(Refusal, match="already exists"):
        shelf.rename(named, shelf.named("spare"))
    binned = shelf.delete(named)
    assert ([path.stem for path in shelf.paths()], shelf.trashed()) == (["spare"], [binned])
    assert shelf.restore(binned).read_bytes() == data
    assert shelf.find("Friday night") == named
    assert (look_at(named).game, look_at(named).players) == ("Jumanji", "Ann, Bo")


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".hidden", "bell\a", "x" * 61])
def test_a_name_cannot_be_a_path(name):
    with pytest.raises(Refusal, match="name"):
        Shelf().named(name)
