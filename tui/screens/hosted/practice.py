"""At a server: a finished game tried again from some step, against bots. It is not kept."""

from functools import partial

from msgspec.structs import replace

from core.errors import Refusal
from core.history import Position
from saves.log.exports import branch
from saves.log.open_game import OpenGame
from tui.drawing.canvas import Span
from tui.screens.common.dialogs import Dialog
from tui.screens.game.screen import GameScreen
from tui.screens.replay.playback import Playback
from tui.session.session import Session
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice

_NOT_KEPT = "This is practice, and it is not kept."


def playback_with_practice(app: BaseApp, session: Session) -> Playback:
    return Playback(
        session.save,
        session.viewer,
        session.seats,
        partial(_practise, app, session),
        session.allows_help,
        turn=session.room.review_turn,
        can_take_over=session.over,
    )


def _practise(app: BaseApp, at_table: Session, position: Position, new_dice: bool) -> None:
    """You have the seat that is due."""
    if not at_table.over:
        raise Refusal("At a server, a game can be tried again only once it is over.")
    save = branch(at_table.save, position, new_dice=new_dice)
    own = save.game.due(position.state)[0]
    seats = enumerate(save.header.seats, 1)
    players = (replace(p, bot=None if seat == own else p.bot or "normal") for seat, p in seats)
    save.header, save.humans = replace(save.header, seats=tuple(players), undo="free"), (own,)
    session = Session.at_one_terminal(OpenGame(save), app.preferences, app.clock)
    session.room.bot_turn = at_table.room.bot_turn
    session.room.review_turn = at_table.room.review_turn
    app.start_over(GameScreen(session, _PracticeVenue(app, session)))
    app.say(_NOT_KEPT)


class _PracticeVenue:
    def __init__(self, app: BaseApp, session: Session) -> None:
        self._app, self._session = app, session

    def save_dialog(self) -> Dialog:
        return Dialog("Practice", [_NOT_KEPT], opener="save")

    def export_note(self) -> list[Span | str]:
        return [_NOT_KEPT]

    def ways_to_export(self, data: bytes, seat: int) -> list[Choice]:
        return []

    def playback(self) -> Playback:
        return playback_with_practice(self._app, self._session)

    def news(self) -> list[str]:
        return [_NOT_KEPT]

    def offer_rematch(self) -> None:
        """Nobody else is here."""

    async def rematch(self) -> None:
        raise Refusal("This was practice. The lobby has new tables.")

    async def leave(self) -> None:
        await self._session.room.stop()
