"""Format 2, which marks a bot's moves for a person. Its file is never regenerated."""

from hashlib import sha256
from pathlib import Path

import pytest

from core.errors import Refusal
from saves.log.exports import branch, export
from saves.log.parsing import read_save
from tests.support.cli import run
from tests.support.games import joined, lines_of, new_game, play_on, undo

FROZEN = Path(__file__).parents[1] / "format-2" / "jumanji.jsonl"


def test_the_stored_save_opens_whole_and_every_report_names_the_bots_moves():
    assert sha256(FROZEN.read_bytes()).hexdigest().startswith("e1a9dce7e0e0632f90169ed2aecc59d1")
    save = read_save(FROZEN)
    assert save.damage is None
    assert save.history.head.step == 21
    assert save.to_bytes() == FROZEN.read_bytes()
    for command in ("verify", "log", "show"):
        assert "A bot made 7 of bo's 7 moves." in run(command, FROZEN).out
    assert run("log", FROZEN).out.count("(A bot moved for di.)") == 6


def test_a_save_is_format_2_only_while_it_holds_such_a_move():
    def format_of(data):
        return lines_of(data)[0]["format"]

    with play_on(new_game("cruise", path="game.jsonl"), 2) as opened:
        before = Path("game.jsonl").read_bytes()
        assert format_of(before) == 1
        assert b"stand_in" not in before
        opened.commit(opened.plan_move(1, opened.moves(1)[0], stand_in=True))
        assert (
            Path("game.jsonl").read_bytes().startswith(before.replace(b'"format":1', b'"format":2'))
        )
        assert format_of(export(opened.save)) == 2
        undo(opened)
        assert format_of(export(opened.save)) == 1
        assert format_of(opened.save.to_bytes()) == 2
        assert format_of(branch(opened.save, opened.history.head, new_dice=False).to_bytes()) == 1
        assert opened.is_saved()


def test_a_bot_stands_in_only_for_a_person():
    header, *records = lines_of(FROZEN.read_bytes())
    header["seats"][1]["bot"] = "normal"
    Path("it.jsonl").write_bytes(joined([header, *records]))
    with pytest.raises(Refusal, match="no person's"):
        read_save(Path("it.jsonl")).require_whole()
