"""The lobby's dialogs: passes, and bringing a save."""

import asyncio
from collections.abc import Callable
from functools import partial

from core.errors import Refusal
from saves.files import size_text
from saves.save import Save
from saves.verifying import verified
from tui.drawing.canvas import Span
from tui.hosting import limits, membership
from tui.hosting.visitor import Visitor
from tui.screens.dialogs import Dialog, confirm
from tui.screens.entry import Entry
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


def ask_about_devices(app: BaseApp, visitor: Visitor) -> None:
    registry, account = visitor.registry, visitor.account

    async def give(revoke: bool) -> None:
        text = await membership.give_pass(registry, account, revoke=revoke)
        line = visitor.ssh_line(screen=True, user=text)
        lines: list[Span | str] = [
            "Type this on the other device, and show it to nobody:",
            (line, "info bold"),
        ]
        app.open(
            Dialog("Your pass", lines, [Choice("Done"), Choice("Copy it", partial(app.copy, line))])
        )

    async def link(typed: str) -> None:
        said = await membership.link_by_pass(registry, account, typed, visitor.origin)
        visitor.parting_words = f"{said} {visitor.parting_words}".strip()
        app.say(said)

    choices = [Choice("Get a pass for another device", partial(give, False))]
    if account.credential.kind == "key":
        entry = partial(Entry, "Link this key", ["Type a pass of the player that you are."], link)
        choices.append(Choice("Link this key, with a pass", lambda: app.open(entry())))
    warning = "Your other passes and linked keys stop working, and you get a new pass."
    yes = Choice("Yes, revoke them", partial(give, True))
    choices.append(Choice("Revoke my other passes", partial(confirm, app, "Revoke?", warning, yes)))
    app.open(Dialog("Other devices", [], choices))


class PasteDialog(Dialog):
    def __init__(self, visitor: Visitor, take: Callable[[Save], object]) -> None:
        line = f"{visitor.ssh_line('import')} < SAVE", "info"
        super().__init__("Bring a save", ["Paste a whole save now, or send its file with:", line])
        self._visitor, self._take = visitor, take
        visitor.expects_upload = True

    def on_unmount(self) -> None:
        self._visitor.expects_upload = False

    def paste(self, text: str) -> None:
        if len(data := text.encode()) > limits.UPLOAD_BYTES:
            raise Refusal(f"The paste is too large: the limit is {size_text(limits.UPLOAD_BYTES)}.")
        self.app.do(partial(self._verify, data))

    async def _verify(self, data: bytes) -> None:
        try:
            save = await asyncio.to_thread(verified, data, "The paste")
        except Refusal as fault:
            # A terminal that does not mark its pastes sends them in parts.
            raise Refusal(f"{fault} If the save is whole, send its file with that line.") from None
        self._take(save)
