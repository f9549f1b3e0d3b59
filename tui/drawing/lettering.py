"""Capitals three rows high, for titles and shouts."""

from tui.drawing.canvas import Canvas, Rect

# Five rows of dots each. Two rows of dots make one of half blocks.
_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "G": ".### #... #.## #..# .###",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "!": "# # # . #",
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}
HEIGHT = 3


def draw_word(canvas: Canvas, area: Rect, word: str, ink: str) -> None:
    dots = [".".join(_LETTERS[letter].split()[row] for letter in word) for row in range(5)]
    dots.append("." * len(dots[0]))
    for row in range(HEIGHT):
        pairs = zip(dots[2 * row], dots[2 * row + 1], strict=True)
        canvas.centre(area.row(row), "".join(_HALVES[top + low] for top, low in pairs), ink)
