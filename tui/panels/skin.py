"""What a game's panels offer to the screens, and all that the screens tell them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from core.narration import SeenEvent
from tui.drawing.canvas import Canvas, Rect, Span, cells

V = TypeVar("V")


class Arranger(Protocol):
    """Turns keys into rearranging moves."""

    def steer(self, action: str) -> None: ...

    def press(self, view: Any) -> str | None:
        """Pick up or put down. Returns the move, once there is one."""

    def let_go(self) -> bool:
        """Put back what is in hand. False if nothing was."""

    def point_at(self, place: int) -> None: ...

    def instruction(self, view: Any) -> str: ...


class Scene(Struct, Generic[V], kw_only=True):
    view: V
    names: Sequence[str]
    letters: Sequence[str]
    # The event that is being played out, and how far along it is, from 0 to 1.
    seen: SeenEvent | None = None
    progress: float = 1.0
    # The highlighted move, for panels to show what it would do.
    move: str = ""
    odds: bool = False
    # In a live rescue: the sand that is left, from 1 to 0.
    sand: float | None = None
    arranger: Any = None
    # What a click on a move's piece does, and a click on a place to rearrange.
    click_move: Callable[[str], Awaitable[None] | None] | None = None
    click_place: Callable[[int], Awaitable[None] | None] | None = None

    @property
    def event(self) -> Any:
        return self.seen.event if self.seen else None

    def chip(self, seat: int) -> Span:
        return f" {self.letters[seat - 1]} ", seat_ink(seat)


class Overview(Struct, frozen=True):
    """A picture of where everyone is, for a game whose table has no room for it."""

    name: str
    size: Callable[[Any], tuple[int, int]]
    draw: Callable[[Canvas, Rect, Scene[Any]], None]


class Skin(Struct, frozen=True):
    theme: str
    # Draws the table, and returns the room that is left for the log and the prompt.
    draw: Callable[[Canvas, Rect, Scene[Any]], Rect]
    # How long an event takes to play out.
    seconds: Callable[[SeenEvent], float]
    # A seat's figure for the title bar.
    standing: Callable[[Any, int], str]
    # Draws how the game ended, and returns the rows used.
    draw_result: Callable[[Canvas, Rect, Scene[Any]], int]
    # What the signs on the board mean, for the help.
    legend: str
    overview: Overview | None = None
    arranger: Callable[[], Arranger] | None = None
    has_notes: bool = False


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
    """What a die shows on its way to rest."""
    return faces[int(progress * 7) * 3 % len(faces)]
