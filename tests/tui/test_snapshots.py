"""Pictures of every screen and every kind of decision. Look at a new one before you accept it."""

import os
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from core.cruise.state import Decision
from saves.folder import EXAMPLES, SaveFolder
from saves.open_game import OpenGame
from saves.reading import read_save
from tests.support.apps import Player, app_at, app_with
from tests.support.games import new_game, play_on, saved, undo
from tests.support.secrets import ann_may_look
from tui.clock import Clock
from tui.hosting.registry import TableRegistry
from tui.hosting.visitor import Visitor
from tui.screens.lobby import LobbyPage, table_page
from tui.screens.local_game import local_replay

FOUR = "Ann,Bo,Cy,Di"


@pytest.fixture
def picture(snap_compare):
    def compare(app, *keys, size=(80, 24), until=""):
        async def press(pilot):
            player = Player(pilot)
            await player.press(*keys)
            await player.until(until)

        return snap_compare(app, terminal_size=size, run_before=press)

    return compare


def at(game, wanted, players=FOUR, **options):
    """The first position, over the seeds in order, that `wanted` accepts."""
    for seed in range(1, 60):
        table = new_game(game, players, seed, **options)
        while table.due and not wanted(table.history.head.state):
            # Not by a bot, since tuning it would change every picture.
            legal = [move for move in table.moves(table.due[0]) if not move.startswith("swap")]
            table.play(table.due[0], "long" if "long" in legal else legal[0])
        if wanted(table.history.head.state):
            return OpenGame.create(Path("game.jsonl"), table.save)
    raise AssertionError("no game got there")


def asked(decision, from_turn=9):
    return lambda state: state.decision == decision and not state.over and state.turn >= from_turn


@pytest.mark.parametrize(
    "keys",
    [(), ("enter",), ("enter", "right", "j", "j"), ("3",), ("4",), ("5", "2"), ("6",), ("?",)],
    ids=["menu", "setup", "setup-cruise", "open", "examples", "rules", "settings", "keys"],
)
def test_front(picture, keys):
    assert picture(app_with(), *keys)


def test_saves(picture, monkeypatch):
    monkeypatch.setattr("saves.folder.Listing.date", "2026-01-02 03:04")
    paths = [
        saved("cruise", SaveFolder().new_path("friday night"), players=FOUR),
        saved("jumanji", SaveFolder().new_path("jumanji"), moves=999),
    ]
    for age, path in enumerate(paths):
        os.utime(path, (1000 - age,) * 2)
    assert picture(app_with(), "3")


@pytest.mark.parametrize("decision", ["roll", "rhino", "timer", "five-or-eight"])
def test_jumanji(picture, decision):
    assert picture(app_at(at("jumanji", asked(decision))))


def test_jumanji_blocked(picture):
    assert picture(
        app_at(at("jumanji", lambda s: s.blocked == s.seat and s.decision == "roll", "Ann,Bo")), "o"
    )


def test_jumanji_jungle_near_doom(picture):
    table = at(
        "jumanji",
        lambda s: s.decision == "timer" and s.in_jungle and len(s.grid) >= 7,
        rescue_rolls="4",
    )
    assert picture(app_at(table), "o")


def test_jumanji_live_rescue(picture, monkeypatch):
    monkeypatch.setattr("tui.clock.Clock.now", lambda _: 0.0)
    monkeypatch.setattr("tui.screens.race.monotonic", lambda: 0.0)
    assert picture(app_at(at("jumanji", asked("rescue"), timer="live")))


@pytest.mark.parametrize("decision", get_args(Decision))
def test_cruise(picture, decision):
    picking = {"skippers": "pick"} if decision == "pick" else {}
    assert picture(app_at(at("cruise", asked(decision, 0 if picking else 9), **picking)))


@pytest.mark.parametrize(
    "keys",
    [("l", "enter", "j"), ("b",), ("?",), ("c",), ("s",), ("e",), ("w", "k", "enter")],
    ids=["rearrange", "boats", "help", "notes", "save", "export", "log"],
)
def test_over_the_game(picture, keys):
    assert picture(app_at(at("cruise", asked("roll", 14)), lessons=False), *keys)


