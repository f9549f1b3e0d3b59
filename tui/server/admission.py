"""Who may come in, by the flags of `serve`. Whether a key is really theirs is for SSH to prove."""

from core.errors import Refusal
from tui.hosting import membership
from tui.hosting.logging import log
from tui.hosting.records import Account
from tui.hosting.registry import TableRegistry
from tui.hosting.seating import OTHER_KEY
from tui.server.key_list import KeyList

_NOT_LISTED = "That key is not on this server's list. Ask its host for a pass"
NOT_INVITED = (
    "This server is for those who were invited. Use your pass as the user name: ssh PASS@HOST. "
    f"To use this key from now on: link PASS. {OTHER_KEY}"
)


class Admission:
    def __init__(self, registry: TableRegistry, keys: KeyList | None, invited: bool) -> None:
        self._registry, self._players, self._keys = registry, registry.players, keys
        self.invited = invited

    def check_key(self, key: str, origin: str) -> bool:
        """Refuses a key, or says whether it may do more than `link`."""
        player, keys = self._players.owner_of(key), self._read_keys()
        if player and player.removed:
            raise Refusal(membership.REMOVED.rstrip("."))
        is_invited = self.invited and player is not None and self._is_invited(player.id)
        if keys and (keys.is_revoked(key) or not (is_invited or keys.admits(key, origin))):
            raise Refusal(_NOT_LISTED)
        return is_invited or bool(keys) or not self.invited

    async def check_pass(self, typed: str, origin: str) -> Account:
        account = await membership.check_pass(self._registry, typed, origin)
        # A pass that a player made for themselves lasts only while one of their keys is listed.
        keys, own = self._read_keys(), self._players.credentials_of(account.id)
        is_listed = not keys or any(keys.admits(each.digest, origin) for each in own)
        if not (is_listed or self._players.records[account.id].invited):
            raise Refusal("That pass is of a player whose key is no longer on this server's list.")
        return account

    def _is_invited(self, player: str) -> bool:
        used = (c.kind == "pass" and not c.expires for c in self._players.credentials_of(player))
        return self._players.records[player].invited or (any(used) and not self._keys)

    def _read_keys(self) -> KeyList | None:
        try:
            if self._keys:
                self._keys.read()
                self._keys.log_faults()
        except Refusal as refusal:
            log.error("%s", refusal)
            raise Refusal("This server cannot read its list of keys. Tell its host") from None
        return self._keys
