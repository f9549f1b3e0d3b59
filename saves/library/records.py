"""Wins, streaks and best scores, derived from the finished saves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from core.errors import Refusal
from core.players import BotLevel, name_key
from core.review.reviewing import judged
from saves.decoding.lines import read_save_bytes
from saves.library.cache import FileCache
from saves.library.folder import SaveFolder, saves_in
from saves.library.listing import Listing, Summary
from saves.log.verifying import verified

# Judging a game takes a while, so only a person's latest are.
JUDGED_GAMES = 20
# Raise it when the review's judgement changes.
_VERSION = "2"
# By seat: the points given up per decision.
_Costs = list[float | None]


class Played(Struct):
    """One seat's part in one game. `marked` is for undos, or a second try at the same dice."""

    save: str
    created: str
    won: bool
    shared: bool
    score: int | None
    marked: bool
    given_up_per_decision: float | None = None


class Rivalry(Struct, frozen=True):
    """Games with both at the table, and those that one of the two won and the other did not."""

    name: str
    played: int
    won: int
    lost: int


class PlayerRecord(Struct):
    """A person or a level of bot, in one game. `won` includes the `shared` wins."""

    name: str
    game: str
    bot: BotLevel | None
    played: int
    won: int
    shared: int
    marked: int
    streak: int
    longest_streak: int
    best_score: int | None
    head_to_head: list[Rivalry]
    # Oldest first.
    games: list[Played]


class Records:
    def __init__(self, found: Iterable[Listing]) -> None:
        self.games = _counted_once(found)
        self._seats: dict[tuple[str, str], list[tuple[Listing, int, Played]]] = defaultdict(list)
        begun: set[tuple[str, str, str, int]] = set()
        for listing in self.games:
            game, name = listing.summary, listing.path.stem
            for seat, who in seated(game).items():
                marked = bool(game.undos) or (game.game, game.seed_hash, who, seat) in begun
                begun.add((game.game, game.seed_hash, who, seat))
                won, score = seat in game.winners, game.scores[seat - 1] if game.scores else None
                part = Played(name, game.created, won, won and len(game.winners) > 1, score, marked)
                self._seats[game.game, who].append((listing, seat, part))

    def players(self) -> list[PlayerRecord]:
        """People first, and then by the number of games."""
        found = [self._record(who, seats) for (_, who), seats in self._seats.items()]
        return sorted(found, key=lambda one: (bool(one.bot), -one.played, one.name, one.game))

    def _record(self, who: str, seats: Sequence[tuple[Listing, int, Played]]) -> PlayerRecord:
        parts, latest, seat = [part for *_, part in seats], seats[-1][0].summary, seats[-1][1]
        runs = [len(list(run)) * won for won, run in groupby(part.won for part in parts)]
        return PlayerRecord(
            name=_spelling(latest, seat),
            game=latest.game,
            bot=latest.bots[seat - 1],
            played=len(parts),
            won=sum(part.won for part in parts),
            shared=sum(part.shared for part in parts),
            marked=sum(part.marked for part in parts),
            streak=runs[-1],
            longest_streak=max(runs),
            best_score=max((part.score for part in parts if part.score is not None), default=None),
            head_to_head=_rivalries(who, [(listing.summary, seat) for listing, seat, _ in seats]),
            games=parts,
        )

    def judge(self, saves: SaveFolder) -> Iterator[float]:
        """Fills in the points that people gave up. Yields how far it has got, from 0 to 1."""
        wanted: dict[str, list[tuple[int, Played]]] = defaultdict(list)
        for seats in self._seats.values():
            for listing, seat, part in seats[-JUDGED_GAMES:]:
                if not listing.summary.bots[seat - 1]:
                    wanted[listing.file].append((seat, part))
        files = [file for file in saves_in(saves.path) if file.path in wanted]
        cache = FileCache[_Costs](saves.cache / "decisions", _Costs, _VERSION)
        for done, (file, costs) in enumerate(zip(files, cache.values(files, _costs), strict=True)):
            for seat, part in wanted[file.path]:
                if not isinstance(costs, Refusal) and seat <= len(costs):
                    part.given_up_per_decision = costs[seat - 1]
            yield (done + 1) / len(files)


def seated(game: Summary) -> dict[int, str]:
    """For each seat that the game counts for, what tells its player from others."""
    seats = (seat for seat in range(1, len(game.names) + 1) if seat not in game.absent)
    return {seat: name_key(_spelling(game, seat)) for seat in seats}


def as_seated_now(
    seats: Sequence[int], then: Mapping[int, str], now: Mapping[int, str]
) -> list[int] | None:
    """Where the players of `seats` in an earlier game sit now. None if it had other players."""
    if sorted(then.values()) != sorted(now.values()):
        return None
    pairs = zip(sorted(then, key=then.__getitem__), sorted(now, key=now.__getitem__), strict=True)
    return [new for old, new in pairs if old in seats]


def _spelling(game: Summary, seat: int) -> str:
    return f"bot:{game.bots[seat - 1]}" if game.bots[seat - 1] else game.names[seat - 1]


def _counted_once(found: Iterable[Listing]) -> list[Listing]:
    """Oldest first. Of copies, that with the most undos stands; of branches, the first to end."""
    finished = [each for each in found if each.summary.over and not each.problem]
    copies: dict[tuple[str, str], list[Listing]] = {}
    for each in sorted(finished, key=lambda each: each.changed):
        copies.setdefault((each.summary.game, each.summary.id), []).append(each)
    games: dict[str, Listing] = {}
    for same in copies.values():
        games.setdefault(same[0].summary.start, max(same, key=lambda each: each.summary.undos))
    return sorted(games.values(), key=lambda each: each.summary.created)


def _rivalries(who: str, seats: Sequence[tuple[Summary, int]]) -> list[Rivalry]:
    met, won, lost, names = Counter[str](), Counter[str](), Counter[str](), dict[str, str]()
    for game, own in seats:
        rivals = {other: seat for seat, other in seated(game).items() if other != who}
        winners = {other for seat, other in seated(game).items() if seat in game.winners}
        for rival, seat in rivals.items():
            names[rival] = _spelling(game, seat)
            met[rival] += 1
            won[rival] += own in game.winners and rival not in winners
            lost[rival] += own not in game.winners and rival in winners
    return [Rivalry(names[each], count, won[each], lost[each]) for each, count in met.most_common()]


def _costs(path: Path) -> _Costs:
    save = verified(read_save_bytes(path), str(path))
    history, costs = save.history, [list[float]() for _ in save.names]
    for move in history.back_from(history.head):
        if move.seat in save.humans and (found := judged(history, move, save.names)):
            costs[move.seat - 1].append(found.cost)
    return [round(sum(own) / len(own), 3) if own else None for own in costs]
