import pytest

from core import story
from core.errors import Refusal
from core.events import SPECTATOR
from saves.reading import read_save
from tests.support.games import ANN, BO, play_on, play_to, redo, table_of, undo


def test_the_file_equals_the_game_after_every_move_undo_and_redo(game_name):
    with table_of(game_name, path="game.jsonl") as table:
        before = b""
        for act in [lambda t: play_on(t, 1)] * 4 + [
            undo,
            undo,
            redo,
            lambda t: play_on(t, 1),
            undo,
        ]:
            act(table)
            on_disk = read_save(table.file.path).history
            assert (on_disk.head, on_disk.entries) == (table.history.head, table.history.entries)
            assert table.file.path.read_bytes().startswith(before)
            before = table.file.path.read_bytes()


def test_undo_and_the_same_move_give_the_same_dice(game_name):
    table = table_of(game_name)
    while table.due:
        first = play_on(table, 1).history.head
        undo(table)
        assert play_on(table, 1).history.head.events == first.events


def test_cards_met_in_another_order_have_the_same_dice():
    table = table_of("cruise")
    play_on(table, until=lambda s: s.decision == "face" and len(table.moves(s.seat)) > 1)
    here, dice = table.history.head, []
    for move in table.moves(here.state.seat)[:2]:
        table.play(here.state.seat, move)
        play_on(table, until=lambda state: state.leg.landed)
        dice.append({e.card.id: e.dice for e in table.history.head.state.leg.encounters if e.dice})
        table.commit(table.plan_undo(here))
    shared = dice[0].keys() & dice[1].keys()
    assert len(shared) > 1
    assert all(dice[0][card] == dice[1][card] for card in shared)


def test_undo_goes_from_after_the_end_back_to_the_first_move_and_redo_returns(game_name):
    table = play_on(table_of(game_name))
    line = list(table.history.line())
    for position in reversed(line[:-1]):
        undo(table)
        assert table.history.head is position
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(table)
    for position in line[1:]:
        redo(table)
        assert table.history.head is position
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(table)


def test_the_bots_moves_go_with_the_humans_and_come_back_with_it():
    table = table_of("cruise", "Ann,bot:normal", first="2")
    table.play_bots()
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(table)
    play_on(table, until=lambda state: state.seat == BO)
    last_of_ann = table.history.head
    table.play_bots()
    end = table.history.head
    undo(table)
    assert (table.history.head.number, table.due) == (last_of_ann.parent, (ANN,))
    redo(table)
    assert table.history.head is end


def test_a_new_move_ends_redo_but_the_abandoned_line_can_be_reached():
    table = play_on(table_of("cruise"), 3)
    abandoned = table.history.head
    table.commit(table.plan_undo(table.history.at_step(0)))
    table.play(ANN, table.moves(ANN)[1])
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(table)
    assert not table.history.in_force(abandoned)
    table.commit(table.plan_undo(abandoned))
    assert [position.number for position in table.history.line()] == [0, 1, 2, 3]


def test_an_undo_is_marked_only_if_it_takes_back_a_reveal():
    table = table_of("cruise")
    for move in (table.moves(ANN)[1], "roll"):
        table.play(ANN, move)
        undo(table)
    history = table.history
    assert [history.entries[number].revealed for number in (2, 4)] == [False, True]
    assert story.undo_count(history) == "2 undos, 1 of them after seeing dice or cards."
    assert "after seeing" in story.tell(history, history.entries[4], SPECTATOR, "AB")[0].text


def test_under_fair_only_your_own_blind_moves_are_free():
    table = table_of("cruise", undo="fair")
    table.play(ANN, table.moves(ANN)[1])
    assert not table.needs_consent(table.undo_target(), ANN)
    assert table.needs_consent(table.undo_target(), BO)
    table.play(ANN, "roll")
    assert table.needs_consent(table.undo_target(), ANN)


def test_under_fair_a_lone_human_has_nobody_to_ask():
    table = play_on(table_of("jumanji", "Ann,bot:normal", undo="fair"), 1)
    assert not table.needs_consent(table.undo_target())


def test_under_off_there_is_no_undo():
    with pytest.raises(Refusal, match="Undo is off"):
        undo(play_on(table_of("jumanji", undo="off"), 1))


def test_undo_takes_back_a_whole_live_rescue():
    table = play_to(table_of("jumanji", "a,b,c", timer="live"), "timer")
    before = table.history.head
    play_on(play_on(table, 1), until=lambda state: state.decision != "rescue")
    assert table.history.head.step > before.step + 2
    undo(table)
    assert table.history.head is before


def test_undo_stops_at_the_start_of_a_live_rescue_that_a_bot_began():
    table = table_of("jumanji", "bot:normal,Bo", timer="live", rescue_rolls="20")
    before = play_to(table, "rescue").history.head
    assert before.seat == ANN
    undo(play_on(table, until=lambda state: state.decision != "rescue"))
    assert table.history.head is before
