"""The ways to rank a board."""

from collections.abc import Sequence

import numpy as np

from parsimony_core.boards import bootstrap
from parsimony_core.boards.grid import FIELDS, Array, Grid, Quotients, known, settle
from parsimony_core.boards.head_to_head import contested, resample_chances
from parsimony_core.boards.shapes import Metric, RankBy, Row
from parsimony_core.model.records import REFERENCE

_DIFFERENCES = "reference", "others"


def rank(rows: Sequence[Row], grid: Grid, rank_by: RankBy, metric: Metric, seed: int) -> None:
    """Give each row its ranked figure and interval, and its rank or the reason for none."""
    if rank_by == "head-to-head":
        draws = _head_to_head(rows, grid, seed)
    else:
        signed = metric == "net" or rank_by in _DIFFERENCES
        draws = _by_quotient(rows, _figure(grid, rank_by, metric), signed, seed)
    for row, covered, eligible in zip(rows, grid.covered, grid.eligible, strict=True):
        if not eligible:
            row.reason = _why_ineligible(row, covered, grid.covered.max())
        elif row.value is None:
            row.reason = _why_no_figure(row, rank_by)
    chosen = [index for index, row in enumerate(rows) if row.reason is None]
    sizes = [size(rows[index], rank_by) for index in chosen]
    intervals = bootstrap.rank_intervals(draws[:, chosen])
    for index, own, (best, worst) in zip(chosen, sizes, intervals, strict=True):
        place = rows[index].rank = 1 + sum(other < own for other in sizes)
        rows[index].rank_interval = min(best, place), max(worst, place)


def size(row: Row, rank_by: RankBy) -> float:
    """A ranked row's figure, turned so that lower is better."""
    assert row.value is not None
    return float(settle(np.array(-row.value if rank_by == "head-to-head" else row.value)))


def _figure(grid: Grid, rank_by: RankBy, metric: Metric) -> Quotients:
    match rank_by:
        case "all":
            return Quotients.mean(grid.means(FIELDS[metric], solved_only=False))
        case "shared":
            return Quotients.mean(grid.on_shared())
        case "reference":
            return Quotients.mean(grid.sizes - grid.reference(grid.sizes))
        case "reference-ratio":
            return Quotients.ratio(grid.sizes, grid.reference(grid.sizes))
        case "others":
            return Quotients.mean(grid.sizes - grid.others())
        case "others-ratio":
            return Quotients.ratio(grid.sizes, grid.others())
    return Quotients.mean(grid.sizes)


def _by_quotient(rows: Sequence[Row], figure: Quotients, signed: bool, seed: int) -> Array:
    draws, intervals = bootstrap.resample(figure, seed)
    for row, value, tasks, ends in zip(
        rows, figure.values(), figure.tasks(), intervals, strict=True
    ):
        row.value, row.value_tasks = known(value), tasks
        row.interval = ends if signed or not ends else (max(ends[0], 0.0), ends[1])
    return draws


def _head_to_head(rows: Sequence[Row], grid: Grid, seed: int) -> Array:
    sizes = grid.sizes[:, grid.eligible]
    draws = np.full((bootstrap.DRAWS, len(rows)), np.nan)
    draws[:, grid.eligible] = resample_chances(sizes, seed)
    for index, tasks in zip(np.flatnonzero(grid.eligible), contested(sizes).sum(0), strict=True):
        row = rows[int(index)]
        row.value, row.value_tasks = row.head_to_head, int(tasks)
        row.interval = bootstrap.percentiles(draws[:, index])
    return -draws


def _why_ineligible(row: Row, covered: int, most: int) -> str:
    if row.agent == REFERENCE:
        return "the reference fix is never ranked"
    if not row.attempts:
        return "it attempted none of these tasks"
    if row.solve_rate is None:
        return "no outcome is known"
    if not covered:
        return "no solved task was measured" if row.solved else "it solved no task"
    return f"too few measured solved tasks: {covered}, under a third of the best-covered's {most}"


def _why_no_figure(row: Row, rank_by: RankBy) -> str:
    if row.value_tasks:
        return "the sum to divide by is not positive; rank by the difference, or by churn"
    if rank_by == "shared" or row.mean_net_solved is None:
        return "no task was solved by every agent; choose fewer with --agents"
    if rank_by.startswith("reference"):
        return "no task that it solved has a measured reference fix"
    return "it has no solved task in common with another ranked agent"
