"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click
from msgspec.structs import replace

from parsimony_core.model.settings import Settings, load_settings

existing_path = click.Path(exists=True, path_type=Path)

config = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A TOML file of settings.",
)
no_scope = click.option("--no-scope", is_flag=True, help="Measure excluded files too.")
count_tests = click.option("--count-tests", is_flag=True, help="Report test units apart.")
repos = click.option(
    "--repos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of clones, at DIR/OWNER/NAME.",
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), help="Worker processes; by default one a core."
)
offline = click.option("--offline", is_flag=True, help="Clone and download nothing.")


def chosen_settings(
    config: Path | None,
    default: Callable[[], Settings],
    no_scope: bool = False,
    count_tests: bool = False,
) -> Settings:
    settings = load_settings(config) if config else default()
    return replace(
        settings,
        scope=settings.scope and not no_scope,
        count_tests=settings.count_tests or count_tests,
    )
