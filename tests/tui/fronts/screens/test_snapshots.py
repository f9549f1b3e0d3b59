"""Pictures of every screen and every kind of decision. Look at a new one before you accept it."""

import asyncio
import os
import random
from typing import get_args

import pytest
from msgspec.structs import replace

from core.cruise.state import Decision
from saves.library.folder import EXAMPLES, SaveFolder
from saves.log.parsing import read_save
from tests.support.apps import at_game, at_lobby, at_replay, playing
from tests.support.clock import SetClock
from tests.support.games import FOUR, asked, at, new_game, play_on, saved, undo
from tests.support.hosting import visitor
from tests.support.pictures import assert_shows_what_was_composed, svg_of
from tests.support.secrets import ann_may_look
from tests.support.taps import PHONE
from tui.hosting.registry.registry import TableRegistry
from tui.hosting.store.entries import HouseRules
from tui.hosting.tables import making, seating, talk
from tui.render.drawing.depth import TRUE_COLOUR


@pytest.fixture
def picture(snap_compare):
    """`snap_compare` of what the terminal shows after these keys.

    Left to itself it would run the app with a driver that sends no bytes, and press keys around the
    gate. So the app keeps its own driver, and the picture is made from what pyte has read.
    """

    def compare(player, *keys, set_up=None, script=None):
        app = player.app
        run_app = app.run_async
        shown = []

        async def run_with_own_driver(*, auto_pilot, **_):
            if set_up:
                await set_up()
            player.run_task = asyncio.current_task()
            picture = await run_app(auto_pilot=auto_pilot)
            if app.crash:
                raise app.crash
            return picture

        async def play(pilot):
            await player.settle()
            await player.press(*keys)
            if script:
                await script(player)
            assert_shows_what_was_composed(player)
            shown.append(player.text)
            # The app has settled, so the pilot need not wait in real time for that.
            pilot.pause = pilot.wait_for_scheduled_animations = player.settle

        app.run_async = run_with_own_driver
        app.export_screenshot = lambda **_: svg_of(player)
        same = snap_compare(app, terminal_size=player.size(), run_before=play)
        assert same, f"The screen differs from its snapshot:\n{shown[0]}"

    return compare


@pytest.mark.parametrize(
    "keys",
    [(), ("enter",), ("enter", "2", "j", "j"), ("4",), ("7",), ("8", "2"), ("9",), ("?",)],
    ids=["menu", "new-game", "setup", "open", "examples", "rules", "settings", "keys"],
)
def test_front(picture, keys):
    picture(playing(), *keys)


@pytest.mark.parametrize("size", [(80, 24), (40, 20), (120, 36)], ids=["80", "phone", "roomy"])
@pytest.mark.parametrize("example", ["won-by-a-point", "doom-at-the-door"])
def test_review(picture, example, size):
    picture(at_replay(read_save(EXAMPLES / f"{example}.jsonl"), size=size), "i")


@pytest.mark.parametrize("keys", [("i",), ("enter", "1", "enter")], ids=["shown", "tried"])
def test_coach(picture, keys):
    picture(at_replay(read_save(EXAMPLES / "won-by-a-point.jsonl")), "i", *keys)


def test_records(picture):
    for day in range(1, 5):
        opened = new_game("cruise", "Ann,bot:normal", day)
        opened.save.header = replace(opened.save.header, created=f"2026-01-0{day}")
        SaveFolder().new_path("g").write_bytes(play_on(opened).save.to_bytes())
    picture(playing(), "6")


def test_saves(picture, monkeypatch):
    monkeypatch.setattr("saves.library.listing.Listing.date", "2026-01-02 03:04")
    paths = [
        saved("cruise", SaveFolder().new_path("friday night"), players=FOUR),
        saved("jumanji", SaveFolder().new_path("jumanji"), moves=999),
    ]
    for age, path in enumerate(paths):
        os.utime(path, (1000 - age,) * 2)
    picture(playing(), "3")


@pytest.mark.parametrize("decision", ["roll", "rhino", "timer", "five-or-eight"])
def test_jumanji(picture, decision):
    picture(at_game(at("jumanji", asked(decision))))


