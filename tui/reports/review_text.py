"""A review in words, for the screen, the web page and the commands."""

from collections.abc import Collection, Sequence
from typing import Any

from core.game import Wording
from core.review.reviewing import Mistake, Review, TurningPoint
from core.text import counted

_COSTLIEST = 3


def percent(chance: float) -> str:
    """Returns a chance in percent. Only what is certain is called 0% or 100%."""
    shown = round(100 * chance)
    if 0 < chance < 1:
        shown = max(1, min(99, shown))
    return f"{shown}%"


def costliest(review: Review, seats: Collection[int]) -> list[Mistake]:
    """Returns the few worst mistakes of each of `seats`, seat by seat."""
    worst = []
    for seat in seats:
        own = [mistake for mistake in review.mistakes if mistake.seat == seat]
        worst += own[:_COSTLIEST]
    return worst


def chances_line(review: Review, step: int, names: Sequence[str], no_winner: str) -> str:
    shares = [f"{name} {percent(c)}" for name, c in zip(names, review.chances[step], strict=True)]
    if any(review.no_winner):
        shares.append(f"{no_winner} {percent(review.no_winner[step])}")
    return f"Chance to win: {', '.join(shares)}."


def turn_heading(point: TurningPoint, names: Sequence[str], no_winner: str) -> str:
    who = names[point.seat - 1] if point.seat else no_winner.capitalize()
    return f"{who} {point.change:+.0%}"


def mistake_lines(mistake: Mistake, unit: str) -> list[str]:
    return [
        f"Played: {mistake.label}.",
        f"Better by {mistake.cost:.1f} {unit}: {mistake.better_label}.",
        mistake.why,
    ]


def review_lines(review: Review, wording: Wording[Any], seats: Collection[int]) -> list[str]:
    """Returns a whole review in words, with the costliest decisions of `seats`."""
    names = [seat.name for seat in review.seats]
    lines = []
    for seat in review.seats:
        if seat.decisions is None:
            continue
        skill = "made no choice"
        if seat.decisions:
            skill = f"gave up {seat.given_up:.1f} in {counted(seat.decisions, 'decision')}"
        luck = f"Luck: {seat.luck:+.1f} {review.unit} ({seat.verdict})."
        lines.append(f"{seat.name} {skill}. {luck}")
    lines += ["", "Turning points:" if review.turning_points else "There was no turning point."]
    for point in review.turning_points:
        heading = turn_heading(point, names, wording.no_winner)
        lines.append(f"Step {point.step}, {heading}. {point.text}")
    mistakes = costliest(review, seats)
    lines += ["", "Costliest decisions:" if mistakes else "No decision cost anything to speak of."]
    for mistake in mistakes:
        lines.append(f"Step {mistake.step}, {names[mistake.seat - 1]}.")
        lines += [f"  {line}" for line in mistake_lines(mistake, review.unit)]
    return lines
