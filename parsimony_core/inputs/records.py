"""Reads the records that `score` wrote, or that a plugin makes of another tool's figures."""

import json
from collections.abc import Iterator
from pathlib import Path

from parsimony_core.hooks.dispatch import ask
from parsimony_core.model.errors import ParsimonyError, warn
from parsimony_core.model.records import RECORDS, SCHEMA_VERSION, Record, decode


def read_records(*paths: str | Path) -> Iterator[Record]:
    """The records in folders that `score` wrote, in files of records, or in what a plugin reads."""
    for path in map(Path, paths):
        if (path / RECORDS).is_file():
            yield from _read_file(path / RECORDS)
        elif not path.exists():
            raise ParsimonyError(f"{path} does not exist; give a folder that `score -o` wrote")
        elif (foreign := ask("parsimony_read_records", path=path)) is not None:
            yield from foreign
        elif path.is_dir():
            raise ParsimonyError(f"{path} holds no {RECORDS}; give a folder that `score -o` wrote")
        else:
            yield from _read_file(path)


def _read_file(path: Path) -> Iterator[Record]:
    found = 0
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
                continue
            try:
                record: Record = decode(line, Record)
            except (ValueError, RecursionError) as error:
                raise ParsimonyError(
                    f"{path}, line {number}: not a record ({error}); run `score` again"
                ) from None
            if record.schema_version != SCHEMA_VERSION:
                raise ParsimonyError(
                    f"{path}, line {number}: schema version {record.schema_version} is not one "
                    "that this release reads; upgrade Parsimony"
                )
            found += 1
            yield record
    if path.name == RECORDS and found < (written := _written(path.parent)):
        warn(
            f"{path} is cut short: it holds {found:,} of the {written:,} records that `score` "
            "wrote, so figures from it are partial; run `score` again"
        )


def _written(out: Path) -> int:
    """How many records the folder's manifest says that it has; 0 if it does not say."""
    try:
        return int(json.loads((out / "manifest.json").read_bytes())["records"])
    except (OSError, ValueError, LookupError, TypeError):
        return 0
