"""Pictures of every screen and every kind of decision. Look at a new one before you accept it."""

import asyncio
import os
import random
from typing import get_args

import pytest
from msgspec.structs import replace
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from core.cruise.state import Decision
from saves.folder import EXAMPLES, SaveFolder
from saves.reading import read_save
from tests.support.apps import at_game, at_lobby, at_replay, playing
from tests.support.clock import SetClock
from tests.support.games import FOUR, asked, at, new_game, play_on, saved, undo
from tests.support.hosting import visitor
from tests.support.pictures import assert_shows_what_was_composed, svg_of
from tests.support.secrets import ann_may_look
from tui.hosting import seating, tables, talk
from tui.hosting.records import HouseRules
from tui.hosting.registry import TableRegistry


class Svg(SingleFileSnapshotExtension):
    _file_extension, _write_mode = "svg", WriteMode.TEXT


@pytest.fixture
def picture(snapshot):
    async def compare(running, *keys, script=None):
        async with running as player:
            await player.press(*keys)
            if script:
                await script(player)
            assert_shows_what_was_composed(player)
            same = svg_of(player) == snapshot(extension_class=Svg)
            assert same, f"The screen differs from its snapshot:\n{player.text}"

    return compare


@pytest.mark.parametrize(
    "keys",
    [(), ("enter",), ("enter", "2", "j", "j"), ("3",), ("6",), ("7", "2"), ("8",), ("?",)],
    ids=["menu", "new-game", "setup", "open", "examples", "rules", "settings", "keys"],
)
async def test_front(picture, keys):
    await picture(playing(), *keys)


@pytest.mark.parametrize("size", [(80, 24), (40, 20), (120, 36)], ids=["80", "phone", "roomy"])
@pytest.mark.parametrize("example", ["won-by-a-point", "doom-at-the-door"])
async def test_review(picture, example, size):
    await picture(at_replay(read_save(EXAMPLES / f"{example}.jsonl"), size=size), "i")


async def test_records(picture):
    for day in range(1, 5):
        opened = new_game("cruise", "Ann,bot:normal", day)
        opened.save.header = replace(opened.save.header, created=f"2026-01-0{day}")
        SaveFolder().new_path("g").write_bytes(play_on(opened).save.to_bytes())
    await picture(playing(), "5")


async def test_saves(picture, monkeypatch):
    monkeypatch.setattr("saves.listing.Listing.date", "2026-01-02 03:04")
    paths = [
        saved("cruise", SaveFolder().new_path("friday night"), players=FOUR),
        saved("jumanji", SaveFolder().new_path("jumanji"), moves=999),
    ]
    for age, path in enumerate(paths):
        os.utime(path, (1000 - age,) * 2)
    await picture(playing(), "3")


@pytest.mark.parametrize("decision", ["roll", "rhino", "timer", "five-or-eight"])
async def test_jumanji(picture, decision):
    await picture(at_game(at("jumanji", asked(decision))))


async def test_jumanji_blocked(picture):
    await picture(
        at_game(at("jumanji", lambda s: s.blocked == s.seat and s.decision == "roll", "Ann,Bo")),
        "o",
    )


async def test_jumanji_jungle_near_doom(picture):
    table = at(
        "jumanji",
        lambda s: s.decision == "timer" and s.in_jungle and len(s.grid) >= 7,
        rescue_rolls="4",
    )
    await picture(at_game(table), "o")


async def test_jumanji_live_rescue(picture):
    await picture(at_game(at("jumanji", asked("rescue"), timer="live")))


@pytest.mark.parametrize("decision", get_args(Decision))
async def test_cruise(picture, decision):
    picking = {"skippers": "pick"} if decision == "pick" else {}
    await picture(at_game(at("cruise", asked(decision, 0 if picking else 9), **picking)))


@pytest.mark.parametrize(
    "keys",
    [("l", "enter", "j"), ("b",), ("?",), ("c",), ("s",), ("e",), ("w", "k", "enter")],
    ids=["rearrange", "boats", "help", "notes", "save", "export", "log"],
)
async def test_over_the_game(picture, keys):
    await picture(at_game(at("cruise", asked("roll", 14)), lessons=False), *keys)


async def test_lookout_with_odds(picture):
    table = at("cruise", lambda s: asked("avoid")(s) and s.boat.specialty == "lookout")
    await picture(at_game(table, lessons=False), "o", "j")


async def test_clue(picture):
    await picture(at_game(ann_may_look(path="game.jsonl")), "enter", "enter")


async def test_fair_undo(picture):
    await picture(at_game(play_on(new_game("jumanji", path="game.jsonl", undo="fair"), 3)), "u")


async def test_timeline(picture):
    table = play_on(new_game("cruise", path="game.jsonl"), 4)
    undo(table)
    undo(table)
    await picture(at_game(play_on(table, 1)), "t", "k", "k", "k")


async def test_replay(picture):
    save = play_on(new_game("jumanji", FOUR)).save
    await picture(at_replay(save), *"jjjjll")


