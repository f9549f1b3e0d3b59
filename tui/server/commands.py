"""What the server's commands do. No command takes a path, and none reaches a shell."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial

from core.errors import Refusal
from core.events import FEWEST_PLAYERS, MOST_PLAYERS
from core.games import game_named
from core.narration import narrator
from core.players import seat_players
from core.text import as_meant, listed
from saves.log.open_game import NEW_DICE
from saves.log.save import Save, new_save
from saves.log.verifying import report, verified
from tui import __version__
from tui.hosting.players import membership
from tui.hosting.registry.table import Role
from tui.hosting.store.entries import HouseRules, unnamed
from tui.hosting.tables import lobby_rows, making, seating, talk
from tui.hosting.tables.standings import standings
from tui.hosting.times import ago, read_clock
from tui.reports.position import position_lines
from tui.server.ssh_session import SshSession
from tui.server.usage import help_text, parse
from tui.session.session import about_the_talk
from tui.terminal.abilities import can_draw


async def run_command(ssh: SshSession) -> None:
    args = parse(ssh.channel.command)
    await ssh.visitor.catch_up()
    # The lobby and a table have places of their own for this.
    if args.command not in ("lobby", "join", "watch", "link"):
        _advise_a_namesake(ssh)
        news = await membership.take_notices(ssh.registry, ssh.account)
        own = ssh.registry.tables_of(ssh.account.id)
        news += [seating.held(table) for table in own if table.is_held_for(ssh.account.id)]
        ssh.channel.write(dict.fromkeys(news), error=True)
    await _COMMANDS[args.command](ssh, args)


def _advise_a_namesake(ssh: SshSession) -> None:
    if ssh.account.namesake:
        advice = seating.advice_for_a_namesake(ssh.account)
        ssh.channel.write([advice, f"Until then you are {ssh.account.name}."], error=True)


async def _lobby(ssh: SshSession, args: Namespace) -> None:
    if can_draw(ssh.channel.term):
        await ssh.show()
    else:
        ssh.channel.write(["The lobby needs a terminal: add -t to ssh."])
        await _help(ssh, args)


async def _new(ssh: SshSession, args: Namespace) -> None:
    if not FEWEST_PLAYERS <= args.seats <= MOST_PLAYERS:
        raise Refusal(f"A table has {FEWEST_PLAYERS} to {MOST_PLAYERS} seats, not {args.seats}.")
    if not 0 <= args.bots < args.seats:
        raise Refusal(f"--bots counts among the seats, so here it takes 0 to {args.seats - 1}.")
    people = map(unnamed, range(1, args.seats - args.bots + 1))
    players = seat_players([*people, *["bot:normal"] * args.bots])
    save = new_save(game_named(args.game), players, dict(args.option), undo=args.undo)
    await _open(ssh, save, _house_rules(args))


async def _import(ssh: SshSession, args: Namespace) -> None:
    if ssh.channel.term is not None:
        raise Refusal(f"Send the save without -t: {ssh.visitor.ssh_line('import')} < SAVE")
    rules = _house_rules(args)
    save = await asyncio.to_thread(verified, await ssh.channel.read_all(), "The upload")
    verdict = report(save, "The upload")
    making.set_undo(save, args.undo or save.header.undo)
    await _open(ssh, save, rules)
    ssh.channel.write(verdict, error=True)
    if not (save.history.head.seed or save.history.head.state.over):
        ssh.channel.write([NEW_DICE], error=True)
    if save.header.undo == "free" and not args.undo:
        ssh.channel.write(
            ["Anyone can undo anything here, unless you add --undo fair."], error=True
        )


def _house_rules(args: Namespace) -> HouseRules:
    clock = 0 if args.clock is None else read_clock(args.clock)
    return HouseRules(making.table_name(" ".join(args.name)), args.private, clock, args.no_help)


async def _open(ssh: SshSession, save: Save, rules: HouseRules) -> None:
    table = await making.open_table(ssh.registry, save, ssh.account, rules)
    ssh.channel.write([table.code, ssh.visitor.invitation(table)])


async def _attend(ssh: SshSession, args: Namespace, role: Role) -> None:
    table = ssh.registry.find(args.code)
    presence = await ssh.visitor.attend(table, role, getattr(args, "seat", 0))
    _advise_a_namesake(ssh)
    if can_draw(ssh.channel.term) and not args.plain:
        await ssh.show(presence)
    else:
        await ssh.in_lines(presence)


async def _show(ssh: SshSession, args: Namespace) -> None:
    table = ssh.registry.find(args.code)
    seat = table.access(ssh.account.id).require_viewer()
    save = await ssh.registry.read(table)
    ssh.channel.write(position_lines(save, save.history.head, seat, args.json))


async def _do(ssh: SshSession, args: Namespace) -> None:
    table = ssh.registry.find(args.code)
    seat = table.access(ssh.account.id).require_viewer()
    async with ssh.visitor.passing(table) as presence:
        session = ssh.visitor.session_at(presence)
        room, start = session.room, session.room.version
        if seat not in room.open_game.due:
            session.require_decision()
        move = as_meant(" ".join(args.move), room.open_game.moves(seat))
        if session.is_held:
            room.open_game.plan_move(seat, move)  # Refuses before the seat is taken back.
            await seating.take_seat(ssh.registry, presence)
        await room.move(seat, move, start)
        ssh.channel.write(await room.play_bots(), error=True)
        if not args.json:
            ssh.channel.write([*narrator.tell_from(room.history, start, seat, room.names), ""])
        ssh.channel.write(position_lines(session.save, room.history.head, seat, args.json))


async def _wait(ssh: SshSession, args: Namespace) -> None:
    async def until_due() -> None:
        while not lobby_rows.waiting_for(registry, player):
            await changed.wait()
            changed.clear()
            await ssh.visitor.catch_up()
        ssh.channel.write([lobby_rows.listed_for(registry, player, 0)[0].as_line()])

    registry, player, changed = ssh.registry, ssh.account.id, asyncio.Event()
    registry.lobbies.watchers[changed.set] = player
    try:
        if not await ssh.unless_dismissed(until_due()):
            raise Refusal("It is not your move yet.")
    finally:
        del registry.lobbies.watchers[changed.set]


async def _say(ssh: SshSession, args: Namespace) -> None:
    await talk.say(ssh.registry, ssh.registry.find(args.code), ssh.account, args.text)


async def _talk(ssh: SshSession, args: Namespace) -> None:
    table, now = ssh.registry.find(args.code, closed_too=True), ssh.registry.clock.utc()
    said = await talk.read_talk(ssh.registry, table, ssh.account)
    ssh.channel.write(f"{remark.text}  ({ago(now - remark.time)})" for remark in said)
    ssh.channel.write(about_the_talk(said, table.watchers), error=True)


async def _export(ssh: SshSession, args: Namespace) -> None:
    table = ssh.registry.find(args.code, closed_too=True)
    save = await ssh.registry.read(table)
    data = table.access(ssh.account.id).export(save)
    ssh.channel.send(data.replace(b"\n", ssh.channel.line_end.encode()))


async def _leave(ssh: SshSession, args: Namespace) -> None:
    table = ssh.registry.find(args.code)
    ssh.channel.write([await seating.give_up_seat(ssh.registry, table, ssh.account)])
    await ssh.visitor.let_bots_finish(table)


async def _close(ssh: SshSession, args: Namespace) -> None:
    await making.close_table(ssh.registry, ssh.registry.find(args.code), ssh.account)
    ssh.channel.write(["The table is closed."])


async def _list(ssh: SshSession, args: Namespace) -> None:
    rows = lobby_rows.listed_for(ssh.registry, ssh.account.id)
    if args.json:
        ssh.channel.write([json.dumps([row.as_json() for row in rows])])
    else:
        none = "There are no tables. To make one: new GAME --seats 2"
        ssh.channel.write([row.as_line() for row in rows] or [none])
        if due := [row.table.code for row in rows if row.your_move]:
            ssh.channel.write([f"It is your move at {listed(due)}."], error=True)


async def _pass(ssh: SshSession, args: Namespace) -> None:
    text = await membership.give_pass(ssh.registry, ssh.account, revoke=args.revoke)
    ssh.channel.write([text, ssh.visitor.ssh_line(screen=True, user=text)])
    if args.revoke:
        ssh.channel.write([membership.what_still_works(ssh.account)], error=True)


async def _link(ssh: SshSession, args: Namespace) -> None:
    holder = await membership.holder_of(ssh.registry, ssh.account, args.typed_pass)
    ssh.channel.write([await membership.link(ssh.registry, ssh.account, holder)])
    ssh.visitor.parting_words = ""


async def _standings(ssh: SshSession, args: Namespace) -> None:
    ssh.channel.write(standings(ssh.registry))


async def _version(ssh: SshSession, args: Namespace) -> None:
    ssh.channel.write([f"jungletable {__version__}"])


async def _help(ssh: SshSession, args: Namespace) -> None:
    ssh.channel.write(help_text(ssh.visitor.ssh_line()))


_COMMANDS: dict[str, Callable[[SshSession, Namespace], Awaitable[None]]] = {
    "lobby": _lobby,
    "list": _list,
    "new": _new,
    "import": _import,
    "join": partial(_attend, role="playing"),
    "watch": partial(_attend, role="watching"),
    "show": _show,
    "do": _do,
    "wait": _wait,
    "say": _say,
    "talk": _talk,
    "export": _export,
    "leave": _leave,
    "close": _close,
    "pass": _pass,
    "link": _link,
    "standings": _standings,
    "version": _version,
    "help": _help,
}