def test_lookout_with_odds(picture):
    table = at("cruise", lambda s: asked("avoid")(s) and s.boat.specialty == "lookout")
    assert picture(app_at(table, lessons=False), "o", "j")


def test_clue(picture):
    assert picture(app_at(ann_may_look(path="game.jsonl")), "enter")


def test_fair_undo(picture):
    assert picture(app_at(play_on(new_game("jumanji", path="game.jsonl", undo="fair"), 3)), "u")


def test_timeline(picture):
    table = play_on(new_game("cruise", path="game.jsonl"), 4)
    undo(table)
    undo(table)
    assert picture(app_at(play_on(table, 1)), "t", "k", "k", "k")


def test_replay(picture):
    save = play_on(new_game("jumanji", FOUR)).save
    assert picture(app_with(lambda saves: local_replay(save, saves)), *"jjjjll")


@pytest.mark.parametrize(
    ("game", "won", "options"),
    [("jumanji", True, {}), ("jumanji", False, {"rescue_rolls": "2"}), ("cruise", True, {})],
    ids=["jumanji", "doom", "cruise"],
)
def test_result(picture, game, won, options):
    table = at(game, lambda state: state.over and bool(state.winners) == won, **options)
    assert picture(app_at(table), until="Rematch")


@pytest.mark.parametrize(("game", "decision"), [("jumanji", "timer"), ("cruise", "avoid")])
@pytest.mark.parametrize(
    ("size", "how"),
    [
        ((120, 40), {}),
        ((80, 24), {"colours": 16}),
        ((80, 24), {"colours": 0, "charset": "ascii"}),
        ((80, 24), {"theme": "light"}),
        ((80, 24), {"theme": "contrast"}),
    ],
    ids=["120x40", "16-colours", "ascii", "light", "contrast"],
)
def test_board(picture, game, decision, size, how):
    assert picture(app_at(at(game, asked(decision, 10)), lessons=False, **how), size=size)


def test_too_small(picture):
    assert picture(app_with(), size=(50, 10))


def test_a_save_that_was_sent(picture):
    saved("cruise", "from-bo.jsonl")
    assert picture(app_with(), "3", *"from-bo.jsonl", "enter")


@pytest.fixture
def at_a_server(tmp_path, monkeypatch, snap_compare):
    """Ann's app at a real hall. Only the SSH channel is left out."""
    monkeypatch.setattr("tui.hosting.registry.secrets.choice", lambda letters: "K")
    registry, channel = (
        TableRegistry(tmp_path, Clock()),
        SimpleNamespace(address="-p 2222 games.example"),
    )
    ann, bo = (
        Visitor(registry, registry.account(name, name), channel.address) for name in ("ann", "bo")
    )

    def compare(script):
        async def run_before(pilot):
            table = await registry.open_table(
                new_game("cruise", "a,b", undo="fair").save, bo.account
            )
            await bo.attend(table, watch=False)
            await script(Player(pilot), table)

        app = app_with(lambda _: LobbyPage(ann), lessons=False)
        return snap_compare(app, run_before=run_before)

    return compare


def test_lobby(at_a_server):
    assert at_a_server(lambda player, table: player.settle())


def test_waiting_for_players(at_a_server):
    async def watch(player, table):
        visit = player.app.page._ssh
        player.app.open(table_page(visit, await visit.attend(table, watch=True)))
        await player.settle()

    assert at_a_server(watch)


def test_asked_to_agree_to_an_undo(at_a_server):
    async def bo_asks(player, table):
        await player.press("1")
        room = table.room
        for _ in range(2):
            await room.move(1, room.open_game.moves(1)[0], room.version)
        await table.running.votes.go_to(room.history.at_step(0), 1, redo=False)
        await player.settle()

    assert at_a_server(bo_asks)


def test_replay_with_the_secrets_open(picture):
    save = read_save(EXAMPLES / "won-by-a-point.jsonl")
    assert picture(app_with(lambda saves: local_replay(save, saves)), *"sss", "end", *"kkkkk")
