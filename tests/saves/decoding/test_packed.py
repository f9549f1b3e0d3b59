"""Saves as they arrive: packed, and named as a terminal drops them."""

import gzip
import io
import shutil
import tracemalloc
import zipfile
import zlib
from email.message import EmailMessage
from pathlib import Path

import pytest

from core.errors import Refusal
from saves.library.folder import SaveFolder
from saves.log.parsing import parse_save
from tests.support.cli import run
from tests.support.games import saved, saved_paths


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def mailed(data):
    mail = EmailMessage()
    mail.set_content("Your move!")
    mail.add_attachment(gzip.compress(data), "application", "gzip", filename="game.jsonl.gz")
    return bytes(mail)


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: gzip.compress(data[:99]) + gzip.compress(data[99:]),
        lambda data: zipped({"any name": data}, zipfile.ZIP_STORED),
        lambda data: zipped({"a/": "", "a/g.jsonl": data, "__MACOSX/a/._g.jsonl": "x", "hi": "x"}),
        mailed,
    ],
)
def test_a_packed_save_opens(pack):
    data = saved("cruise").read_bytes()
    assert parse_save(pack(data), "it").to_bytes() == data


def test_a_packed_save_is_never_written_to_but_played_in_a_copy():
    (path := Path("g.jsonl.gz")).write_bytes(packed := gzip.compress(saved("cruise").read_bytes()))
    assert "jungletable receive g.jsonl.gz" in run("undo", path).err
    assert run("play", path, stdin=b"\n").status == 0
    assert run("show", "g", "--json").json["step"] == 13
    assert path.read_bytes() == packed


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (lambda data: gzip.compress(data)[:-30], "damaged or cut short"),
        (lambda data: zipped({"g": data})[:-30], "damaged or cut short"),
        (lambda data: zipped({"a.jsonl": data, "b.jsonl": data}), "a.jsonl and b.jsonl"),
        (lambda data: zipped({"g": data}, zipfile.ZIP_BZIP2), "unusual kind"),
        (lambda data: zipped(dict.fromkeys(map(str, range(200)), "")), "more than 100 files"),
        (lambda data: zipped({}), "holds no file"),
        (lambda data: gzip.compress(gzip.compress(data)), "not a save"),
        (lambda data: b"<!doctype html><p>Hello", "not a save"),
    ],
)
def test_a_bad_pack_gets_its_cause(pack, cause):
    with pytest.raises(Refusal, match=cause):
        parse_save(pack(saved("cruise").read_bytes()), "it")


def test_any_changed_byte_of_a_zip_gives_the_save_or_a_refusal():
    data = saved("jumanji", moves=1).read_bytes()
    packed = zipped({"g.jsonl": data})
    for at in (*range(60), *range(len(packed) - 90, len(packed))):
        for value in (0, 1, 0x80, 0xFF):
            try:
                found = parse_save(packed[:at] + bytes([value]) + packed[at + 1 :], "it").to_bytes()
            except Refusal:
                continue
            assert found == data


@pytest.mark.parametrize("kind", ["gzip", "zip"])
def test_a_pack_that_would_pass_the_limit_is_refused_in_little_memory(kind):
    huge = b"{}\n" * (12 << 20)
    packed = zlib.compress(huge, 6, 31) if kind == "gzip" else zipped({"g": huge})
    Path("big").write_bytes(packed)
    tracemalloc.start()
    outcome = run("show", "big")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "unpacked, it passes the limit of 32 MB" in outcome.err
    assert peak < 3 << 20


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("game (1).jsonl", r"game\ \(1\).jsonl "),
        ("Ann's.jsonl", r"'Ann'\''s.jsonl'"),
        ("Ann's.jsonl", "Ann's.jsonl"),
        ("a b.jsonl", '"a b.jsonl"'),
        ("Zoë #1.jsonl", "file://HERE/Zo%C3%AB%20%231.jsonl"),
        ("a b.jsonl", "'file://localhostHERE/a%20b.jsonl'"),
    ],
)
def test_a_path_is_understood_as_terminals_drop_it(name, dropped):
    saved("cruise", name)
    assert run("show", dropped.replace("HERE", str(Path.cwd())), "--json").json["step"] == 12


def test_what_macos_leaves_beside_a_save_is_not_listed():
    path = saved("cruise", SaveFolder().new_path("game"))
    shutil.copy(path, path.with_name("._game.jsonl"))
    assert saved_paths() == [path]
