"""The Jumanji table, put together."""

from core.game import SeenEvent
from core.jumanji import events
from tui.drawing.art import read_art
from tui.drawing.canvas import Rect
from tui.panels.game_panels import GamePanels, GameTable, Placed, style_sheet
from tui.panels.jumanji.board import Board
from tui.panels.jumanji.colours import COLOURS
from tui.panels.jumanji.ending import Ending
from tui.panels.jumanji.grid import DoomsdayGrid
from tui.panels.jumanji.hand import Hand


class JumanjiTable(GameTable):
    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    parts = Board, DoomsdayGrid, Hand


def seconds(seen: SeenEvent) -> float:
    match seen.event:
        case events.MovementRolled():
            return 0.5
        case events.PawnMoved(seat, to):
            return 0.08 * abs(to - int(seen.before.pawns[seat - 1]))
        case events.CardDrawn():
            return 0.9
        case events.RescueRolled():
            return 0.25 if seen.after.setup.live else 0.4 / len(seen.after.rescue.rescuers)
        case events.RescueFailed() | events.TimeRanOut():
            return 0.7
        case events.Rescued() | events.RhinoPlaced() | events.PawnHeld():
            return 0.3
    return 0


def on_a_page(players: int, width: int) -> Placed:
    if width >= 80:
        return (
            (Board, Rect(0, 0, width, 30)),
            (DoomsdayGrid, Rect(0, 30, 34, 7)),
            (Hand, Rect(36, 30, width - 36, 7)),
        )
    # 47 by 22 is the smallest size that shows the whole board.
    return (
        (Board, Rect(0, 0, 47, 22)),
        (DoomsdayGrid, Rect(0, 22, 47, 1)),
        (Hand, Rect(0, 23, 47, 6)),
    )


JUMANJI_PANELS = GamePanels(
    table=JumanjiTable,
    ending=Ending,
    legend="A grey space wakes the rhino, and a green one is jungle. On 5/8 the others must roll "
    "a 5 or an 8. The number beside each letter is the spaces to go.",
    on_a_page=on_a_page,
    poster=lambda: [read_art(__file__)[name] for name in ("rhino", "hourglass", "sabre", "die")],
    prompt_rows=3,
    seconds=seconds,
    colours=COLOURS,
)
