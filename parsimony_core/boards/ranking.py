"""The ways to rank, and what it would take to change the winner."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from parsimony_core.boards.bootstrap import Bootstrap, Interval, percentiles, rank_intervals
from parsimony_core.boards.grid import (
    FIELDS,
    Array,
    Grid,
    Indexes,
    Mask,
    Quotients,
    Sheet,
    known,
    settle,
    standing,
    where,
)
from parsimony_core.boards.head_to_head import HeadToHead
from parsimony_core.boards.shapes import Entry, RankBy, Resample, Row
from parsimony_core.model.records import REFERENCE

_DIFFERENCES = "reference", "others"


@dataclass(frozen=True)
class Ranking:
    """A figure for each agent. `sign` turns it so that lower is better."""

    values: Array
    intervals: Sequence[Interval | None]
    draws: Array
    tasks: Mask
    """Tasks by agents: what each figure rests on."""

    without: Callable[[Indexes], Array]
    sign: int = 1


class Upset(NamedTuple):
    """The tasks or repositories whose absence alone changes the winner, and who wins without the
    first of them."""

    kind: Resample
    left_out: list[str]
    winner: Entry


def by_head_to_head(fit: HeadToHead, bootstrap: Bootstrap) -> Ranking:
    draws = fit.draws(bootstrap)
    intervals = list(map(percentiles, draws.T))
    return Ranking(fit.chances, intervals, draws, fit.contested, fit.without, sign=-1)


def by_quotient(grid: Grid, rank_by: RankBy, bootstrap: Bootstrap) -> Ranking:
    figure = _figure(grid, rank_by)
    draws, intervals = bootstrap.quotients(figure)
    if rank_by not in _DIFFERENCES:
        intervals = possible(intervals, grid)
    return Ranking(figure.values(), intervals, draws, figure.present, figure.without)


def possible(intervals: Sequence[Interval | None], grid: Grid) -> list[Interval | None]:
    """Only a net can be negative."""
    return [x if grid.metric == "net" or not x else (max(x[0], 0.0), x[1]) for x in intervals]


def _figure(grid: Grid, rank_by: RankBy) -> Quotients:
    match rank_by:
        case "all":
            return Quotients.mean(grid.means(FIELDS[grid.metric], solved_only=False))
        case "shared":
            return Quotients.mean(grid.on_shared())
        case "reference":
            return Quotients.mean(grid.sizes - grid.sheet.reference(grid.sizes))
        case "reference-ratio":
            return Quotients.ratio(grid.sizes, grid.sheet.reference(grid.sizes))
        case "others":
            return Quotients.mean(grid.sizes - grid.others())
        case "others-ratio":
            return Quotients.ratio(grid.sizes, grid.others())
    return Quotients.mean(grid.sizes)


def place(rows: Sequence[Entry], ranking: Ranking, eligible: Mask) -> None:
    """Give each row its figure and interval, and a rank if it may have one."""
    for row, value, tasks, interval in zip(
        rows, ranking.values, ranking.tasks.sum(0), ranking.intervals, strict=True
    ):
        row.value, row.value_tasks, row.interval = known(value), int(tasks), interval
    chosen = np.flatnonzero(eligible & ~np.isnan(ranking.values))
    lower, _ = standing(settle(ranking.sign * ranking.values[None, chosen]))
    spans = rank_intervals(ranking.sign * ranking.draws[:, chosen])
    for index, ahead, (best, worst) in zip(chosen.tolist(), lower[0], spans, strict=True):
        rank = rows[index].rank = 1 + int(ahead)
        rows[index].rank_interval = min(best, rank), max(worst, rank)


def upsets(rows: Sequence[Entry], ranking: Ranking, sheet: Sheet) -> Iterator[Upset]:
    """Leaves out each task, then each repository. Who is ranked stays as it is."""
    ranked = np.array([row.rank is not None for row in rows])
    first = np.array([row.rank == 1 for row in rows])
    if not (ranked & ~first).any():
        return
    groupings: dict[Resample, Sequence[str | None]] = {
        "task": sheet.tasks,
        "repository": sheet.repos,
    }
    for kind, labels in groupings.items():
        names, groups = np.unique([label or "" for label in labels], return_inverse=True)
        figures = where(ranked, settle(ranking.sign * ranking.without(groups)))
        figures[np.isnan(figures)] = np.inf
        margins = np.full(len(names), 0.0)
        judged = np.isfinite(figures).any(1) & (names != "")
        margins[judged] = figures[judged].min(1) - figures[judged][:, first].min(1)
        if lost := [x for x in np.argsort(margins, kind="stable") if margins[x] < 0]:
            yield Upset(kind, names[lost].tolist(), rows[int(figures[lost[0]].argmin())])


def why_unranked(row: Row, rank_by: RankBy, grid: Grid, column: int) -> str:
    if not grid.eligible[column]:
        return _why_ineligible(row, grid.covered[column], grid.covered.max())
    if row.value_tasks:
        return "the sum to divide by is not positive; rank by the difference, or by churn"
    if rank_by == "shared" or np.isnan(grid.sizes[:, column]).all():
        return "no task was solved by every agent; choose fewer with --agents"
    if rank_by.startswith("reference"):
        return "no task that it solved has a measured reference fix"
    return "it has no solved task in common with another ranked agent"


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
