import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.drawing.canvas import Canvas, clip, width_of, wrap
from tui.drawing.look import Look
from tui.terminal.abilities import abilities_of
from tui.terminal.keyboard import Click, Keyboard, Paste, Press
from tui.terminal.painter import Painter

TEXTS = st.text("ab é漢🐯─[/\x1b\n\u2028", max_size=14)
INKS = st.sampled_from(["text", "gold bold", "black on select", "white on red bold"])
STROKES = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 2), TEXTS, INKS), max_size=6)


def drawn(strokes):
    canvas = Canvas(12, 3)
    for stroke in strokes:
        canvas.put(*stroke)
    return canvas


def on_a_terminal(look, *canvases):
    screen, painter = pyte.Screen(12, 3), Painter()
    stream = pyte.Stream(screen)
    stream.feed("\x1b[?7l" + "".join(painter.update(canvas, look) for canvas in canvases))
    cells = [screen.buffer[y][x] for y in range(3) for x in range(12)]
    return [(c.data, c.bg, c.reverse, c.data.strip() and (c.fg, c.bold)) for c in cells]


@given(STROKES)
def test_any_text_keeps_the_rows_aligned_and_harmless(strokes):
    for row in drawn(strokes).glyphs:
        assert width_of("".join(row)) == len(row) == 12
        assert "".join(row).isprintable()


@given(STROKES, STROKES, st.sampled_from([Look(), Look("light", 16), Look("cruise", 0, "ascii")]))
def test_sending_only_the_changes_gives_the_same_picture(first, second, look):
    assert on_a_terminal(look, drawn(first), drawn(second)) == on_a_terminal(look, drawn(second))


@given(TEXTS, st.integers(2, 9))
def test_clipping_and_wrapping_keep_to_the_width(text, width):
    assert max(map(width_of, (clip(text, width), *wrap(text, width)))) <= width


def test_an_unchanged_canvas_sends_nothing():
    painter = Painter()
    assert painter.update(drawn([]), Look())
    assert painter.update(drawn([]), Look()) == ""


@pytest.mark.parametrize(
    ("environ", "colours", "charset"),
    [
        ({"TERM": "xterm-256color"}, 256, "unicode"),
        ({"TERM": "screen", "LANG": "de_DE.utf8"}, 16, "unicode"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, 0, "unicode"),
        ({"TERM": "xterm", "LANG": "en_GB.UTF-8", "LC_ALL": "C"}, 16, "ascii"),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, 16, "console"),
        ({"TERM": "vt100", "LANG": "C.UTF-8"}, 0, "ascii"),
    ],
)
def test_a_terminals_abilities_come_from_its_environment(environ, colours, charset):
    assert abilities_of(environ)[:2] == (colours, charset)


def typed(*chunks, gap=0.2):
    keyboard, found = Keyboard(), []
    for index, chunk in enumerate(chunks):
        found += keyboard.feed(chunk, 10 + index * gap) + keyboard.time_out(10 + index * gap)
    return [what.key if isinstance(what, Press) else what for what in found]


@pytest.mark.parametrize("arrow", [b"\x1b[B", b"\x1bOB", b"\x1b[1;5B"])
def test_an_arrow_in_parts_is_an_arrow_and_at_worst_an_escape(arrow):
    for cut in range(1, len(arrow)):
        assert typed(arrow[:cut], arrow[cut:]) == ["escape"] * (cut == 1) + ["down"]
    assert typed(*(bytes([byte]) for byte in arrow)) == ["escape", "down"]


def test_a_paste_in_any_parts_is_never_keys():
    paste = b"\x1b[200~q\r1\x1b[A\xc3\xa9\x1b[201~"
    for cut in range(2, len(paste)):
        assert typed(paste[:cut], paste[cut:] + b"j") == [Paste("q\r1\x1b[Aé"), "j"]
    assert typed(b"quite a lot\r") == [Paste("quite a lot\r", marked=False)]


def test_quick_keys_are_all_kept_and_bad_bytes_are_dropped():
    assert typed(b"jj\xff\xfek\r\x1b[Cu") == ["j", "j", "k", "enter", "right", "u"]
    assert typed(b"\x1b[<0;5;3M\x1b[<0;5;3m\x1b[?1;2c\x1b[M 12") == [Click(4, 2, 10)]


def test_a_key_that_repeats_is_marked_as_held():
    keyboard = Keyboard()
    presses = [keyboard.feed(b"\r", time)[0] for time in (10, 10.03, 10.06, 10.3)]
    assert [press.held for press in presses] == [False, True, True, False]
