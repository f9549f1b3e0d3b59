"""A save that was sent: it moves your copy on, or is kept beside it, or changes nothing."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from core import narration
from core.errors import Refusal
from core.history import Position, Rewind
from core.text import counted, listed
from saves.comparing import compare, shared_line
from saves.disk import create_file, free_path, make_folder, provisional_file
from saves.folder import SaveFolder
from saves.format import record_of
from saves.listing import listings
from saves.mail import Mail, stem_of
from saves.open_game import OpenGame
from saves.reading import parse_save, read_save
from saves.save import Save
from saves.save_file import SaveFile

_YOURS = "your copy"
_BEST_FIRST = ("same", "older", "newer", "parted", "altered")
_MOST_WARNINGS = 6


class Received(Struct, frozen=True):
    outcome: Literal["new", "moved on", "unchanged", "parted"]
    # Your copy, and what it holds now.
    path: Path
    save: Save
    words: list[str]
    # What a player should look at before playing on.
    warnings: list[str] = []
    # Where a file that parts from your copy is kept.
    other: Path | None = None


def own_copy(saves: SaveFolder, sent: Save) -> Path | None:
    """The file that this game was last mailed from, or else its closest copy among the saves."""
    if own := Mail(saves).own_copy(sent):
        with suppress(Refusal):
            save = read_save(Path(own.path))
            if save.header.id == sent.header.id and not save.damage:
                return Path(own.path)
    ranked = [
        (_BEST_FIRST.index(compare(sent, save, "").relation), -len(save.history.entries), path)
        for path, save in _copies(saves, sent)
    ]
    return min(ranked)[2] if ranked else None


def _copies(saves: SaveFolder, sent: Save) -> Iterator[tuple[Path, Save]]:
    for listing in listings(saves):
        if listing.summary.id == sent.header.id and not listing.problem:
            with suppress(Refusal):
                yield listing.path, read_save(listing.path)


def receive(saves: SaveFolder, sent: Save, file_name: str) -> Received:
    """`sent` has been verified. `file_name` is empty if it came in no file."""
    name = file_name or "It"
    if not (path := own_copy(saves, sent)):
        create_file(path := _new_path(saves, sent, stem_of(file_name)), sent.to_bytes())
        words, gone = f"It is now among your saves, as {path.stem}.", Mail(saves).own_copy(sent)
        if not gone:
            return Received("new", path, sent, [f"A new game. {words}"])
        Mail(saves).remember(sent, path)
        unchecked = f"It could not be compared with your copy, which was {gone.path}"
        return Received("new", path, sent, [words], [unchecked])
    ours = read_save(path)
    found = compare(sent, ours, _YOURS)
    if found.relation == "altered":
        raise Refusal(f"{name} was not taken. {found.words} Your copy is as it was.")
    shows_seed = sent.history.head.seed and not ours.history.head.seed
    if found.relation == "older":
        older = "It is older than your copy, which has seen all its moves. Nothing was changed."
        return Received("unchanged", path, ours, [older])
    if found.relation == "same" and not shows_seed:
        return Received("unchanged", path, ours, [f"{found.words} Nothing was changed."])
    if found.relation == "parted":
        return _keep_both(saves, sent, path, ours, found.words)
    if not (merged := _with_our_seed(sent, ours, name)):
        return _keep_both(saves, sent, path, ours, f"{found.words} It does not show those dice.")
    _move_on(saves, path, ours, merged)
    warnings = _warnings(merged, ours, Mail(saves).seats(ours))
    if found.continues:
        return Received(
            "moved on", path, merged, [f"{found.words} Your copy has moved on."], warnings
        )
    moved = f"Your copy now has the same moves, and is at step {merged.history.head.step}."
    return Received("moved on", path, merged, [moved], [found.words, *warnings])


def _new_path(saves: SaveFolder, save: Save, stem: str) -> Path:
    try:
        return free_path(saves.named(stem))
    except Refusal:
        return saves.new_path(save.game.name)


def _with_our_seed(sent: Save, ours: Save, name: str) -> Save | None:
    """A spoiler-free export must not cost us the seed, so its moves are made again in our copy.

    None if it has taken up dice that we do not know.
    """
    if sent.history.head.seed or not ours.history.head.seed:
        return sent
    merged = OpenGame(parse_save(ours.to_bytes(), name))
    theirs = sent.history.path_to(sent.history.head)
    for position in theirs[len(shared_line(ours, sent)) :]:
        if not position.seat:
            return None
        merged.commit(merged.plan_move(position.seat, position.move, stand_in=position.stand_in))
        if len(shared_line(merged.save, sent)) <= position.number:
            raise Refusal(
                f"{name} was not taken. At step {position.step} it has other dice than your seed "
                "gives. Your copy is as it was."
            )
    return merged.save


def _move_on(saves: SaveFolder, path: Path, ours: Save, merged: Save) -> None:
    """If our log has anything that the new one lacks, it goes to the trash."""
    with closing(SaveFile(path)) as file:
        if parse_save(file.data, str(path)).to_bytes() != ours.to_bytes():
            raise Refusal(f"{path} changed just now. Nothing was received: try again.")
        if ours.plain and _records_in_common(ours, merged) == len(ours.history.entries):
            file.replace(merged.to_bytes())
            return
        make_folder(saves.trash)
        with provisional_file(free_path(saves.trash / path.name), file.data):
            file.replace(merged.to_bytes())


def _records_in_common(one: Save, other: Save) -> int:
    logs = one.history.entries, other.history.entries
    pairs = enumerate(zip(*logs, strict=False))
    return next((n for n, (a, b) in pairs if record_of(a) != record_of(b)), min(map(len, logs)))


def _warnings(merged: Save, ours: Save, own_seats: tuple[int, ...]) -> list[str]:
    history, names = merged.history, merged.names
    known = _records_in_common(ours, merged)
    # Our own records differ from theirs if ours hide a secret, but they are not news.
    known = max([known, *(p.number + 1 for p in shared_line(merged, ours))])
    news = history.entries[known:]
    undos = [
        narration.tell(history, entry, 0, names)[0].text
        for entry in news
        if isinstance(entry, Rewind) and entry.kind == "undo"
    ]
    warnings = [f"In their part: {undo}" for undo in undos[:_MOST_WARNINGS]]
    if more := undos[_MOST_WARNINGS:]:
        warnings.append(f"And {counted(len(more), 'more undo')}.")
    positions = [entry for entry in news if isinstance(entry, Position)]
    if steps := [p.step for p in positions if not p.seat and not history.in_force(p)]:
        warnings.append(f"They tried new dice after step {listed(steps[:_MOST_WARNINGS])}.")
    if steps := [p.step for p in positions if p.seat in own_seats and history.in_force(p)]:
        moves = counted(len(steps), "move")
        warnings.append(
            f"It has {moves} for your seat that your copy lacked, from step {steps[0]}."
        )
    return warnings


def _keep_both(saves: SaveFolder, sent: Save, path: Path, ours: Save, why: str) -> Received:
    Mail(saves).remember(ours, path)
    kept = (
        other
        for other, save in _copies(saves, sent)
        if not os.path.samefile(other, path)
        and compare(sent, save, "").relation in ("same", "older")
    )
    if not (other := next(kept, None)):
        other = _new_path(saves, sent, f"{path.stem[:50]}-parted")
        create_file(other, sent.to_bytes())
    shared, words = len(shared_line(ours, sent)), [why]
    for whose, save in (("Yours", ours), ("Theirs", sent)):
        for move in save.history.path_to(save.history.head)[shared:][:1]:
            what = narration.name_move(save.history, move, save.names) if move.seat else "new dice"
            words.append(f"{whose}, at step {move.step}: {what}.")
    words.append(f"Both are kept. Yours is as it was, and theirs is {other}")
    words.append("Agree on one. The one that you next send from is your copy.")
    return Received("parted", path, ours, words, other=other)
