"""Each agent's figures, before anyone is ranked."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from parsimony_core.boards.grid import Array, Grid, Quotients, known
from parsimony_core.boards.head_to_head import chances
from parsimony_core.boards.selection import Selection, is_attempt
from parsimony_core.boards.shapes import Paired, Row
from parsimony_core.model.records import REFERENCE, Record


def describe(selection: Selection, grid: Grid) -> list[Row]:
    """A row for each of the grid's agents, in its order."""
    net = grid.means("net_units")
    head_to_head = np.full(len(grid.agents), np.nan)
    head_to_head[grid.eligible] = chances(grid.sizes[:, grid.eligible])
    columns: dict[str, Sequence[Any]] = {
        "mean_net_solved": means(net),
        "reference_mean_net_solved": means(grid.reference(net)),
        "median_net_solved": list(map(_median, net.T)),
        "mean_churn_solved": means(grid.means("churn")),
        "mean_added_solved": means(grid.means("units_added")),
        "mean_net_all": means(grid.means("net_units", solved_only=False)),
        "mean_complexity_delta_solved": means(grid.means("complexity_delta")),
        "mean_cognitive_delta_solved": means(grid.means("cognitive_delta")),
        "mean_shared": means(grid.on_shared()),
        "vs_reference": paired(grid.sizes, grid.reference(grid.sizes)),
        "vs_others": paired(grid.sizes, grid.others()),
        "head_to_head": list(map(known, head_to_head)),
    }
    return [
        _row(records, len(selection.tasks), {name: x[index] for name, x in columns.items()})
        for index, records in enumerate(selection.records.values())
    ]


def means(values: Array) -> list[float | None]:
    return list(map(known, Quotients.mean(values).values()))


def paired(own: Array, other: Array) -> list[Paired]:
    ratios = Quotients.ratio(own, other)
    return [
        Paired(tasks=tasks, difference=difference, ratio=known(ratio))
        for tasks, difference, ratio in zip(
            ratios.tasks(), means(own - other), ratios.values(), strict=True
        )
    ]


def _row(records: Sequence[Record], tasks: int, sizes: dict[str, Any]) -> Row:
    agent = records[0].agent
    attempts = list(filter(is_attempt, records))
    solved = [x for x in attempts if x.outcome == "solved"]
    unknown = sum(x.outcome == "unknown" for x in attempts)
    judged = agent != REFERENCE and unknown < len(attempts)
    attempted = len({x.task_id for x in attempts})
    return Row(
        agent=agent,
        models=sorted({x.model for x in attempts if x.model}),
        harnesses=sorted({x.harness for x in attempts if x.harness}),
        tasks_attempted=attempted,
        attempts=len(attempts),
        solved=len(solved),
        unknown_outcomes=unknown,
        solve_rate=float(_tasks_solved(records) / tasks) if judged else None,
        solve_rate_attempted=float(_tasks_solved(attempts) / attempted) if judged else None,
        measured=sum(x.status == "measured" for x in attempts),
        solved_measured=sum(x.status == "measured" for x in solved),
        missing=_tally(x.status for x in attempts if x.status != "measured"),
        missing_solved=_tally(x.status for x in solved if x.status != "measured"),
        flags=_tally(name for x in attempts for name in {flag.name for flag in x.flags}),
        **sizes,
    )


def _tasks_solved(records: Sequence[Record]) -> Fraction:
    """Each task counts as the share of its attempts that solved it. Exact, so that rates tie."""
    tries = Counter(x.task_id for x in records)
    solved = Counter(tries[x.task_id] for x in records if x.outcome == "solved")
    return sum((Fraction(count, each) for each, count in solved.items()), Fraction())


def _median(values: Array) -> float | None:
    present = values[~np.isnan(values)].tolist()
    return statistics.median(present) if present else None


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))
