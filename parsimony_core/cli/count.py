"""`parsimony count`."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict, astuple

from parsimony_core.cli import options
from parsimony_core.cli.explanation import explanation
from parsimony_core.measure.counts import FileCount, counted, settings_at
from parsimony_core.measure.explain import explain_units, raw_tree
from parsimony_core.measure.sides import Side
from parsimony_core.output import Cell, Table, format_option, show


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.existing_path)
@click.option("--explain", is_flag=True, help="Show each line's units.")
@click.option("--tree", is_flag=True, help="Show the grammar's raw tree beside the units.")
@options.no_scope
@options.config
@format_option
def count(
    paths: tuple[Path, ...],
    explain: bool,
    tree: bool,
    no_scope: bool,
    config: Path | None,
    form: str,
) -> None:
    """Count the units in files, and in the source files below folders."""
    files: list[FileCount] = []
    data: list[dict[str, Any]] = []
    details: list[Table] = []
    for path in paths:
        settings = options.chosen_settings(config, partial(settings_at, path), no_scope)
        for file, base in counted(path, settings):
            files.append(file)
            data.append(asdict(file))
            if base and (explain or tree):
                data[-1]["explain"] = lines = explain_units(base)
                details.append(
                    _beside_tree(file.path, base) if tree else explanation(file.path, lines)
                )
                if tree:
                    data[-1]["tree"] = [{"line": n, "node": node} for n, node in raw_tree(base)]
    flat = Table(FileCount.__struct_fields__, [*map(astuple, files)])
    show(form, {"files": data}, lambda: [*details, _summary(files)], lambda: flat)
    is_one_file = len(paths) == 1 and not paths[0].is_dir()
    if is_one_file and files[0].status not in ("measured", "out_of_scope"):
        raise SystemExit(1)


def _summary(files: list[FileCount]) -> Table:
    rows: list[list[Cell]] = [
        [x.path, x.language, x.units, f"{x.status}: {x.reason}" if x.reason else ""] for x in files
    ]
    notes = [] if files else ["No source files."]
    for language, number in sorted(Counter(x.language or "" for x in files).items()):
        known = [x.units for x in files if x.language == language and x.units is not None]
        if known and len(files) > 1:
            notes.append(f"{language}: {sum(known):,} units in {len(known)} of {number} files")
    return Table(["file", "language", "units", ""], rows, notes=notes)


def _beside_tree(path: str, base: Side) -> Table:
    labels = {line.line: "  ".join(line.units) for line in explain_units(base)}
    rows: list[list[Cell]] = [[line, node, labels.pop(line, "")] for line, node in raw_tree(base)]
    return Table(["line", "node", "units of the line"], rows, title=path)