@pytest.mark.parametrize(
    ("game", "won", "options"),
    [("jumanji", True, {}), ("jumanji", False, {"rescue_rolls": "2"}), ("cruise", True, {})],
    ids=["jumanji", "doom", "cruise"],
)
async def test_result(picture, game, won, options):
    table = at(game, lambda state: state.over and bool(state.winners) == won, **options)
    await picture(at_game(table))


@pytest.mark.parametrize(("game", "decision"), [("jumanji", "timer"), ("cruise", "avoid")])
@pytest.mark.parametrize(
    ("size", "how"),
    [
        ((40, 20), {}),
        ((120, 36), {}),
        ((80, 24), {"colours": 16}),
        ((80, 24), {"colours": 0, "charset": "ascii"}),
        ((80, 24), {"theme": "light"}),
        ((80, 24), {"theme": "contrast"}),
    ],
    ids=["40x20", "120x36", "16-colours", "ascii", "light", "contrast"],
)
async def test_board(picture, game, decision, size, how):
    await picture(at_game(at(game, asked(decision, 10)), lessons=False, size=size, **how))


@pytest.mark.parametrize(
    "keys", [(), ("enter", "2"), ("8",), ("7", "1")], ids=["menu", "setup", "settings", "rules"]
)
async def test_front_on_a_phone(picture, keys):
    await picture(playing(size=(40, 20)), *keys)


@pytest.mark.parametrize("key", ["b", "t", "?"], ids=["boats", "timeline", "help"])
async def test_over_the_game_on_a_phone(picture, key):
    await picture(at_game(at("cruise", asked("outpost")), lessons=False, size=(40, 20)), key)


async def test_too_small(picture):
    await picture(playing(size=(39, 10)))


async def test_a_save_that_was_sent(picture):
    saved("cruise", "from-bo.jsonl")
    await picture(playing(), "3", *"from-bo.jsonl", "enter")


@pytest.fixture
def at_a_server(tmp_path, monkeypatch, picture):
    """Ann's app at a real registry. Only the SSH channel is left out."""
    monkeypatch.setattr("secrets.choice", random.Random(1).choice)
    registry = TableRegistry(tmp_path, SetClock())
    ann, bo, cy = (visitor(registry, name) for name in ("ann", "bo", "cy"))

    async def open_table(players, *people, game="cruise", **rules):
        save = new_game(game, players, undo="fair").save
        table = await tables.open_table(registry, save, bo.account, HouseRules(**rules))
        for person in people:
            await person.attend(table)
        await registry.clock.advance(1, lambda: asyncio.sleep(0))
        return table

    async def compare(players, *keys, script=None, size=(80, 24), busy=False):
        if busy:
            await open_table("ann,bo,cy", ann, bo, cy, name="Slow boat", private=True)
            await registry.clock.advance(3 * 60 * 60, lambda: asyncio.sleep(0))
            await open_table("bo,ann", bo, ann, game="jumanji")
            await open_table("bo,bot:expert", bo)
            await seating.leave(registry, ann)
            await cy.depart()
        table = await open_table(players, bo, name="Friday night", clock=600)
        if not busy:
            await cy.attend(table, "watching")
            for speaker, words in ((bo, "Mind the hippos."), (cy, "I brought snacks.")):
                await talk.say(registry, table, speaker.account, words)
        await picture(
            at_lobby(ann, size, lessons=False),
            *keys,
            script=script and (lambda p: script(p, table)),
        )

    yield compare
    registry.close()


async def test_lobby(at_a_server):
    await at_a_server("bo,Seat 2")


@pytest.mark.parametrize("size", [(80, 24), (40, 20), (160, 48)], ids=["80x24", "phone", "roomy"])
async def test_a_busy_lobby(at_a_server, size):
    await at_a_server("bo,Seat 2", size=size, busy=True)


@pytest.mark.parametrize(
    "keys",
    [("2", "2"), ("6",), ("6", "1"), ("5",), ("1", "/"), ("1", "s"), ("1", "e")],
    ids=["setup", "devices", "pass", "paste", "talk", "table", "export"],
)
async def test_hosted(at_a_server, keys):
    await at_a_server("bo,ann", *keys)


async def test_a_roomy_table_with_talk(at_a_server):
    await at_a_server("bo,ann", "1", size=(160, 48))


@pytest.mark.parametrize("size", [(80, 24), (40, 20)], ids=["80x24", "phone"])
async def test_waiting_for_players(at_a_server, size):
    await at_a_server("bo,Seat 2,Seat 3,bot:normal", "1", size=size)


async def test_choosing_a_seat_in_an_imported_game(at_a_server):
    await at_a_server("bo,Scout,Ranger", "1")


async def test_asked_to_agree_to_an_undo(at_a_server):
    async def bo_asks(player, table):
        room = table.room
        for _ in range(2):
            await room.move(1, room.open_game.moves(1)[0], room.version)
        await table.running.votes.go_to(room.history.at_step(0), 1, redo=False)
        await player.settle()

    await at_a_server("bo,ann", "1", script=bo_asks)


async def test_replay_with_the_secrets_open(picture):
    save = read_save(EXAMPLES / "won-by-a-point.jsonl")
    await picture(at_replay(save), *"sss", "end", *"kkkkk")
