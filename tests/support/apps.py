"""The real app on Textual's test driver."""

import asyncio
import os
from pathlib import Path

from msgspec.structs import replace

from saves.folder import SaveFolder
from tui.app import TableApp
from tui.screens.local_game import LocalGamePage
from tui.screens.menu import MenuPage
from tui.session.settings import Preferences
from tui.terminal.abilities import Abilities


def app_with(*pages, colours=256, charset="unicode", animations=False, **settings):
    """`pages` are functions of the shelf, stacked on the menu."""
    saves, preferences = SaveFolder(), Preferences(Path(os.environ["JUNGLETABLE_HOME"]))
    preferences.settings = replace(preferences.settings, bots="instant", **settings)
    return TableApp(
        lambda: [MenuPage(saves), *(page(saves) for page in pages)],
        preferences,
        Abilities(colours, charset, animations),
    )


def app_at(opened, **how):
    return app_with(lambda saves: LocalGamePage(opened, saves), **how)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        for key in keys:
            await self.settle()
            await self.pilot.press(key)
        await self.settle()

    async def settle(self):
        """Until the bots have moved and the screen has been painted."""
        if room := getattr(self.app.page, "room", None):
            await asyncio.wait_for(room.settled.wait(), 20)
        await self.pilot.pause(0.01)
        self.app.repaint()
        if (prompt := getattr(self.app.page, "prompt", None)) and prompt.grace:
            await self.pilot.pause(prompt.grace)
            prompt.grace = 0

    async def until(self, text, seconds=20):
        async with asyncio.timeout(seconds):
            while text not in self.text:
                await self.pilot.pause(0.02)

    @property
    def text(self):
        self.app.repaint()
        return str(self.app.page.canvas)

    async def click(self, text):
        lines = self.text.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.mouse_down(offset=(lines[y].index(text), y))
        await self.settle()


def drive(app, script, size=(80, 24)):
    async def session():
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.settle()
            return await script(player)

    return asyncio.run(session())


def screen_after(app, *keys, size=(80, 24)):
    async def script(player):
        await player.press(*keys)
        return player.text

    return drive(app, script, size)
