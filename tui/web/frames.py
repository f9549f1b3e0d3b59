"""Each step of a game, drawn by its panels, as rows of cells for a browser."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import Struct

from core.history import Position
from saves.log.save import Save
from tui.drawing.canvas import Canvas, Rect
from tui.panels.game_panels import GamePanel, Placed, Scene, letters_for
from tui.panels.registry import PANELS, palette_for
from tui.panels.table import title_of

# A style's number, a width in columns and a text, and so on for each run of cells.
Row = tuple[int | str, ...]
# Desktop and phone.
_WIDTHS = 80, 40
_ENDING_ROWS = 20
_BLOCKS = {"▀": (True, False), "▄": (False, True), "█": (True, True)}


class _Style(NamedTuple):
    """Half blocks are two backgrounds. A font would leave seams between them."""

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
        return f"background:{paper}{ink}{';font-weight:bold' if self.bold else ''}"


class Layout(Struct):
    columns: int
    lines: int
    # For each step, and then for the result: the numbers of its rows.
    frames: list[list[int]]


class Frames:
    """Most rows stay the same from step to step, so each is kept once."""

    def __init__(self, save: Save, viewer: int) -> None:
        self._save, self._panels = save, PANELS[save.game.name]
        self.palette = palette_for("auto", save.game.name, 256)
        self._styles: dict[_Style, int] = {}
        self._rows: dict[Row, int] = {}
        self._numbers: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = {}
        self._drawers: dict[type[GamePanel[Any]], GamePanel[Any]] = {}
        scenes = [self._scene(position, viewer) for position in save.history.line()]
        self.layouts = [self._layout(scenes, width) for width in _WIDTHS]

    @property
    def rows(self) -> list[Row]:
        return list(self._rows)

    @property
    def css(self) -> str:
        return "\n".join(f".s{number}{{{style.css}}}" for style, number in self._styles.items())

    def _scene(self, position: Position, viewer: int) -> Scene[Any]:
        save, view = self._save, self._save.game.view(position.state, viewer)
        return Scene(view=view, names=save.names, letters=letters_for(save.names))

    def _layout(self, scenes: Sequence[Scene[Any]], width: int) -> Layout:
        placed = self._panels.on_a_page(len(self._save.names), width)
        width = max(place.right for _, place in placed)
        height = max(_ENDING_ROWS, *(place.bottom for _, place in placed))
        frames = [self._frame(scene, placed, width, height) for scene in scenes]
        if scenes[-1].view.over:
            ending = self._panels.ending, Rect(0, 0, width, height).centred(width, _ENDING_ROWS)
            frames.append(self._frame(scenes[-1], [ending], width, height))
        return Layout(width, height + 1, frames)

    def _frame(self, scene: Scene[Any], placed: Placed, width: int, height: int) -> list[int]:
        whole = Canvas(width, height + 1)
        whole.fill(whole.area.row(0), "text on bar")
        whole.write(whole.area.row(0), title_of(self._save, scene, width))
        for kind, place in placed:
            if kind not in self._drawers:
                self._drawers[kind] = kind()
            self._drawers[kind].draw(part := Canvas(place.width, place.height), scene)
            whole.paste(part, place.x, place.y + 1)
        return list(map(self._number, map(tuple, whole.glyphs), map(tuple, whole.inks)))

    def _number(self, glyphs: tuple[str, ...], inks: tuple[str, ...]) -> int:
        if (glyphs, inks) not in self._numbers:
            row = self._row(glyphs, inks)
            self._numbers[glyphs, inks] = self._rows.setdefault(row, len(self._rows))
        return self._numbers[glyphs, inks]

    def _row(self, glyphs: Sequence[str], inks: Sequence[str]) -> Row:
        """A letter that the font may lack is a run of its own, so that it shifts no other."""
        cells: list[tuple[int, _Style, str]] = []
        for x, (glyph, ink) in enumerate(zip(glyphs, inks, strict=True)):
            if not glyph and cells:
                cells.append((*cells[-1][:2], ""))
            else:
                style, text = self._cell(glyph, ink)
                cells.append((-1 if text.isascii() or text == "─" else x, style, text))
        row: list[int | str] = []
        for (_, style), run in groupby(cells, lambda cell: cell[:2]):
            texts = [cell[2] for cell in run]
            number = self._styles.setdefault(style, len(self._styles))
            row += number, len(texts), "".join(texts).rstrip()
        return tuple(row)

    def _cell(self, glyph: str, ink: str) -> tuple[_Style, str]:
        style = self.palette.style(ink)
        front, back = (str(colour and colour.name) for colour in (style.color, style.bgcolor))
        if glyph in _BLOCKS:
            top, bottom = (front if filled else back for filled in _BLOCKS[glyph])
            return _Style(top, bottom), " "
        return _Style(back, back, front, bool(style.bold)), glyph
