"""Which key has which action. The settings remap them by the action's id."""

from collections.abc import Mapping, Sequence

from core.text import as_meant, listed
from tui.play.actions import KEYED_ACTIONS, Action, Place

_NAMED_KEYS = {
    "enter": "Enter",
    "space": "Space",
    "escape": "Esc",
    "tab": "Tab",
    "backspace": "Bksp",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "home": "Home",
    "end": "End",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
}


class Keymap:
    def __init__(self, remapped: Mapping[str, Sequence[str]]) -> None:
        """Raises ValueError for an unknown action or key, or for a key with two meanings."""
        remapped = {
            as_meant(action_id, KEYED_ACTIONS): [_key_meant(key) for key in keys]
            for action_id, keys in remapped.items()
        }
        for action_id, keys in remapped.items():
            _check_remapping(action_id, keys)
        self.keys = {a.id: tuple(remapped.get(a.id, a.keys)) for a in KEYED_ACTIONS.values()}
        self._actions: dict[str, list[Action]] = {}
        for action in KEYED_ACTIONS.values():
            for key in self.keys[action.id]:
                for other in self._actions.setdefault(key, []):
                    if other.place == action.place or "everywhere" in (other.place, action.place):
                        raise ValueError(f"keys: {key!r} would be both {other.id} and {action.id}")
                self._actions[key].append(action)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keymap) and self.keys == other.keys

    def action(self, key: str, place: Place) -> str | None:
        for action in self._actions.get(key, ()):
            if action.place in (place, "everywhere"):
                return action.id
        return None

    def is_used(self, key: str) -> bool:
        return key in self._actions

    @property
    def space_marks(self) -> bool:
        """Whether Space is free to mark a piece: it has no action, or is Enter's second key."""
        is_spare = self.action("space", "game") in (None, "confirm")
        return is_spare and self.first_key("confirm") != "space"

    def first_key(self, action_id: str) -> str:
        """Returns an action's first key. Given the name of a key, it returns that."""
        return self.keys[action_id][0] if action_id in self.keys else action_id

    def shown(self, action_id: str) -> str:
        """Returns an action's key as hints show it. "up down" gives the keys of both: ↑↓."""
        return "".join(key_name(self.first_key(part)) for part in action_id.split())


def _check_remapping(action_id: str, keys: Sequence[str]) -> None:
    if action_id not in KEYED_ACTIONS:
        raise ValueError(
            f"keys: there is no action {action_id!r}; there are {listed(KEYED_ACTIONS)}"
        )
    if not keys:
        raise ValueError(f"keys: {action_id} has no key")
    for key in keys:
        if key not in _NAMED_KEYS and (len(key) != 1 or key in " 0123456789"):
            allowed = listed(["a letter", "a sign", *_NAMED_KEYS], "or")
            raise ValueError(f"keys: {key!r} cannot be used; it takes {allowed}")


def key_name(key: str) -> str:
    return _NAMED_KEYS.get(key, key)


def _key_meant(typed: str) -> str:
    by_label = {label: key for key, label in _NAMED_KEYS.items() if label.lower() != key}
    meant = as_meant(typed, [*_NAMED_KEYS, *by_label])
    return by_label.get(meant, meant)
