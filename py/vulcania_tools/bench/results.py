"""What a benchmark reports."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


def percentile(samples: Sequence[float], rank: float) -> float:
    """The nearest-rank percentile: `rank` percent of the samples are no greater."""
    return sorted(samples)[math.ceil(len(samples) * rank / 100) - 1]


@dataclass(frozen=True)
class Figure:
    """A figure, the baseline that it is set against, and the highest ratio of the two that is aimed for."""

    name: str
    value: float
    baseline: float | None = None
    target: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        line = f"{self.name:<66}{self.value:>9,.1f} {self.unit:<3}"
        if self.baseline is None:
            return line
        ratio = self.value / self.baseline
        line += f" / {self.baseline:>8,.1f} = {ratio:5.2f}"
        if self.target is None:
            return line
        return f"{line}  {'within' if ratio <= self.target else 'OVER'} {self.target:g}"
