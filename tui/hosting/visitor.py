"""One connected player, and their company at a table."""

from collections.abc import Callable, Sequence

from core import narration
from core.history import Rewind
from tui.hosting.records import Account
from tui.hosting.registry import TableRegistry
from tui.hosting.table import HostedTable, Presence, RunningGame
from tui.session.session import Remark, Session
from tui.session.settings import Preferences

_MISSED_RECORDS = 40
_MISSED_SENTENCES = 12


class Visitor:
    def __init__(self, registry: TableRegistry, account: Account, address: str) -> None:
        """`address` is how they reached the server, as ssh takes it."""
        self.registry, self.account, self.address = registry, account, address
        self.preferences = Preferences(registry.folder / "players" / account.id)
        # The last line that their terminal gets.
        self.parting_words = ""
        # The table that they went to last, and whether only to watch.
        self.last_visit: tuple[HostedTable, bool] | None = None
        self.on_dismissal: Callable[[], None] = lambda: None

    def dismiss(self, why: str) -> None:
        self.parting_words = why or self.parting_words
        self.on_dismissal()

    def invitation(self, table: HostedTable) -> str:
        return f"ssh -t {self.address} join {table.code}"

    async def attend(self, table: HostedTable, *, watch: bool = False) -> Presence:
        presence = await self.registry.attend(table, self, watch=watch)
        self.last_visit = table, watch
        if presence.seat:
            self.parting_words = f"Your seat is kept. To come back: {self.invitation(table)}"
        return presence

    def session_at(self, presence: Presence) -> Session:
        running, seats = presence.table.running, (presence.seat,) if presence.seat else ()
        assert running is not None
        company = _Company(self.registry, presence, running)
        return Session(running.room, seats, running.votes, self.preferences, company)


class _Company:
    def __init__(self, registry: TableRegistry, presence: Presence, running: RunningGame) -> None:
        self._registry, self._presence, self._table = registry, presence, presence.table
        self._room, self._talk = running.room, running.talk

    @property
    def remarks(self) -> Sequence[Remark]:
        return self._talk.remarks

    def talk(self, words: str) -> None:
        self._talk.say(self._presence.seat, words)

    def status_of(self, seat: int) -> str:
        return "bot" if seat in self._room.stand_ins else "away" if seat in self.gone() else ""

    def gone(self) -> list[int]:
        here = {seat for seats in self._room.listeners.values() for seat in seats}
        humans = self._room.open_game.save.humans
        return [seat for seat in humans if seat not in here and not self._room.is_bot(seat)]

    async def stand_in_for(self, seat: int) -> None:
        await self._registry.stand_in_for(self._table, seat)

    def missed(self) -> list[str]:
        """Since they left or, if that is not known, since their last move."""
        history, seat = self._room.history, self._presence.seat
        if not self._presence.returning:
            return []
        recent = history.entries[-_MISSED_RECORDS:]
        own = [e.number + 1 for e in recent if not isinstance(e, Rewind) and e.seat == seat]
        since = max(self._table.left_at.get(seat, max(own, default=1)), recent[0].number)
        return narration.tell_from(history, since, seat, self._room.names)[-_MISSED_SENTENCES:]
