"""A report as a pull-request comment."""

import re
from dataclasses import replace

from parsimony_core.cli.diff.report import Report, first_rows
from parsimony_core.output import Table, as_markdown, shorten

# GitHub takes 65,536 characters. Bytes are never fewer, and the rest is for whoever posts it.
_MOST_BYTES = 64_000
_MOST_ROWS = 200
_CELL_WIDTH = 300
# These would notify a person or a team, or link to an issue. An unseen space parts them.
_REFERENCE = re.compile(r"@(?=\w)|#(?=\d)|\bgh-(?=\d)", re.IGNORECASE)


def comment(report: Report) -> str:
    """Long tables lose their last rows until it fits."""
    rows = _MOST_ROWS
    while len((text := _comment(report, rows)).encode()) > _MOST_BYTES and rows:
        rows //= 2
    return text


def _comment(report: Report, rows: int) -> str:
    def markdown(table: Table) -> str:
        return as_markdown(_narrow(first_rows(table, rows)))

    headline, *details = report.sections()
    failed = [f"Failed: {failure}" for failure in report.failures[: rows // 10 + 1]]
    if more := len(report.failures) - len(failed):
        failed[-1] += f", and {more:,} more"
    parts = [
        as_markdown(Table([], [], headline.title)),
        *(f"**{markdown(Table([], [], notes=[line]))}**" for line in failed),
        as_markdown(_narrow(replace(headline, title=""))),
        *map(markdown, details),
    ]
    if (left_out := report.left_out()).rows:
        parts.append(_folded(f"Files left out: {len(left_out.rows):,}", markdown(left_out)))
    if explanations := report.explanations():
        title = f"Units by line, in {min(rows, len(explanations))} of {len(explanations)} files"
        parts.append(_folded(title, "\n\n".join(map(markdown, explanations[:rows]))))
    return _REFERENCE.sub(r"\g<0>&#8203;", "\n\n".join(parts))


def _narrow(table: Table) -> Table:
    rows = [[shorten(x, _CELL_WIDTH) if isinstance(x, str) else x for x in r] for r in table.rows]
    return replace(table, rows=rows, notes=[shorten(x, _CELL_WIDTH) for x in table.notes])


def _folded(title: str, markdown: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{markdown}\n\n</details>"
