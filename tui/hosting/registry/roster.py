"""The players of a server in memory, with their keys, passes and unread notices."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from core.errors import Refusal
from core.players import LONGEST_NAME, name_key
from core.text import printable
from tui.hosting import limits
from tui.hosting.registry.passes import digest_of
from tui.hosting.store.entries import (
    Account,
    BroughtTable,
    Change,
    Credential,
    Dropped,
    Member,
    News,
    first_id_of,
)

WRONG_PASS = "That pass is wrong, or has been revoked. Check it, or ask for a new one."


def free_name(wanted: str, is_taken: Callable[[str], object]) -> str:
    """Returns `wanted` or, if that is taken, the first free one of "NAME 2", "NAME 3" and so on."""
    name = wanted
    number = 1
    while is_taken(name):
        number += 1
        suffix = f" {number}"
        name = wanted[: LONGEST_NAME - len(suffix)] + suffix
    return name


class Players:
    def __init__(self) -> None:
        self.records: dict[str, Member] = {}
        self.notices: dict[str, dict[str, News]] = defaultdict(dict)
        # By a key's fingerprint, and then by a table's code.
        self.brought: dict[str, dict[str, BroughtTable]] = defaultdict(dict)
        self._named: dict[str, Member] = {}
        self._credentials: dict[str, Credential] = {}
        self._owned: dict[str, dict[str, Credential]] = defaultdict(dict)

    def remember(self, change: Change) -> None:
        match change:
            case Member():
                old = self.records.get(change.id)
                if old and old.is_active:
                    del self._named[name_key(old.name)]
                if change.is_active:
                    # Version 1.0.0 let two keys have one name, and a key have none.
                    change = replace(change, name=free_name(change.name or "guest", self.named))
                    self._named[name_key(change.name)] = change
                self.records[change.id] = change
            case Credential(digest=digest, player=player):
                self.remember(Dropped(change))
                self._credentials[digest] = change
                self._owned[player][digest] = change
            case Dropped(Credential(digest=digest)):
                if dropped := self._credentials.pop(digest, None):
                    del self._owned[dropped.player][digest]
            case News(player, code):
                self.notices[player][code] = change
            case Dropped(News(player, code)):
                self.notices[player].pop(code, None)
            case BroughtTable(key, code):
                self.brought[key][code] = change
            case Dropped(BroughtTable(key, code)):
                del self.brought[key][code]

    def named(self, name: str) -> Member | None:
        return self._named.get(name_key(name))

    def find(self, name: str) -> Member:
        """Returns the active player of this name, or else a removed one."""
        wanted = name_key(name.strip())
        if wanted in self._named:
            return self._named[wanted]
        for player in self.records.values():
            if player.removed and name_key(player.name) == wanted:
                return player
        raise Refusal(f"There is no player {name[:40]!r}. To see them all: host players")

    def is_removed(self, player: str) -> bool:
        return player in self.records and self.records[player].removed

    def current(self, credential: Credential) -> Credential | None:
        """Returns a key or a pass as it is stored now, or None for a pass that has ended.

        A key that is not stored is a player of its own.
        """
        if credential.kind == "key":
            return self._key(credential.digest)
        return self._credentials.get(credential.digest)

    def _key(self, key: str) -> Credential:
        return self._credentials.get(key) or Credential("key", key, first_id_of(key))

    def credentials_of(self, player: str) -> list[Credential]:
        return list(self._owned.get(player, {}).values())

    def owner_of(self, key: str) -> Member | None:
        known = self._credentials.get(key)
        return self.records[known.player] if known else None

    def with_key(self, key: str, login: str, origin: str = "") -> Account:
        """Returns the account of a login with a key.

        With a player's first key, the user name becomes their name, unless another player has it.
        """
        credential = self._key(key)
        player = self.owner_of(key)
        if player and not credential.is_first_key:
            return Account(credential, player.name, origin=origin)
        wanted = printable(login).strip()[: LONGEST_NAME - 2] or "guest"
        namesake = self.named(wanted)
        if namesake in (None, player):
            return Account(credential, wanted, origin=origin)
        name = player.name if player else free_name(wanted, self.named)
        is_numbered = name_key(name.rpartition(" ")[0]) == name_key(wanted)
        return Account(credential, name, namesake if is_numbered else None, origin)

    def with_pass(self, typed: str, origin: str = "") -> Account:
        credential = self._credentials.get(digest_of(typed))
        if not credential:
            raise Refusal(WRONG_PASS)
        return Account(credential, self.records[credential.player].name, origin=origin)

    def changes_for(self, account: Account, *, rename: bool = False) -> list[Change]:
        """What has to be stored before any other record can name this player."""
        player = self.owner_of(account.credential.digest)
        if not player:
            # Version 1.1.0 forgot a key when it was unlinked, and kept its player.
            former = self.records.get(account.id)
            if former and not former.merged:
                return [account.credential]
            self.require_room()
            name = free_name(account.name, self.named)
            return [Member(account.id, name), account.credential]
        if rename and account.name != player.name and self.named(account.name) in (None, player):
            return [replace(player, name=account.name)]
        return []

    def require_room(self) -> None:
        if len(self._named) >= limits.PLAYERS:
            raise Refusal(f"This server is at its limit of {limits.PLAYERS:,} players.")
