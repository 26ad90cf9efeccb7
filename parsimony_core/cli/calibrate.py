"""`parsimony calibrate`."""

import os
from pathlib import Path

import click

from parsimony_core.cli import options
from parsimony_core.output import Cell, Table, format_option, show
from parsimony_core.output.progress import progress_bar
from parsimony_core.testing import calibration

_COLUMNS = ["path", "line", "oracle", "plugin"]
_WIDEST_LABEL = 40


@click.command()
@click.argument("language")
@click.argument("paths", nargs=-1, type=options.existing_path)
@click.option("--sample", type=click.IntRange(min=1), help="Check only this many of the files.")
@click.option("--seed", default=0, show_default=True, help="Chooses the sample.")
@options.jobs
@format_option
def calibrate(
    language: str,
    paths: tuple[Path, ...],
    sample: int | None,
    seed: int,
    jobs: int | None,
    form: str,
) -> None:
    """Compare a language's units with those of its oracle, file by file.

    With no PATHS it checks the oracle's own corpus, such as a standard library.
    """
    with progress_bar("Calibrating") as progress:
        result = calibration.calibrate(
            language,
            paths,
            jobs or os.cpu_count() or 1,
            sample=sample,
            seed=seed,
            progress=progress,
        )
    notes = [f"{result.language}: {result.agree:,} of {result.files:,} files agree with the oracle"]
    if result.unparsed:
        notes.append(f"Not compared, as the oracle cannot parse them: {result.unparsed:,}")
    rows: list[list[Cell]] = [
        [x.path, x.line, _units(x.oracle), x.reason or _units(x.plugin)] for x in result.disagree
    ]
    table = Table(_COLUMNS, rows, notes=notes)
    show(form, result, lambda: [table], lambda: table)
    if result.disagree:
        raise SystemExit(1)


def _units(labels: list[str]) -> str:
    return "  ".join(x if len(x) <= _WIDEST_LABEL else x[:_WIDEST_LABEL] + "…" for x in labels)
