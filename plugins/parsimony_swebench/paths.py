"""What the path of a file in a run says: whose it is, and which task it is about."""

import re
from collections.abc import Container
from pathlib import PurePath

_ID = re.compile(r"[\w.-]+__[\w.-]+-(\d+|[0-9a-f]{40}(-v\w+)?)")
_PULL_REQUEST = re.compile(r"([^/]+)/([^/]+)/evals/pr-(\d+)(?=/[^/]+$)")
_ENDING = re.compile(r"(\.traj\.json|[._]?report\.json|_?result\.json|\.\w+)$")
_REFERENCE = re.compile(
    r"(gold(en)?|tests?|solution|reference|developer|ground[_-]?truth|oracle)([._-]patch(es)?)?"
)
_STARTED = re.compile(r"_20\d\d-?\d\d-?\d\d[\d_T:.-]*$")  # after the id, in a folder's name
_GOLD_SUMMARY = re.compile(r"gold\..*\.json")


def task_of(path: PurePath, tasks: Container[str]) -> tuple[str, PurePath]:
    """The id that a file or one of its folders is named after, and the path with `*` for it."""
    *folders, name = _PULL_REQUEST.sub(r"\1__\2-\3", path.as_posix()).split("/")
    stem = _ENDING.sub("", name)
    names = [stem, *(_STARTED.sub("", folder) for folder in reversed(folders))]
    # A name such as `<id>.eval.json` has more after the id.
    starts = [stem[: dot.start()] for dot in re.finditer(r"\.", stem)][::-1]
    known = (x for x in (*names, *starts) if x in tasks)
    logged = stem if name.endswith((".traj", ".traj.json")) else ""
    if not (task := next(known, None) or next(filter(_ID.fullmatch, names), logged)):
        return "", path
    parts = ["*" + x[len(task) :] if _STARTED.sub("", x) == task else x for x in folders]
    return task, PurePath(*parts, "*" + name[len(task) :] if task in (stem, *starts) else name)


def logged_model(pattern: PurePath) -> str | None:
    """The harness files its logs under `run_evaluation/<run>/<model>`."""
    parts = pattern.parts
    return parts[-3].replace("__", "/") if parts[-5:-4] == ("run_evaluation",) else None


def is_of_reference(pattern: PurePath, per_task: bool = False) -> bool:
    """Whether a file is a task's own patch, or from the harness's check of the reference fixes."""
    if "gold" in pattern.parts[:-1] or _GOLD_SUMMARY.fullmatch(pattern.name):
        return True
    if per_task and pattern.suffix in (".diff", ".patch"):
        return any(map(_REFERENCE.fullmatch, (pattern.stem.lstrip("*."), pattern.parent.name)))
    return per_task and pattern.name.lstrip("*.").startswith(("gold.", "gold_"))
