"""Chances from fitted weights: a logistic model whose weights shift as a game goes on."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

# What is known of one way that things may end. A feature that is left out is 0.
Features = Mapping[str, float]


class Contest(NamedTuple):
    """Some outcomes, of which one will come about. `stage` says how far off that is."""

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
        odds = [
            sum([weights[name] * value for name, value in features.items()])
            for features in contest.outcomes
        ]
        highest = max(odds)
        odds = [exp(each - highest) for each in odds]
        return [each / sum(odds) for each in odds]


def between(stages: Sequence[float], stage: float) -> tuple[int, float]:
    """The index of the stage below, and how much of the way to the next one is gone."""
    lower = max(0, min(bisect_right(stages, stage), len(stages) - 1) - 1)
    return lower, max(0, min(1, (stage - stages[lower]) / (stages[lower + 1] - stages[lower])))


def shares_of_the_win(winners: Sequence[int], players: int) -> list[float]:
    """The chances once a game is over. A shared win is split."""
    return [(seat in winners) / max(1, len(winners)) for seat in range(1, players + 1)]
