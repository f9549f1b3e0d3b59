"""Escape codes that bring a terminal from the last canvas to the next, changed cells only."""

from functools import cache

from tui.drawing.canvas import Canvas
from tui.drawing.look import Look, is_simple
from tui.drawing.palette import Shade


class Painter:
    def __init__(self) -> None:
        self._shown: tuple[Canvas, Look] | None = None
        self._shade: Shade | None = None

    def forget(self) -> None:
        """The terminal may show anything now, so the next update is a whole one."""
        self._shown = self._shade = None

    def update(self, canvas: Canvas, look: Look) -> str:
        old, out = None, []
        if self._shown and self._shown[0].area == canvas.area and self._shown[1] == look:
            old = self._shown[0]
        else:
            out.append("\x1b[0m\x1b[2J")
            self._shade = None
        for y, (glyphs, inks) in enumerate(zip(canvas.glyphs, canvas.inks, strict=True)):
            if old is None:
                changed = list(range(len(glyphs)))
            elif glyphs == old.glyphs[y] and inks == old.inks[y]:
                continue
            else:
                were, inked = old.glyphs[y], old.inks[y]
                changed = [x for x, g in enumerate(glyphs) if g != were[x] or inks[x] != inked[x]]
            out.append(self._row(y, changed, look.glyphs(glyphs, inks), inks, look))
        self._shown = canvas, look
        return "".join(out)

    def _row(
        self, y: int, changed: list[int], glyphs: list[str], inks: list[str], look: Look
    ) -> str:
        out: list[str] = []
        cursor, ink, shade = -1, "", self._shade
        for x in changed:
            # The second half of a wide letter is sent by sending the letter.
            x -= not glyphs[x]
            if cursor < 0:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif x - cursor == 1 and inks[cursor] == ink and "" < glyphs[cursor] < "\x7f":
                out.append(glyphs[cursor])
            elif x > cursor:
                out.append(f"\x1b[{x - cursor}C")
            glyph = glyphs[x]
            if inks[x] != ink:
                wanted = look.shade(inks[x])
                # A blank shows only its background.
                if glyph != " " or not shade or shade[1::2] != wanted[1::2]:
                    out.append(_change(shade, wanted))
                    ink, shade = inks[x], wanted
            out.append(glyph)
            # Terminals differ on how wide an emoji is, so the next cell is placed afresh.
            cursor = x + 1 if is_simple(glyph) else -1
        self._shade = shade
        return "".join(out)


@cache
def _change(old: Shade | None, new: Shade) -> str:
    codes = []
    if old is None or old.bold > new.bold or old.reverse > new.reverse:
        codes.append("0")
        old = Shade(None, None, False, False)
    if new.bold > old.bold:
        codes.append("1")
    if new.reverse > old.reverse:
        codes.append("7")
    if new.foreground not in (None, old.foreground):
        codes.append(_colour(new.foreground or 0, 30))
    if new.background not in (None, old.background):
        codes.append(_colour(new.background or 0, 40))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _colour(number: int, base: int) -> str:
    if number < 16:
        return str(base + number if number < 8 else base + 52 + number)
    return f"{base + 8};5;{number}"
