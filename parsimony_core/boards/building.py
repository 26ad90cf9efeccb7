"""Puts one board together."""

from collections.abc import Mapping, Sequence

from parsimony_core.boards import ranking
from parsimony_core.boards.grid import Grid
from parsimony_core.boards.notes import FIGURES, MEASURES, notes
from parsimony_core.boards.rows import describe
from parsimony_core.boards.selection import Selection, is_attempt
from parsimony_core.boards.shapes import Board, Metric, RankBy, Row
from parsimony_core.boards.tradeoffs import front, spearman
from parsimony_core.hooks.dispatch import ask
from parsimony_core.model.columns import Column, Figure
from parsimony_core.model.records import REFERENCE


def build(
    selection: Selection,
    rank_by: RankBy,
    metric: Metric,
    shared: bool,
    tasks_of: str | None,
    seed: int,
    estimates: bool,
) -> Board:
    grid = Grid(selection, metric, shared)
    rows = describe(selection, grid)
    ranking.rank(rows, grid, rank_by, metric, seed)
    rows.sort(key=lambda x: (x.agent == REFERENCE, x.rank is None, x.rank, -x.solved_measured))
    points = {x.agent: (ranking.size(x, rank_by), x.solve_rate or 0) for x in rows if x.rank}
    extra = _extra_columns(selection, estimates)
    _add_fronts(rows, points, extra)
    harnesses = sorted({name for row in rows if row.agent != REFERENCE for name in row.harnesses})
    board = Board(
        benchmark=selection.benchmark,
        language=selection.language,
        tasks=len(selection.tasks),
        shared_tasks=int(grid.shared.sum()),
        rank_by=rank_by,
        metric=metric,
        ranked_figure=FIGURES[rank_by].format(MEASURES[metric]),
        higher_is_better=rank_by == "head-to-head",
        shared=shared,
        tasks_of=tasks_of,
        seed=seed,
        unit_rules=_basis(selection, "unit_rules"),
        grammar=_basis(selection, "grammar"),
        settings_hash=_basis(selection, "settings_hash"),
        harnesses=harnesses,
        mixed_harnesses=len(harnesses) > 1,
        spearman=spearman(list(points.values())),
        columns=list(extra),
        rows=rows,
    )
    board.notes = list(notes(board))
    return board


def _extra_columns(selection: Selection, estimates: bool) -> dict[Column, Mapping[str, Figure]]:
    attempts = {
        agent: list(filter(is_attempt, records))
        for agent, records in selection.records.items()
        if agent != REFERENCE
    }
    offers = ask("parsimony_board_columns", attempts=attempts, estimates=estimates)
    return {column: x for offer in reversed(offers) for column, x in offer.items() if x}


def _add_fronts(
    rows: Sequence[Row],
    points: Mapping[str, tuple[float, float]],
    extra: Mapping[Column, Mapping[str, Figure]],
) -> None:
    aims = {agent: (size, -solve_rate) for agent, (size, solve_rate) in points.items()}
    plain = front(aims)
    fronts = {
        column.name: front({x: (*aims[x], figures[x].value) for x in aims if x in figures})
        for column, figures in extra.items()
        if column.front
    }
    for row in rows:
        row.on_front = plain.get(row.agent)
        row.extra = {column.name: x[row.agent] for column, x in extra.items() if row.agent in x}
        row.on_front_with = {name: x[row.agent] for name, x in fronts.items() if row.agent in x}


def _basis(selection: Selection, field: str) -> str | None:
    values = (getattr(x.provenance, field) for each in selection.records.values() for x in each)
    return next(filter(None, values), None)
