"""Two agents, task by task."""

from collections.abc import Iterator, Sequence

import numpy as np

from parsimony_core.boards.bootstrap import resample
from parsimony_core.boards.grid import FIELDS, Grid, Quotients
from parsimony_core.boards.rows import means, paired
from parsimony_core.boards.selection import Selection
from parsimony_core.boards.shapes import Comparison, Metric, TaskDifference

_LARGEST = 10
_PAIRS_AT_ONCE = 100  # bounds memory


def compare(
    selection: Selection,
    pairs: Sequence[tuple[str, str]],
    metric: Metric,
    solved_only: bool,
    shared: bool,
    seed: int,
) -> Iterator[Comparison]:
    grid = Grid(selection, metric, shared)
    sizes = grid.means(FIELDS[metric], solved_only=solved_only)
    column = {agent: index for index, agent in enumerate(grid.agents)}
    pairs = [pair for pair in pairs if column.keys() >= set(pair)]
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        batch = pairs[start : start + _PAIRS_AT_ONCE]
        first, second = (sizes[:, [column[pair[side]] for pair in batch]] for side in (0, 1))
        differences = first - second
        _, intervals = resample(Quotients.mean(differences), seed)
        first_means, second_means = (
            means(np.where(np.isnan(differences), np.nan, side)) for side in (first, second)
        )
        for index, summary in enumerate(paired(first, second)):
            gaps = differences[:, index]
            largest = np.argsort(-np.abs(gaps), kind="stable")[:_LARGEST]
            yield Comparison(
                benchmark=selection.benchmark,
                language=selection.language,
                first=batch[index][0],
                second=batch[index][1],
                metric=metric,
                solved_only=solved_only,
                tasks=summary.tasks,
                first_mean=first_means[index],
                second_mean=second_means[index],
                difference=summary.difference,
                interval=intervals[index],
                ratio=summary.ratio,
                first_smaller=int((gaps < 0).sum()),
                second_smaller=int((gaps > 0).sum()),
                ties=int((gaps == 0).sum()),
                largest=[
                    TaskDifference(
                        task_id=selection.tasks[task],
                        first=float(first[task, index]),
                        second=float(second[task, index]),
                        difference=float(gaps[task]),
                    )
                    for task in largest
                    if abs(gaps[task]) > 0
                ],
            )
