"""`parsimony diff`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from msgspec.structs import asdict

from parsimony_core.cli import options
from parsimony_core.cli.columns import COLUMNS, by_language, cells
from parsimony_core.cli.explanation import explanation
from parsimony_core.measure import diffs
from parsimony_core.measure.explain import explain_change
from parsimony_core.measure.measurer import Measurer
from parsimony_core.model.measurement import CHANGE_FLAGS, Measurement
from parsimony_core.model.settings import project_settings
from parsimony_core.output import Cell, Table, format_option, printable, show
from parsimony_core.sources.folders import Reader

_FIGURES = {
    "added": "units_added",
    "deleted": "units_deleted",
    "net": "net_units",
    "churn": "churn",
    "moved": "moved_units",
    "complexity": "complexity_delta",
    "cognitive": "cognitive_delta",
}
_WHERE_KNOWN = {
    "net tokens (estimate)": "net_tokens",
    "tests added": "test_units_added",
    "tests deleted": "test_units_deleted",
}
_MOST_EXCLUDED_ROWS = 20


@click.command()
@click.argument("paths", metavar="[OLD NEW]", nargs=-1, type=options.existing_path)
@click.option(
    "--patch",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="A patch file, or - for standard input.",
)
@click.option(
    "--repo", type=options.existing_path, help="The repository or folder; by default here."
)
@click.option("--base", metavar="REV", help="The revision before; a branch gives its merge base.")
@click.option("--head", metavar="REV", help="The revision after; by default the work tree.")
@click.option("--staged", is_flag=True, help="Measure what is staged, not the work tree.")
@click.option("--explain", is_flag=True, help="Show the units added and deleted.")
@click.option("--max-net", type=int, help="Exit 1 if any language's net units are above this.")
@click.option("--max-churn", type=int, help="Exit 1 if any language's churn is above this.")
@click.option(
    "--fail-on", type=click.Choice(CHANGE_FLAGS), multiple=True, help="Exit 1 on this flag."
)
@options.count_tests
@options.no_scope
@options.config
@format_option
def diff(
    paths: tuple[Path, ...],
    patch: str | None,
    repo: Path | None,
    base: str | None,
    head: str | None,
    staged: bool,
    explain: bool,
    max_net: int | None,
    max_churn: int | None,
    fail_on: tuple[str, ...],
    count_tests: bool,
    no_scope: bool,
    config: Path | None,
    form: str,
) -> None:
    """Measure one change: two files or folders, a patch, or git revisions.

    With no arguments, the work tree, untracked files included, against HEAD.
    """

    def measurer_for(read: Reader) -> Measurer:
        default = partial(project_settings, read)
        return Measurer(options.chosen_settings(config, default, no_scope, count_tests))

    if len(paths) not in (0, 2) or (paths and (patch or repo or base or head or staged)):
        raise click.UsageError("give OLD and NEW alone, or --patch, or revisions")
    if sum(map(bool, (patch, head, staged))) > 1:
        raise click.UsageError("give only one of --patch, --head and --staged")
    text = _read_patch(patch) if patch else ""
    if paths:
        analysis = diffs.analyse_paths(paths[0], paths[1], measurer_for)
    elif patch:
        analysis = diffs.analyse_patch(text, repo or ".", base, measurer_for)
    else:
        analysis = diffs.analyse_revisions(repo or ".", base, head, staged, measurer_for)
    result = analysis.measurement
    lines = {file.path: explain_change(file.comparison) for file in analysis.files if explain}
    failures = [*_failed_gates(result, max_net, max_churn, fail_on)]
    show(
        form,
        asdict(result) | ({"explain": lines} if explain else {}),
        lambda: [*_tables(result), *(explanation(*item) for item in lines.items() if item[1])],
        lambda: _flat(result),
    )
    for failure in failures:
        click.echo(f"failed: {printable(failure)}", err=True)
    is_empty = result.status == "no_patch" and not text.strip()
    if failures or not (result.status in ("measured", "out_of_scope") or is_empty):
        raise SystemExit(1)


def _read_patch(name: str) -> str:
    from tempfile import TemporaryDirectory

    from parsimony_core.inputs import read_text

    if name != "-":
        return read_text(Path(name))
    with TemporaryDirectory() as folder:
        (piped := Path(folder, "standard input")).write_bytes(sys.stdin.buffer.read())
        return read_text(piped)


def _failed_gates(
    result: Measurement, max_net: int | None, max_churn: int | None, fail_on: tuple[str, ...]
) -> Iterator[str]:
    for language, counts in result.languages.items():
        for name, value, most in (
            ("net", counts.net_units, max_net),
            ("churn", counts.churn, max_churn),
        ):
            if value is not None and most is not None and value > most:
                yield f"{language}: {name} is {value}, above --max-{name} {most}"
    for flag in result.flags:
        if flag.name in fail_on:
            yield f"{flag.name} at {flag.path}:{flag.line}"


def _tables(result: Measurement) -> Iterator[Table]:
    counts = result.languages
    columns = _FIGURES | {
        title: field
        for title, field in _WHERE_KNOWN.items()
        if any(getattr(x, field) is not None for x in counts.values())
    }
    rows = [
        [name, *(getattr(x, field) for field in columns.values())] for name, x in counts.items()
    ]
    notes = [] if result.status == "measured" else [f"{result.status}: {result.reason}"]
    if result.applied in ("repaired", "fuzzy"):
        notes.append(f"The patch did not apply as it is: it was {result.applied}.")
    yield Table(["language", *columns], rows, title="Parsimony: syntax units changed", notes=notes)
    if result.flags:
        flags = [[x.name, f"{x.path}:{x.line}", x.reason] for x in result.flags]
        yield Table(["flag", "where", "why"], flags)
    if result.files:
        yield _files(result)


def _files(result: Measurement) -> Table:
    excluded = [file for file in result.files if file.status == "out_of_scope"]
    shown = [file for file in result.files if file.status != "out_of_scope"]
    rows: list[list[Cell]] = [
        [
            f"{file.path} (from {file.old_path})" if file.old_path else file.path,
            file.units_added,
            file.units_deleted,
            f"{file.status}: {file.reason}" if file.reason else "",
        ]
        for file in shown + excluded[:_MOST_EXCLUDED_ROWS]
    ]
    more = len(excluded) - _MOST_EXCLUDED_ROWS
    notes = [f"{more:,} more files are out of scope; --format json lists them."] * (more > 0)
    return Table(["file", "added", "deleted", ""], rows, notes=notes)


def _flat(result: Measurement) -> Table:
    flags = " ".join(sorted({flag.name for flag in result.flags}))
    rows = [cells(result, *item, flags) for item in by_language(result).items()]
    return Table(COLUMNS, rows)