def test_jumanji_blocked(picture):
    picture(
        at_game(at("jumanji", lambda s: s.blocked == s.seat and s.decision == "roll", "Ann,Bo")),
        "o",
    )


def test_jumanji_jungle_near_doom(picture):
    table = at(
        "jumanji",
        lambda s: s.decision == "timer" and s.in_jungle and len(s.grid) >= 7,
        rescue_rolls="4",
    )
    picture(at_game(table), "o")


def test_jumanji_live_rescue(picture):
    picture(at_game(at("jumanji", asked("rescue"), timer="live")))


@pytest.mark.parametrize("decision", sorted(set(get_args(Decision)) - {"look", "tip"}))
def test_cruise(picture, decision):
    picking = {"skippers": "pick"} if decision == "pick" else {}
    picture(at_game(at("cruise", asked(decision, 0 if picking else 9), **picking), ask_order=True))


@pytest.mark.parametrize(
    "keys",
    [("space", "l"), ("escape",), ("b",), ("?",), ("c",), ("s",), ("e",), ("w", "k", "enter")],
    ids=["rearrange", "menu", "boats", "help", "notes", "save", "export", "log"],
)
def test_over_the_game(picture, keys):
    picture(at_game(at("cruise", asked("roll", 14)), lessons=False), *keys)


def test_lookout_with_odds(picture):
    table = at("cruise", lambda s: asked("avoid")(s) and s.boat.specialty == "lookout")
    picture(at_game(table, lessons=False), "o", "1")


def test_clue(picture):
    picture(at_game(ann_may_look(path="game.jsonl")), "enter")


def test_fair_undo(picture):
    picture(at_game(play_on(new_game("jumanji", path="game.jsonl", undo="fair"), 3)), "u")


def test_timeline(picture):
    table = play_on(new_game("cruise", path="game.jsonl"), 4)
    undo(table)
    undo(table)
    picture(at_game(play_on(table, 1)), "t", "k", "k", "k")


def test_replay(picture):
    save = play_on(new_game("jumanji", FOUR)).save
    picture(at_replay(save), *"jjjjll")


@pytest.mark.parametrize(
    ("game", "won", "options"),
    [("jumanji", True, {}), ("jumanji", False, {"rescue_rolls": "2"}), ("cruise", True, {})],
    ids=["jumanji", "doom", "cruise"],
)
def test_result(picture, game, won, options):
    table = at(game, lambda state: state.over and bool(state.winners) == won, **options)
    picture(at_game(table))


@pytest.mark.parametrize(("game", "decision"), [("jumanji", "timer"), ("cruise", "avoid")])
@pytest.mark.parametrize(
    ("size", "how"),
    [
        ((40, 20), {}),
        ((120, 36), {}),
        ((80, 24), {"colours": TRUE_COLOUR}),
        ((80, 24), {"colours": 16}),
        ((80, 24), {"colours": 0, "charset": "ascii"}),
        ((80, 24), {"theme": "light"}),
        ((80, 24), {"theme": "contrast"}),
    ],
    ids=["40x20", "120x36", "true-colour", "16-colours", "ascii", "light", "contrast"],
)
def test_board(picture, game, decision, size, how):
    picture(at_game(at(game, asked(decision, 10)), lessons=False, size=size, **how))


@pytest.mark.parametrize(
    "keys", [(), ("enter", "2"), ("9",), ("8", "1")], ids=["menu", "setup", "settings", "rules"]
)
def test_front_on_a_phone(picture, keys):
    picture(playing(size=(40, 20)), *keys)


@pytest.mark.parametrize("key", ["b", "t", "?"], ids=["boats", "timeline", "help"])
def test_over_the_game_on_a_phone(picture, key):
    picture(at_game(at("cruise", asked("outpost")), lessons=False, size=(40, 20)), key)


def test_too_small(picture):
    picture(playing(size=(39, 10)))


def test_a_save_that_was_sent(picture):
    saved("cruise", "from-bo.jsonl")
    picture(playing(), "4", *"from-bo.jsonl", "enter")


