"""`parsimony history`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import click

from parsimony_core.cli import options
from parsimony_core.cli.columns import COLUMNS, by_language, cells
from parsimony_core.history.commits import head_settings, measure_history
from parsimony_core.history.shapes import Commit, Figures, History, LanguageSummary
from parsimony_core.history.summary import GROUPINGS
from parsimony_core.model.measurement import Counts
from parsimony_core.output import Cell, Table, format_option, shorten, show
from parsimony_core.output.progress import progress_bar
from parsimony_core.sources.revisions import open_repository

_DAY = click.DateTime(["%Y-%m-%d"])
_TREND_MONTHS = 12
_COMMIT_FIELDS = ("commit", "date", "author", "agent", "outcome", "subject")


@click.command()
@click.argument("repo", default=".", type=options.existing_path)
@click.option("--range", "revision_range", default="HEAD", metavar="A..B", help="As in git log.")
@click.option("-n", "count", type=click.IntRange(min=1), help="Only the newest N commits.")
@click.option("--since", type=_DAY, help="From this day on, by the author's date.")
@click.option("--until", type=_DAY, help="Up to and including this day.")
@click.option("--path", "paths", multiple=True, help="Only files here, from the repository's top.")
@click.option("--author", "authors", multiple=True, help="Part of a name or address.")
@click.option("--group-by", "--by", type=click.Choice([*GROUPINGS]), help="Figures for each group.")
@click.option("--outcomes", type=options.existing_path, help="A table of commit and pass or fail.")
@options.count_tests
@options.no_scope
@options.config
@format_option
def history(
    repo: Path,
    revision_range: str,
    count: int | None,
    since: datetime | None,
    until: datetime | None,
    paths: tuple[str, ...],
    authors: tuple[str, ...],
    group_by: str | None,
    outcomes: Path | None,
    count_tests: bool,
    no_scope: bool,
    config: Path | None,
    form: str,
) -> None:
    """Measure each non-merge commit against its parent, newest first."""
    with open_repository(repo) as repository:
        settings = options.chosen_settings(
            config, lambda: head_settings(repository), no_scope, count_tests
        )
    with progress_bar("Measuring") as progress:
        found = measure_history(
            repo,
            revision_range=revision_range,
            count=count,
            since=since.date() if since else None,
            until=until.date() if until else None,
            paths=paths,
            authors=authors,
            group_by=group_by or ("outcome" if outcomes else None),
            outcomes=outcomes,
            settings=settings,
            progress=progress,
        )
    show(form, found, lambda: [*_tables(found, settings.count_tests)], lambda: _flat(found))


def _by_language(commits: Sequence[Commit]) -> Iterator[tuple[Commit, str, Counts]]:
    for commit in commits:
        yield from ((commit, *item) for item in by_language(commit).items())


def _flat(found: History) -> Table:
    rows = [
        [
            *(getattr(x, name) for name in _COMMIT_FIELDS),
            *cells(x, language, counts, _flags(x, language)),
        ]
        for x, language, counts in _by_language(found.commits)
    ]
    return Table([*_COMMIT_FIELDS, *COLUMNS], rows)


def _flags(commit: Commit, language: str) -> str:
    return " ".join(commit.flag_names(language))


def _tables(found: History, count_tests: bool) -> Iterator[Table]:
    figures = {"net": "net_units", "churn": "churn", "cognitive": "cognitive_delta"}
    if count_tests:
        figures |= {"tests added": "test_units_added", "tests deleted": "test_units_deleted"}
    rows = [
        [
            *(commit.commit[:8], commit.date[:10], language),
            *(getattr(counts, field) for field in figures.values()),
            _flags(commit, language) if counts.status == "measured" else counts.status,
            shorten(commit.subject, 50),
        ]
        for commit, language, counts in _by_language(found.commits)
    ]
    summary = found.summary
    statuses = "".join(f"; {number:,} {status}" for status, number in summary.statuses.items())
    columns = ["commit", "date", "language", *figures, "note", "subject"]
    yield Table(columns, rows, notes=[f"{summary.commits:,} commits{statuses}."])
    for language, figured in summary.languages.items():
        yield from _language_tables(language, figured, summary.group_by)


def _language_tables(language: str, summary: LanguageSummary, by: str | None) -> Iterator[Table]:
    groups = [("all", summary), *((x.group, x) for x in summary.groups)]
    yield _figures(language, by or "", groups)
    largest: list[list[Cell]] = [
        [x.commit[:8], x.net_units, x.churn, shorten(x.subject, 70)] for x in summary.largest
    ]
    yield Table(["commit", "net", "churn", "subject"], largest, f"{language}: largest commits")
    if by != "month":
        months = [(x.month, x) for x in summary.trend[-_TREND_MONTHS:]]
        yield _figures(f"{language}: trend over the last months with commits", "month", months)


def _figures(title: str, by: str, groups: Sequence[tuple[str, Figures]]) -> Table:
    columns = [by, "commits", "median net", "mean net", "median churn", "mean churn", "shrink"]
    columns += ["mean cognitive", "flagged", "unmeasured"]
    rows: list[list[Cell]] = [
        [
            *(name, x.commits, x.median_net, x.mean_net, x.median_churn, x.mean_churn),
            None if x.shrinking_share is None else f"{x.shrinking_share:.0%}",
            *(x.mean_cognitive_delta, x.flagged, x.unmeasured),
        ]
        for name, x in groups
    ]
    if any(x.passed or x.failed for _, x in groups):
        columns += ["passed", "failed"]
        rows = [[*row, x.passed, x.failed] for row, (_, x) in zip(rows, groups, strict=True)]
    return Table(columns, rows, title)
