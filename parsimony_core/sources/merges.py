"""A merge that is being concluded is measured from what git merges by itself."""

import re
from collections import Counter
from collections.abc import Sequence

from parsimony_core.model.changes import FileChange, Link, Oversized
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.sources.git import GitError, Repository

_SETTINGS = ("merge.conflictStyle=merge", "user.name=parsimony", "user.email=parsimony")
# Our sides are named by their ids, which tells git's markers from any that a file holds.
_CONFLICT = re.compile(
    rb"^(<{7,}) [0-9a-f]{40}[^\n]*\n(.*?)^={7,}\r?\n(.*?)^>{7,} [0-9a-f]{40}[^\n]*\n",
    re.DOTALL | re.MULTILINE,
)


def merge_heads(repository: Repository) -> list[str]:
    """The commits that are being merged into HEAD."""
    path = repository.own_file("MERGE_HEAD")
    return path.read_text().split() if path.exists() else []


def automatic_merge(scratch: Repository, head: str, others: Sequence[str]) -> str:
    """A commit of the merge before anyone resolved it, conflict markers and all."""
    merge = "merge-tree", "--write-tree", "--allow-unrelated-histories"
    try:
        for other in others:
            tree = scratch.run(*merge, head, other, settings=_SETTINGS, fine=(0, 1)).split()[0]
            commit = "commit-tree", tree.decode(), "-p", head, "-p", other
            head = scratch.run(*commit, settings=_SETTINGS).decode().strip()
    except (GitError, IndexError) as error:
        raise ParsimonyError(
            f"a merge in progress needs git 2.38 or later, and all of its files ({error}); "
            "give --base to measure from a revision"
        ) from None
    return head


def resolution(change: FileChange) -> FileChange:
    """To keep our side of a file's conflicts, or theirs, or both, costs nothing. Any other
    resolution is measured from the nearer side."""
    if isinstance(change.old, Link | Oversized) or not _CONFLICT.search(change.old):
        return change
    ours, theirs, *both = (
        _CONFLICT.sub(kept, change.old) for kept in (rb"\2", rb"\3", rb"\2\3", rb"\3\2")
    )
    if change.new in both:
        return change._replace(old=change.new)
    lines = Counter(change.new.splitlines())

    def distance(side: bytes) -> int:
        others = Counter(side.splitlines())
        return ((lines - others) + (others - lines)).total() + (side != change.new)

    return change._replace(old=min(ours, theirs, key=distance))
