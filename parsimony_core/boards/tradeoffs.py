"""How size stands to solve rate: their rank correlation, and the Pareto front."""

import operator
import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from parsimony_core.boards.shapes import Correlation


def spearman(points: Sequence[tuple[float, float]]) -> Correlation:
    """Unknown for fewer than three points, or if either side is the same throughout."""
    ranks = [_midranks(side) for side in zip(*points, strict=True)]
    defined = len(points) > 2 and all(len(set(side)) > 1 for side in ranks)
    return Correlation(rho=statistics.correlation(*ranks) if defined else None, n=len(points))


def front(points: Mapping[str, tuple[float, ...]]) -> dict[str, bool]:
    """Whether each point is unbeaten: no other is lower in one aim and as low in the rest."""
    unbeaten: set[tuple[float, ...]] = set()
    for own in sorted(set(points.values())):  # so whatever beats a point comes before it
        if not any(all(map(operator.le, other, own)) for other in unbeaten):
            unbeaten.add(own)
    return {name: own in unbeaten for name, own in points.items()}


def _midranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, x) + bisect_right(ordered, x)) / 2 for x in values]
