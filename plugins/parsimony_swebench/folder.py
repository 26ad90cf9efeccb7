"""Finds the patches, the logs and the outcomes in a run's folder, wherever they lie."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath

from parsimony_core import Attempt, ParsimonyError, Task, warn
from parsimony_core.inputs import (
    METADATA_FILES,
    OUTCOME_COLUMNS,
    Grades,
    Row,
    files_in,
    first_row,
    note_passed_over,
    noted,
    plain_ids,
    plain_name,
    read_grades,
    read_text,
)
from parsimony_swebench.logs import is_trajectory, read_trajectory
from parsimony_swebench.paths import is_of_reference, logged_model, task_of
from parsimony_swebench.sheets import (
    GOLD,
    Kind,
    Sheet,
    is_prediction,
    prediction_rows,
    read_predictions,
)
from parsimony_swebench.tasks import COLUMNS, DATA_FILE

_ESSENTIAL = re.compile(r"pred|result|report|details|outcome", re.IGNORECASE)
_OF_OUTCOMES = re.compile(r"solved|passed|passing", re.IGNORECASE)
_OF_PROGRESS = re.compile(r"submit|appl|patch|done|complet|finish|progress|exit|generat|status")
_RETRY = re.compile(r"\.critic_attempt_\d+")
_GRADED = ("resolved", "is_resolved", "solved", "valid")
_GRADED_LISTS = ("resolved_ids", "ids_resolved", "solved_ids", "success_ids")
_ENDINGS = {
    ".diff": Kind.PATCH_FILES,
    ".patch": Kind.PATCH_FILES,
    ".traj": Kind.TRAJECTORIES,
    ".traj.json": Kind.TRAJECTORIES,
    ".pred": Kind.PREDICTIONS,
}
_SAMPLES = 3

Files = dict[PurePath, dict[str, Path]]
"""Files by their path, with `*` for the id, and then by the id."""


@dataclass
class Summary:
    """A file with the outcomes of many tasks. One that is not `sure` says only true or false."""

    file: Path
    grades: Grades
    sure: bool = True


@dataclass
class Contents:
    sheets: list[Sheet] = field(default_factory=list)
    summaries: dict[PurePath, Summary] = field(default_factory=dict)
    reports: Files = field(default_factory=dict)
    metadata: dict[PurePath, Path] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)


def read_folder(folder: Path, tasks: Mapping[str, Task]) -> Contents:
    contents = Contents()
    per_task: Files = {}
    for file in files_in(folder):
        path = _path_in(folder, file)
        task, pattern = task_of(path, tasks)
        if path.name in METADATA_FILES:
            contents.metadata[path.parent] = file
        elif is_of_reference(pattern, per_task=bool(task)):
            note_passed_over(file, "it is about the reference fix")
        elif task:
            per_task.setdefault(pattern, {})[task] = file
        else:
            _read_data(file, path, contents)
    kinds: dict[str, Kind | None] = {}
    for pattern, files in per_task.items():
        # Agents log each call in a file of its own, named by its time. A few tell the kind of all.
        if (alike := re.sub(r"\d+", "0", str(pattern))) not in kinds:
            kinds[alike] = _kind_of(pattern, files, tasks)
        if (kind := kinds[alike]) is not None:
            _read_per_task(kind, pattern, files, tasks, contents)
        elif _may_be_of_many(pattern, files, tasks):
            for file in files.values():
                _read_data(file, _path_in(folder, file), contents)
    if faults := contents.unreadable:
        what = f"{len(faults):,} files, such as" if faults[1:] else "a file"
        warn(f"skipped {what}: {faults[0]}")
    contents.sheets = [x for x in contents.sheets if x.name != GOLD] or contents.sheets
    return contents


def _path_in(folder: Path, file: Path) -> PurePath:
    return file.relative_to(folder).with_name(plain_name(file))


def _read_per_task(
    kind: Kind, pattern: PurePath, files: dict[str, Path], tasks: Container[str], contents: Contents
) -> None:
    """Files that differ only in the id. Logs of tasks that are not wanted are not opened."""
    if kind == Kind.PATCH_FILES:
        attempts = {x: noted(f, Attempt(task_id=x, patch=read_text(f))) for x, f in files.items()}
        contents.sheets.append(Sheet(kind, pattern, logged_model(pattern), attempts))
        return
    if kind == Kind.PREDICTIONS:
        contents.sheets += read_predictions(files.values(), pattern, kind)
        return
    wanted = {task: file for task, file in files.items() if task in tasks or not tasks}
    for task in files.keys() - wanted.keys():
        note_passed_over(files[task], "its task is not in the task set")
    if kind == Kind.REPORTS:
        contents.reports[pattern] = wanted
    else:
        attempts = {task: Attempt(task_id=task) for task in files}
        attempts |= {task: read_trajectory(file, task) for task, file in wanted.items()}
        contents.sheets.append(Sheet(kind, pattern, None, attempts))


def _kind_of(pattern: PurePath, files: dict[str, Path], tasks: Container[str]) -> Kind | None:
    """By their ending or else by what the first few hold."""
    name = pattern.name
    for ending, kind in _ENDINGS.items():
        if name.endswith(ending):
            return kind
    if not name.endswith(".json"):
        return None
    for task, file in islice(files.items(), _SAMPLES):
        with suppress(ParsimonyError):
            row = first_row(file)
            if is_trajectory(row):
                return Kind.TRAJECTORIES
            if isinstance((row.part(task) or row).value(*_GRADED), bool):
                return Kind.REPORTS
    among_logs = any(part.startswith("traj") for part in pattern.parts[:-1])
    named = name.endswith(("report.json", "result.json")) or (name == "*.json" and not among_logs)
    return Kind.REPORTS if named and any(task in tasks for task in files) else None


def _may_be_of_many(pattern: PurePath, files: dict[str, Path], tasks: Container[str]) -> bool:
    """A run's folder or its summary may be named like a task, as in `model__set-1`."""
    if "pred" in pattern.name:
        return True
    strays = not any(task in tasks for task in files)
    timed = re.search(r"\d{10}\.\d", pattern.name)  # the log of one call
    return strays and not timed and (len(files) == 1 or bool(_ESSENTIAL.search(pattern.name)))


