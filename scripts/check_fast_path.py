"""Checks on real changes that measuring gives what lowering both whole files gives, flags and
complexity included, and that each file's counts are the oracle's where the language has one.

    python scripts/check_fast_path.py score RUN... --tasks TASKS --repos DIR
    python scripts/check_fast_path.py history REPO -n 1000
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
import workloads

from parsimony_core.hooks.dispatch import plugins
from parsimony_core.measure.measurer import Measurer
from parsimony_core.syntax.alignment import edit_counts


def check(changes: Iterable[workloads.Change]) -> None:
    fast, whole = Measurer(chain=True), Measurer(whole=True, chain=True)
    seen: Counter[str] = Counter()
    faults = []
    for name, files in changes:
        analysis = fast.analyse(files)
        seen["changes"] += 1
        seen.update(f"flagged {x}" for x in {flag.name for flag in analysis.measurement.flags})
        seen.update(f"files {file.status}" for file in analysis.measurement.files)
        if analysis.measurement != whole.measure(files):
            faults.append(f"{name}: differs from lowering both whole files")
        for file in analysis.files:
            oracle = plugins().hook.parsimony_oracle(language=file.language.name)
            sides = [oracle(x) for x in (file.change.old, file.change.new)] if oracle else [None]
            if None not in sides:
                seen["files held to an oracle"] += 1
                counts = edit_counts(*([label for label, _ in side] for side in sides))
                if counts != (file.comparison.added, file.comparison.deleted):
                    faults.append(f"{name}: {file.path} differs from the oracle")
    click.echo("\n".join([*faults, *(f"{n:7,} {what}" for what, n in sorted(seen.items()))]))
    click.echo(f"{len(faults):7,} differences")
    raise SystemExit(bool(faults))


main = click.Group(help=__doc__)


@main.command()
@click.argument("runs", nargs=-1)
@click.option("--tasks", required=True)
@click.option("--repos", required=True, type=Path)
def score(runs: tuple[str, ...], tasks: str, repos: Path) -> None:
    check(workloads.attempts(runs, tasks, repos))


@main.command()
@click.argument("repo", type=Path)
@click.option("-n", "count", default=1000)
def history(repo: Path, count: int) -> None:
    check(workloads.commits(repo, count))


if __name__ == "__main__":
    main()
