"""What there is to score: the tasks, and each agent's attempts at them."""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from parsimony_core.hooks.dispatch import ask
from parsimony_core.inputs import plain_name
from parsimony_core.model.benchmark import Attempt, Task
from parsimony_core.model.errors import ParsimonyError, warn
from parsimony_core.model.records import REFERENCE
from parsimony_core.patches import patch_bytes
from parsimony_core.scoring.manifest import Location, Manifest, Run

# File names that say nothing of whose run it is.
_COMMON_NAMES = {"all_preds", "preds", "predictions"}


class Entry(NamedTuple):
    """An attempt whose patch is kept on disk, under its SHA-256."""

    attempt: Attempt
    patch: str | None


class Plan:
    """Reads a manifest's inputs. Use it in a `with` block: patches wait in a temporary file, so
    that memory does not grow with their size."""

    def __init__(self, manifest: Manifest, out: Path, offline: bool) -> None:
        self._manifest, self._out, self._offline = manifest, out, offline
        self._places: dict[str, tuple[int, int]] = {}
        self.settings = manifest.settings
        self.tasks: dict[str, Task] = {}
        self.benchmarks: dict[str, str] = {}
        self.entries: dict[str, dict[str, list[Entry]]] = defaultdict(dict)  # by task, then agent
        self.agents: dict[str, Path | None] = {}

    def __enter__(self) -> Self:
        self._spool = tempfile.TemporaryFile()
        try:
            for location in self._manifest.tasks:
                self._add_tasks(location)
            for run in self._manifest.runs:
                self._add_run(run)
            if not self.agents:
                raise ParsimonyError("the tasks have no reference fixes; give a run to score")
        except BaseException:
            self._spool.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def patch(self, sha256: str) -> str:
        start, length = self._places[sha256]
        self._spool.seek(start)
        return self._spool.read(length).decode("utf-8", "surrogateescape")

    def reference(self, task_id: str) -> str | None:
        """The hash of a task's reference fix."""
        return self.attempts(task_id, REFERENCE)[0].patch

    def attempts(self, task_id: str, agent: str) -> list[Entry]:
        """An agent that never mentions a task has one attempt, with no patch or outcome."""
        return self.entries[task_id].get(agent) or [Entry(Attempt(task_id=task_id), None)]

    def __iter__(self) -> Iterator[tuple[Task, str, int, Entry]]:
        """Task, agent, attempt number and entry, in the order of the records."""
        agents = sorted(self.agents)
        for task_id in sorted(self.tasks):
            for agent in agents:
                for number, entry in enumerate(self.attempts(task_id, agent), 1):
                    yield self.tasks[task_id], agent, number, entry

    def _find(self, location: Location) -> tuple[Path, Path]:
        """Where an input is now, and where it was when scored, which is what names come from."""
        path = location.local(self._out, self._offline)
        return path, Path(location.path) if location.relative else path

    def _add_tasks(self, location: Location) -> None:
        path, named = self._find(location)
        folder = named if path.is_dir() and named.name != "tasks" else named.parent
        tasks: Iterable[Task] = ask("parsimony_read_tasks", path=path) or ()
        known = len(self.tasks)
        for task in tasks:
            if task.id in self.tasks:
                raise ParsimonyError(f"{path} repeats the task {task.id}; give each task once")
            self.tasks[task.id] = replace(task, patch=None)
            self.benchmarks[task.id] = self._manifest.benchmark or task.benchmark or folder.name
            if task.patch:
                self.agents[REFERENCE] = None
                fix = Attempt(task_id=task.id, patch=task.patch, outcome="solved")
                self.entries[task.id][REFERENCE] = [self._stored(fix)]
        if len(self.tasks) == known:
            raise ParsimonyError(
                f"{path}: no reader finds tasks here; docs/benchmarks.md lists the layouts"
            )

    def _add_run(self, run: Run) -> None:
        path, named = self._find(run.location)
        outcomes = run.outcomes and self._find(run.outcomes)[0]
        found = ask("parsimony_read_run", path=path, tasks=self.tasks, outcomes=outcomes)
        if found is None:
            raise ParsimonyError(
                f"{path}: no reader knows this layout. docs/benchmarks.md lists the layouts, among "
                "them a plain table for any other, and docs/adding-a-reader.md shows how to add one"
            )
        strays: list[str] = []
        entries = []
        for attempt in found:
            if attempt.task_id in self.tasks:
                entries.append(self._stored(attempt))
            else:
                strays.append(attempt.task_id)
        self._report_strays(path, strays, bool(entries))
        several = len({entry.attempt.agent for entry in entries}) > 1
        own_name = named.name if path.is_dir() else _file_name(named)
        for entry in entries:
            agent = _agent_name(run, own_name, entry.attempt, several)
            if self.agents.setdefault(agent, path) != path and not run.name:
                warn(f"{path} and {self.agents[agent]} are both {agent}: they count as one agent")
                self.agents[agent] = path
            self.entries[entry.attempt.task_id].setdefault(agent, []).append(entry)

    def _report_strays(self, path: Path, strays: Sequence[str], any_known: bool) -> None:
        if strays and any_known:
            warn(f"{path}: skipped {len(strays):,} for tasks not in the task file, as {strays[0]}")
        elif strays:
            raise ParsimonyError(
                f"{path}: none of its ids matches a task: it has {strays[0]!r}, and the tasks have "
                f"{next(iter(self.tasks))!r}; give the tasks that this run was made on"
            )
        elif not any_known:
            raise ParsimonyError(f"{path} holds no attempts; leave it out")

    def _stored(self, attempt: Attempt) -> Entry:
        if attempt.patch is None:
            return Entry(attempt, None)
        data = patch_bytes(attempt.patch)
        sha256 = hashlib.sha256(data).hexdigest()
        if sha256 not in self._places:
            self._places[sha256] = self._spool.seek(0, 2), self._spool.write(data)
        return Entry(replace(attempt, patch=None), sha256)


def _file_name(path: Path) -> str:
    stem = Path(plain_name(path)).stem
    return path.parent.name if stem in _COMMON_NAMES else stem


def _agent_name(run: Run, own_name: str, attempt: Attempt, several: bool) -> str:
    parts = (run.name, several and attempt.agent) if run.name else (attempt.agent or own_name,)
    name = "/".join(part for part in (*parts, attempt.arm) if part)
    if name == REFERENCE:
        raise ParsimonyError(
            f"{run.location.path}: the name {name} is for the tasks' own fixes; use NAME=PATH"
        )
    return name
