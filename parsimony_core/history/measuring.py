"""The measuring step of `history`. Steps are plain data, and each stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from parsimony_core.measure.measurer import Measurer
from parsimony_core.model.changes import FileChange
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.settings import Settings
from parsimony_core.sources.entries import Entry, entries_by_commit, read_change
from parsimony_core.sources.folders import Matters
from parsimony_core.sources.git import GitError, Repository
from parsimony_core.sources.revisions import shallow_commits
from parsimony_core.sources.trees import CommitTree

# A file's last version waits here for the next commit that touches it.
_CACHE_BYTES = 16_000_000


class Step(NamedTuple):
    """A commit's files. `parent` is empty for a root; `fault` says why the files are unknown."""

    commit: str
    parent: str
    entries: list[Entry]
    fault: str | None


def steps_of(
    repository: Repository, commits: Sequence[tuple[str, str]], paths: Sequence[str]
) -> Iterator[Step]:
    """`commits` are ids, each with its parent's."""
    cut_off = shallow_commits(repository)
    touched = entries_by_commit(repository, [x for x, _ in commits if x not in cut_off], paths)
    for commit, parent in commits:
        fault = None
        if commit in cut_off:
            fault = "this shallow clone lacks its parent; run `git fetch --unshallow`"
        elif commit not in touched:
            fault = "this partial clone lacks its folders; fetch them"
        yield Step(commit, parent, touched.pop(commit, []), fault)


def measure_commits(
    repository: Repository, steps: Iterable[Step], settings: Settings
) -> Iterator[Measurement]:
    """Cheapest with the oldest first, as one commit's result is then the next one's base."""
    measurer = Measurer(settings, chain=True, cache_bytes=_CACHE_BYTES)
    for step in steps:
        measurement = Measurement(status="source_error", reason=step.fault)
        if not step.fault:
            base = CommitTree(repository, step.parent) if step.parent else None
            changes = partial(_changes, repository, step, settings.limits.file_bytes)
            try:
                measurement = measurer.analyse_from(changes, base).measurement
            except GitError as error:  # a partial clone lacks the evidence for scope
                measurement.reason = str(error)
        yield measurement


def _changes(repository: Repository, step: Step, most: int, matters: Matters) -> list[FileChange]:
    return [read_change(repository, entry, matters, most) for entry in step.entries]
