import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.control import Control
from rich.segment import Segment

from tui.render.drawing.canvas import Canvas, clip, width_of, wrap
from tui.render.drawing.depth import TRUE_COLOUR
from tui.render.panels.registry import palette_for
from tui.render.terminal.abilities import abilities_of
from tui.render.terminal.painter import Painter

NO_WRAPPING = "\x1b[?7l"
TEXTS = st.text("ab é漢🐯─[/\x1b\n\u2028", max_size=14)
INKS = st.sampled_from(["text", "gold bold", "black on select", "white on red bold"])
STROKES = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 2), TEXTS, INKS), max_size=6)


def drawn(strokes):
    canvas = Canvas(12, 3)
    for stroke in strokes:
        canvas.put(*stroke)
    return canvas


def painted(painter, canvas, colours=256, charset="unicode"):
    style = palette_for("light", "", colours).style
    painter.set_size(12, 3)
    for y in range(3):
        row = zip(canvas.glyphs[y], canvas.inks[y], strict=True)
        segments = [Segment(glyph, style(ink)) for glyph, ink in row]
        painter.put([Control.move_to(0, y).segment, *segments])
    return painter.changes(12, 3, charset)


def on_a_terminal(look, *canvases):
    """How each cell looks after the canvases have been painted, one after another."""
    colours, charset = look
    screen = pyte.Screen(12, 3)
    stream = pyte.Stream(screen)
    painter = Painter(colours)
    updates = [painted(painter, canvas, colours, charset) for canvas in canvases]
    stream.feed(NO_WRAPPING + "".join(updates))
    return [what_shows(screen.buffer[y][x]) for y in range(3) for x in range(12)]


def what_shows(cell):
    """The attributes of a cell that can be seen. A blank's foreground cannot."""
    foreground = (cell.fg, cell.bold) if cell.data.strip() else None
    return cell.data, cell.bg, cell.reverse, foreground


@given(STROKES)
def test_any_text_keeps_the_rows_aligned_and_harmless(strokes):
    for row in drawn(strokes).glyphs:
        assert len(row) == 12
        assert width_of("".join(row)) == 12
        assert "".join(row).isprintable()


@given(
    STROKES,
    STROKES,
    st.sampled_from([(TRUE_COLOUR, "unicode"), (256, "unicode"), (16, "unicode"), (0, "ascii")]),
)
def test_sending_only_the_changes_gives_the_same_picture(first, second, look):
    assert on_a_terminal(look, drawn(first), drawn(second)) == on_a_terminal(look, drawn(second))


PIECES = st.lists(st.tuples(st.integers(0, 11), st.text("ab ─", min_size=1), INKS, st.booleans()))


@given(PIECES, st.integers(6, 12))
def test_pieces_of_a_row_may_overlap_in_any_way_between_any_two_updates(pieces, width):
    style = palette_for("light", "", 256).style
    screen = pyte.Screen(width, 3)
    stream = pyte.Stream(screen)
    painter = Painter(256)
    stream.feed(NO_WRAPPING + painted(painter, drawn([])))
    for x, text, ink, is_sent in pieces:
        painter.put([Control.move_to(x, 0).segment, Segment(text, style(ink))])
        if is_sent:
            stream.feed(painter.changes(width, 3, "unicode"))
    stream.feed(painter.changes(width, 3, "unicode"))
    whole = drawn((x, 0, text, ink) for x, text, ink, _ in pieces)
    wanted = on_a_terminal((256, "unicode"), whole)[:width]
    assert [what_shows(screen.buffer[0][x]) for x in range(width)] == wanted


@given(TEXTS, st.integers(2, 9))
def test_clipping_and_wrapping_keep_to_the_width(text, width):
    assert width_of(clip(text, width)) <= width
    for row in wrap(text, width):
        assert width_of(row) <= width


def test_an_unchanged_canvas_sends_nothing():
    painter = Painter(256)
    assert painted(painter, drawn([]))
    assert painted(painter, drawn([])) == ""


@pytest.mark.parametrize(
    ("environ", "colours", "charset"),
    [
        ({"TERM": "xterm-256color"}, 256, "unicode"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "xterm", "COLORTERM": "rxvt"}, 256, "unicode"),
        ({"TERM": "xterm-kitty"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "xterm-ghostty"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "xterm-direct"}, TRUE_COLOUR, "unicode"),
        ({"WT_SESSION": "1d0c"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "screen-256color", "COLORTERM": "24bit"}, 256, "unicode"),
        ({"TERM": "screen-256color", "COLORTERM": "24bit", "TMUX": "1"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "screen", "COLORTERM": "24bit", "TMUX": "1", "STY": "7.pts"}, 256, "unicode"),
        ({"TERM": "xterm-256color", "COLORTERM": "24bit", "STY": "7.pts"}, 256, "unicode"),
        ({"TERM": "screen.alacritty"}, 256, "unicode"),
        ({"OS": "Windows_NT"}, TRUE_COLOUR, "unicode"),
        ({"TERM": "screen", "LANG": "de_DE.utf8"}, 16, "unicode"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, 0, "unicode"),
        ({"TERM": "xterm", "LANG": "en_GB.UTF-8", "LC_ALL": "C"}, 16, "ascii"),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, 16, "console"),
        ({"TERM": "vte-256color", "LANG": "en_IN"}, 256, "unicode"),
        ({"TERM": "vte", "LANG": "de_DE.ISO-8859-1"}, 16, "ascii"),
        ({"TERM": "xterm", "LANG": "de_DE@euro"}, 16, "ascii"),
        ({"TERM": "xterm", "LANG": "de_DE.UTF-8@euro"}, 16, "unicode"),
        ({"TERM": "vt100", "LANG": "C.UTF-8"}, 0, "ascii"),
    ],
)
def test_a_terminals_abilities_come_from_its_environment(environ, colours, charset):
    abilities = abilities_of(environ)
    assert abilities.colours == colours
    assert abilities.charset == charset
