"""Short ways to set up positions and games."""

import json
from pathlib import Path

from msgspec.structs import replace

from core.chance import Recorded, Seeded
from core.events import Play
from core.games import GAMES
from core.options import complete
from core.players import seat_players
from saves.library.folder import SaveFolder
from saves.library.listing import listings
from saves.log.boxes import shipped_box
from saves.log.open_game import OpenGame
from saves.log.save import new_save
from saves.log.verifying import findings, verified

ROOT = Path(__file__).parents[2]
ANN = 1
BO = 2
CY = 3
DI = 4
FOUR = "Ann,Bo,Cy,Di"


def start(game, players=2, options=None, **facts):
    """The position before Ann's first turn, with only the facts that matter changed."""
    options = complete(game.options, {"first": "1", **(options or {})}, players)
    play = Play(game.initial_state(shipped_box(game), players, options), Seeded("1"))
    game.set_up(play)
    return replace(play.state, **facts)


def after(game, state, move, *outcomes, seat=None):
    """The state after a move in which chance gives exactly these outcomes."""
    play = game.decide(state, seat or game.due(state)[0], move, Recorded(outcomes))
    assert [getattr(e, e.by_chance) for e in play.events if e.by_chance] == list(outcomes)
    game.check(play.state)
    return play.state


def new_game(game, players="Ann,Bo", seed=1, path=None, undo="free", box=None, **options):
    options = {"first": "1", **options}
    players = seat_players(players.split(","))
    save = new_save(GAMES[game], players, options, seed=str(seed), undo=undo, box=box)
    return OpenGame.create(Path(path), save) if path else OpenGame(save)


def play_on(opened, moves=10_000, until=lambda state: False):
    """Everyone takes the first move listed."""
    for _ in range(moves):
        if not opened.due or until(opened.history.head.state):
            break
        opened.play(opened.due[0], opened.moves(opened.due[0])[0])
    return opened


def play_to(opened, decision):
    """A normal bot plays every seat until this decision comes up."""
    while opened.history.head.state.decision != decision:
        assert opened.due, f"the game ended before any {decision}"
        opened.play(opened.due[0], opened.bot_move(opened.due[0], opened.history.head))
    return opened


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


def undo(opened):
    opened.commit(opened.plan_undo(opened.undo_target()))


def redo(opened):
    opened.commit(opened.plan_redo())


def saved(game, path="game.jsonl", moves=12, **settings):
    with new_game(game, path=path, **settings) as opened:
        play_on(opened, moves)
    return Path(path)


def saved_paths():
    return [listing.path for listing in listings(SaveFolder())]


def verdict(data):
    """All that `verify` says of a save that passes."""
    return " ".join(findings(verified(data, "it")))


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def joined(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()
