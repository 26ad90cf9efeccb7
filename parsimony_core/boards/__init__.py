"""Boards: agents ranked on one benchmark in one language. docs/boards.md explains each figure.

NumPy is imported only when a board is built.
"""

from collections.abc import Collection, Iterable
from typing import get_args

from parsimony_core.boards.merging import merge_records
from parsimony_core.boards.selection import is_attempt, require_agents, select
from parsimony_core.boards.shapes import (
    Board,
    Comparison,
    Correlation,
    Metric,
    Paired,
    RankBy,
    Row,
    TaskDifference,
)
from parsimony_core.model.columns import Column, Figure
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.model.records import Record

__all__ = [
    "Board",
    "Column",
    "Comparison",
    "Correlation",
    "Figure",
    "Metric",
    "Paired",
    "RankBy",
    "Row",
    "TaskDifference",
    "build_boards",
    "compare_agents",
    "is_attempt",
    "merge_records",
]


def build_boards(
    records: Iterable[Record],
    *,
    rank_by: RankBy = "solved",
    metric: Metric = "net",
    shared: bool = False,
    agents: Collection[str] | None = None,
    tasks_of: str | None = None,
    seed: int = 0,
    estimates: bool = False,
) -> list[Board]:
    """A board for each benchmark and language, whatever the order of the records.

    `shared` confines sizes to the tasks that every ranked agent solved, and `tasks_of` the whole
    board to those that one agent attempted. `estimates` lets plugins add figures that are slow to
    work out. Read several folders with `merge_records`, which compares their task sets.
    """
    from parsimony_core.boards.building import build

    _require_choice(rank_by, RankBy)
    _require_choice(metric, Metric)
    return [
        build(selection, rank_by, metric, shared, tasks_of, seed, estimates)
        for selection in select(records, agents, tasks_of)
    ]


def compare_agents(
    records: Iterable[Record],
    pairs: Collection[tuple[str, str]],
    *,
    metric: Metric = "net",
    solved_only: bool = True,
    shared: bool = False,
    agents: Collection[str] | None = None,
    tasks_of: str | None = None,
    seed: int = 0,
) -> list[Comparison]:
    """Each pair, ranked or not, on every board that has both, with that board's draws."""
    from parsimony_core.boards.comparison import compare

    _require_choice(metric, Metric)
    names = {name for pair in pairs for name in pair}
    selections = select(records, agents and {*agents, *names}, tasks_of)
    require_agents(names, {agent for selection in selections for agent in selection.records})
    return [
        comparison
        for selection in selections
        for comparison in compare(selection, list(pairs), metric, solved_only, shared, seed)
    ]


def _require_choice(value: str, choices: object) -> None:
    if value not in get_args(choices):
        raise ParsimonyError(f"{value!r} is not one of: {', '.join(get_args(choices))}")
