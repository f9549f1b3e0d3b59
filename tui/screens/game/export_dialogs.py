"""The dialogs for an export: what it may show, and where it goes."""

import asyncio
import os
from functools import partial
from pathlib import Path

from core.errors import Refusal
from core.events import SPECTATOR
from saves.disk.writing import create_file, free_path, require_free
from saves.library.folder import SUFFIX
from saves.log.exports import export
from tui.screens.common.dialogs import Dialog
from tui.screens.common.entry import Entry
from tui.screens.common.replies import lines_of
from tui.session.session import Session
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


def ask_for_export(app: BaseApp, session: Session) -> None:
    ask_where = partial(_ask_where, app, session)
    if session.over:
        ask_where(SPECTATOR)
        return
    kinds = [Choice("For a spectator: no spoilers", partial(ask_where, SPECTATOR))]
    if secrets := session.game.wording.secrets:
        kinds += [
            Choice(f"For {session.names[seat - 1]}: only their {secrets}", partial(ask_where, seat))
            for seat in session.seats
        ]
    if session.venue.may_export_dice:
        in_full = partial(ask_where, SPECTATOR, full=True)
        kinds.append(Choice("In full, with the dice to come", in_full))
    note = session.venue.export_note()
    app.open(Dialog(note.title, lines_of(note), kinds, opener="export"))


def _ask_where(app: BaseApp, session: Session, seat: int, *, full: bool = False) -> None:
    data = export(session.save, seat, full=full)

    async def write(as_page: bool, typed: str) -> None:
        if not typed:
            raise Refusal("Type a file name.")
        from tui.web.page import web_page  # Rarely needed.

        path = Path(os.path.expanduser(typed))
        require_free(path)
        content = data
        if as_page:
            content = await asyncio.to_thread(web_page, data, seat)
        create_file(path, content)
        app.say(f"Exported to {path.absolute()}")

    def ask_for_a_name(offered: str, as_page: bool) -> None:
        app.open(Entry("Export to", [], partial(write, as_page), str(free_path(Path(offered)))))

    choices = []
    if name := session.venue.export_name:
        choices = [
            Choice("To a file", partial(ask_for_a_name, f"{name}-export{SUFFIX}", False)),
            Choice("To a web page, for any browser", partial(ask_for_a_name, f"{name}.html", True)),
        ]
    choices.append(Choice("To the clipboard", partial(app.copy, data.decode())))
    note = session.venue.export_note()
    app.open(Dialog(note.title, lines_of(note), choices))
