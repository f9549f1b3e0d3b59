"""Tonight, and over days: a slow table calls a player only when there is something to do."""

import asyncio
import os
from collections import Counter
from pathlib import Path

import pytest

from core.errors import Refusal
from core.games import GAMES
from core.narration.summing_up import stand_in_counts
from core.players import seat_players
from saves.log.parsing import read_save
from saves.log.save import new_save
from tests.support.clock import SetClock
from tests.support.hosting import visitor
from tui.hosting.players import membership
from tui.hosting.players.at_a_table import session_at
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.store.entries import HouseRules, OpenVote
from tui.hosting.tables import lobby_rows, making, seating, unattended
from tui.hosting.times import DAY


class Days:
    """A table that each player is at only for their own visits."""

    async def begin(self, game, who="ann,bo,cy", clock=2 * DAY, seed="1", **options):
        self.clock = SetClock()
        self.registry = TableRegistry(Path.cwd(), self.clock)
        players = seat_players(who.split(","))
        save = new_save(GAMES[game], players, {"first": "1", **options}, seed=seed, undo="fair")
        self.names = [player.name for player in players if not player.bot]
        maker = visitor(self.registry, "ann").account
        self.table = await making.open_table(self.registry, save, maker, HouseRules(clock=clock))
        for name in self.names:
            await (await self.visit(name)).leave()

    async def visit(self, name):
        comer = visitor(self.registry, name)
        presence = await comer.attend(self.table)
        return session_at(comer, presence) if self.table.running else _Waiting(presence)

    async def take_a_turn(self, name):
        """Returns the first decision that the player found."""
        session = await self.visit(name)
        first = session.describe().decision
        while decision := session.describe().decision:
            await session.answer(decision.seat, decision.legal[0], decision.version)
        await session.leave()
        return first

    def called(self):
        return [name for name in self.names if self.row(name).your_move]

    def row(self, name):
        return lobby_rows.listed_for(self.registry, visitor(self.registry, name).account.id)[0]

    async def ask_to_undo_a_turn(self):
        await self.take_a_turn("ann")
        ann = await self.visit("ann")
        await ann.perform("go_back", str(self.table.room.history.at_step(0).number))
        await ann.leave()

    def restart(self):
        os.utime(self.table.files.running, (self.table.moved, self.table.moved))
        self.registry.close()
        self.registry = TableRegistry(Path.cwd(), self.clock)
        self.table = self.registry.find(self.table.code)

    @property
    def history(self):
        return read_save(self.table.files.running).history

    async def play_through(self):
        """Counts the visits by whose turn they began in, and with which decision."""
        visits = Counter()
        while not self.table.over:
            self.clock.time += DAY
            first = await self.take_a_turn(self.called()[0])
            view = first.sight.view
            visits["own" if view.seat == first.seat else "another's", view.decision] += 1
        return visits


class _Waiting:
    def __init__(self, presence):
        self.leave = lambda: presence.visitor.leave(presence)


@pytest.fixture
def days():
    yield (days := Days())
    days.registry.close()


@pytest.mark.parametrize(
    ("game", "who", "options"),
    [
        ("jumanji", "ann,bo,cy", {}),
        ("jumanji", "ann,bot:normal,bo", {"timer": "live"}),
        ("cruise", "ann,bo", {}),
    ],
)
async def test_over_days_each_visit_is_a_whole_turn_of_ones_own(days, game, who, options):
    await days.begin(game, who, **options)
    visits = await days.play_through()
    history = days.history
    own_rolls = {
        history.state_before(move).turn
        for move in history.back_from(history.head)
        if history.state_before(move).decision == "roll"
        and who.split(",")[move.seat - 1] in days.names
    }
    assert visits == {("own", "roll"): len(own_rolls)}
    assert stand_in_counts(history, who.split(",")) == []


async def test_one_who_leaves_in_mid_turn_is_not_called_back_to_turn_the_timer(days):
    await days.begin("jumanji", "ann,bo")
    while True:
        session = await days.visit(name := days.called()[0])
        decision = session.describe().decision
        await session.answer(decision.seat, decision.legal[0], decision.version)
        next_one = session.describe().decision
        await session.leave()
        if next_one and next_one.legal == ("timer",):
            break
    assert name not in days.called()


async def test_a_move_that_was_made_for_a_player_is_among_those_that_they_missed(days):
    await days.begin("jumanji", "ann,bo", timer="live")
    while not any(move.seat == 2 for move in days.history.line()[-3:]) or days.called() != ["bo"]:
        before = days.history.head.number
        await days.take_a_turn(days.called()[0])
    (missed,) = (await days.visit("bo")).take_notices()
    assert missed.moves[0] == before + 1


