"""Jumanji's panels, put together."""

from collections.abc import Sequence

from core.game import Names, SeenEvent
from core.jumanji import events
from core.jumanji.state import View
from core.jumanji.text import ask, standing
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Rect, clip
from tui.render.panels.game_panels import (
    GameLayout,
    GamePanels,
    PageShape,
    Placed,
    RaceScene,
    Scene,
    stacked,
    style_sheet,
)
from tui.render.panels.jumanji.board import Board
from tui.render.panels.jumanji.colours import COLOURS
from tui.render.panels.jumanji.ending import Ending
from tui.render.panels.jumanji.grid import DoomsdayGrid
from tui.render.panels.jumanji.hand import Hand
from tui.render.panels.picking import Answer, Picker, one_of
from tui.render.panels.question import QuestionLine

_READY = " Ready… ", "black on amber bold"
_GO = " GO! ", "black on green bold"
_OH_NO = " Oh no! ", "white on red bold"


class JumanjiLayout(GameLayout):
    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    upper_parts = Board, DoomsdayGrid, Hand

    def classes_for(self, scene: Scene[View]) -> set[str]:
        # Nobody reads the log in a live rescue, so the dice and the keys get its room.
        return {"racing"} if scene.race else set()


def picker_for(view: View, legal: Sequence[str], names: Names) -> Picker | None:
    if view.decision == "timer" and view.rescue:
        who = "Jungle! All need" if view.rescue.in_jungle else "Rescue needs"
        question = f"{who} {view.rescue.card.item.upper()} or HOURGLASS."
        return one_of(question, {"timer": Answer("Turn the timer", "timer")})
    if view.decision != "rhino":
        return None
    answers = {
        move: Answer(f"Block {clip(name, 12)}, {standing(view, seat)}", move)
        for seat, name in enumerate(names, 1)
        if (move := f"rhino {seat}") in legal
    }
    return one_of(ask(view, view.seat, names).text, answers, "pawn")


def race_line(scene: Scene[View], race: RaceScene) -> QuestionLine:
    """The rule during the countdown, and then what to look for, or who has thrown a match away."""
    view = scene.view
    rescue = view.rescue
    assert rescue is not None
    sign = _READY if race.countdown else _GO
    wanted = f"{rescue.card.item.upper()} or HOURGLASS"
    text = f"The rescuers need {wanted}."
    if race.keys and race.countdown:
        text = "Throw to a match, then hands off! Quick eyes earn a throw."
    elif race.keys:
        text = f"Throw {wanted}, then hands off!"
    if lost := [each for each in rescue.thrown_away if not rescue.matched(each[0])]:
        seat, throw = lost[-1]
        sign = _OH_NO
        face = rescue.dice[seat - 1][throw - 1]
        text = f"{clip(scene.names[seat - 1], 12)} threw away the {face.upper()}!"
    return QuestionLine([sign], text, button=race.button, ink="text on bar bold")


def seconds(seen: SeenEvent) -> float:
    match seen.event:
        case events.MovementRolled():
            return 0.5
        case events.PawnMoved(seat, to):
            return 0.08 * abs(to - int(seen.before.pawns[seat - 1]))
        case events.CardDrawn():
            return 0.9
        case events.RescueRolled():
            return 0 if seen.after.setup.live else 0.4 / len(seen.after.rescue.rescuers)
        case events.RescueFailed() | events.TimeRanOut():
            return 0.7
        case events.Rescued() | events.RhinoPlaced() | events.PawnHeld():
            return 0.5
    return 0


def on_a_page(players: int, shape: PageShape) -> Placed:
    if shape == "wide":
        return (
            (Board, Rect(0, 0, 80, 30)),
            (DoomsdayGrid, Rect(0, 30, 34, 8)),
            (Hand, Rect(36, 30, 44, 8)),
        )
    # Four tracks leave a short page no room for the movement die's picture.
    hand = 5 if shape == "short" and players == 4 else 8
    board = (30 if shape == "tall" else 22) - hand
    return stacked((Board, board), (DoomsdayGrid, 1), (Hand, hand))


def changed_by(seen: SeenEvent) -> list[str]:
    match seen.event:
        case events.PawnMoved(seat) | events.PawnHeld(seat) | events.RhinoPlaced(seat):
            return [f"pawn {seat}"]
        case events.RescueFailed():
            return [f"doom {len(seen.after.grid)}"]
    return []


JUMANJI_PANELS = GamePanels(
    layout=JumanjiLayout,
    ending=Ending,
    legend="◣ wakes the rhino, and ♣ is jungle. On 58 the others must roll a 5 or an 8. Any "
    "other space draws a card. The top bar has the spaces to go.",
    on_a_page=on_a_page,
    changed_by=changed_by,
    poster=lambda: [read_art(__file__)[name] for name in ("rhino", "hourglass", "sabre", "die")],
    picker=picker_for,
    race_line=race_line,
    seconds=seconds,
    colours=COLOURS,
)
