"""The measuring step of `history`. Steps are plain data, and each stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from parsimony_core.measure.measurer import Measurer
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.settings import Settings
from parsimony_core.sources.entries import Entry, entries_by_commit, read_change
from parsimony_core.sources.git import Repository
from parsimony_core.sources.revisions import shallow_commits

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
    most = settings.limits.file_bytes
    for step in steps:
        if step.fault:
            yield Measurement(status="source_error", reason=step.fault)
        else:
            matters = measurer.scope.matters
            yield measurer.measure(read_change(repository, x, matters, most) for x in step.entries)
