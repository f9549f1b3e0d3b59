"""The result of a game, and the tally of many. Records, series and standings are views of these."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct


class Participant(Struct, frozen=True):
    """The person or the bot in one seat."""

    # What identifies them across games: a name's key, a bot's level or a server's player id.
    who: str
    name: str
    # Whether a bot made most of their moves.
    absent: bool = False
    # Whether they left the game, or ended it, before it was over.
    gave_up: bool = False


class Part(Struct, frozen=True):
    """How one game ended for one participant."""

    seat: int
    who: str
    name: str
    won: bool
    score: int | None


class Result(Struct, frozen=True):
    # What identifies the result: the game's id, or its table's code.
    key: str
    game: str
    seats: int
    parts: tuple[Part, ...]
    shared: bool

    @property
    def line_up(self) -> list[str] | None:
        """The `who` of everyone who played, sorted.

        None if the game does not count for them all.
        """
        return sorted(part.who for part in self.parts) if len(self.parts) == self.seats else None


def result_of(
    key: str,
    game: str,
    participants: Sequence[Participant],
    winners: Sequence[int] | None,
    scores: Sequence[int] | None = None,
) -> Result:
    """Works out for whom a game counts, and how. `winners` is None if it was broken off.

    One who gave up has lost, whatever happened after. For the others, a game counts if it was
    played to its end and they were there for it.
    """
    parts = []
    for seat, participant in enumerate(participants, 1):
        if participant.gave_up:
            parts.append(Part(seat, participant.who, participant.name, won=False, score=None))
        elif winners is not None and not participant.absent:
            score = scores[seat - 1] if scores else None
            parts.append(Part(seat, participant.who, participant.name, seat in winners, score))
    return Result(key, game, len(participants), tuple(parts), shared=len(winners or ()) > 1)


class Rivalry(Struct, frozen=True):
    """Games with both at the table, and those that one of the two won and the other did not."""

    name: str
    played: int
    won: int
    lost: int


def rivalries(parts: Iterable[tuple[Result, Part]]) -> dict[str, Rivalry]:
    """Sums up one participant's games against each rival. The rivals met most come first."""
    found: dict[str, Rivalry] = {}
    for result, own in parts:
        rivals = {part.who: part.name for part in result.parts if part.who != own.who}
        winners = {part.who for part in result.parts if part.won}
        for who, name in rivals.items():
            so_far = found.get(who, Rivalry(name, 0, 0, 0))
            won = 1 if own.won and who not in winners else 0
            lost = 1 if who in winners and not own.won else 0
            found[who] = Rivalry(name, so_far.played + 1, so_far.won + won, so_far.lost + lost)
    return dict(sorted(found.items(), key=lambda item: -item[1].played))


class Series(Struct, frozen=True):
    """The score of the games that the same participants have played against each other."""

    games: int
    # By seat.
    wins: list[int]


class Tally:
    def __init__(self, results: Iterable[Result]) -> None:
        """`results` are oldest first, and so is all that comes from them."""
        self.results = list(results)
        self.parts: dict[str, list[tuple[Result, Part]]] = defaultdict(list)
        for result in self.results:
            for part in result.parts:
                self.parts[part.who].append((result, part))

    def up_to(self, key: str) -> list[Result]:
        """Returns the results up to and including the one with that key. Empty if none has it."""
        keys = [result.key for result in self.results]
        return self.results[: keys.index(key) + 1] if key in keys else []

    def series(self, key: str) -> Series:
        """Sums up that game, and the earlier games of its kind between the same participants."""
        results = self.up_to(key)
        if not (results and results[-1].line_up):
            return Series(0, [])
        last = results[-1]
        games = [each for each in results if (each.game, each.line_up) == (last.game, last.line_up)]
        wins = [0] * last.seats
        for game in games:
            for then, now in zip(_by_participant(game), _by_participant(last), strict=True):
                if then.won:
                    wins[now.seat - 1] += 1
        return Series(len(games), wins)


def _by_participant(result: Result) -> list[Part]:
    return sorted(result.parts, key=lambda part: part.who)
