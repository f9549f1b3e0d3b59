"""What a player can do to a server's table, in its waiting room and in its game."""

from functools import partial

from tui.hosting.players.visitor import Visitor
from tui.hosting.registry.table import HostedTable, Presence
from tui.hosting.tables import making, seating
from tui.screens.common.dialogs import confirm
from tui.widgets.app import BaseApp
from tui.widgets.controls import Choice


def title_of(table: HostedTable) -> str:
    name = table.record.rules.name
    return f"Table {table.code}: {name}" if name else f"Table {table.code}"


def ways_out(app: BaseApp, visitor: Visitor, presence: Presence) -> list[Choice]:
    table, registry, account, choices = presence.table, visitor.registry, visitor.account, []

    async def give_up() -> None:
        await seating.give_up_seat(registry, table, account)
        await visitor.let_bots_finish(table)

    if presence.seat and table.record.free_seats:
        choices.append(Choice("Give up my seat", give_up))
    elif presence.seat and not table.over:
        warning = "A bot plays your seat to the end, and you cannot come back to it."
        yes = Choice("Yes, leave for good", give_up)
        choices.append(Choice("Leave for good", partial(confirm, app, "Leave?", warning, yes)))
    if account.id == table.record.maker:
        warning = "It ends for everyone. Its players are told, and can still export the game."
        yes = Choice("Yes, close it", partial(making.close_table, registry, table, account))
        choices.append(Choice("Close the table", partial(confirm, app, "Close?", warning, yes)))
    return choices
