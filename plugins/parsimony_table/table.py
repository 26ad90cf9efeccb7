"""Each row is an attempt."""

import os
from itertools import chain
from pathlib import Path
from typing import NamedTuple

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


class _Entry(NamedTuple):
    number: int | None
    attempt: Attempt
    place: str


def read_table(path: Path, outcomes: Path | None) -> list[Attempt] | None:
    rows = read_rows(path, _TASK)
    if (first := next(rows, None)) is None:
        raise ParsimonyError(f"{path} has no rows; give a run that holds attempts")
    if not first.has(*_TASK):
        return None
    columns = Row({}, str(path))
    entries = []
    for row in chain([first], rows):
        columns.update(dict.fromkeys(row))
        entries.append(_Entry(row.count(*_ATTEMPT), _attempt(row, path.parent), row.place))
    if not columns.has(*_PATCH, *_PATCH_FILE):
        raise ParsimonyError(
            f"{path} has no column `patch` or `patch_file`; add one, or if these are outcomes, "
            "give the file to --outcomes"
        )
    unnamed = [entry.place for entry in entries if not entry.attempt.agent]
    if 0 < len(unnamed) < len(entries):
        raise ParsimonyError(f"{unnamed[0]}: `agent` is missing, unlike in other rows; fill it in")
    if not outcomes and not columns.has(*_OUTCOME):
        warn(f"{path} has no column `solved`, so every outcome is unknown")
    return with_outcomes(_in_order(entries), outcomes, path)


def _in_order(entries: list[_Entry]) -> list[Attempt]:
    """Repeats follow their numbers, or else their rows. A numbered row given twice is one."""
    firsts: dict[tuple[int | None, str | None, str], _Entry] = {}
    attempts = []
    repeats = []
    for entry in sorted(entries, key=lambda entry: entry.number or 0):
        number, attempt, place = entry
        first = firsts.setdefault((number, attempt.agent, attempt.task_id), entry)
        if first is entry:
            attempts.append(attempt)
        elif number is None:
            attempts.append(attempt)
            repeats.append(entry)
        elif first.attempt != attempt:
            what = "patches" if first.attempt.patch != attempt.patch else "details"
            raise ParsimonyError(
                f"{place}: two rows for attempt {number} at {attempt.task_id} have different "
                f"{what} (the other is in {first.place}); remove one, or renumber it"
            )
    if repeats:
        warn(
            f"{repeats[0].place}: {repeats[0].attempt.task_id} comes again for one agent. Such "
            f"rows ({len(repeats)}) are read as repeated attempts; remove any that are duplicates, "
            "or number them in a column `attempt`"
        )
    return attempts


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