async def test_a_vote_waits_for_an_absent_voter_through_a_restart_and_stops_the_clock(days):
    await days.begin("cruise")
    await days.ask_to_undo_a_turn()
    days.clock.time += DAY / 2
    cy = await days.visit("cy")
    await cy.perform("yes", cy.describe().own_ballot.number)
    await cy.leave()
    days.restart()
    days.clock.time += DAY
    assert [days.row(name).your_vote for name in days.names] == [False, True, False]
    assert days.table.seconds_left(2) == pytest.approx(2 * DAY, abs=1)
    bo = await days.visit("bo")
    await bo.perform("yes", bo.describe().own_ballot.number)
    await bo.leave()
    assert days.history.head.step == 0
    assert "The others agreed to your undo." in (await days.visit("ann")).take_notices()[0].lines


async def test_each_step_of_a_vote_is_stored_at_once_so_that_a_kill_loses_none(days):
    async def stored():
        return [vote.waiting for vote in await days.registry.stored(OpenVote)]

    await days.begin("cruise")
    await days.take_a_turn("ann")
    ann, bo, cy = [await days.visit(name) for name in days.names]
    await ann.perform("go_back", str(days.table.room.history.at_step(0).number))
    assert await stored() == [(2, 3)]
    await cy.perform("yes", cy.describe().own_ballot.number)
    assert await stored() == [(2,)]
    await bo.perform("no", bo.describe().own_ballot.number)
    assert await stored() == []


async def test_a_vote_that_nobody_answers_runs_out_and_the_bots_play_on(days):
    await days.begin("cruise", "ann,bot:normal,bo")
    ann = await days.visit("ann")
    while decision := ann.describe().decision:
        await ann.answer(1, decision.legal[0], decision.version)
    await ann.perform("undo")
    await ann.leave()
    for called in ([], ["bo"]):
        days.clock.time += DAY + 1
        await unattended.play_on_everywhere(days.registry)
        assert days.called() == called
    days.restart()
    assert days.table.vote is None


@pytest.mark.parametrize("fate", ["bo said no", "No answer came in time"])
async def test_an_asker_who_is_away_is_told_once_that_nothing_was_undone(days, fate):
    await days.begin("cruise")
    await days.ask_to_undo_a_turn()
    if fate == "bo said no":
        bo = await days.visit("bo")
        await bo.perform("no", bo.describe().own_ballot.number)
        await bo.leave()
    else:
        days.clock.time += 2 * DAY + 1
        await unattended.play_on_everywhere(days.registry)
    await days.take_a_turn("bo")
    days.restart()
    ann = await days.visit("ann")
    told = f"There was no undo at the table. {fate}. Nothing has changed."
    assert ann.take_notices()[0].lines[0] == told
    await ann.leave()
    assert (await days.visit("ann")).take_notices() == []


async def test_a_bot_moves_for_a_removed_player_with_nobody_there(days):
    await days.begin("cruise")
    await days.take_a_turn("ann")
    await membership.remove(days.registry, "bo")
    await unattended.play_on_everywhere(days.registry)
    assert days.table.due == (3,)
    assert days.table.room is None


async def test_tonight_a_vote_lasts_a_minute(days):
    await days.begin("cruise", clock=0)
    bo = await days.visit("bo")
    await days.ask_to_undo_a_turn()
    for is_open in (True, False):
        await days.clock.advance(31, lambda: asyncio.sleep(0))
        assert bool(bo.describe().ballot) == is_open


async def test_tonight_a_sleeping_phone_keeps_its_seat_until_the_game_has_waited_for_it(days):
    await days.begin("cruise", "ann,bo", clock=0)
    days.clock.time += 600
    with pytest.raises(Refusal, match="Nobody is waiting for bo"):
        await seating.stand_in_for(days.registry, days.table, 2)
    await days.take_a_turn("ann")
    ann = await days.visit("ann")
    for overdue in ([], [2]):
        await days.clock.advance(61, lambda: asyncio.sleep(0))
        assert ann.describe().here.overdue == overdue
    await (await days.visit("bo")).leave()
    assert ann.describe().here.overdue == [], "nor when it wakes, and sleeps again"


async def test_a_row_of_the_list_says_whose_move_it_is(days):
    await days.begin("cruise", "ann,bo")
    assert days.row("ann").as_line().endswith("in play, your seat: ann, bo  (your move)")
    assert days.row("bo").as_line().endswith("in play, your seat: ann, bo  (ann to move)")
