"""What a game's panels offer to the screens, and all that the screens tell them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from textual.widget import Widget

from core.game import Names, SeenEvent
from tui.play.seen.sight import Sight
from tui.render.drawing.art import Art
from tui.render.drawing.canvas import Canvas, Rect, Span, cells
from tui.render.drawing.palette import Colours
from tui.render.panels.picking import Picker, SpotClicked
from tui.render.panels.question import Button, QuestionLine
from tui.render.widgets.panel import Panel

V = TypeVar("V")


class RaceScene(Struct, frozen=True):
    """The running clock of a race, and the dice that are not settled yet."""

    # The whole seconds until it starts, or 0 once it has.
    countdown: int
    seconds_left: int
    # From 1 at the start to 0 at the end.
    time_left: float
    # By seat, for each die in the air: a number that goes up with each frame.
    in_the_air: Mapping[int, int]
    # By seat: a hit that has landed, and is not in the view yet, since it can still be lost.
    hits: Mapping[int, str]
    # By seat, for those that play at this terminal: its key, and that key as it is shown.
    keys: Mapping[int, tuple[str, str]]
    # On an upright screen, a player who is alone throws with the question's button.
    button: Button | None = None


class Tag(Struct, frozen=True):
    """A label that is stuck on a piece or a card. Where there is no room, only its sign is."""

    sign: str
    words: str
    ink: str


POINTER = Tag("»", "", "black on mist bold")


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
    # The decision that is being made at this terminal.
    picker: Picker | None = None
    odds: bool = False
    race: RaceScene | None = None
    # By the spot of a picker, or by what a lesson is about.
    tags: Mapping[str, Tag] = {}
    # On an upright screen every target is high enough for a finger. Without keys, none is named.
    upright: bool = False
    has_keys: bool = True

    @property
    def event(self) -> Any:
        return self.seen.event if self.seen else None

    def at_rest(self) -> "Scene[V]":
        """The scene with only the position: no animation, decision or race."""
        return replace(self, seen=None, progress=1.0, picker=None, race=None)

    def chip(self, seat: int) -> Span:
        """The seat's letter on the seat's colour."""
        return f" {self.letters[seat - 1]} ", seat_ink(seat)


def scene_of(sight: Sight) -> Scene[Any]:
    names = sight.names
    letters = letters_for(tuple(names))
    return Scene(game_id=sight.game_id, view=sight.view, names=names, letters=letters)


class GamePanel(Panel[Scene[V]]):
    """A part of a game's layout. It draws from a seat's view, and decides nothing."""

    # The events that it animates. It is not drawn again for the frames of any other.
    animates: ClassVar[tuple[type, ...]] = ()

    def show(self, scene: Scene[V]) -> None:
        super().show(self.needed_of(scene))

    def finish(self, canvas: Canvas, scene: Scene[V]) -> None:
        for spot, tag in scene.tags.items():
            if place := canvas.places.get(spot) or canvas.place_of(SpotClicked(spot)):
                _draw_tag(canvas, place, tag)

    def needed_of(self, scene: Scene[V]) -> Scene[V]:
        """The scene without what this panel does not draw, so that fewer changes redraw it."""
        if scene.seen and not isinstance(scene.event, self.animates):
            return replace(scene, progress=1.0)
        return scene


def _draw_tag(canvas: Canvas, place: Rect, tag: Tag) -> None:
    label = f" {tag.sign} {tag.words} "
    if tag.words and place.height > 3 and place.width >= len(label) + 4:
        # On a picture, or else below the words.
        canvas.put(place.x, place.y + (1 if place.height > 5 else 3), label, tag.ink)
        return
    canvas.put(max(0, place.x - 1), place.y, tag.sign, tag.ink)
    if tag is POINTER:
        canvas.put(min(place.right, canvas.area.width - 1), place.y, "«", tag.ink)


class GameLayout(Widget):
    """A game's panels, the question's line and the desk. Its style sheet places them."""

    BLANK = True
    # The panels that come before the question's line, and those between that and the desk.
    upper_parts: ClassVar[Sequence[type[GamePanel[Any]]]]
    lower_parts: ClassVar[Sequence[type[GamePanel[Any]]]] = ()

    def __init__(self, question: Widget, desk: Widget) -> None:
        upper = [part() for part in self.upper_parts]
        lower = [part() for part in self.lower_parts]
        self.panels = [*upper, *lower]
        super().__init__(*upper, question, *lower, desk)

    def classes_for(self, scene: Scene[Any]) -> set[str]:
        """The classes for its style sheet that a scene calls for."""
        return set()

    def show(self, scene: Scene[Any]) -> None:
        if (classes := self.classes_for(scene)) != self.classes:
            self.set_classes(classes)
        for panel in self.panels:
            if panel.display:
                panel.show(scene)


class Overview(Struct, frozen=True):
    """A picture of where everyone is, for a game whose layout has no room for it."""

    name: str
    panel: Callable[[Scene[Any]], Widget]


# 80 columns; upright, in 40 columns and 31 rows; and upright, in 40 columns and 23 rows.
PageShape = Literal["wide", "tall", "short"]
# Classes of panel, each with its place on a web page.
Placed = Sequence[tuple[type[GamePanel[Any]], Rect]]


class GamePanels(Struct, frozen=True):
    """All that the screens and the web page need in order to show one game."""

    layout: type[GameLayout]
    # How the game ended. It has the whole screen while its scene's progress runs to 1.
    ending: type[GamePanel[Any]]
    # What the signs on the board mean, for the help.
    legend: str
    # Where the panels go on a web page, for so many players and each shape of browser.
    on_a_page: Callable[[int, PageShape], Placed]
    # The names that the panels give to what an event changes. A web page frames those places.
    changed_by: Callable[[SeenEvent], Sequence[str]] = lambda seen: ()
    # Some pictures that show what the game is like.
    poster: Callable[[], Sequence[Art]] = list
    # How long an event takes to play out.
    seconds: Callable[[SeenEvent], float] = lambda seen: 0
    # The game's own colours under "", and under a theme's name what that theme changes in them.
    colours: Mapping[str, Colours] = {}
    # What the game's own theme changes in the shared colours.
    theme: Colours = {}
    overview: Overview | None = None
    # The question's line while the clock of a race runs.
    race_line: Callable[[Scene[Any], RaceScene], QuestionLine] = lambda *_: QuestionLine([], "")
    # How a decision is made on the pieces, given a view, the legal moves and the players' names.
    # With None, it is made among the labels of the moves.
    picker: Callable[[Any, Sequence[str], Names], Picker | None] = lambda view, legal, names: None


def stacked(*heights: tuple[type[GamePanel[Any]], int]) -> Placed:
    """Panels for an upright page, one below the other."""
    tops = accumulate((height for _, height in heights), initial=0)
    return [(kind, Rect(0, next(tops), 40, height)) for kind, height in heights]


def style_sheet(beside: str) -> str:
    """The text of the .tcss file that has the same name as this module's file."""
    return Path(beside).with_suffix(".tcss").read_text(encoding="utf-8")


def seat_ink(seat: int) -> str:
    return f"black on seat{seat} bold"


@lru_cache(maxsize=256)
def letters_for(names: tuple[str, ...]) -> tuple[str, ...]:
    """A letter for each pawn: the first of its player's name that is free, or else the seat."""
    letters: list[str] = []
    for seat, name in enumerate(names, 1):
        usable = (c for c in cells(name.upper()) if c.isalpha() and c.isascii())
        letters.append(next((c for c in usable if c not in letters), str(seat)))
    return tuple(letters)


def tumbling(faces: Sequence[Any], progress: float) -> Any:
    """The face that a die shows while it is still rolling."""
    return faces[int(progress * 7) * 3 % len(faces)]
