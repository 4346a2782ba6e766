"""Asks SciPy the statistical questions of `tune`.

Each function imports it, as that takes most of a second and most commands never need it.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# So many times, evenly spaced by rank, stand for all. Their median is off by one rank in as many.
_ENOUGH = 20_000
# An estimate stops at this quantile of the solved games, as the slowest few are mostly breaks.
_SLOWEST = 0.9


class Median(NamedTuple):
    seconds: float
    # So many players left that the true median is higher than this.
    is_least: bool


class Line(NamedTuple):
    intercept: float
    slope: float
    slope_error: float
    # This is the share of the variance that the line accounts for.
    explained: float


def thinned(parts: Iterable["array[float]"], total: int) -> list[float]:
    """Return the times in order, but only a share of them if `total` games are too many."""
    import numpy as np

    times = np.concatenate([np.frombuffer(each, np.float32) for each in parts])
    times.sort()
    step = total // _ENOUGH + 1
    return [round(each, 3) for each in times[(step - 1) // 2 :: step].tolist()]


def median_time(solved: Sequence[float], unsolved: Sequence[float]) -> Median:
    """Return the Kaplan-Meier median, given that each unsolved game would have taken longer."""
    import numpy as np
    from scipy.stats import CensoredData, ecdf

    if not unsolved:
        return Median(float(np.median(solved)), is_least=False)
    curve = ecdf(CensoredData(uncensored=solved, right=unsolved)).cdf
    # The margin is for rounding, where exactly half are solved.
    reached = curve.quantiles[curve.probabilities > 0.5 - 1e-9]
    most = float(np.quantile(solved, _SLOWEST, method="higher"))
    if len(reached) and reached[0] <= most:
        return Median(float(reached[0]), is_least=False)
    return Median(most, is_least=True)


def chance_of_shift(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """Return how often chance alone parts two samples this far, by Mann and Whitney's rank test."""
    from scipy.stats import mannwhitneyu

    return float(mannwhitneyu(ours, theirs, method="asymptotic").pvalue)


def chance_of_fewer(ours: tuple[int, int], theirs: tuple[int, int]) -> float:
    """Return how often chance alone makes one share this much smaller, by Fisher's exact test.

    Each share is a count and its total.
    """
    import numpy as np
    from scipy.stats import fisher_exact

    table = np.array([[count, total - count] for count, total in (ours, theirs)])
    return float(fisher_exact(table, alternative="less").pvalue)


def line_through(xs: Sequence[float], ys: Sequence[float]) -> Line:
    from scipy.stats import linregress

    if min(ys) == max(ys):
        return Line(ys[0], 0, 0, 0)
    line = linregress(xs, ys)
    return Line(*map(float, (line.intercept, line.slope, line.stderr, line.rvalue**2)))


def errors_for_95_percent(freedom: int) -> float:
    """Return how many standard errors hold 95% of Student's distribution."""
    from scipy.stats import t

    return float(t.ppf(0.975, freedom))
