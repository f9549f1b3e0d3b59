"""The settings screen. A change holds at once."""

from functools import partial
from typing import get_args, get_type_hints

from tui.screens.dialogs import Dialog
from tui.screens.form import FormPage, Row, stepped
from tui.screens.page import Page
from tui.session.keys import ACTIONS, Action, key_name
from tui.session.settings import Settings

_SETTINGS = (
    ("theme", "Theme", "auto gives each game its own. light is for a light background."),
    ("ascii", "ASCII only", "For a font or a link that garbles the board."),
    ("animation", "Animation", "Any key skips an animation."),
    ("bots", "Bot speed", "How long a bot waits, so that you can follow it."),
    ("hints", "Hints", "The expert's move: when you press the hint key, always, or never."),
    ("odds", "Odds", "Show what each choice is worth. The odds key changes this too."),
    ("lessons", "First-game lessons", "A line on each kind of decision, the first time it comes."),
)


class SettingsPage(FormPage):
    heading = "Settings"

    def rows(self) -> list[Row]:
        return [
            *(self._setting_row(*setting) for setting in _SETTINGS),
            Row("Give the lessons again", enter=self._forget_lessons),
            Row("Put all keys back", enter=self._reset_keys),
            *map(self._key_row, ACTIONS.values()),
        ]

    def _setting_row(self, name: str, label: str, words: str) -> Row:
        value, change = getattr(self.settings, name), self.table_app.preferences.change

        async def turn(step: int) -> None:
            values = get_args(get_type_hints(Settings)[name])
            await change(**{name: stepped(values, value, step) if values else not value})

        return Row(label, {True: "on", False: "off"}.get(value, value), words, turn)

    def _key_row(self, action: Action) -> Row:
        keys = " ".join(map(key_name, self.keymap.keys[action.id]))
        words = "" if action.place == "everywhere" else f"On the {action.place} screen."
        return Row(action.help, keys, words, None, partial(self.ask, _KeyCatcher(action)), "remap")

    async def _forget_lessons(self) -> None:
        self.table_app.preferences.forget_lessons()
        self.say("Your next game explains each kind of decision again.")

    async def _reset_keys(self) -> None:
        await self.table_app.preferences.change(keys={})
        self.say("All keys are as they came.")


class _KeyCatcher(Dialog):
    def __init__(self, action: Action) -> None:
        super().__init__("Remap", [f"Press the new key for: {action.help}"])
        self._action = action

    def key_hints(self) -> list[tuple[str, str]]:
        return [("back", "cancel")]

    def takes_key(self, key: str) -> bool:
        return key != "escape"

    async def type_key(self, key: str, page: Page) -> None:
        page.ask(None)
        await page.table_app.preferences.change(keys=page.settings.keys | {self._action.id: (key,)})
