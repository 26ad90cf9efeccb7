"""`parsimony languages`: list, scaffold and test language plugins."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from parsimony_core.cli import options
from parsimony_core.hooks.dispatch import ask, installed
from parsimony_core.hooks.language import Language
from parsimony_core.hooks.loading import parser_for
from parsimony_core.hooks.registry import embeddings, overrides, providers
from parsimony_core.measure.versions import versions_of
from parsimony_core.model.errors import Unmeasured, warn
from parsimony_core.output import Table, format_option, show

_MOST_FAULTS_SHOWN = 20


@click.group(invoke_without_command=True)
@format_option
@click.pass_context
def languages(context: click.Context, form: str) -> None:
    """List, scaffold and test language plugins. With no command, list those installed."""
    if context.invoked_subcommand is None:
        rows = [_describe(language, plugin) for language, plugin in providers().values()]
        table = Table(
            [column.replace("_", " ") for column in rows[0]] if rows else [],
            [[" ".join(x) if isinstance(x, list) else x for x in row.values()] for row in rows],
            notes=[*_override_notes(), *_embedding_notes()],
        )
        flat = Table([*rows[0]] if rows else [], table.rows)
        data = {"languages": rows, "overrides": [x._asdict() for x in overrides()]}
        show(form, data, lambda: [table], lambda: flat)


@languages.command()
@click.argument("name")
@click.option(
    "--extension", "extensions", multiple=True, required=True, help="As .lua; repeatable."
)
@click.option("--grammar", help="Its name in tree-sitter-language-pack, if that is not NAME.")
def new(name: str, extensions: tuple[str, ...], grammar: str | None) -> None:
    """Write an installable plugin for NAME into the new folder parsimony-NAME."""
    from parsimony_core.testing.scaffold.writing import write_plugin

    folder = Path(f"parsimony-{name}")
    rules = folder / f"parsimony_{name}" / "rules.py"
    if not write_plugin(folder, name, extensions, grammar or name):
        warn(
            "this is an uncalibrated draft: no known spelling of the calibration gives 12 units. "
            f"It measures, with a warning, until you set `calibration` in {rules}"
        )
    click.echo(
        f"Wrote {folder}, with a drafted table in {rules}. Next:\n\n"
        f"  pip install -e ./{folder}\n  parsimony languages check {name}\n"
        f"  parsimony calibrate {name} --constructs"
    )


@languages.command()
@click.argument("name")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seed", default=0, help="Chooses the edits that are tried.")
@format_option
def check(name: str, files: tuple[Path, ...], seed: int, form: str) -> None:
    """Hold the language NAME to the laws, on its own cases and on any valid FILES."""
    from parsimony_core.testing import check_language

    results = check_language(name, files, seed)
    passed = not any(result.faults for result in results)
    notes = [line for result in results for line in _broken(result.law, result.faults)]
    remarks = [note for result in results for note in result.notes]
    notes += [line for note in remarks for line in ("", f"Note: {note}")]
    rows = [
        (x.law, None if not (x.tried or x.faults) else not x.faults, x.tried, len(x.faults))
        for x in results
    ]
    table = Table(["law", "holds", "tried", "faults"], rows, notes=notes)
    data = {"language": name, "passed": passed, "laws": results, "notes": remarks}
    show(form, data, lambda: [table], lambda: table)
    if not passed:
        raise SystemExit(1)


@languages.command()
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=options.existing_path)
@click.option("--sample", default=2000, type=click.IntRange(1), help="Accepted files to check.")
@click.option("--seed", default=0, help="Chooses the files and the tokens.")
@click.option("--changes", default=1, type=click.IntRange(1), help="Tokens of each kind a file.")
@format_option
def corpus(name: str, paths: list[Path], sample: int, seed: int, changes: int, form: str) -> None:
    """Hold the language NAME to real files, with its official parser and a formatter as judges.

    Valid files must be measured, reformatting must be free, and a changed token must show.
    """
    from parsimony_core.testing import check_corpus

    report = check_corpus(name, paths, sample, seed, changes)
    checks = {
        "valid files are measured": (report.accepted, report.unmeasured),
        "reformatting gives no churn": (report.reformatted, report.churned),
        "a changed token gives churn": (report.changes.total(), report.unseen),
    }
    rows = [(check, tried, len(faults)) for check, (tried, faults) in checks.items()]
    notes = [x for check, (_, faults) in checks.items() for x in _broken(check, faults)]
    notes += [f"Nothing to try: {check}" for check, tried, _ in rows if not tried]
    table = Table(["check", "tried", "faults"], rows, notes=notes)
    data = {
        "language": name,
        "passed": report.passed,
        **vars(report),
        "changes": {**report.changes},
    }
    show(form, data, lambda: [table], lambda: table)
    if not report.passed:
        raise SystemExit(1)


def _broken(law: str, faults: list[str]) -> list[str]:
    lines = [line for fault in faults[:_MOST_FAULTS_SHOWN] for line in fault.split("\n")]
    if len(faults) > _MOST_FAULTS_SHOWN:
        lines.append(f"and {len(faults) - _MOST_FAULTS_SHOWN} more, in --format json")
    return ["", f"Broken: {law}", *(f"  {line}" for line in lines)] if faults else []


def _override_notes() -> Iterator[str]:
    for (plugin, built_in), taken in groupby(overrides(), lambda x: (x.plugin, x.built_in)):
        claims = ", ".join(x.claim for x in taken)
        yield f"The plugin {plugin} overrides the built-in {built_in} for: {claims}"


def _embedding_notes() -> list[str]:
    extensions = [extension for x, _ in embeddings().values() for extension in x.extensions]
    return [f"Code is also read from inside: {' '.join(extensions)}"] if extensions else []


def _describe(language: Language, plugin: str) -> dict[str, Any]:
    package = installed()[plugin].dist
    try:
        rules = [parser_for(language, extension).rules for extension in language.extensions][-1]
        status = "calibrated" if rules.calibration else "uncalibrated"
        status, grammar = status + " draft" * rules.draft, versions_of(language.name)[1]
    except Unmeasured:
        status, grammar = "broken", None
    return {
        "name": language.name,
        "extensions": list(language.extensions),
        "package": package and package.name,
        "version": package and package.version,
        "unit_rules": language.version,
        "grammar": grammar,
        "oracle": ask("parsimony_oracle", language=language.name) is not None,
        "status": status,
    }
