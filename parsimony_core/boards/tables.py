"""Boards and comparisons as tables. Each fits a terminal of about 120 columns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from parsimony_core.boards.notes import FEW_TASKS, MEASURES
from parsimony_core.boards.shapes import Board, Comparison, Row
from parsimony_core.model.columns import Column, Figure
from parsimony_core.model.records import REFERENCE
from parsimony_core.output import Cell, Table


def board_tables(board: Board) -> Iterator[Table]:
    yield _ranking(board)
    sized = [row for row in board.rows if row.mean_net_all is not None]
    if sized:
        yield _sizes(sized)
    if solvers := [x for x in sized if x.agent != REFERENCE and x.mean_net_solved is not None]:
        yield _like_with_like(board, solvers)
    yield _coverage(board)
    if board.columns:
        yield _extra(board)


def _ranking(board: Board) -> Table:
    style = ".1%" if board.higher_is_better else ".2f" if "ratio" in board.rank_by else ".1f"
    figure = "Chance" if board.higher_is_better else "Ratio" if "ratio" in board.rank_by else "Mean"
    order = "highest" if board.higher_is_better else "lowest"
    return Table(
        ["Rank", "Could be", "Agent", figure, "95% interval", "Tasks", "Solve rate", "Front"],
        [
            [
                row.rank,
                _span(row.rank_interval, "d"),
                row.agent,
                _styled(row.value, style),
                _span(row.interval, style),
                row.value_tasks,
                _styled(row.solve_rate, ".1%"),
                row.on_front,
            ]
            for row in board.rows
        ],
        f"{board.benchmark}, {board.language}, {_tasks(board.tasks)}: "
        f"{board.ranked_figure}, {order} first",
        [
            *board.notes,
            *(
                f"Not ranked: {row.agent} ({row.reason})."
                for row in board.rows
                if row.reason and row.agent != REFERENCE
            ),
        ],
    )


def _sizes(rows: Sequence[Row]) -> Table:
    fields = {
        "Net": "mean_net_solved",
        "Reference": "reference_mean_net_solved",
        "Median": "median_net_solved",
        "Churn": "mean_churn_solved",
        "Complexity": "mean_complexity_delta_solved",
        "Cognitive": "mean_cognitive_delta_solved",
        "Net, all": "mean_net_all",
    }
    return Table(
        ["Agent", *fields],
        [[row.agent, *(getattr(row, field) for field in fields.values())] for row in rows],
        "Size on solved tasks (Reference: its net on the same tasks; all: failures too)",
    )


def _like_with_like(board: Board, rows: Sequence[Row]) -> Table:
    return Table(
        ["Agent", "Shared", "Vs reference", "Ratio", "Vs others", "Ratio", "Head to head"],
        [
            [
                row.agent,
                row.mean_shared,
                _styled(row.vs_reference.difference, "+.1f"),
                _styled(row.vs_reference.ratio, ".2f"),
                _styled(row.vs_others.difference, "+.1f"),
                _styled(row.vs_others.ratio, ".2f"),
                _styled(row.head_to_head, ".1%"),
            ]
            for row in rows
        ],
        f"Like with like, in {MEASURES[board.metric]} (Shared: {_tasks(board.shared_tasks)}; "
        "Head to head: chance of the smaller patch)",
    )


def _coverage(board: Board) -> Table:
    return Table(
        ["Agent", "Attempts", "Measured", "Solved", "Solved, measured", "Rate, attempted"],
        [
            [
                row.agent,
                row.attempts,
                row.measured,
                None if row.solve_rate is None else row.solved,
                None if row.solve_rate is None else row.solved_measured,
                _styled(row.solve_rate_attempted, ".1%"),
            ]
            for row in board.rows
        ],
        "Coverage",
        [f"{row.agent}: {text}." for row in board.rows if (text := "; ".join(_remarks(row)))],
    )


def _remarks(row: Row) -> Iterator[str]:
    if row.harnesses:
        yield f"harness {', '.join(row.harnesses)}"
    if row.missing:
        yield "unmeasured " + ", ".join(
            f"{count} {status}"
            + (f" ({row.missing_solved[status]} solved)" if status in row.missing_solved else "")
            for status, count in row.missing.items()
        )
    if row.unknown_outcomes and row.solve_rate is not None:
        yield f"{row.unknown_outcomes} of unknown outcome"
    if row.flags:
        yield "flagged " + ", ".join(f"{count} {name}" for name, count in row.flags.items())


def _extra(board: Board) -> Table:
    rows = [row for row in board.rows if row.extra]
    header = ["Agent"]
    for column in board.columns:
        header += [column.label, "Front"] if column.front else [column.label]
    return Table(
        header,
        [[row.agent, *(x for each in board.columns for x in _cells(row, each))] for row in rows],
        "Further figures, where known (Front: of that figure, size and solve rate)",
        [
            line
            for column in board.columns
            for line in (f"{column.label}: {column.description}", *_figure_notes(rows, column))
        ],
    )


def _cells(row: Row, column: Column) -> list[Cell]:
    figure = row.extra.get(column.name)
    ends = figure and (figure.bounds or [figure.value])
    text = " to ".join(f"{x:,.0f}" if abs(x) >= 100 else f"{x:#.3g}" for x in ends or ()) or None
    return [text, row.on_front_with.get(column.name)] if column.front else [text]


def _figure_notes(rows: Sequence[Row], column: Column) -> Iterator[str]:
    for row in rows:
        if (figure := row.extra.get(column.name)) and figure.note:
            yield f"{row.agent}: {figure.note}."


def comparison_table(comparison: Comparison) -> Table:
    kind = "solved" if comparison.solved_only else "attempted"
    return Table(
        ["Task", "First", "Second", "Difference"],
        [[x.task_id, x.first, x.second, f"{x.difference:+.1f}"] for x in comparison.largest],
        f"{comparison.benchmark}, {comparison.language}: where {MEASURES[comparison.metric]} "
        "differ most",
        [
            f"First: {comparison.first}. Second: {comparison.second}.",
            f"Both {kind} {_tasks(comparison.tasks)} with a measured patch.",
            *(_verdict(comparison) if comparison.tasks else ()),
        ],
    )


def _verdict(pair: Comparison) -> Iterator[str]:
    ratio = "" if pair.ratio is None else f", ratio {pair.ratio:.2f}"
    yield (
        f"Means {pair.first_mean:.1f} and {pair.second_mean:.1f}: difference "
        f"{pair.difference:+.1f} (95% interval {_span(pair.interval, '+.1f') or 'unknown'}){ratio}."
    )
    yield (
        f"The first is smaller on {pair.first_smaller}, the second on {pair.second_smaller}, "
        f"and they tie on {pair.ties}."
    )
    if not pair.interval or pair.interval[0] <= 0 <= pair.interval[1]:
        yield "These tasks do not show that either mean is smaller."
    elif pair.tasks < FEW_TASKS:
        yield f"On under {FEW_TASKS} tasks the interval is unreliable."
    else:
        yield f"{pair.first if pair.interval[1] < 0 else pair.second} has the smaller mean."


def flat_boards(boards: Sequence[Board]) -> Table:
    """Every row of every board, with one column for each figure."""
    extra = list(dict.fromkeys(column for board in boards for column in board.columns))
    about = "benchmark", "language", "tasks", "shared_tasks", "rank_by", "metric"
    return _flat(
        [
            {name: getattr(board, name) for name in about} | _flat_row(row, extra)
            for board in boards
            for row in board.rows
        ]
    )


def flat_comparisons(comparisons: Sequence[Comparison]) -> Table:
    return _flat(
        [
            msgspec.structs.asdict(x) | {"largest": [task.task_id for task in x.largest]}
            for x in comparisons
        ]
    )


def _flat_row(row: Row, extra: Sequence[Column]) -> dict[str, Any]:
    fields = msgspec.structs.asdict(row)
    del fields["extra"], fields["on_front_with"]
    for side in ("vs_reference", "vs_others"):
        fields |= {f"{side}_{k}": x for k, x in msgspec.structs.asdict(fields.pop(side)).items()}
    for column in extra:
        figure: Figure | None = row.extra.get(column.name)
        fields[column.name] = figure and figure.value
        fields[f"{column.name}_bounds"] = figure and figure.bounds
        fields[f"{column.name}_note"] = figure and figure.note
        if column.front:
            fields[f"on_front_with_{column.name}"] = row.on_front_with.get(column.name)
    return fields


def _flat(rows: Sequence[Mapping[str, Any]]) -> Table:
    spread = [dict(cell for item in row.items() for cell in _spread(*item)) for row in rows]
    return Table(list(spread[0]) if spread else [], [list(row.values()) for row in spread])


def _spread(name: str, value: Any) -> Iterator[tuple[str, Cell]]:
    if name.endswith(("interval", "_bounds")):
        yield from zip((f"{name}_low", f"{name}_high"), value or (None, None), strict=True)
    elif isinstance(value, dict):
        yield name, "; ".join(f"{key}={count}" for key, count in value.items())
    else:
        yield name, "; ".join(value) if isinstance(value, list) else value


def _styled(figure: float | None, style: str) -> str | None:
    return None if figure is None else format(figure, style)


def _span(ends: tuple[float, float] | None, style: str) -> str | None:
    return " to ".join(dict.fromkeys(format(end, style) for end in ends or ())) or None


def _tasks(count: int) -> str:
    return f"{count} task{'s' * (count != 1)}"
