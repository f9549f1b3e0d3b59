"""How sure a measured rate is."""

from math import sqrt

_Z_95 = 1.959964


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate."""
    if not games:
        return 0.0, 1.0
    spread = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    middle, scale = wins + _Z_95**2 / 2, games + _Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
