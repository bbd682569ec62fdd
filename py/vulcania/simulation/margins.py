"""Estimates with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

Z = 1.959964
FIGHTS = 400
"""Enough for every chance to be within 5 points. It is fixed: stopping when a result looks settled would bias it."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The distance to the further end of the interval."""
        return max(self.value - self.low, self.high - self.value)


def chance(times: int, fights: int) -> Estimate:
    """A chance and its margin, by Wilson's score interval, which stays honest near 0 and 1."""
    share, weight = times / fights, Z * Z / fights
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return Estimate(share, max(0.0, centre - half), min(1.0, centre + half))


def mean(counts: Sequence[int]) -> Estimate:
    """The mean and margin of a number that came out as `n` in `counts[n]` fights, by the normal approximation."""
    fights = sum(counts)
    average = sum(n * times for n, times in enumerate(counts)) / fights
    variance = sum(times * (n - average) ** 2 for n, times in enumerate(counts)) / max(1, fights - 1)
    half = Z * sqrt(variance / fights)
    return Estimate(average, average - half, average + half)
