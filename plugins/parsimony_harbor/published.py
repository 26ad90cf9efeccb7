"""DeepSWE's `trials.json`: a row for each trial, with the patches in folders named after them."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from parsimony_core import Attempt, Outcome, Task, warn
from parsimony_core.inputs import Row, as_date, noted, read_rows
from parsimony_harbor.trials import Trial, reward_outcome, start_order, task_named, usage_of


def published_attempts(
    tables: list[Path], trials: list[Trial], tasks: Mapping[str, Task]
) -> list[Attempt]:
    patched = {trial.folder.name: trial for trial in trials if trial.patch}
    found: dict[str, tuple[tuple[datetime, str], Attempt]] = {}
    absent = []
    for table, row in ((x, row) for x in tables for row in read_rows(x)):
        name, task = row.require("trial_name"), task_named(row.require("task_name"), tasks)
        trial = patched.get(name) if task in tasks else None
        attempt = Attempt(
            task_id=task,
            outcome=_outcome(row),
            agent=row.text("config", "model"),
            model=row.text("model"),
            harness=row.text("harness"),
            usage=usage_of(row),
            run_date=as_date(row.value("started_at")),
        )
        attempt = replace(noted(table, attempt), patch=trial.read_patch() if trial else None)
        if found.setdefault(name, (start_order(row), attempt))[1] != attempt:
            raise row.error(f"the trial {name} is listed twice, differently; remove one")
        if task in tasks and not trial and row.outcome("has_model_patch") == "solved":
            absent.append(name)
    if absent:
        warn(
            f"{tables[0]}: {len(absent)} published patches are not here, so they are not measured; "
            f"put each beside it, as in {absent[0]}/artifacts/model.patch"
        )
    return [attempt for _, attempt in sorted(found.values(), key=lambda pair: pair[0])]


def _outcome(row: Row) -> Outcome:
    if row.outcome("included_in_score") == "failed":
        return "unknown"
    if row.value("outcome") is not None:
        return row.outcome("outcome")
    return "unknown" if row.outcome("errored") == "solved" else reward_outcome(row)
