"""python -m tests.screenshots

Makes the README's pictures by pressing keys in the real app.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.apps import app_at, drive
from tests.support.games import ROOT, new_game, play_on


def shoot(folder, game, players, seed, wanted):
    opened = play_on(new_game(game, players, seed, Path(folder, game)), until=wanted)

    async def script(player):
        return player.app.export_screenshot(title=f"jungletable: {opened.game.title}")

    picture = drive(app_at(opened, lessons=False), script)
    (ROOT / "docs" / "images" / f"{game}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["JUNGLETABLE_HOME"] = folder
        players = "Scout,Ranger,Pilot,Doc"
        shoot(folder, "jumanji", players, 3, lambda s: s.turn > 6 and s.decision == "timer")
        shoot(
            folder,
            "cruise",
            players,
            4,
            lambda s: s.turn > 21 and s.decision == "avoid" and len(s.leg.revealed) == 4,
        )
