"""The graph of the chances, for the page of a finished game."""

from html import escape
from itertools import accumulate

from core.review.reviewing import chances_at, no_winner, turning_points
from saves.log.save import Save
from tui.reports.review_text import percent, turn_heading


def graph_of(save: Save) -> tuple[str, list[str]]:
    """Its HTML, and the chances at each step in words. The page uncovers it step by step."""
    history, names, nobody = save.history, save.names, save.game.wording.no_winner
    levels = [player.bot for player in save.header.seats]
    chances = [chances_at(history, position, levels) for position in history.line()]
    last, edges = len(chances) - 1, [list(accumulate(row)) for row in chances]
    # Each band is drawn from the top, over those below it.
    bands = [
        f'<path class="seat{seat}" d="M0 0'
        + "".join(f"L{step} {100 * edge[seat - 1]:.1f}" for step, edge in enumerate(edges))
        + f'L{last} 0"/>'
        for seat in range(len(names), 0, -1)
    ]
    marks = [
        f'<a href="#step={point.step}" style="left:{100 * point.step / last:.1f}%" '
        f'title="{escape(turn_heading(point, names, nobody))}" data-step="{point.step}">▲</a>'
        for point in turning_points(history, chances, names)
    ]
    figure = (
        f'<figure id="graph"><svg viewBox="0 0 {last} 100" preserveAspectRatio="none" role="img" '
        f'aria-label="The chances to win">{"".join(bands)}</svg><div>{"".join(marks)}</div>'
        f"<figcaption>{''.join(_key(save, any(map(no_winner, chances))))}</figcaption></figure>"
    )
    return figure, [" ".join(map(percent, [*row, no_winner(row)])) for row in chances]


def _key(save: Save, with_no_winner: bool) -> list[str]:
    names = [*save.names, *[save.game.wording.no_winner][:with_no_winner]]
    seats = (*range(1, len(save.names) + 1), 0)
    return [
        f'<span class="seat{seat}">{escape(name)} <b></b></span>'
        for seat, name in zip(seats, names, strict=False)
    ]