def _read_data(file: Path, path: PurePath, contents: Contents) -> None:
    """A file that is about many tasks."""
    if _RETRY.search(file.name) and file.with_name(_RETRY.sub("", file.name)).exists():
        note_passed_over(file, "the run's output has the try that was kept")
        return
    try:
        row = _first_row(file, path)
    except ParsimonyError as error:
        if _ESSENTIAL.search(path.name) and ".json" in path.name:
            raise
        contents.unreadable.append(str(error))
        return
    if is_prediction(row):
        predictions = "pred" in path.name.lower() or row.has("model_name_or_path")
        kind = Kind.PREDICTIONS if predictions else Kind.RESULT_ROWS
        contents.sheets += read_predictions([file], path, kind)
    elif row.has(*COLUMNS) and row.has("patch_file", "patch_path"):
        raise ParsimonyError(f"{file} is a plain table; give that file as the run, not its folder")
    elif (summary := _summary(file, path, row)) and summary.grades != Grades():
        contents.summaries[path] = summary


def _first_row(file: Path, path: PurePath) -> Row:
    """It is empty for a file that holds no rows, such as a plain list."""
    among_logs = any(part.startswith("traj") for part in path.parts)
    unread = among_logs and path.suffix != ".json" and not _ESSENTIAL.search(path.name)
    if DATA_FILE.search(path.name) and not unread and not plain_ids(file):
        return next(iter(prediction_rows(first_row(file, COLUMNS))), Row({}, str(file)))
    return Row({}, str(file))


def _summary(file: Path, path: PurePath, row: Row) -> Summary | None:
    named = bool(_OF_OUTCOMES.search(path.name))
    if not row:  # nothing in a plain list says what it lists
        is_list = named and (path.suffix in (".txt", "") or DATA_FILE.search(path.name))
        return Summary(file, read_grades(file)) if is_list and plain_ids(file) else None
    is_report = _ESSENTIAL.search(path.name) and not row.has(*COLUMNS)
    if is_report or row.has(*_GRADED, *_GRADED_LISTS):
        return Summary(file, read_grades(file))
    # A run's other files may say `success` or 0 of a task, and mean only that the agent stopped.
    if row.has(*COLUMNS):
        graded = row.has(*(name for name in OUTCOME_COLUMNS if name != "success"))
    else:
        graded = row.has("results") or not any(type(x) in (int, float) for x in row.values())
    if named or (graded and not _OF_PROGRESS.search(path.name.lower())):
        with suppress(ParsimonyError):
            return Summary(file, read_grades(file), sure=named)
    return None
