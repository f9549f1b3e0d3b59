"""The graph of the chances, for the page of a finished game."""

from html import escape
from itertools import accumulate

from core.review.reviewing import chances_at, no_winner, turning_points
from saves.log.save import Save
from tui.reports.review_text import percent, turn_heading


def graph_of(save: Save) -> tuple[str, list[str]]:
    """The graph as HTML, and the chances at each step as text. The page reveals both by steps."""
    history = save.history
    names = save.names
    nobody = save.game.wording.no_winner
    levels = [player.bot for player in save.header.seats]
    chances = [chances_at(history, position, levels) for position in history.line()]
    last = len(chances) - 1
    edges = [list(accumulate(row)) for row in chances]
    # Each band reaches up to the top, so the lowest is drawn first and the others over it.
    bands = []
    for seat in range(len(names), 0, -1):
        lines = "".join(f"L{step} {100 * edge[seat - 1]:.1f}" for step, edge in enumerate(edges))
        bands.append(f'<path class="seat{seat}" d="M0 0{lines}L{last} 0"/>')
    marks = [
        f'<a href="#step={point.step}" style="left:{100 * point.step / last:.1f}%" '
        f'title="{escape(turn_heading(point, names, nobody))}" data-step="{point.step}">▲</a>'
        for point in turning_points(history, chances, names)
    ]
    legend = _legend(save, with_no_winner=any(map(no_winner, chances)))
    figure = (
        f'<figure id="graph"><svg viewBox="0 0 {last} 100" preserveAspectRatio="none" role="img" '
        f'aria-label="The chances to win">{"".join(bands)}</svg><div>{"".join(marks)}</div>'
        f"<figcaption>{legend}</figcaption></figure>"
    )
    return figure, [" ".join(map(percent, [*row, no_winner(row)])) for row in chances]


def _legend(save: Save, with_no_winner: bool) -> str:
    names = dict(enumerate(save.names, 1))
    if with_no_winner:
        names[0] = save.game.wording.no_winner
    return "".join(
        f'<span class="seat{seat}">{escape(name)} <b></b></span>' for seat, name in names.items()
    )
