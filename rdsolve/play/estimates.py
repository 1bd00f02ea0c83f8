"""Sample means with their 95% confidence intervals."""

from collections.abc import Sequence
from functools import cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(hits: int, samples: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    share, weight = hits / samples, Z * Z / samples
    centre = (share + weight / 2) / (1 + weight)
    half = Z * (share * (1 - share) / samples + weight / (4 * samples)) ** 0.5 / (1 + weight)
    return Estimate(share, max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half)))


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) * tan(angle), by its finite series."""
    odd = freedom % 2
    term, total = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total


@cache
def student(freedom: int) -> float:
    """The t that bounds 95% of Student's distribution. Past 1,000 it is up to 0.13% too wide."""
    freedom, low, high = min(freedom, 1_000), 0.0, pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 0.95 else (low, middle)
    return sqrt(freedom) * tan(high)


def mean(values: Sequence[float]) -> Estimate | None:
    """Student's interval; None for fewer than two values."""
    if len(values) < 2:
        return None
    centre, half = fmean(values), student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(centre, centre - half, centre + half)
