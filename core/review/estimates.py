"""Chances from fitted weights: a logistic model whose weights shift as a game goes on."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

# The inputs of the model for one outcome, by name. A feature that is left out is 0.
Features = Mapping[str, float]


class Contest(NamedTuple):
    """Outcomes of which exactly one will happen, such as each seat winning.

    `stage` measures how far away the end is, and selects the model's weights.
    """

    stage: float
    outcomes: Sequence[Features]


class Model(NamedTuple):
    stages: Sequence[float]
    # For each feature, its weight at each of those stages.
    weights: Mapping[str, Sequence[float]]

    def chances(self, contest: Contest) -> list[float]:
        lower, share = between(self.stages, contest.stage)
        weights = {
            name: (1 - share) * by_stage[lower] + share * by_stage[lower + 1]
            for name, by_stage in self.weights.items()
        }
        log_odds = [
            sum([weights[name] * value for name, value in features.items()])
            for features in contest.outcomes
        ]
        # Subtracting the highest keeps exp() from overflowing.
        highest = max(log_odds)
        odds = [exp(each - highest) for each in log_odds]
        return [each / sum(odds) for each in odds]


def between(stages: Sequence[float], stage: float) -> tuple[int, float]:
    """Where `stage` lies among `stages`, for interpolation.

    Returns the index of the one below it, and the share of the way to the next, from 0 to 1.
    """
    upper = min(bisect_right(stages, stage), len(stages) - 1)
    lower = max(0, upper - 1)
    share = (stage - stages[lower]) / (stages[lower + 1] - stages[lower])
    return lower, max(0, min(1, share))


def shares_of_the_win(winners: Sequence[int], players: int) -> list[float]:
    """The chances once a game is over. A shared win is split."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(1, players + 1)]
