"""`runs.csv` has a row for each attempt, whose patch is `<run_id>/prediction/patch`."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from parsimony_core import Attempt, Outcome, Task, warn
from parsimony_core.inputs import (
    Row,
    as_date,
    first_row,
    note_passed_over,
    note_use,
    noted,
    read_rows,
    read_text,
    with_outcomes,
)

_OUTCOMES: dict[str, Outcome] = {"pass": "solved", "fail": "failed"}


def read_run(path: Path, tasks: Mapping[str, Task], outcomes: Path | None) -> list[Attempt] | None:
    table = path / "runs.csv" if path.is_dir() else path
    if not (table.suffix == ".csv" and table.is_file()):
        return None
    if not all(map(first_row(table).has, ("run_id", "task_id", "overall"))):
        return None
    rows: dict[str, Row] = {}
    for row in read_rows(table):
        if row.has("type") and row.text("type") != "main":
            note_passed_over(_patch_file(row, table), "its run is not of the type main")
        elif rows.setdefault(row.require("run_id"), row) != row:
            raise row.error(
                f"the run {row.text('run_id')} is listed twice, differently; remove one"
            )
    efforts = defaultdict(set)
    for row in rows.values():
        efforts[_agent(row)].add(row.text("effort"))
    attempts = []
    for row in rows.values():
        attempt = noted(table, _attempt(row))
        patch = _patch(row, table) if attempt.task_id in tasks else None
        arm = row.text("effort") if len(efforts[attempt.agent]) > 1 else None
        attempts.append(replace(attempt, patch=patch, arm=arm))
    return with_outcomes(attempts, outcomes, path)


def _agent(row: Row) -> str | None:
    return " + ".join(filter(None, (row.text("harness"), row.text("model")))) or None


def _attempt(row: Row) -> Attempt:
    return Attempt(
        task_id=row.require("task_id"),
        outcome=_OUTCOMES.get((row.text("overall") or "").lower(), "unknown"),
        agent=_agent(row),
        model=row.text("model"),
        harness=row.text("harness"),
        usage=row.usage(),
        run_date=as_date(row.value("started_at", "date")),
    )


def _patch_file(row: Row, table: Path) -> Path:
    if ".." in Path(name := row.require("run_id")).parts or Path(name).is_absolute():
        raise row.error(f"`run_id` is {name!r:.60}; it should name a folder beside this file")
    return table.parent / name / "prediction" / "patch"


def _patch(row: Row, table: Path) -> str | None:
    if not (file := _patch_file(row, table)).is_file():
        if row.text("patch_sha256"):
            warn(f"{file} is published but is not here, so it is not measured")
        return None
    patch = read_text(file)
    stated = row.text("patch_sha256")
    if stated and stated.lower() != hashlib.sha256(file.read_bytes()).hexdigest():
        warn(f"{file} is not measured, as it differs from its `patch_sha256`; download it again")
        note_passed_over(file, "it differs from its checksum")
        return None
    note_use(file, "patches")
    return patch
