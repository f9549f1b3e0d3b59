import asyncio
import random
from time import monotonic

import pytest

from saves.folder import SaveFolder
from tests.support.apps import app_at, drive
from tests.support.games import new_game, play_on, verdict
from tui.session.keys import ACTIONS
from tui.terminal.driver import Typed
from tui.terminal.keyboard import Click, Paste, Press

KEYS = [key for action in ACTIONS.values() for key in action.keys if action.id != "quit"]
KEYS += [*"1234", "backspace", "tab", "é", *["enter"] * 25, *["escape"] * 6]


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_keys_clicks_and_pastes_crashes_or_spoils_a_save(game_name, seed):
    luck = random.Random(seed)
    players = ["Ann,bot:normal", "Ann,Bo,Cy", "bot:random,Bo,Cy,bot:expert"][seed % 3]
    opened = new_game(
        game_name, players, seed, SaveFolder().new_path("g"), undo=("free", "fair")[seed % 2]
    )
    app = app_at(play_on(opened, luck.choice([0, 20, 999])), animations=bool(seed % 2))
    app.exit = lambda *_: None

    async def script(player):
        for _ in range(350):
            what = Press(luck.choice(KEYS), monotonic() + 9)
            if luck.random() < 0.12:
                what = Click(luck.randrange(80), luck.randrange(24), what.time)
            await app.on_typed(Typed(what if luck.random() < 0.99 else Paste("{x")))
            await asyncio.sleep(0)
        await player.settle()

    drive(app, script)
    assert app.crash is None
    for path in SaveFolder().paths():
        assert verdict(path.read_bytes()).startswith("ok")
