"""Intervals, all at 95%, in constant memory."""

import math
from collections import Counter
from statistics import NormalDist

Interval = tuple[float, float]

ALPHA = 0.05
# The games at which a sequential interval is narrowest for its size, unless the run is shorter.
# From 100 games to a million, it is then never more than about twice a fixed interval's width.
TIGHTEST_AT = 800


def z_score(alpha: float = ALPHA) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def wilson(successes: int, trials: int) -> Interval:
    if not trials:
        return 0.0, 1.0
    z = z_score()
    centre = (successes + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return (centre - half if successes else 0.0), (centre + half if successes < trials else 1.0)


def anytime_rate(successes: int, trials: int) -> Interval:
    """For a rate, and true whenever the run stops: Robbins's mixture, with a uniform prior."""
    failures = trials - successes
    mixture = math.lgamma(successes + 1) + math.lgamma(failures + 1) - math.lgamma(trials + 2)

    def edge(outside: float) -> float:
        inside = successes / max(trials, 1)
        while abs(outside - inside) > 1e-12:
            rate = (inside + outside) / 2
            likelihood = successes * math.log(rate) + failures * math.log1p(-rate)
            if likelihood > mixture + math.log(ALPHA):
                inside = rate
            else:
                outside = rate
        return outside

    return edge(0.0), edge(1.0)


def within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


class Mean:
    def __init__(self) -> None:
        self.count, self.total, self.squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def value(self) -> float:
        return self.total / max(self.count, 1)

    @property
    def variance(self) -> float:
        """With one unit of spread added, so that a few equal values do not claim certainty."""
        return (self.squares - self.total * self.value + 1) / max(self.count - 1, 1)

    @property
    def error(self) -> float:
        return math.sqrt(self.variance / max(self.count, 1))

    def interval(self, alpha: float = ALPHA, tightest_at: int | None = None) -> Interval:
        """For a run of fixed size, or with `tightest_at` for a sequential one."""
        if tightest_at:
            return self.anytime_interval(alpha, tightest_at)
        half = z_score(alpha) * self.error
        return self.value - half, self.value + half

    def anytime_interval(self, alpha: float = ALPHA, tightest_at: int = TIGHTEST_AT) -> Interval:
        """Robbins's normal mixture: it holds at all sample sizes at once, so it may be watched."""
        count = max(self.count, 1)
        spread = count + tightest_at / 8
        log_term = math.log(spread / (tightest_at / 8) / alpha**2)
        half = math.sqrt(self.variance * spread * log_term) / count
        return self.value - half, self.value + half


class Quantiles:
    """Positive values in bins 1% wide."""

    def __init__(self) -> None:
        self.bins: Counter[int] = Counter()
        self.most = 0.0

    def add(self, value: float) -> None:
        self.bins[round(100 * math.log(value + 1e-6))] += 1
        if value > self.most:
            self.most = value

    def at(self, fraction: float) -> float:
        wanted = fraction * self.bins.total()
        for level in sorted(self.bins):
            wanted -= self.bins[level]
            if wanted <= 0:
                return min(math.exp(level / 100), self.most)
        return 0.0
