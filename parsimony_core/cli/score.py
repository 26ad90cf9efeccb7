"""`parsimony score`."""

from pathlib import Path

import click

from parsimony_core.cli import options
from parsimony_core.inputs.records import read_records
from parsimony_core.model.records import RECORDS
from parsimony_core.model.settings import Settings
from parsimony_core.output import details_option, format_option, printable
from parsimony_core.output.progress import progress_bar
from parsimony_core.scoring import score as scoring


@click.command()
@click.argument("runs", metavar="[[NAME=]RUN]...", nargs=-1)
@click.option(
    "--tasks", required=True, multiple=True, help="A file, a folder or a data set's name."
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the records.",
)
@click.option(
    "--outcomes", multiple=True, type=options.existing_path, help="The outcomes; once for each run."
)
@click.option("--benchmark", help="The benchmark's name on the boards.")
@options.repos
@options.offline
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Measure on a cluster.")
@options.count_tests
@options.config
@format_option
@details_option
def score(
    runs: tuple[str, ...],
    tasks: tuple[str, ...],
    output: Path,
    outcomes: tuple[Path, ...],
    benchmark: str | None,
    repos: Path | None,
    offline: bool,
    jobs: int | None,
    scheduler: str | None,
    count_tests: bool,
    config: Path | None,
    form: str,
    details: bool,
) -> None:
    """Measure runs into OUT/records.jsonl, and print the boards.

    With no run, measure the reference fixes. After an interruption, the same command goes on.
    """
    with progress_bar("Measuring") as progress:
        done = scoring.score(
            runs,
            tasks,
            output,
            outcomes=outcomes,
            benchmark=benchmark,
            repos=repos,
            offline=offline,
            settings=options.chosen_settings(config, Settings, count_tests=count_tests),
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    click.echo(
        f"{done.records:,} records in {printable(str(output / RECORDS))}: {done.measured:,} "
        f"distinct patches measured, {done.patches - done.measured:,} reused",
        err=True,
    )
    from parsimony_core.boards import Standings
    from parsimony_core.cli.board import show_standings

    show_standings(Standings(read_records(output)), form, details)
