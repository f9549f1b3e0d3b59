"""The list of saves, and its cache."""

import os
import shutil
import time
from unittest import mock

import pytest

from saves.library import listing
from saves.library.folder import SaveFolder
from saves.library.notes import Notes
from saves.log.parsing import read_save
from tests.support.cli import run
from tests.support.games import saved, saved_paths


@pytest.fixture(autouse=True)
def a_moment_later(monkeypatch):
    """A file that has only just changed is not cached."""
    later = time.time_ns() + 10**12
    monkeypatch.setattr("time.time_ns", lambda: later)


def settled_list():
    return run("list", "--json").json


def files_read_by_a_list():
    with mock.patch.object(listing, "read_save", wraps=read_save) as reading:
        run("list")
    return sorted(call.args[0].stem for call in reading.call_args_list)


def test_games_that_wait_for_me_come_first():
    for when, (name, seats) in enumerate([("mine", [1]), ("theirs", [2]), ("here", [])], 1):
        path = saved("cruise", SaveFolder().new_path(name), moves=0)
        Notes(SaveFolder()).set_own_copy(read_save(path), path, seats)
        os.utime(path, (when, when))
    assert [path.stem for path in saved_paths()] == ["mine", "here", "theirs"]
    rows = run("list").out.splitlines()[1:4]
    assert [("your move" in row, "Ann's move" in row) for row in rows] == [
        (True, False),
        (False, False),
        (False, True),
    ]


def test_only_a_changed_file_is_read_again_even_if_its_size_and_date_are_kept():
    path = saved("cruise", SaveFolder().new_path("a"))
    saved("jumanji", SaveFolder().new_path("b"))
    settled_list()
    assert files_read_by_a_list() == []
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"Ann"', b'"Eve"'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert files_read_by_a_list() == ["a"]
    assert "Eve, Bo" in run("list").out


def test_a_cache_of_another_version_is_passed_over(monkeypatch):
    saved("cruise", SaveFolder().new_path("a"))
    settled_list()
    monkeypatch.setattr(listing, "_VERSION", "later")
    assert files_read_by_a_list() == ["a"]
    assert files_read_by_a_list() == []


def test_a_file_is_not_cached_within_a_tick_of_its_change():
    path = saved("cruise", SaveFolder().new_path("a"))
    with mock.patch("time.time_ns", return_value=path.stat().st_ctime_ns + 10**6):
        run("list")
    assert files_read_by_a_list() == ["a"]


@pytest.mark.parametrize(
    "spoil",
    [
        shutil.rmtree,
        lambda cache: (cache / "list").write_bytes(b"\x91" * 100_000),
        lambda cache: (cache / "list").write_bytes((cache / "list").read_bytes()[:-9]),
        lambda cache: shutil.rmtree(cache) or cache.write_text("not a folder"),
    ],
)
def test_the_cache_can_be_lost_or_spoiled(spoil):
    saved("cruise", SaveFolder().new_path("a"))
    SaveFolder().new_path("b").write_text("junk")
    before = settled_list()
    assert ["not a save" in (save["problem"] or "") for save in before] == [True, False]
    spoil(SaveFolder().cache)
    assert settled_list() == before


def test_no_changed_byte_of_a_cache_changes_what_is_printed():
    saved("jumanji", SaveFolder().new_path("a"), moves=999)
    before = run("list", "--json"), run("stats", "--json")
    for cache in (SaveFolder().cache / "list", SaveFolder().cache / "decisions"):
        data = cache.read_bytes()
        for at in range(0, len(data), 7):
            cache.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
            assert (run("list", "--json"), run("stats", "--json")) == before
