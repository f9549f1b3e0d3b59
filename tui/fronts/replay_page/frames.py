"""Each step of a game, drawn by its panels, as rows of cells for a browser."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, get_args
from unicodedata import bidirectional

from msgspec import Struct
from msgspec.structs import replace

from tui.play.seen.sight import Sight
from tui.play.seen.story import Story
from tui.render.drawing.canvas import Canvas, Rect
from tui.render.drawing.depth import TRUE_COLOUR
from tui.render.panels.game_panels import GamePanel, PageShape, Placed, Scene, scene_of
from tui.render.panels.registry import PANELS, palette_for
from tui.render.panels.title import title_of

# A style's number, a width in columns and a text, and so on for each run of cells.
Row = tuple[int | str, ...]
_ENDING_ROWS = 20


class _CellStyle(NamedTuple):
    """How a cell looks. A half block becomes two backgrounds, as a font would leave seams."""

    top: str
    bottom: str
    ink: str = ""
    bold: bool = False

    @property
    def css(self) -> str:
        paper = self.top
        if self.top != self.bottom:
            paper = f"linear-gradient({self.top} 50%,{self.bottom} 50%)"
        ink = f";color:{self.ink}" if self.ink else ""
        weight = ";font-weight:bold" if self.bold else ""
        return f"background:{paper}{ink}{weight}"


class _Cell(NamedTuple):
    # Neighbours with the same group and style are sent as one run.
    group: int
    style: _CellStyle
    text: str


class _Step(NamedTuple):
    sight: Sight
    scene: Scene[Any]
    # The names of the places that it changed.
    changed: Sequence[str] = ()


class _Frame(Struct, array_like=True):
    # The number of each row.
    rows: list[int]
    changed: list[Rect]


class PageLayout(Struct):
    """The whole game, drawn in one shape."""

    columns: int
    lines: int
    # One for each step, and then one for the result.
    frames: list[_Frame]


def is_right_to_left(text: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


def _group_at(glyphs: Sequence[str], x: int, text: str) -> int:
    """A letter that the font may lack gets a group of its own, so that it shifts no other.

    A name that is written from right to left stays in one, for the browser to turn and join.
    """
    neighbours = glyphs[max(0, x - 1)], glyphs[min(x + 1, len(glyphs) - 1)]
    if all(map(is_right_to_left, neighbours if text == " " else [text])):
        return -2
    return -1 if text.isascii() or text == "─" else x


class Frames:
    """The pictures of all steps. Most rows recur, so each is kept once and given a number."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._panels = PANELS[story.game.name]
        self.palette = palette_for("auto", story.game.name, TRUE_COLOUR)
        self._styles: dict[_CellStyle, int] = {}
        self.rows: list[Row] = []
        # By a row's glyphs and inks, so that no row is encoded twice.
        self._numbers: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = {}
        self._drawers: dict[type[GamePanel[Any]], GamePanel[Any]] = {}
        self.layouts: list[PageLayout] = []

    def draw(self) -> Iterator[float]:
        """Draws every step in every shape, and yields how far it has got."""
        steps = self._steps()
        now = self._story.now
        shapes = get_args(PageShape)
        for index, shape in enumerate(shapes):
            placed = self._panels.on_a_page(len(now.names), shape)
            width = max(place.right for _, place in placed)
            area = Rect(0, 0, width, max(_ENDING_ROWS, *(place.bottom for _, place in placed)))
            frames = []
            for step in steps:
                frames.append(self._frame(step, placed, area, upright=shape != "wide"))
                yield (index + len(frames) / len(steps)) / len(shapes)
            if now.over:
                ending = [(self._panels.ending, area.centred(width, _ENDING_ROWS))]
                frames.append(self._frame(_Step(now, scene_of(now)), ending, area, upright=False))
            self.layouts.append(PageLayout(width, area.height + 1, frames))

    def _steps(self) -> list[_Step]:
        """Each step as its animation ends, which is before the turn passes to the next player."""
        story = self._story
        sights = list(map(story.at, story.steps()))
        steps = [_Step(sight, scene_of(sight)) for sight in sights]
        for made in map(story.made, story.path_to(story.steps()[-1])):
            events = story.events(made.record) if made.seat else ()
            shown = [seen for seen in events if seen.sentence or self._panels.seconds(seen)]
            if shown:
                sight = sights[made.step]
                scene = replace(scene_of(sight), view=shown[-1].after, seen=shown[-1])
                changed = [name for seen in shown for name in self._panels.changed_by(seen)]
                steps[made.step] = _Step(sight, scene, list(dict.fromkeys(changed)))
        return steps

    @property
    def css(self) -> str:
        return "\n".join(f".s{number}{{{style.css}}}" for style, number in self._styles.items())

    def _frame(self, step: _Step, placed: Placed, area: Rect, upright: bool) -> _Frame:
        scene = replace(step.scene, upright=upright)
        whole = Canvas(area.width, area.height + 1)
        whole.fill(whole.area.row(0), "text on bar")
        whole.write(whole.area.row(0), title_of(step.sight, scene, area.width))
        changed = []
        for kind, place in placed:
            if kind not in self._drawers:
                self._drawers[kind] = kind()
            part = Canvas(place.width, place.height)
            self._drawers[kind].draw(part, scene)
            whole.paste(part, place.x, place.y + 1)
            for thing in filter(None, map(part.places.get, step.changed)):
                changed.append(thing.moved_by(place.x, place.y + 1))
        rows = zip(whole.glyphs, whole.inks, strict=True)
        numbers = [self._row_number(tuple(glyphs), tuple(inks)) for glyphs, inks in rows]
        return _Frame(numbers, changed)

    def _row_number(self, glyphs: tuple[str, ...], inks: tuple[str, ...]) -> int:
        if (glyphs, inks) not in self._numbers:
            self._numbers[glyphs, inks] = len(self.rows)
            self.rows.append(tuple(self._encoded(glyphs, inks)))
        return self._numbers[glyphs, inks]

    def _encoded(self, glyphs: Sequence[str], inks: Sequence[str]) -> Iterator[int | str]:
        cells: list[_Cell] = []
        for x, (glyph, ink) in enumerate(zip(glyphs, inks, strict=True)):
            if not glyph and cells:
                # The second column of a wide letter belongs to the run of the first.
                cells.append(cells[-1]._replace(text=""))
                continue
            style, text = self._style_and_text(glyph, ink)
            cells.append(_Cell(_group_at(glyphs, x, text), style, text))
        for (_, style), run in groupby(cells, lambda cell: (cell.group, cell.style)):
            texts = [cell.text for cell in run]
            number = self._styles.setdefault(style, len(self._styles))
            yield from (number, len(texts), "".join(texts).rstrip())

    def _style_and_text(self, glyph: str, ink: str) -> tuple[_CellStyle, str]:
        style = self.palette.style(ink)
        assert style.color is not None
        assert style.bgcolor is not None
        front, back = style.color.name, style.bgcolor.name
        match glyph:
            case "▀":
                return _CellStyle(front, back), " "
            case "▄":
                return _CellStyle(back, front), " "
            case "█":
                return _CellStyle(front, front), " "
        return _CellStyle(back, back, front, bool(style.bold)), glyph
