"""Short ways to set up positions and games."""

import json
from pathlib import Path

from msgspec.structs import replace

from core.chance import Recorded, Seeded
from core.events import Play
from core.games import GAMES
from core.options import complete
from core.players import seat_players
from saves.boxes import shipped_box
from saves.save import new_save
from saves.table import Table

ROOT = Path(__file__).parents[2]
ANN, BO, CY, DI = 1, 2, 3, 4


def start(game, players=2, options=None, **facts):
    """The position before Ann's first turn, with only the facts that matter changed."""
    options = complete(game.options, {"first": "1", **(options or {})}, players)
    play = Play(game.empty_table(shipped_box(game), players, options), Seeded("1"))
    game.set_up(play)
    return replace(play.state, **facts)


def after(game, state, move, *outcomes, seat=None):
    """The state after a move in which chance gives exactly these outcomes."""
    play = game.decide(state, seat or game.due(state)[0], move, Recorded(outcomes))
    assert [getattr(e, e.by_chance) for e in play.events if e.by_chance] == list(outcomes)
    game.check(play.state)
    return play.state


def table_of(game, players="Ann,Bo", seed=1, path=None, undo="free", box=None, **options):
    options = {"first": "1", **options}
    players = seat_players(players.split(","))
    save = new_save(GAMES[game], players, options, seed=str(seed), undo=undo, box=box)
    return Table.create(Path(path), save) if path else Table(save)


def play_on(table, moves=10_000, until=lambda state: False):
    """Everyone takes the first move listed."""
    for _ in range(moves):
        if not table.due or until(table.history.head.state):
            break
        table.play(table.due[0], table.moves(table.due[0])[0])
    return table


def play_to(table, decision):
    """A normal bot plays every seat until this decision comes up."""
    while table.history.head.state.decision != decision:
        assert table.due, f"the game ended before any {decision}"
        table.play(table.due[0], table.bot_move(table.due[0], table.history.head))
    return table


def undo(table):
    table.commit(table.plan_undo(table.undo_target()))


def redo(table):
    table.commit(table.plan_redo())


def saved(game, path="game.jsonl", moves=12, **settings):
    with table_of(game, path=path, **settings) as table:
        play_on(table, moves)
    return Path(path)


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def joined(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()
