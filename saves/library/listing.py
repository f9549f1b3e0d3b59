"""What the lists say of each save."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.events import SPECTATOR
from core.games import GAMES
from core.history import Rewind
from core.narration.summing_up import mostly_absent
from core.players import BotLevel
from core.text import printable
from saves.library.cache import FileCache
from saves.library.folder import SaveFolder, saves_in
from saves.library.notes import Mail, OwnCopy
from saves.log.format import FORMAT
from saves.log.parsing import read_save
from saves.log.save import Save

# Raise the first number with any change to what a summary holds.
_VERSION = f"2 {FORMAT} {[(name, game.revision) for name, game in GAMES.items()]}"


class Summary(Struct, frozen=True, array_like=True, gc=False):
    game: str = ""
    id: str = ""
    created: str = ""
    seed_hash: str = ""
    names: tuple[str, ...] = ()
    bots: tuple[BotLevel | None, ...] = ()
    step: int = 0
    progress: str = "unreadable"
    due: tuple[int, ...] = ()
    over: bool = False
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] | None = None
    undos: int = 0
    # The people for whom a bot made most of the moves.
    absent: tuple[int, ...] = ()
    # A digest of how it began, which its copies and its branches share.
    start: str = ""
    open_to_play: bool = False


class Listing(Struct, frozen=True):
    file: str
    changed: float
    summary: Summary
    problem: str = ""
    # The seats that are played here, if the game goes by mail.
    seats: tuple[int, ...] = ()
    # A game by mail that is played outside the folder of saves.
    elsewhere: bool = False

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def title(self) -> str:
        return GAMES[self.summary.game].title if self.summary.game in GAMES else ""

    @property
    def players(self) -> str:
        return ", ".join(self.summary.names)

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.changed):%Y-%m-%d %H:%M}"

    @property
    def friend_due(self) -> str:
        """By mail: the person elsewhere for whom the game waits."""
        seats = enumerate(zip(self.summary.names, self.summary.bots, strict=False), 1)
        due = () if not self.seats or set(self.seats) & set(self.summary.due) else self.summary.due
        return next((name for seat, (name, bot) in seats if seat in due and not bot), "")

    @property
    def your_move(self) -> bool:
        return bool(self.seats) and self.summary.open_to_play and not self.friend_due

    @property
    def progress(self) -> str:
        if self.your_move:
            return "your move"
        if self.friend_due:
            return f"{self.friend_due}'s move"
        return self.summary.progress


class _Damaged(Refusal):
    def __init__(self, save: Save) -> None:
        super().__init__(save.damage)
        self.summary = summary_of(save)


def listings(saves: SaveFolder) -> list[Listing]:
    """The games by mail that wait for you come first, and then the latest."""
    files, mail = saves_in(saves.path), Mail(saves).games()
    cache = FileCache[Summary](saves.cache / "list", Summary, _VERSION)
    found = []
    for file, summary in zip(files, cache.values(files, _read_summary), strict=True):
        path, changed = file.path, file.stat.st_mtime
        if isinstance(summary, Refusal):
            found.append(_refused(path, changed, summary))
        else:
            own = mail.get(summary.id)
            seats = own.seats if own and own.is_played_in(path) else ()
            found.append(Listing(path, changed, summary, seats=seats))
    found += _played_elsewhere(saves, mail.values())
    return sorted(found, key=lambda listing: (not listing.your_move, -listing.changed))


def _played_elsewhere(saves: SaveFolder, copies: Iterable[OwnCopy]) -> Iterator[Listing]:
    folder = os.path.realpath(saves.path)
    for own in copies:
        if own.seats and os.path.isfile(own.path):
            if os.path.realpath(os.path.dirname(own.path)) == folder:
                continue
            if (listing := listing_of(Path(own.path))).summary.id == own.id:
                yield replace(listing, seats=own.seats, elsewhere=True)


def listing_of(path: Path) -> Listing:
    """For a file that is not among the saves."""
    changed = 0.0
    with suppress(OSError):
        changed = path.stat().st_mtime
    try:
        return Listing(str(path), changed, _read_summary(path))
    except Refusal as refusal:
        return _refused(str(path), changed, refusal)


def matching(found: Sequence[Listing], typed: str) -> list[Listing]:
    """Those that have each word of `typed` in some column."""

    def has_all(listing: Listing) -> bool:
        columns = listing.name, listing.title, listing.players, listing.progress, listing.date
        return all(map(" ".join(columns).casefold().__contains__, words))

    return list(filter(has_all, found) if (words := typed.casefold().split()) else found)


def _refused(path: str, changed: float, refusal: Refusal) -> Listing:
    summary = refusal.summary if isinstance(refusal, _Damaged) else Summary()
    return Listing(path, changed, summary, str(refusal))


def _read_summary(path: Path) -> Summary:
    if (save := read_save(path)).damage:
        raise _Damaged(save)
    return summary_of(save)


def summary_of(save: Save) -> Summary:
    header, history, state = save.header, save.history, save.history.head.state
    start = ascii([header.game, header.created, header.seed_hash, header.seats, header.options])
    return Summary(
        game=header.game,
        id=header.id,
        created=header.created,
        seed_hash=header.seed_hash,
        names=save.names,
        bots=tuple(player.bot for player in header.seats),
        step=history.head.step,
        progress=_progress(save),
        due=save.game.due(state),
        over=state.over,
        winners=state.winners,
        scores=save.game.scores(save.game.view(state, SPECTATOR)),
        undos=sum(isinstance(e, Rewind) and e.kind == "undo" for e in history.entries),
        absent=mostly_absent(history),
        start=sha256(start.encode()).hexdigest()[:16],
        open_to_play=save.can_be_played_on,
    )


def _progress(save: Save) -> str:
    state = save.history.head.state
    if save.damage:
        return "damaged"
    if not state.over:
        return f"turn {max(1, state.turn)}"
    if len(state.winners) == 1:
        return f"{save.names[state.winners[0] - 1]} won"
    return "shared win" if state.winners else save.game.wording.no_winner
