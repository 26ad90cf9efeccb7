"""Each row is an attempt. Rows for one agent and task are repeats only if they are numbered."""

import os
from itertools import chain
from pathlib import Path

from parsimony_core import Attempt, ParsimonyError, warn
from parsimony_core.inputs import (
    OUTCOME_COLUMNS,
    TASK_COLUMNS,
    Row,
    read_rows,
    read_text,
    with_outcomes,
)

_TASK = (*TASK_COLUMNS, "id")
_PATCH = ("model_patch", "patch", "diff")
_PATCH_FILE = ("patch_file", "patch_path", "diff_file")
_AGENT = ("agent", "agent_name")
_OUTCOME = (*OUTCOME_COLUMNS, "result")
_ATTEMPT = ("attempt", "trial", "repeat")


def read_table(path: Path, outcomes: Path | None) -> list[Attempt] | None:
    rows = read_rows(path, _TASK)
    if (first := next(rows, None)) is None:
        raise ParsimonyError(f"{path} has no rows; give a run that holds attempts")
    if not first.has(*_TASK):
        return None
    found: dict[tuple[int, str | None, str], tuple[Attempt, str]] = {}
    columns = Row({}, str(path))
    unnamed = None
    for row in chain([first], rows):
        columns.update(dict.fromkeys(row))
        attempt = _attempt(row, path.parent)
        unnamed = unnamed or (None if attempt.agent else row)
        key = row.count(*_ATTEMPT) or 0, attempt.agent, attempt.task_id
        other, place = found.setdefault(key, (attempt, row.place))
        if other != attempt:
            what = "patches" if other.patch != attempt.patch else "details"
            raise row.error(
                f"two rows for one attempt at {attempt.task_id} have different {what} (the other "
                f"is in {place}); remove one, or number repeats in a column `attempt`"
            )
    attempts = [found[key][0] for key in sorted(found, key=lambda key: key[0])]
    if not columns.has(*_PATCH, *_PATCH_FILE):
        raise ParsimonyError(
            f"{path} has no column `patch` or `patch_file`; add one, or if these are outcomes, "
            "give the file to --outcomes"
        )
    if unnamed is not None and any(attempt.agent for attempt in attempts):
        raise unnamed.error("`agent` is missing, though other rows have one; fill it in")
    if not outcomes and not columns.has(*_OUTCOME):
        warn(f"{path} has no column `solved`, so every outcome is unknown")
    return with_outcomes(attempts, outcomes, path)


def _attempt(row: Row, folder: Path) -> Attempt:
    return Attempt(
        task_id=row.task_id() or row.require("task", "id"),
        patch=_patch(row, folder),
        outcome=row.outcome(*_OUTCOME),
        agent=row.text(*_AGENT) if row.has(*_AGENT) else row.text("model", "model_name_or_path"),
        model=row.text("model", "model_name_or_path"),
        harness=row.text("harness"),
        usage=row.usage(),
    )


def _patch(row: Row, folder: Path) -> str | None:
    text, name = row.patch(*_PATCH), str(row.value(*_PATCH_FILE) or "").strip()
    if text and "\n" not in text.strip() and not name:
        if text.strip().endswith((".diff", ".patch", ".gz", ".txt")):
            name, text = text.strip(), None
        elif "\\n@@ " in text:
            raise row.error("the patch has `\\n` for its line breaks; write real ones")
    if not name:
        return text
    file = next(filter(os.path.isfile, (folder / name, folder / name.replace("\\", "/"))), None)
    if file is None:
        raise row.error(
            f"the patch file {name!r:.200} is not in {folder}; correct the path, which starts "
            "from the table's folder, or leave it blank if there is no patch"
        )
    saved = read_text(file)
    if text and text.split() != saved.split():
        raise row.error(f"`patch` differs from the file {name}; keep one of them")
    return saved
