"""The command. It goes through `score`, `board` and `site`, as a user's data would."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from parsimony_core import ParsimonyError, score
from parsimony_core.output import details_option, format_option, refuse_to_overwrite
from parsimony_demo.benchmark import is_made_up, write_benchmark

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("-o", "--output", type=_FOLDER, help="Keep the records and their inputs here.")
@click.option("--site", type=_FOLDER, help="Also write the static site here.")
@details_option
@format_option
def demo(output: Path | None, site: Path | None, details: bool, form: str) -> None:
    """Score a small made-up benchmark, offline."""
    with TemporaryDirectory() as scratch:
        out = output or Path(scratch)
        if out.exists() and any(out.iterdir()) and not (out / "demo-inputs").is_dir():
            raise ParsimonyError(f"{out} holds other files; give the demo a new folder")
        refuse_to_overwrite([out / "records.jsonl"], is_made_up)
        tasks, attempts, repos = write_benchmark(out / "demo-inputs")
        score([attempts], tasks, out, benchmark="made-up demo", repos=repos, offline=True, jobs=1)
        click.echo(
            "This benchmark is made up: its tasks, agents, outcomes and costs are invented.",
            err=form != "table",
        )
        _invoke("board", out=(out,), details=details, form=form)
        if site:
            _invoke("site", outs=(out,), output=site)
        click.echo(_how_to_open(site), err=form != "table")


def _how_to_open(site: Path | None) -> str:
    if site:
        return f"To see its site, open {(site / 'index.html').resolve().as_uri()} in a browser."
    return "To see its site, run `parsimony demo --site demo-site` and open demo-site/index.html."


def _invoke(name: str, **parameters: Any) -> None:
    context = click.get_current_context()
    root = context.find_root().command
    command = root.get_command(context, name) if isinstance(root, click.Group) else None
    if command is None:
        raise ParsimonyError(f"the `{name}` command is not installed")
    context.invoke(command, **parameters)
