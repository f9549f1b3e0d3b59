"""What a game's panels offer to the screens, and all that the screens tell them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from textual.widget import Widget

from core.game import SeenEvent
from tui.drawing.art import Art
from tui.drawing.canvas import Rect, Span, cells
from tui.drawing.palette import Colours
from tui.widgets.panel import Panel

V = TypeVar("V")


class Arranger(Protocol):
    """Lets a player rearrange pieces with the keys, and turns that into moves."""

    def steer(self, action: str) -> None: ...

    def press(self, view: Any) -> str | None:
        """Picks up a piece or puts it down. Returns the move, once there is one."""

    def let_go(self) -> bool:
        """Puts back the piece in hand. Returns whether there was one."""

    def point_at(self, place: int) -> None: ...

    def instruction(self, view: Any) -> str: ...


class Scene(Struct, Generic[V], kw_only=True):
    """All that the panels draw from: a seat's view, and what the screen is doing with it."""

    # This comes first, so that the scenes of two games compare as unequal at once.
    game_id: str = ""
    view: V
    names: Sequence[str]
    letters: Sequence[str]
    # The event that is being played out, and how far along it is, from 0 to 1.
    seen: SeenEvent | None = None
    progress: float = 1.0
    # The highlighted move, for panels to show what it would do.
    move: str = ""
    odds: bool = False
    # In a race: the time that is left, from 1 to 0.
    time_left: float | None = None
    arranger: Any = None

    @property
    def event(self) -> Any:
        return self.seen.event if self.seen else None

    def chip(self, seat: int) -> Span:
        """The seat's letter on the seat's colour."""
        return f" {self.letters[seat - 1]} ", seat_ink(seat)


class GamePanel(Panel[Scene[V]]):
    """A part of a game's table. It draws from a seat's view, and decides nothing."""

    # The events that it animates. It is not drawn again for the frames of any other.
    animates: ClassVar[tuple[type, ...]] = ()

    def show(self, scene: Scene[V]) -> None:
        if scene.seen and not isinstance(scene.event, self.animates):
            scene = replace(scene, seen=None, progress=1.0)
        super().show(scene)


class GameTable(Widget):
    """A game's panels, and the desk with the log and the prompt. Its style sheet places them."""

    BLANK = True
    parts: ClassVar[Sequence[type[GamePanel[Any]]]]

    def __init__(self, desk: Widget) -> None:
        self.panels = [part() for part in self.parts]
        super().__init__(*self.panels, desk)

    def show(self, scene: Scene[Any]) -> None:
        for panel in self.panels:
            if panel.display:
                panel.show(scene)


class MoveClicked(Struct, frozen=True):
    """A click on a piece. It stands for the moves that contain `word`."""

    word: str


class PlaceClicked(Struct, frozen=True):
    """A click on a place whose piece can be rearranged."""

    place: int


class Overview(Struct, frozen=True):
    """A picture of where everyone is, for a game whose table has no room for it."""

    name: str
    panel: Callable[[Scene[Any]], Widget]


# Classes of panel, each with its place on a web page.
Placed = Sequence[tuple[type[GamePanel[Any]], Rect]]


class GamePanels(Struct, frozen=True):
    """All that the screens and the web page need in order to show one game."""

    table: type[GameTable]
    # How the game ended. It has the whole screen while its scene's progress runs to 1.
    ending: type[GamePanel[Any]]
    # What the signs on the board mean, for the help.
    legend: str
    # Where the panels go on a web page, for so many players and about 80 or 40 columns.
    on_a_page: Callable[[int, int], Placed]
    # Some pictures that show what the game is like.
    poster: Callable[[], Sequence[Art]] = list
    # The rows that most prompts need. They are kept free, since a new layout takes 4 ms.
    prompt_rows: int = 2
    # How long an event takes to play out.
    seconds: Callable[[SeenEvent], float] = lambda seen: 0
    # The game's own colours under "", and under a theme's name what that theme changes in them.
    colours: Mapping[str, Colours] = {}
    # What the game's own theme changes in the shared colours.
    theme: Colours = {}
    overview: Overview | None = None
    arranger: Callable[[], Arranger] | None = None


def style_sheet(beside: str) -> str:
    """The text of the .tcss file that has the same name as this module's file."""
    return Path(beside).with_suffix(".tcss").read_text(encoding="utf-8")


def seat_ink(seat: int) -> str:
    return f"black on seat{seat} bold"


def letters_for(names: Sequence[str]) -> tuple[str, ...]:
    """A letter for each pawn: the first of its player's name that is free, or else the seat."""
    letters: list[str] = []
    for seat, name in enumerate(names, 1):
        usable = (c for c in cells(name.upper()) if c.isalpha() and c.isascii())
        letters.append(next((c for c in usable if c not in letters), str(seat)))
    return tuple(letters)


def tumbling(faces: Sequence[Any], progress: float) -> Any:
    """The face that a die shows while it is still rolling."""
    return faces[int(progress * 7) * 3 % len(faces)]
