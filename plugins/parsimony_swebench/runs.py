"""A run: its patches, each joined to its outcome, its model and its cost."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from parsimony_core import Attempt, ParsimonyError, Task, warn
from parsimony_core.inputs import (
    Row,
    first_row,
    read_text,
    with_outcomes,
)
from parsimony_swebench.arms import fold_copies, name_arms
from parsimony_swebench.folder import Contents, read_folder
from parsimony_swebench.grading import Grading
from parsimony_swebench.sheets import (
    Kind,
    combine,
    is_prediction,
    prediction_rows,
    read_predictions,
)
from parsimony_swebench.tasks import COLUMNS, is_task


def read_run(path: Path, tasks: Mapping[str, Task], outcomes: Path | None) -> list[Attempt] | None:
    contents = read_folder(path, tasks) if path.is_dir() else _read_file(path)
    if not any(sheet.attempts for sheet in contents.sheets):
        return None
    sheets = fold_copies(contents.sheets, path)
    name_arms(sheets, path)
    if outcomes and outcomes.is_dir():
        graded = read_folder(outcomes, tasks)
        if not graded.summaries and not graded.reports:
            raise ParsimonyError(f"{outcomes} holds no outcomes; give the harness's report or logs")
        Grading(sheets, path).apply(graded)
        outcomes = None
    elif not outcomes:
        Grading(sheets, path).apply(contents)
    metadata = {folder: _read_metadata(file) for folder, file in contents.metadata.items()}
    attempts = []
    for sheet in sheets:
        stated = next((metadata[x] for x in sheet.path.parents if x in metadata), None)
        for attempt in sheet.attempts.values():
            attempt = combine(attempt, stated) if stated else attempt
            attempts.append(replace(attempt, arm=sheet.arm, model=attempt.model or sheet.name))
    return with_outcomes(attempts, outcomes, path)


def _read_file(path: Path) -> Contents:
    for row in prediction_rows(first_row(path, COLUMNS))[:1]:
        if is_task(row):
            raise ParsimonyError(
                f"{path} is a task file, not a run; give it to --tasks. With no run, `score` "
                "measures its reference fixes"
            )
        if is_prediction(row) and not _is_plain_table(row):
            return Contents(read_predictions(path, PurePath(path.name), Kind.PREDICTIONS))
    return Contents()


def _is_plain_table(row: Row) -> bool:
    """Its rows may belong to several agents, be numbered repeats, or name their patches' files."""
    if row.has("attempt", "patch_file", "patch_path"):
        return True
    names_file = (row.patch("patch") or "").endswith((".diff", ".patch"))
    return names_file or (row.has("agent", "solved") and not row.has("model_name_or_path"))


def _read_metadata(file: Path) -> Attempt | None:
    """What a leaderboard entry says of all its attempts."""
    import yaml

    try:
        cells = yaml.load(read_text(file), yaml.BaseLoader)  # builds only text, lists and objects
    except (yaml.YAMLError, RecursionError) as error:
        warn(f"skipped {file}, which is not valid YAML: {' '.join(str(error).split())}")
        return None
    entry = Row({"entry": cells}, str(file)).part("entry")
    models = entry.part("tags").value("model")
    names = [x for x in (models if isinstance(models, list) else [models]) if isinstance(x, str)]
    mini = entry.part("info").has("mini-swe-agent_version")
    return Attempt(
        task_id="", model=" + ".join(names) or None, harness="mini-swe-agent" if mini else None
    )
