"""Agents' commits against the rest: how far apart they are, and how sure that is."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Literal

from parsimony_core.history.shapes import Difference

FEWEST_COMMITS = 5
_DRAWS = 1000


def difference(
    agents: Sequence[int], rest: Sequence[int], average: Literal["median", "mean"]
) -> Difference:
    """The interval holds the middle 95% of the differences when each side is drawn again."""
    if not (agents and rest):
        return Difference(None, None)
    of = median if average == "median" else fmean
    found = float(of(agents) - of(rest))
    if min(len(agents), len(rest)) < FEWEST_COMMITS:
        return Difference(found, None)
    import numpy

    random = numpy.random.default_rng(0)
    draws = [
        getattr(numpy, average)(random.choice(sorted(side), (_DRAWS, len(side))), axis=1)
        for side in (agents, rest)
    ]
    low, high = numpy.quantile(draws[0] - draws[1], [0.025, 0.975])
    return Difference(found, (round(float(low), 2), round(float(high), 2)))
