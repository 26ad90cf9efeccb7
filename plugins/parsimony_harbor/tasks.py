"""Task folders: `task.toml`, with the reference fix in `solution/solution.patch`."""

import tomllib
from pathlib import Path

from parsimony_core import ParsimonyError, Task
from parsimony_core.inputs import Row, files_in, read_text

TASK_FILE = "task.toml"


def read_tasks(path: Path) -> list[Task] | None:
    found: dict[str, tuple[Task, Path]] = {}
    for file in files_in(path) if path.is_dir() else [path]:
        if file.name == TASK_FILE:
            task = _task(file)
            first, place = found.setdefault(task.id, (task, file))
            if first != task:
                raise ParsimonyError(f"{place} and {file} are both the task {task.id}; remove one")
    return [task for task, _ in found.values()] or None


def _task(file: Path) -> Task:
    try:
        document = Row(tomllib.loads(read_text(file)), str(file))
    except (ValueError, RecursionError) as error:
        raise ParsimonyError(f"{file} is not valid TOML: {error}; mend that line") from None
    metadata = document.part("metadata")
    if not (metadata.text("repository_url") and metadata.text("base_commit_hash")):
        raise metadata.error(
            "[metadata] needs `repository_url` and `base_commit_hash`, to say what a patch "
            "applies to; add them, or leave this task out"
        )
    solution = file.parent / "solution" / "solution.patch"
    name = document.part("task").text("name") or ""
    return Task(
        id=metadata.text("task_id") or file.absolute().parent.name,
        repo=metadata.repository("repository_url"),
        base_commit=metadata.require("base_commit_hash"),
        patch=read_text(solution) if solution.exists() else None,
        language=metadata.text("language"),
        benchmark="deepswe" if name.startswith("datacurve/") else None,
        task_class=metadata.text("task_class"),
    )
