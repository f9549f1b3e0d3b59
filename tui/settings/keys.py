"""Every action that a key can have, in one table. Settings remap them by id."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from core.text import as_meant, listed

Place = Literal["everywhere", "game", "saves", "replay"]

# The actions that move a highlight.
STEERING = ("up", "down", "left", "right", "page_up", "page_down", "first", "last")


class Action(Struct, frozen=True):
    id: str
    keys: tuple[str, ...]
    help: str
    place: Place = "everywhere"


ACTIONS = {
    action.id: action
    for action in (
        Action("confirm", ("enter", "space"), "Take the highlighted choice"),
        Action("up", ("up", "k"), "Move up"),
        Action("down", ("down", "j"), "Move down"),
        Action("left", ("left", "h"), "Move left"),
        Action("right", ("right", "l"), "Move right"),
        Action("page_up", ("pageup",), "A page up"),
        Action("page_down", ("pagedown",), "A page down"),
        Action("first", ("home",), "To the top"),
        Action("last", ("end",), "To the end"),
        Action("back", ("escape",), "Close what is open"),
        Action("help", ("?",), "Keys, and the rule at hand"),
        Action("quit", ("q",), "Leave; the game is saved"),
        Action("undo", ("u",), "Undo"),
        Action("redo", ("r",), "Redo", "game"),
        Action("timeline", ("t",), "The timeline", "game"),
        Action("why", ("w",), "Read the log and its rules", "game"),
        Action("overview", ("b",), "Where everyone is", "game"),
        Action("notes", ("c",), "Your secret notes", "game"),
        Action("odds", ("o",), "Odds on or off", "game"),
        Action("hint", ("i",), "The expert's move, or review", "game"),
        Action("save", ("s",), "This save, or this table", "game"),
        Action("export", ("e",), "Export, to share", "game"),
        Action("menu", ("m",), "Back to the menu", "game"),
        Action("talk", ("/",), "Table talk", "game"),
        Action("stand_in", ("x",), "Let a bot hold a seat", "game"),
        Action("rescue_1", ("a",), "In a race: seat 1", "game"),
        Action("rescue_2", ("f",), "In a race: seat 2", "game"),
        Action("rescue_3", ("n",), "In a race: seat 3", "game"),
        Action("rescue_4", ("p",), "In a race: seat 4", "game"),
        Action("watch", ("w",), "Watch its replay", "saves"),
        Action("rename", ("r",), "Rename it", "saves"),
        Action("copy", ("c",), "Copy it", "saves"),
        Action("delete", ("d", "delete"), "Move it to the trash", "saves"),
        Action("trash", ("t",), "Show the trash", "saves"),
        Action("faster", ("+", "="), "Play faster", "replay"),
        Action("slower", ("-",), "Play slower", "replay"),
        Action("jump", ("g",), "Go to a step", "replay"),
        Action("seat", ("s",), "See it as another seat", "replay"),
        Action("take_over", ("t",), "Take over from this step", "replay"),
    )
}
_NAMED_KEYS = {
    "enter": "Enter", "space": "Space", "escape": "Esc", "tab": "Tab", "backspace": "Bksp",
    "up": "↑", "down": "↓", "left": "←", "right": "→", "home": "Home", "end": "End",
    "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del",
}  # fmt: skip


class Keymap:
    def __init__(self, remapped: Mapping[str, Sequence[str]]) -> None:
        """Raises ValueError for an unknown action or key, or for a key with two meanings."""
        remapped = {
            as_meant(a, ACTIONS): [_key_meant(k) for k in keys] for a, keys in remapped.items()
        }
        for action_id, keys in remapped.items():
            if action_id not in ACTIONS:
                raise ValueError(
                    f"keys: there is no action {action_id!r}; there are {listed(ACTIONS)}"
                )
            if not keys:
                raise ValueError(f"keys: {action_id} has no key")
            for key in keys:
                if key not in _NAMED_KEYS and (len(key) != 1 or key in " 0123456789"):
                    allowed = listed(["a letter", "a sign", *_NAMED_KEYS], "or")
                    raise ValueError(f"keys: {key!r} cannot be used; it takes {allowed}")
        self.keys = {a.id: tuple(remapped.get(a.id, a.keys)) for a in ACTIONS.values()}
        self._actions: dict[str, list[Action]] = {}
        for action in ACTIONS.values():
            for key in self.keys[action.id]:
                for other in self._actions.setdefault(key, []):
                    if other.place == action.place or "everywhere" in (other.place, action.place):
                        raise ValueError(f"keys: {key!r} would be both {other.id} and {action.id}")
                self._actions[key].append(action)

    def action(self, key: str, place: Place) -> str | None:
        fitting = (a.id for a in self._actions.get(key, ()) if a.place in (place, "everywhere"))
        return next(fitting, None)

    def is_used(self, key: str) -> bool:
        return key in self._actions

    def first_key(self, action_id: str) -> str:
        """The name of a key stands for itself."""
        return self.keys.get(action_id, (action_id,))[0]

    def shown(self, action_id: str) -> str:
        """Several ids with gaps between them give their keys run together, as in ↑↓."""
        return "".join(key_name(self.first_key(part)) for part in action_id.split())


def key_name(key: str) -> str:
    return _NAMED_KEYS.get(key, key)


def _key_meant(typed: str) -> str:
    by_label = {label: key for key, label in _NAMED_KEYS.items() if label.lower() != key}
    meant = as_meant(typed, [*_NAMED_KEYS, *by_label])
    return by_label.get(meant, meant)
