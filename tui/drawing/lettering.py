"""Capitals and digits five dots high, for titles, shouts and dice."""

from tui.drawing.art import painted, stamp
from tui.drawing.canvas import Canvas, Rect

_LETTERS = {
    "A": ".**. *..* **** *..* *..*",
    "B": "***. *..* ***. *..* ***.",
    "C": ".*** *... *... *... .***",
    "D": "***. *..* *..* *..* ***.",
    "E": "**** *... ***. *... ****",
    "G": ".*** *... *.** *..* .***",
    "I": "*** .*. .*. .*. ***",
    "J": "..** ...* ...* *..* .**.",
    "L": "*... *... *... *... ****",
    "M": "*...* **.** *.*.* *...* *...*",
    "N": "*..* **.* *.** *..* *..*",
    "O": ".**. *..* *..* *..* .**.",
    "P": "***. *..* ***. *... *...",
    "R": "***. *..* ***. *.*. *..*",
    "S": ".*** *... .**. ...* ***.",
    "T": "***** ..*.. ..*.. ..*.. ..*..",
    "U": "*..* *..* *..* *..* .**.",
    "Y": "*...* .*.*. ..*.. ..*.. ..*..",
    "Z": "**** ...* .**. *... ****",
    "!": "* * * . *",
    "?": "**. ..* .*. ... .*.",
    "0": "*** *.* *.* *.* ***",
    "1": ".* ** .* .* .*",
    "2": "*** ..* *** *.. ***",
    "3": "*** ..* .** ..* ***",
    "4": "*.* *.* *** ..* ..*",
    "5": "*** *.. *** ..* ***",
    "6": "*** *.. *** *.* ***",
    "7": "*** ..* ..* ..* ..*",
    "8": "*** *.* *** *.* ***",
    "9": "*** *.* *** ..* ***",
}


def draw_word(canvas: Canvas, area: Rect, word: str, colour: str, behind: str = "page") -> None:
    """Draws a word as large as fits in the middle of `area`, or else in ordinary bold letters."""
    letters = [_LETTERS[letter].split() for letter in word]
    dots = [".".join(rows[y] for rows in letters) for y in range(5)]
    scale = min(area.width // len(dots[0]), 2 * area.height // 5)
    if scale and canvas.pixels:
        x = area.x + (area.width - scale * len(dots[0])) // 2
        y = 2 * area.y + (2 * area.height - 5 * scale) // 2
        stamp(canvas, x, y, painted(tuple(dots), colour, scale))
        return
    spaced = " ".join(word) if word.isalpha() and 2 * len(word) <= area.width else word
    canvas.centre(area.row((area.height - 1) // 2), spaced, f"{colour} on {behind} bold")
