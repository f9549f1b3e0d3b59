"""Opening a save that was sent: what it is, whether it is honest, and what to do with it."""

import os
from functools import partial
from pathlib import Path

from core.errors import Refusal
from saves.decoding.unpacking import is_packed
from saves.disk.writing import create_file
from saves.library.listing import summary_of
from saves.library.notes import was_sent_by_mail
from saves.log.parsing import parse_save
from saves.log.save import Save
from saves.log.verifying import findings, verified
from saves.mail.receiving import own_copy, receive
from tui.drawing.canvas import Span
from tui.screens.common.dialogs import Dialog
from tui.screens.local.games import LocalGames
from tui.widgets.controls import Choice


def open_sent(games: LocalGames, data: bytes, path: Path | None) -> None:
    """Without a `path`, it was pasted, and is kept at once."""
    name, saves = path.name if path else "The paste", games.saves
    try:
        save = verified(data, name)
    except Refusal as fault:
        save = parse_save(data, str(path or name))
        if not path:
            create_file(path := saves.new_path(f"pasted-{save.game.name}"), data)
        in_place = save.can_be_played_on and not is_packed(data)
        choices = [Choice("Play on in this file", partial(games.resume, path))] if in_place else []
        _offer(games, save, name, [(str(fault), "bad")], [_watch(games, save), *choices])
        return
    if (own := own_copy(saves, save)) and not (path and os.path.samefile(own, path)):
        _move_on(games, save, name)
        return
    path = path or receive(saves, save, f"pasted-{save.game.name}").path

    def bring_in() -> Path:
        return receive(saves, save, path.name).path

    watch, choices = _watch(games, save), []
    if save.can_be_played_on:
        play = Choice("Play on in this file", partial(games.resume, path))
        if is_packed(data):
            play = Choice("Play on, in a copy among my saves", lambda: games.resume(bring_in()))
        by_mail = [
            Choice(
                f"Play by mail, as {save.names[seat - 1]}",
                lambda seat=seat: games.resume(bring_in(), seat),  # type: ignore[misc]
            )
            for seat in games.seats_for_mail(save)
        ]
        choices = [*by_mail, watch, play] if was_sent_by_mail(name) else [watch, play, *by_mail]
    verdict, _, *details = findings(save)
    _offer(games, save, name, [(f"Verified {verdict}", "good"), *details], choices or [watch])


def _offer(
    games: LocalGames, save: Save, name: str, said: list[Span | str], choices: list[Choice]
) -> None:
    # Not who won: the replay will tell.
    stage = "finished" if save.history.head.state.over else summary_of(save).progress
    what = f"{save.game.title}: {', '.join(save.names)}; {stage}."
    games.app.open(Dialog(name, [what, *said], choices))


def _watch(games: LocalGames, save: Save) -> Choice:
    return Choice("Watch the replay", lambda: games.app.open(games.replay(save)))


def _move_on(games: LocalGames, sent: Save, name: str) -> None:
    received = receive(games.saves, sent, name)
    if received.outcome == "moved on" and not received.warnings:
        games.resume(received.path)
        games.app.say(f"Verified. Your copy has moved on to step {sent.history.head.step}.")
        return
    lines: list[Span | str] = [*received.words, *((line, "bad") for line in received.warnings)]
    choices = [Choice("Open your copy", partial(games.resume, received.path)), _watch(games, sent)]
    if other := received.other:
        choices.append(Choice("Play on in theirs", partial(games.resume, other)))
    games.app.open(Dialog(name, lines, choices))
