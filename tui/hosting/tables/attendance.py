"""Who is at a table and how its clock stands, which is the same for every screen there."""

from tui.hosting.registry.table import HostedTable
from tui.play.seen.description import Circumstances, ClockShown
from tui.play.seen.talk import Talk


def circumstances_at(table: HostedTable) -> Circumstances:
    record = table.record
    people = (number for number, seat in enumerate(record.seats, 1) if not seat.bot)
    away = (seat for seat in people if not table.presence_in(seat))
    return Circumstances(
        allows_help=not record.rules.no_help,
        has_others_online=True,
        statuses=dict.fromkeys(away, "away") | dict.fromkeys(record.stand_ins, "bot"),
        clock=clock_of(table),
        overdue=overdue_at(table),
        talk=Talk(table.remarks, table.watchers),
    )


def overdue_at(table: HostedTable) -> list[int]:
    return [seat for seat in table.due if table.seconds_left(seat) == 0]


def clock_of(table: HostedTable) -> ClockShown | None:
    countdown = table.countdown
    if not countdown:
        return None
    left = table.time_left or 0
    return ClockShown(countdown.words if left else "time up", left <= short_seconds(table))


def short_seconds(table: HostedTable) -> float:
    """With this little time left, a player is warned."""
    allowed = table.seconds_allowed
    if allowed <= 120:
        return min(30, allowed / 2)
    return 60 if allowed <= 4 * 3600 else 3600
