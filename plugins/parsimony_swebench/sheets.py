"""A sheet is the patches that one file gives, or one set of files that differ only in the id."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path, PurePath

from msgspec.structs import asdict, replace

from parsimony_core import Attempt, Usage
from parsimony_core.inputs import Row, as_date, filled_from, noted, read_rows
from parsimony_swebench.logs import is_openhands, openhands_attempt
from parsimony_swebench.tasks import COLUMNS, is_task, keyed_rows

PATCH = ("model_patch", "patch", "fix_patch")
GOLD = "gold"
"""The model's name under which the harness evaluates the reference fixes."""


class Kind(IntEnum):
    """Where copies of a patch differ, the first kind wins."""

    PREDICTIONS = 0
    PATCH_FILES = 1
    RESULT_ROWS = 2
    TRAJECTORIES = 3
    REPORTS = 4  # these hold no patch


@dataclass(eq=False)
class Sheet:
    kind: Kind
    path: PurePath
    """Below the run's folder, with `*` for a task's id."""
    name: str | None = None
    """The `model_name_or_path`, which is often no more than the name of a run or a batch."""
    attempts: dict[str, Attempt] = field(default_factory=dict)
    arm: str | None = None
    rivals: list["Sheet"] = field(default_factory=list)

    @property
    def file_name(self) -> str:
        """The name as the harness writes it in a path."""
        return (self.name or "").replace("/", "__")


def same_patch(one: str | None, other: str | None) -> bool:
    """Equal, but for what saving a file does to line endings."""
    return one == other or _plain(one) == _plain(other)


def _plain(patch: str | None) -> str:
    return (patch or "").replace("\r\n", "\n").strip()


def add_usage(known: Usage, more: Usage) -> Usage:
    """Fill the gaps in `known`. These tools write a cost of 0 for a model that has no price."""
    if more == Usage():
        return known
    more = replace(more, cost_usd=more.cost_usd or None)
    return replace(more, **{name: x for name, x in asdict(known).items() if x is not None})


def combine(attempt: Attempt, copy: Attempt) -> Attempt:
    """An attempt, with what only its copy tells."""
    return replace(
        filled_from(attempt, copy),
        outcome=copy.outcome if attempt.outcome == "unknown" else attempt.outcome,
        usage=add_usage(attempt.usage, copy.usage),
    )


def prediction_rows(row: Row) -> list[Row]:
    """Also from an object that gives each id its patch and nothing else."""
    if not row.has(*COLUMNS, *PATCH) and any(
        isinstance(x, str) and x.startswith(("diff --git ", "--- ")) for x in row.values()
    ):
        return [Row({"instance_id": x, "model_patch": row[x]}, row.place) for x in row]
    return keyed_rows(row)


def is_prediction(row: Row) -> bool:
    patched = row.has("instance_id", "number") and row.has(*PATCH)
    return is_openhands(row) or (patched and not is_task(row))


def read_predictions(files: Iterable[Path], path: PurePath, kind: Kind) -> list[Sheet]:
    """One sheet for each model name. The files are read a row at a time."""
    sheets: dict[str | None, Sheet] = {}
    places: dict[tuple[str | None, str], str] = {}
    for file, row in _rows(files):
        attempt = noted(file, openhands_attempt(row) if is_openhands(row) else _attempt(row))
        name = row.text("model_name_or_path", "prefix") or attempt.model
        sheet = sheets.get(name) or sheets.setdefault(name, Sheet(kind, path, name))
        first = sheet.attempts.setdefault(task := attempt.task_id, attempt)
        place = places.setdefault((name, task), row.place)
        if first is attempt:
            continue
        clash = {first.outcome, attempt.outcome} == {"solved", "failed"}
        if clash or not same_patch(first.patch, attempt.patch):
            raise row.error(
                f"two predictions for {task} have different {'outcomes' if clash else 'patches'} "
                f"(the other is in {place}); remove one, or put a repeat in a file of its own"
            )
        sheet.attempts[task] = combine(first, attempt)
    return list(sheets.values())


def _rows(files: Iterable[Path]) -> Iterator[tuple[Path, Row]]:
    for file in files:
        for row in read_rows(file, COLUMNS):
            yield from ((file, x) for x in prediction_rows(row))


def _attempt(row: Row) -> Attempt:
    if not row.has(*PATCH, "model_name_or_path"):
        raise row.error("`model_patch` is missing; write null for no patch, or remove the row")
    return Attempt(
        task_id=row.task_id() or row.require("instance_id"),
        # Beside `model_patch`, even an empty one, `patch` is the reference fix.
        patch=row.patch(next(filter(row.has, PATCH), "")),
        outcome=row.outcome("resolved", "solved", "outcome"),
        model=row.text("model"),
        harness=row.text("harness", "agent"),
        usage=add_usage(Usage(), row.usage()),
        run_date=as_date(row.value("run_date", "date", "started_at", "timestamp")),
    )


def holders(sheets: Iterable[Sheet]) -> dict[str, list[Sheet]]:
    """The sheets that hold each task."""
    found: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        for task in sheet.attempts:
            found.setdefault(task, []).append(sheet)
    return found


def some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
