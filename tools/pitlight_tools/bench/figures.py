"""A measured figure, with its method and the target that it is held to."""

from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

_Z_95 = 1.96


@dataclass(frozen=True)
class Figure:
    subject: str  # a game, or a part of the product
    what: str
    value: float
    unit: str
    method: str  # "emulated", "simulated" or "calculated", and on how much
    interval: tuple[float, float] | None = None  # 95 % confidence
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)


def percent_interval(successes: float, trials: int) -> tuple[float, float]:
    """Returns Wilson's interval, which stays sound near 0 and 100 %."""
    share, spread = successes / trials, _Z_95**2 / trials
    half = _Z_95 * sqrt(share * (1 - share) / trials + spread / (4 * trials))
    middle = share + spread / 2
    return 100 * (middle - half) / (1 + spread), 100 * (middle + half) / (1 + spread)


def mean_interval(samples: list[float]) -> tuple[float, float]:
    half = _Z_95 * stdev(samples) / sqrt(len(samples))
    return fmean(samples) - half, fmean(samples) + half
