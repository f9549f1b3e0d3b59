"""The server, through the real OpenSSH client on loopback."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import asyncssh
import pytest

from core.cruise.names import piece_name
from saves.reading import parse_save, read_save
from saves.verifying import verify
from tests.support.cli import COMMAND, run_installed
from tests.support.games import play_to, table_of
from tests.support.ssh import Host
from tests.support.terminal import ENTER

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
SEED = 31415926535897932384626433


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host


def with_changes(tmp_path, changes):
    """A server in which some lines of Python have run first."""
    script = f"from tui.server import limits\n{changes}\nfrom tui.cli.main import main\nmain()"
    return Host(tmp_path, command=(sys.executable, "-c", script))


def history_of(home, code):
    return read_save(home / "server" / "tables" / f"{code}.jsonl").history


def test_two_players_and_a_spectator_finish_a_cruise_through_an_undo_a_drop_and_a_kill(host, home):
    code = host.run(
        "ann", "import", stdin=table_of("cruise", seed=SEED, undo="fair").save.to_bytes()
    ).out.split()[0]
    everyone, stack = {"ann": [], "bo": [], "cy": []}, ExitStack()

    def come(name):
        if name == "cy":
            client = stack.enter_context(host.screen(name, f"watch {code}"))
        else:
            client = stack.enter_context(host.lines(name, f"join {code}"))
        everyone[name].append(client)
        return client

    def play(until):
        while not until((history := history_of(home, code)).head.state):
            state = history.head.state
            client = everyone[("ann", "bo")[state.seat - 1]][-1]
            # Ann looks at the first Clue only, and Bo at the other two.
            long_way = (state.boat.space == state.setup.river.forks[0].at) == (state.seat == 1)
            client.type("long" if state.decision == "fork" and long_way else "1")
            everyone["cy"][-1].wait_until(
                lambda h=history: len(history_of(home, code).entries) > len(h.entries)
            )
            for clients in everyone.values():
                clients[-1].read(0)

    with stack:
        ann = come("ann")
        ann.wait_for("Waiting for 1 more player")
        cy = come("cy")
        cy.wait_for("Waiting for 1 more player")
        bo = come("bo")
        ann.wait_for("1. Roll for Speed")
        play(lambda state: state.turn == 3 and state.decision != "roll")

        before = history_of(home, code).head.step
        ann.type("undo")
        bo.wait_for(f"ann asks to undo.\nTakes back step {before}, ann:")
        cy.wait_for("Waiting for bo to agree")
        bo.type("yes")
        ann.wait_for(f"Undo by ann: back to step {before - 1}")
        play(lambda state: state.turn == 7)

        bo.process.kill()
        ann.wait_for("bo has gone")
        play(lambda state: state.turn == 8)
        bo = come("bo")
        bo.wait_for("While you were away:\nann ")
        bo.wait_for("bo: ")
        play(lambda state: state.turn == 16)

        before = history_of(home, code).entries
        host.kill()
        host.start()
        assert history_of(home, code).entries == before
        for name in ("ann", "bo"):
            come(name).wait_for("Type help")
        come("cy").wait_for("Jungle Cruise")
        play(lambda state: len(state.tips) == 1)
        exports = {name: host.run(name, f"export {code}").out for name in everyone}
        play(lambda state: state.over)
        everyone["cy"][-1].wait_for("The caretakers are the")
        for name in ("ann", "bo"):
            everyone[name][-1].wait_for("The game is over")

    clues = [piece_name(family) for family in history_of(home, code).head.state.clues[:3]]
    for name, may_know in {"ann": clues[:1], "bo": clues[1:], "cy": []}.items():
        sent = "".join(
            getattr(c, "received", b"").decode(errors="ignore") + c.text for c in everyone[name]
        )
        assert set(re.findall(rf"not (?:the )?({'|'.join(clues)})", sent)) == set(may_know)
        assert re.findall(r'"family":"(\w+)"', exports[name]) == [clue.lower() for clue in may_know]
        assert str(SEED)[:12] not in sent + exports[name]
    whole = parse_save(host.run("cy", f"export {code}").out.encode(), "it")
    assert "every die by the seed" in verify(whole, "it")[0]
    assert not re.search(
        f"{SEED}|(?i:{'|'.join(clues)})", (home / "server" / "server.log").read_text()
    )


def test_each_screen_has_its_own_size_colours_and_characters(host):
    code = host.new_table("cruise --seats 3 --option first=1")
    with (
        host.screen("ann", f"join {code}", size=(120, 40)) as ann,
        host.screen("bo", f"join {code}", TERM="xterm", LANG="C") as bo,
        host.screen("cy", f"join {code}", size=(1000, 500), NO_COLOR="1") as cy,
    ):
        for terminal in (ann, bo, cy):
            terminal.wait_for("stern")
        assert ("q quit" in ann.screen.display[39], "q quit" in bo.screen.display[23]) == (
            True,
            True,
        )
        assert (b"38;5;" in ann.received, "╭" in ann.text) == (True, True)
        assert (b"38;5;" in bo.received, bo.received.isascii()) == (False, True)
        assert {cell.fg for row in cy.screen.buffer.values() for cell in row.values()} == {
            "default"
        }


def test_from_the_lobby_two_screens_play_undo_talk_and_let_a_bot_stand_in(host, home):
    with host.screen("ann") as ann, ExitStack() as stack:
        ann.wait_for("New table")
        ann.press(ENTER, *"jjjjjj", "l", *"kkkkkk", ENTER)
        ann.wait_for("Waiting for 1 more player")
        code = re.search(r"join (\w{5})", ann.text)[1]
        bo = stack.enter_context(host.screen("bo"))
        bo.wait_for(f"Join  {code}")
        bo.press(ENTER)
        ann.wait_for("Roll the die")
        assert b"\a" in ann.received
        ann.read(0.3)
        ann.press(ENTER)
        ann.wait_for("ann rolls")
        ann.press("u")
        for answer, outcome in ((ENTER, "bo said no"), ("y", "Undo by ann")):
            bo.wait_for("Takes back step 1, ann: Roll the die")
            bo.read(0.4)
            bo.press(answer)
            ann.wait_for(outcome)
            ann.press("u")
        bo.press("/", "hi [bold]there\r")
        ann.wait_for("bo says: hi [bold]there")

        ann.press("q")
        assert ann.wait_for_exit() == 0
        assert f"join {code}" in ann.text
        bo.wait_for("ann has gone")
        bo.press("x", ENTER)
        bo.wait_until(lambda: history_of(home, code).head.step > 0)
        back = stack.enter_context(host.screen("ann", f"join {code}"))
        back.wait_for("While you were away")
        bo.wait_for("ann is back")
        assert '"stand_ins":[]' in (home / "server" / "tables" / f"{code}.json").read_text()


def test_a_live_rescue_takes_space_on_each_terminal(host, home):
    table = play_to(table_of("jumanji", "ann,bo", timer="live", rescue_rolls="20"), "timer")
    code = host.run("ann", "import", stdin=table.save.to_bytes()).out.split()[0]
    with host.screen("bo", f"join {code}") as bo, host.screen("ann", f"join {code}") as ann:
        turner, rescuer = (ann, bo) if table.due == (1,) else (bo, ann)
        turner.wait_for("Turn the timer")
        turner.read(0.3)
        turner.press(ENTER)
        rescuer.wait_for("hammer  Space")
        rescuer.wait_for("GO!")
        rescuer.press(" ")
        turner.wait_until(lambda: history_of(home, code).head.move == "roll")
    assert history_of(home, code).head.step == table.history.head.step + 2


def test_a_seat_belongs_to_a_key_and_not_to_a_name(host, home):
    code = host.new_table("cruise --seats 2 --bots 1 --option first=1")
    with host.lines("ann", f"join {code}") as stale:
        stale.wait_for("1. Roll")
        refused = host.run("ann", f"join {code}", key="other", stdin=b"1\n")
        assert (refused.status, "is full" in refused.err) == (1, True)
        assert "not your move" in host.run("ann", f"watch {code}", key="other", stdin=b"1\n").out
        assert history_of(home, code).head.step == 0
        assert "ann rolls" in host.run("anyone", f"join {code}", key="ann", stdin=b"1\n").out
        stale.wait_for("from somewhere else")
        assert stale.process.wait(10) == 0


def test_a_waiting_table_and_its_seats_survive_a_kill_and_names_never_clash(host):
    code = host.new_table()
    host.run("root", f"join {code}", key="ann")
    host.kill()
    host.start()
    assert f"{code}  Jungle Cruise, 1 seat free, your seat: root" in host.run("ann", "list").out
    assert "with root and root 2" in host.run("root", f"join {code.lower()}", key="bo").out


def test_sigterm_tells_the_players_and_stops_cleanly(host):
    code = host.new_table()
    with host.screen("ann", f"join {code}") as ann, host.lines("bo", f"join {code}") as bo:
        ann.wait_for("stern")
        host.process.send_signal(signal.SIGTERM)
        bo.wait_for("The server is stopping")
        ann.wait_for("The server is stopping")
        assert (ann.wait_for_exit(), ann.is_cooked, host.process.wait(10)) == (0, True, 0)


def test_a_client_that_crashes_floods_or_stalls_costs_the_others_nothing(tmp_path, home):
    crash_on_odds = (
        "from tui.screens.playing import PlayingPage\nPlayingPage.do_odds = lambda _: 1 / 0"
    )
    with with_changes(tmp_path, crash_on_odds) as host, ExitStack() as stack:
        code = host.new_table("jumanji --seats 2 --bots 1")
        ann = stack.enter_context(host.lines("ann", f"join {code}"))
        crasher, flooder, staller = (
            stack.enter_context(host.screen(name, f"watch {code}")) for name in ("bo", "cy", "di")
        )
        for terminal in (crasher, flooder, staller):
            terminal.wait_for("Doom")
        crasher.press("o", "\x1a")
        crasher.wait_for("Your screen crashed")
        staller.process.send_signal(signal.SIGSTOP)
        for size in range(20):
            flooder.send("t\x1b\x1b?w" * 40)
            flooder.resize(900 + size, 400)
            flooder.read(0.01)
        for spectator in (flooder, staller):
            spectator.process.kill()
        for _ in range(300):
            if "The game is over" in ann.text:
                break
            ann.type("1")
            ann.read(1)
        ann.wait_for("The game is over")
    log = (home / "server" / "server.log").read_text()
    assert (log.count("ERROR"), "ZeroDivisionError" in log) == (1, True)


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("", 0, "add -t to ssh"),
        ("cat /etc/passwd", 2, "no command 'cat' here, and no shell"),
        ("scp -t x", 2, "no shell"),
        ("export ../host_key", 1, "no table '../host_key'"),
        ("join", 2, "CODE"),
        ("new cruise --seats 5", 1, "2 to 4 seats"),
        ("new cruise --seats 2 --bots 2", 1, "--bots"),
        ("new cruise --seats 2 --box x", 2, "unrecognized"),
        ("new cruise --option speed=9", 1, "no option"),
        ("import", 1, "not a save"),
    ],
)
def test_a_wrong_command_says_what_to_type(shared_host, command, status, words):
    answer = shared_host.run("ann", command)
    assert answer.status == status
    assert words in answer.out + answer.err


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    with Host(folder, command=("env", f"JUNGLETABLE_HOME={folder}", COMMAND)) as host:
        yield host


def test_there_is_no_file_transfer_and_no_forwarding(shared_host):
    assert "subsystem request failed" in shared_host.run("ann", "sftp", "-s").err
    assert shared_host.run("ann", "", "-W", f"127.0.0.1:{shared_host.port}").status == 255
    remote = ("-o", "ExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{shared_host.port}")
    assert shared_host.run("ann", "list", *remote).status == 255


def test_no_key_is_told_how_to_make_one(shared_host):
    refused = shared_host.run("ann", "list", "-o", "PubkeyAuthentication=no")
    assert (refused.status, "ssh-keygen" in refused.err) == (255, True)


def test_only_listed_keys_get_in(tmp_path, shared_host):
    keys = Path("keys")
    keys.write_text(Path(f"{shared_host.key('ann')}.pub").read_text())
    with Host(shared_host.folder, "--authorized-keys", keys) as host:
        assert host.run("ann", "list").status == 0
        refused = host.run("ann", "list", key="bo")
        assert (refused.status, "not on this server's list" in refused.err) == (255, True)


def test_each_limit_gets_a_clear_refusal(tmp_path):
    small = "limits.TABLES_PER_KEY = limits.CONNECTIONS_PER_KEY = 1\n"
    small += "limits.CONNECTIONS = limits.LOGIN_SECONDS = 2"
    with with_changes(tmp_path, small) as host:
        code = host.new_table()
        assert "limit of 1 unfinished" in host.run("ann", "new jumanji").err
        assert "Only the key" in host.run("bo", f"close {code}").err
        assert host.run("ann", f"close {code}").status == 0
        code = host.new_table()
        assert "limit is 1 MB" in host.run("bo", "import", stdin=b" " * 2_000_000).err
        with host.lines("ann", f"watch {code}") as first:
            first.wait_for("Waiting")
            assert "limit of 1 connections" in host.run("ann", "list").err
            with host.lines("bo", f"watch {code}") as second:
                second.wait_for("Waiting")
                assert "limit of 2 connections" in host.run("cy", "list").err
        with socket.create_connection(("127.0.0.1", host.port), timeout=20) as silent:
            assert b"limit of 2 seconds" in silent.makefile("rb").read()


def test_a_second_server_cannot_share_the_folder_or_the_port(host, tmp_path):
    assert "Another server" in run_installed("serve", "--port", 0).err
    elsewhere = {**os.environ, "JUNGLETABLE_HOME": str(tmp_path / "other")}
    assert "Cannot listen" in run_installed("serve", "--port", host.port, env=elsewhere).err


async def test_a_client_that_stops_reading_is_sent_no_pile_of_frames_and_catches_up(host):
    slow = socket.socket()
    slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    slow.connect(("127.0.0.1", host.port))
    login = {"username": "ann", "client_keys": [host.key("ann")], "agent_path": None}
    async with asyncssh.connect(sock=slow, known_hosts=None, config=None, **login) as connection:
        lobby = await connection.create_process(term_type="xterm-256color", encoding=None)
        await lobby.stdout.readuntil(b"quit")
        connection._transport.pause_reading()
        for width in range(170, 200):
            lobby.change_terminal_size(width, 60)
            await asyncio.sleep(0.11)
        lobby.change_terminal_size(20, 9)
        connection._transport.resume_reading()
        piled_up = await asyncio.wait_for(lobby.stdout.readuntil(b"20x9"), 20)
    # Each whole frame begins by clearing the screen.
    assert 2 < piled_up.count(b"\x1b[2J") < 12
