"""What anyone at a table can do, before or after the start: talk, leave, or close it."""

from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import Presence
from tui.hosting.tables import making, talk
from tui.play.seen.replies import Confirmation, Handlers, Item, Reply
from tui.play.seen.talk import Talk

_SURE = "for good"


class Staying:
    def __init__(self, visitor: Visitor, presence: Presence) -> None:
        self._visitor = visitor
        self._presence = presence
        self._table = presence.table

    @property
    def title(self) -> str:
        return self._table.record.rules.name or "This table"

    @property
    def talk(self) -> Talk:
        """One who came to a private table by its code hears nothing until they sit."""
        if not self._presence.access.is_welcome:
            return Talk()
        return Talk(self._table.remarks, self._table.watchers)

    def actions(self) -> Handlers:
        return {"say": self._say, "leave": self._leave, "close": self._close}

    def items(self) -> list[Item]:
        table = self._table
        items = []
        if self._presence.seat and table.record.free_seats:
            items.append(Item("Give up my seat", "leave"))
        elif self._presence.seat and not table.over:
            items.append(Item("Leave for good", "leave"))
        if self._visitor.account.id == table.record.maker:
            items.append(Item("Close the table", "close"))
        return items

    async def _say(self, words: str) -> None:
        await talk.say(self._visitor.registry, self._table, self._visitor.account, words)

    async def _leave(self, answer: str) -> Reply:
        if self._presence.seat and self._table.due and answer != _SURE:
            warning = "A bot plays your seat to the end, and you cannot come back to it."
            return Confirmation("Leave?", warning, Item("Yes, leave for good", "leave", _SURE))
        await self._visitor.give_up_seat(self._table)
        return None

    async def _close(self, answer: str) -> Reply:
        table = self._table
        if answer != _SURE:
            warning = "It ends for everyone. Its players are told, and can still export the game."
            if self._presence.seat and table.due and table.counts:
                warning += " It counts as your loss."
            return Confirmation("Close?", warning, Item("Yes, close it", "close", _SURE))
        await making.close_table(self._visitor.registry, table, self._visitor.account)
        return None
