"""Records: one attempt on one line of `records.jsonl`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from parsimony_core.benchmark import Outcome, Usage
from parsimony_core.errors import ParsimonyError
from parsimony_core.measurement import Applied, Counts, FileResult, Flag
from parsimony_core.registry import first_answer

SCHEMA_VERSION = 1
RECORDS = "records.jsonl"
REFERENCE = "reference"


class Provenance(msgspec.Struct, frozen=True, kw_only=True):
    """What a record was computed from. The three versions are null where no plugin measures
    the task's language."""

    repo: str | None = None
    base_commit: str | None = None
    patch_sha256: str | None = None
    parsimony_version: str | None = None
    unit_rules: str | None = None
    grammar: str | None = None
    settings_hash: str | None = None


class Record(Counts, kw_only=True):
    """One attempt, with the figures of its task's language."""

    schema_version: int = SCHEMA_VERSION
    benchmark: str
    task_id: str
    task_class: str | None = None
    agent: str
    attempt: int = 1
    model: str | None = None
    harness: str | None = None
    language: str
    outcome: Outcome
    applied: Applied | None = None
    same_as_reference: bool | None = None
    files: list[FileResult] = []
    flags: list[Flag] = []
    usage: Usage = Usage()
    provenance: Provenance = Provenance()


def encode(value: Any) -> bytes:
    """JSON that also carries text which is not UTF-8, as escaped surrogates."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def decode(line: bytes, shape: Any) -> Any:
    try:
        return msgspec.json.decode(line, type=shape)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(line), shape)


def read_records(*paths: str | Path) -> Iterator[Record]:
    """The records in folders that `score` wrote, in files of records, or in what a plugin reads."""
    for path in map(Path, paths):
        if (path / RECORDS).is_file():
            yield from _read_file(path / RECORDS)
        elif not path.exists():
            raise ParsimonyError(f"{path} does not exist; give a folder that `score -o` wrote")
        elif (foreign := first_answer("parsimony_read_records", path=path)) is not None:
            yield from foreign
        elif path.is_dir():
            raise ParsimonyError(f"{path} holds no {RECORDS}; give a folder that `score -o` wrote")
        else:
            yield from _read_file(path)


def _read_file(path: Path) -> Iterator[Record]:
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
            yield record
