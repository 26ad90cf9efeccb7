"""A run: its patches, each joined to its outcome, its model and its cost."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from parsimony_core import Attempt, ParsimonyError, Task, warn
from parsimony_core.inputs import (
    Row,
    first_row,
    plain_name,
    read_metadata,
    with_outcomes,
)
from parsimony_swebench.arms import name_arms
from parsimony_swebench.copies import fold_copies
from parsimony_swebench.folder import Contents, read_folder
from parsimony_swebench.grading import Grading
from parsimony_swebench.logs import is_openhands, is_trajectory, read_trajectory
from parsimony_swebench.paths import is_of_reference, task_of
from parsimony_swebench.sheets import (
    GOLD,
    Kind,
    Sheet,
    combine,
    is_prediction,
    prediction_rows,
    read_predictions,
)
from parsimony_swebench.tasks import COLUMNS, is_task


def read_run(path: Path, tasks: Mapping[str, Task], outcomes: Path | None) -> list[Attempt] | None:
    contents = read_folder(path, tasks) if path.is_dir() else _read_file(path, tasks)
    if not any(sheet.attempts for sheet in contents.sheets):
        return None
    sheets = fold_copies(contents.sheets, path)
    name_arms(sheets, path)
    attempts = _graded(sheets, contents, path, tasks, outcomes)
    if plain_name(path) == "output.jsonl" and attempts[0].harness == "openhands":
        # Every one of its runs has this name, so the folder's serves.
        return [replace(attempt, agent=path.absolute().parent.name) for attempt in attempts]
    return attempts


def read_outcomes_alone(
    path: Path, tasks: Mapping[str, Task], outcomes: Path | None
) -> list[Attempt] | None:
    """A folder whose patches are published elsewhere still has a solve rate."""
    contents = read_folder(path, tasks) if path.is_dir() else Contents()
    if not (any(x.sure for x in contents.summaries.values()) or any(contents.reports.values())):
        return None
    attempts = _graded([Sheet(Kind.REPORTS, PurePath("*"))], contents, path, tasks, outcomes)
    if attempts:
        warn(f"{path} has outcomes but no patches that a reader knows, so nothing is measured")
    return attempts or None


def _graded(
    sheets: list[Sheet],
    contents: Contents,
    path: Path,
    tasks: Mapping[str, Task],
    outcomes: Path | None,
) -> list[Attempt]:
    checks_reference = outcomes and is_of_reference(PurePath(outcomes.name))
    if checks_reference and any(sheet.name != GOLD for sheet in sheets):
        raise ParsimonyError(
            f"{outcomes} is the harness's check of the reference fixes; give the report that is "
            "named after the run's model"
        )
    if outcomes and outcomes.is_dir():
        graded = read_folder(outcomes, tasks)
        if not graded.summaries and not graded.reports:
            raise ParsimonyError(f"{outcomes} holds no outcomes; give the harness's report or logs")
        Grading(sheets, path).apply(graded)
        outcomes = None
    elif not outcomes:
        Grading(sheets, path).apply(contents)
    metadata = {folder: read_metadata(file) for folder, file in contents.metadata.items()}
    attempts = []
    for sheet in sheets:
        stated = next((metadata[x] for x in sheet.path.parents if x in metadata), None)
        for attempt in sheet.attempts.values():
            attempt = combine(attempt, stated) if stated else attempt
            attempts.append(replace(attempt, arm=sheet.arm, model=attempt.model or sheet.name))
    return with_outcomes(attempts, outcomes, path)


def _read_file(path: Path, tasks: Mapping[str, Task]) -> Contents:
    for row in prediction_rows(first_row(path, COLUMNS))[:1]:
        if is_task(row):
            raise ParsimonyError(
                f"{path} is a task file, not a run; give it to --tasks. With no run, `score` "
                "measures its reference fixes"
            )
        if is_prediction(row) and not _is_plain_table(row):
            return Contents(read_predictions([path], PurePath(path.name), Kind.PREDICTIONS))
        if is_trajectory(row):
            task, pattern = task_of(PurePath(path.name), tasks)
            task = task or row.task_id() or path.name
            attempts = {task: read_trajectory(path, task)}
            return Contents([Sheet(Kind.TRAJECTORIES, pattern, None, attempts)])
    return Contents()


def _is_plain_table(row: Row) -> bool:
    """Its rows may belong to several agents, be numbered repeats, or name their patches' files."""
    if is_openhands(row):
        return False
    if row.has("attempt", "patch_file", "patch_path"):
        return True
    if row.has("commit", "snapshot", "folder", "archive") and not row.has("model_patch"):
        return True
    names_file = (row.patch("patch") or "").endswith((".diff", ".patch"))
    return names_file or (row.has("agent", "solved") and not row.has("model_name_or_path"))
