import getpass
import socket
from pathlib import Path

import pytest

from core import narration
from core.chance import seed_hash
from core.errors import Refusal
from core.events import SPECTATOR
from saves.open_game import NEW_DICE, OpenGame
from saves.reading import parse_save
from saves.sharing import branch, export
from saves.verifying import verify
from tests.support.games import ANN, BO, joined, lines_of, new_game, play_on, undo
from tests.support.secrets import both_have_looked, twin_with_other_clue

SEED = 8_675_309_123_456_789


def families_in(data):
    events = [event for line in lines_of(data)[1:] for event in line.get("events", ())]
    return {event["seat"]: event["family"] for event in events if event["is"] == "clue"}


def test_a_spoiler_free_export_has_no_seed_no_abandoned_line_and_no_foreign_clue():
    opened = play_on(both_have_looked(SEED), 2)
    undo(opened)
    known = families_in(opened.save.to_bytes())
    for seat in (SPECTATOR, ANN, BO):
        data = export(opened.save, seat)
        assert str(SEED).encode() not in data
        assert families_in(data) == {s: known[s] if s == seat else None for s in (ANN, BO)}
        assert len(lines_of(data)) == opened.history.head.step + 2
        save = parse_save(data, "it")
        assert save.header.seed_hash == seed_hash(str(SEED))
        assert save.game.view(save.history.head.state, seat) == opened.game.view(
            opened.history.head.state, seat
        )
        assert "those dice are not checked" in verify(save, "it")[0]


def test_a_full_export_and_that_of_a_finished_game_are_the_whole_save(game_name):
    opened = play_on(new_game(game_name), 5)
    undo(opened)
    assert export(opened.save, full=True) == opened.save.to_bytes()
    assert export(play_on(opened).save) == opened.save.to_bytes()


def test_a_save_names_no_path_user_or_host(game_name):
    with new_game(game_name, path=Path("my-folder.jsonl").absolute()) as opened:
        text = play_on(opened).file.path.read_text()
    for private in (str(Path.cwd()), "my-folder", f'"{getpass.getuser()}"', socket.gethostname()):
        assert private not in text


def test_playing_on_from_an_export_takes_new_dice_and_deals_hidden_clues_again():
    original = both_have_looked(SEED)
    opened = OpenGame(parse_save(export(original.save, ANN), "it"))
    assert opened.notes == [NEW_DICE]
    first = play_on(opened, 1).history.head
    assert opened.game.wording.notes(opened.game.view(first.state, BO))
    assert (
        opened.game.view(first.state, ANN).clues
        == opened.game.view(original.history.head.state, ANN).clues
    )
    undo(opened)
    assert play_on(opened, 1).history.head.events == first.events
    for seat in (SPECTATOR, ANN, BO):
        assert verify(parse_save(export(opened.save, seat), "it"), "it")
    undo(opened), undo(opened)
    assert "New dice" in str(verify(parse_save(play_on(opened).save.to_bytes(), "it"), "it"))


def test_a_branch_has_the_same_dice_or_new_ones(game_name):
    opened = play_on(new_game(game_name))
    at, end = opened.history.at_step(5), opened.history.head
    same, new = (OpenGame(branch(opened.save, at, new_dice=new)) for new in (False, True))
    assert same.history.head.state == new.history.head.state == at.state
    assert new.history.at_step(5) is new.history.head
    assert play_on(same).history.head.state == end.state
    assert play_on(new).history.head.state != end.state
    assert "every die by the seed" in verify(parse_save(new.save.to_bytes(), "it"), "it")[0]


def test_games_that_differ_only_in_a_secret_look_the_same_to_whoever_may_not_know():
    one, other = twin_with_other_clue()
    assert one.history.head.state != other.history.head.state

    def seen(opened, seat):
        game, history, names = opened.game, opened.history, opened.save.names
        view, legal = game.view(history.head.state, seat), opened.moves(seat)
        return (
            view,
            export(opened.save, seat),
            [narration.tell(history, entry, seat, names) for entry in history.entries],
            game.wording.odds(view, names),
            legal and game.advise(view, legal, names),
            legal and [bot(view, legal, lambda moves: moves[-1]) for bot in game.bots.values()],
        )

    assert one.due == (BO,)
    for seat in (SPECTATOR, BO):
        assert seen(one, seat) == seen(other, seat)
    assert seen(one, ANN) != seen(other, ANN)


def test_verify_names_a_die_that_the_seed_does_not_give():
    honest, other = (
        lines_of(play_on(new_game("jumanji", seed=n), 1).save.to_bytes()) for n in (1, 2)
    )
    assert honest[2] != other[2]
    with pytest.raises(Refusal, match=r"it, line 3: .*where the seed gives"):
        verify(parse_save(joined([*honest[:2], other[2]]), "it"), "it")


def test_verify_names_a_move_against_the_rules_even_without_the_seed():
    lines = lines_of(export(play_on(new_game("jumanji"), 1).save))
    lines[2]["events"][1]["to"] += 1
    with pytest.raises(Refusal, match=r"line 3: .*where the rules give"):
        verify(parse_save(joined(lines), "it"), "it")


def test_verify_judges_abandoned_lines_too():
    opened = play_on(new_game("cruise"), 1)
    undo(opened)
    lines = lines_of(opened.save.to_bytes())
    lines[2]["move"] = "tip"
    with pytest.raises(Refusal, match="line 3: 'tip' is not legal"):
        verify(parse_save(joined(lines), "it"), "it")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": "2"}, "line 1: the seed does not match"), ({"undo": "off"}, "line 4: undo is off")],
)
def test_verify_holds_a_save_to_its_header(change, cause):
    opened = play_on(new_game("jumanji"), 1)
    undo(opened)
    lines = lines_of(opened.save.to_bytes())
    lines[0].update(change)
    with pytest.raises(Refusal, match=cause):
        verify(parse_save(joined(lines), "it"), "it")


def test_another_rules_revision_opens_and_verify_says_what_it_cannot_judge():
    lines = lines_of(play_on(new_game("jumanji"), 1).save.to_bytes())
    lines[0]["rules"] = 99
    lines[2]["events"][1]["to"] += 1
    assert "only its structure and state" in verify(parse_save(joined(lines), "it"), "it")[0]
