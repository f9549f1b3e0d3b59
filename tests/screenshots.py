"""python -m tests.screenshots

Makes the README's pictures from the bytes that the real app sends.
"""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.apps import at_game
from tests.support.games import ROOT, new_game, play_on
from tests.support.pictures import svg_of

POSITIONS = {
    "jumanji": (3, lambda s: s.turn > 6 and s.decision == "timer"),
    "cruise": (4, lambda s: s.turn > 21 and s.decision == "avoid" and len(s.leg.revealed) == 4),
}


async def shoot(folder):
    for game, (seed, wanted) in POSITIONS.items():
        opened = new_game(game, "Scout,Ranger,Pilot,Doc", seed, Path(folder, game))
        async with at_game(play_on(opened, until=wanted), lessons=False) as player:
            picture = svg_of(player, f"jungletable: {opened.game.title}")
        (ROOT / "docs" / "images" / f"{game}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["JUNGLETABLE_HOME"] = folder
        asyncio.run(shoot(folder))
