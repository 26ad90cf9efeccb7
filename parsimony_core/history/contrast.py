"""Agents' commits against the rest: how far apart they are, and how sure that is."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean, median, stdev
from typing import Literal

from parsimony_core.history.shapes import Difference

FEWEST_COMMITS = 5
_NORMAL_POINT = 1.96  # with 95% of the normal distribution nearer to 0


def difference(
    agents: Sequence[int], rest: Sequence[int], average: Literal["median", "mean"]
) -> Difference:
    """With a 95% interval, from the standard error of each side."""
    if not (agents and rest):
        return Difference(None, None)
    of, error = (median, _median_error) if average == "median" else (fmean, _mean_error)
    found = float(of(agents) - of(rest))
    if min(len(agents), len(rest)) < FEWEST_COMMITS:
        return Difference(found, None)
    margin = _NORMAL_POINT * hypot(error(agents), error(rest))
    return Difference(found, (round(found - margin, 2), round(found + margin, 2)))


def _mean_error(values: Sequence[int]) -> float:
    size = len(values)
    student = (size - 1) / (size - 2.2)  # close to Student's 97.5% point over the normal's
    return student * stdev(values) / sqrt(size)


def _median_error(values: Sequence[int]) -> float:
    """Price and Bonett's: the span between two ranks, over the standard errors that it holds."""
    ordered, size = sorted(values), len(values)
    rank = max(round((size + 1) / 2 - sqrt(size)), 1)
    return (ordered[-rank] - ordered[rank - 1]) * sqrt(size) / (2 * (size + 1 - 2 * rank))