@pytest.fixture
def at_a_server(tmp_path, monkeypatch, picture):
    """Ann's app at a real registry. Only the SSH channel is left out."""
    monkeypatch.setattr("secrets.choice", random.Random(1).choice)
    registry = TableRegistry(tmp_path, SetClock())
    ann, bo, cy = (visitor(registry, name) for name in ("ann", "bo", "cy"))

    async def open_table(players, *people, game="cruise", **rules):
        save = new_game(game, players, undo="fair").save
        table = await making.open_table(registry, save, bo.account, HouseRules(**rules))
        for person in people:
            await person.attend(table)
        await registry.clock.advance(1, lambda: asyncio.sleep(0))
        return table

    async def make_busy():
        await open_table("ann,bo,cy", ann, bo, cy, name="Slow boat", private=True)
        await registry.clock.advance(3 * 60 * 60, lambda: asyncio.sleep(0))
        await open_table("bo,ann", bo, ann, game="jumanji")
        await open_table("bo,bot:expert", bo)
        await seating.leave(registry, ann)
        await cy.depart()

    def compare(players, *keys, script=None, size=(80, 24), busy=False):
        table = None

        async def set_up():
            nonlocal table
            if busy:
                await make_busy()
            table = await open_table(players, bo, name="Friday night", clock=600)
            if not busy:
                await cy.attend(table, "watching")
                for speaker, words in ((bo, "Mind the hippos."), (cy, "I brought snacks.")):
                    await talk.say(registry, table, speaker.account, words)

        picture(
            at_lobby(ann, size, lessons=False),
            *keys,
            set_up=set_up,
            script=script and (lambda player: script(player, table)),
        )

    yield compare
    registry.close()


def test_lobby(at_a_server):
    at_a_server("bo,Seat 2")


@pytest.mark.parametrize("size", [(80, 24), (40, 20), (160, 48)], ids=["80x24", "phone", "roomy"])
def test_a_busy_lobby(at_a_server, size):
    at_a_server("bo,Seat 2", size=size, busy=True)


@pytest.mark.parametrize(
    "keys",
    [
        ("1", "2"),
        ("4", "2"),
        ("4", "2", "1"),
        ("4", "3"),
        ("enter", "/"),
        ("enter", "s"),
        ("enter", "e"),
    ],
    ids=["setup", "devices", "pass", "paste", "talk", "table", "export"],
)
def test_hosted(at_a_server, keys):
    at_a_server("bo,ann", *keys)


def test_a_roomy_table_with_talk(at_a_server):
    at_a_server("bo,ann", "enter", size=(160, 48))


@pytest.mark.parametrize("size", [(80, 24), (40, 20)], ids=["80x24", "phone"])
def test_waiting_for_players(at_a_server, size):
    at_a_server("bo,Seat 2,Seat 3,bot:normal", "enter", size=size)


def test_choosing_a_seat_in_an_imported_game(at_a_server):
    at_a_server("bo,Scout,Ranger", "enter")


def test_asked_to_agree_to_an_undo(at_a_server):
    async def bo_asks(player, table):
        room = table.room
        for _ in range(2):
            await room.move(1, room.open_game.moves(1)[0], room.version)
        await table.running.votes.go_to(room.history.at_step(0), 1, {2}, redo=False)
        await player.settle()

    at_a_server("bo,ann", "enter", script=bo_asks)


def test_replay_with_the_secrets_open(picture):
    save = read_save(EXAMPLES / "won-by-a-point.jsonl")
    picture(at_replay(save), *"sss", "end", *"kkkkk")


@pytest.mark.parametrize("decision", ["timer", "rhino"])
def test_upright_jumanji(picture, decision):
    picture(at_game(at("jumanji", asked(decision)), colours=TRUE_COLOUR, **PHONE))


@pytest.mark.parametrize("decision", ["avoid", "flare", "lose", "outpost"])
def test_upright_cruise(picture, decision):
    picture(at_game(at("cruise", asked(decision)), colours=TRUE_COLOUR, **PHONE))


@pytest.mark.parametrize("taps", [(), ("New game", "Jungle Cruise")], ids=["menu", "setup"])
def test_upright_front(picture, taps):
    async def tap_them(player):
        for text in taps:
            await player.tap(text)

    picture(playing(colours=TRUE_COLOUR, **PHONE), script=tap_them)
