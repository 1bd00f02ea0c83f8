"""Sample means with their 95% confidence intervals."""

from collections.abc import Sequence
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


def mean(values: Sequence[float]) -> Estimate | None:
    """The normal interval; None for fewer than two values."""
    if len(values) < 2:
        return None
    centre, half = fmean(values), Z * stdev(values) / len(values) ** 0.5
    return Estimate(centre, centre - half, centre + half)
