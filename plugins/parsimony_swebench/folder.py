"""Finds the patches and the outcomes in a run's folder, wherever they lie."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from parsimony_core import Attempt, ParsimonyError, Task, warn
from parsimony_core.inputs import (
    Grades,
    Row,
    files_in,
    first_row,
    plain_name,
    read_grades,
    read_text,
)
from parsimony_swebench.sheets import (
    Kind,
    Sheet,
    holders,
    is_prediction,
    prediction_rows,
    read_predictions,
    read_trajectory,
)
from parsimony_swebench.tasks import COLUMNS, DATA_FILE

_ID = re.compile(r"[\w.-]+__[\w.-]+-(\d+|[0-9a-f]{40}(-v\w+)?)")
_PULL_REQUEST = re.compile(r"([^/]+)/([^/]+)/evals/pr-(\d+)(?=/[^/]+$)")
_PER_TASK = re.compile(
    r"(.*?)(\.diff|\.patch|\.traj\.json|[._]?report\.json|_?result\.json|\.json)"
)
_NOT_THE_AGENTS = re.compile(r"(gold|golden|test|tests|solution|reference)([._-]patch(es)?)?")
_ESSENTIAL = re.compile(r"pred|result|report|details|outcome", re.IGNORECASE)
_GRADED = ("resolved", "is_resolved", "solved", "valid", "resolved_ids", "success_ids")

Files = dict[PurePath, dict[str, Path]]
"""Files by their path, with `*` for the id, and then by the id."""


@dataclass
class Contents:
    sheets: list[Sheet] = field(default_factory=list)
    summaries: dict[PurePath, Grades] = field(default_factory=dict)
    reports: Files = field(default_factory=dict)
    metadata: dict[PurePath, Path] = field(default_factory=dict)


def read_folder(folder: Path, tasks: Mapping[str, Task]) -> Contents:
    contents = Contents()
    patches: Files = {}
    trajectories: Files = {}
    for file in files_in(folder):
        name = plain_name(file)
        path = file.relative_to(folder).with_name(name)
        task, pattern = _task_of(path, tasks)
        if name in ("metadata.yaml", "metadata.yml"):
            contents.metadata[path.parent] = file
        elif task and name.endswith((".diff", ".patch")):
            if not any(map(_NOT_THE_AGENTS.fullmatch, (pattern.stem, pattern.parent.name))):
                patches.setdefault(pattern, {})[task] = file
        elif task and name.endswith(".traj.json"):
            trajectories.setdefault(pattern, {})[task] = file
        elif task in tasks and name.endswith(("report.json", "result.json", f"{task}.json")):
            if not _is_trajectory(path):
                contents.reports.setdefault(pattern, {})[task] = file
        elif DATA_FILE.search(name) and (
            "pred" in name or not (task in tasks or _is_trajectory(path))
        ):
            _read_data(file, path, contents)
    for pattern, files in patches.items():
        attempts = {x: Attempt(task_id=x, patch=read_text(file)) for x, file in files.items()}
        contents.sheets.append(Sheet(Kind.PATCH_FILES, pattern, _model(pattern), attempts))
    known = _complete(contents) if trajectories else set()
    for pattern, files in trajectories.items():
        attempts = {x: read_trajectory(file, x) for x, file in files.items() if x not in known}
        contents.sheets.append(Sheet(Kind.TRAJECTORIES, pattern, None, attempts))
    return contents


def _task_of(path: PurePath, tasks: Mapping[str, Task]) -> tuple[str, PurePath]:
    """The id that a file or one of its folders is named after, and the path without it."""
    text = _PULL_REQUEST.sub(r"\1__\2-\3", path.as_posix())
    *folders, name = text.split("/")
    stem = _PER_TASK.fullmatch(name)
    names = [stem[1] if stem else name, *reversed(folders)]
    task = next((x for x in names if x in tasks), None) or next(filter(_ID.fullmatch, names), "")
    if not task:
        return "", path
    parts = ["*" if folder == task else folder for folder in folders]
    return task, PurePath(*parts, "*" + name[len(task) :] if names[0] == task else name)


def _is_trajectory(path: PurePath) -> bool:
    return any(part.startswith("traj") for part in path.parts) and not _ESSENTIAL.search(path.name)


def _model(pattern: PurePath) -> str | None:
    """The harness files its logs under `run_evaluation/<run>/<model>`."""
    parts = pattern.parts
    return parts[-3].replace("__", "/") if parts[-5:-4] == ("run_evaluation",) else None


def _read_data(file: Path, path: PurePath, contents: Contents) -> None:
    try:
        rows = prediction_rows(first_row(file, COLUMNS))
    except ParsimonyError as error:
        if _ESSENTIAL.search(path.name) and ".json" in path.name:
            raise
        warn(f"skipped a file: {error}")
        return
    row = rows[0] if rows else Row({}, str(file))
    if is_prediction(row):
        predictions = "pred" in path.name.lower() or row.has("model_name_or_path")
        kind = Kind.PREDICTIONS if predictions else Kind.RESULT_ROWS
        contents.sheets += read_predictions(file, path, kind)
    elif row.has(*COLUMNS) and row.has("patch_file", "patch_path"):
        raise ParsimonyError(f"{file} is a plain table; give that file as the run, not its folder")
    # A run's other files may say `success` or 0 of a task, and mean only that the agent stopped.
    elif row.has(*_GRADED) or (_ESSENTIAL.search(path.name) and not row.has(*COLUMNS)):
        contents.summaries[path] = read_grades(file)


def _complete(contents: Contents) -> set[str]:
    """Tasks with a patch and a cost already, whose trajectories, being large, are left unread."""
    priced = {
        task
        for grades in contents.summaries.values()
        for task, verdicts in grades.verdicts.items()
        if any(verdict.usage.cost_usd for verdict in verdicts)
    }
    return {
        task
        for task, sheets in holders(contents.sheets).items()
        if all(
            (attempt := sheet.attempts[task]).patch and (attempt.usage.cost_usd or task in priced)
            for sheet in sheets
        )
    }
