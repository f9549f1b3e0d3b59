"""Setting up a new game. The defaults start one with a single Enter."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import Refusal
from core.events import FEWEST_PLAYERS, MOST_PLAYERS
from core.games import GAMES
from core.options import Option
from core.players import BOT_LEVELS, LONGEST_NAME, seat_players
from core.undo import UNDO_POLICIES, UndoPolicy
from saves.boxes import read_box
from saves.save import Save, new_save
from tui.screens.entry import Entry
from tui.screens.form import FormPage, Row, stepped

PERSON, NOBODY = "person", "nobody"
_KINDS = (PERSON, *(f"bot:{level}" for level in (*BOT_LEVELS[1:], BOT_LEVELS[0])), NOBODY)
_UNDO_HELP = {
    "free": "Anything can be undone at once. Undone rolls are counted at the end.",
    "fair": "A misclick is undone at once. Anything more needs everyone's yes.",
    "off": "No undo.",
}


class SetupScreen(FormPage):
    """On a server people bring their own names, and there is no file to take a box from."""

    heading = "New game"

    def __init__(self, start: Callable[[Save], object], *, hosted: bool = False) -> None:
        super().__init__()
        self._start, self._hosted = start, hosted
        self._game = next(iter(GAMES.values()))
        self._kinds = [PERSON, PERSON if hosted else "bot:normal", NOBODY, NOBODY]
        self._names = ["Scout", "Ranger", "Pilot", "Doc"]
        if hosted:
            self._names = [f"Seat {seat}" for seat in range(1, MOST_PLAYERS + 1)]
        self._options: dict[str, str] = {}
        self._undo: UndoPolicy = "fair" if hosted else "free"
        self._box: tuple[str, Any] | None = None

    def _spellings(self) -> list[str]:
        pairs = zip(self._kinds, self._names, strict=True)
        return [name if kind == PERSON else kind for kind, name in pairs if kind != NOBODY]

    def _value(self, option: Option) -> str:
        """A value that no longer fits the number of players gives way to the default."""
        values = option.values(len(self._spellings()))
        return value if (value := self._options.get(option.name, "")) in values else values[0]

    def rows(self) -> list[Row]:
        game = self._game
        start = f"{'Open a table for' if self._hosted else 'Start'} {game.title}"
        rows = [
            Row(start, "", game.blurb, self._turn_game, self._begin, "start"),
            Row("Game", game.title, game.blurb, self._turn_game),
            *map(self._seat_row, range(MOST_PLAYERS)),
            *map(self._option_row, game.options),
            Row("Undo", self._undo, _UNDO_HELP[self._undo], self._turn_undo),
        ]
        if not self._hosted:
            own = f"Your own components: `jungletable box {game.name}` writes a file to correct."
            name = self._box[0] if self._box else "standard"
            rows.append(Row("Box", name, own, None, self._ask_for_box, "choose a file"))
        return rows

    def _seat_row(self, index: int) -> Row:
        kind, label, turn = self._kinds[index], f"Seat {index + 1}", partial(self._turn_kind, index)
        words = "A person, a bot or nobody."
        if kind != PERSON or self._hosted:
            return Row(label, kind, words, turn)
        return Row(
            label,
            self._names[index],
            words,
            turn,
            partial(self._ask_for_name, index),
            "type a name",
        )

    def _option_row(self, option: Option) -> Row:
        value = self._value(option)

        def turn(step: int) -> None:
            self._options[option.name] = stepped(option.values(len(self._spellings())), value, step)

        shown = value
        if option.names_a_seat and value.isdigit():
            shown = f"{value}: {self._spellings()[int(value) - 1]}"
        return Row(option.title, shown, option.help, turn)

    def _turn_game(self, step: int) -> None:
        self._game, self._box = GAMES[stepped(list(GAMES), self._game.name, step)], None
        self.game_name = self._game.name

    def _turn_kind(self, index: int, step: int) -> None:
        kinds = _KINDS[:-1] if index < FEWEST_PLAYERS else _KINDS
        self._kinds[index] = stepped(kinds, self._kinds[index], step)

    def _turn_undo(self, step: int) -> None:
        self._undo = UNDO_POLICIES[(UNDO_POLICIES.index(self._undo) + step) % len(UNDO_POLICIES)]

    def _ask_for_name(self, index: int) -> None:
        title, rename = f"The name for seat {index + 1}", partial(self._rename, index)
        self.app.open(Entry(title, [], rename, self._names[index], LONGEST_NAME))

    def _ask_for_box(self) -> None:
        self.app.open(Entry("Box file", ["Leave it empty for the standard box."], self._load_box))

    def _rename(self, index: int, name: str) -> None:
        if not name or name.lower().startswith("bot:"):
            raise Refusal("Type a name. For a bot, use the arrows on this seat.")
        old, self._names[index] = self._names[index], name
        try:
            seat_players(self._spellings())
        except Refusal:
            self._names[index] = old
            raise

    def _load_box(self, text: str) -> None:
        path = Path(os.path.expanduser(text))
        self._box = (path.name, read_box(self._game, path)) if text else None

    def _begin(self) -> object:
        options = {option.name: self._value(option) for option in self._game.options}
        players, box = seat_players(self._spellings()), self._box and self._box[1]
        return self._start(new_save(self._game, players, options, undo=self._undo, box=box))
