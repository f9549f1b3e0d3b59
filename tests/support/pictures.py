"""What a terminal shows, as an SVG, and beside what Textual composed."""

import io

from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from tui.drawing.canvas import cells
from tui.drawing.glyphs import plainer
from tui.drawing.palette import rgb_of

_EIGHT = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_NAMED = {name: rgb_of(n) for n, name in enumerate((*_EIGHT, *(f"bright{c}" for c in _EIGHT)))}
_NAMED["bfightmagenta"] = _NAMED["brightmagenta"]  # As pyte spells it.


def _colours(cell):
    ink, paper = (
        default if name == "default" else _NAMED.get(name, f"#{name}")
        for name, default in ((cell.fg, "#ffffff"), (cell.bg, "#000000"))
    )
    return (paper, ink) if cell.reverse else (ink, paper)


def svg_of(player, title="jungletable"):
    screen = player.screen
    console = Console(file=io.StringIO(), record=True, width=screen.columns)
    for y in range(screen.lines):
        line = Text(no_wrap=True)
        for cell in (screen.buffer[y][x] for x in range(screen.columns)):
            ink, paper = _colours(cell)
            # A blank has whatever ink came before it, which nobody can see.
            style = Style(color=ink, bgcolor=paper, bold=cell.bold)
            line.append(cell.data, style if cell.data.strip() else Style(bgcolor=paper))
        console.print(line)
    theme = TerminalTheme((0, 0, 0), (255, 255, 255), [(0, 0, 0)] * 8)
    return console.export_svg(title=title, theme=theme, unique_id="t")


def assert_shows_what_was_composed(player):
    """Every cell and colour that came as bytes, against the widgets' own strips."""
    app, screen = player.app, player.screen
    frame = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    for y, line in enumerate(frame.strips[: screen.lines]):
        segments = (segment for strip in line for segment in strip)
        composed = [(glyph, style) for text, style, _ in segments for glyph in cells(text)]
        for x, (glyph, style) in enumerate(composed[: screen.columns]):
            cell, (ink, paper) = screen.buffer[y][x], _colours(screen.buffer[y][x])
            glyph = " " if style.conceal else glyph
            assert cell.data == (glyph if app.charset == "unicode" else plainer(glyph, app.charset))
            wanted = [
                colour and colour.get_truecolor().hex for colour in (style.color, style.bgcolor)
            ]
            wanted_ink, wanted_paper = wanted[::-1] if style.reverse else wanted
            if app.abilities.colours == 16 and wanted_paper not in map(rgb_of, range(8)):
                wanted_paper = rgb_of(list(map(rgb_of, range(8, 16))).index(wanted_paper))
            assert glyph == "" or paper == wanted_paper, (x, y)
            if glyph.strip() and app.abilities.colours:
                assert ink == wanted_ink, (x, y)
