"""Finds repositories, and revisions in them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from parsimony_core.model.changes import FileChange
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.sources.folders import changes_between, read_file
from parsimony_core.sources.git import GitError, Repository, decode_path

Matters = Callable[[str], bool]
Entry = tuple[bytes, str, str]
"""One file of a raw diff: its header, its old path and its new path."""

_RAW_DIFF = ("-r", "-z", "--raw", "--no-abbrev", "-M", "-l10000", "--ignore-submodules=dirty")


def open_repository(path: str | Path) -> Repository:
    """The repository that holds a path, at the top of its work tree if it has one."""
    repository = Repository(path, offline=True)
    try:
        lines = repository.run("rev-parse", "--is-inside-work-tree", "--show-cdup").split(b"\n")
    except GitError as error:
        if "not a git repository" not in str(error):
            raise
        raise ParsimonyError(f"{path} is not in a git repository ({error})") from None
    inside = lines[0] == b"true"
    return Repository(Path(path, decode_path(lines[1])), offline=True) if inside else repository


def resolve(repository: Repository, revision: str) -> str:
    if commit := repository.commit(revision):
        return commit
    raise ParsimonyError(
        f"{repository.path} has no commit {revision!r}; check the name, or fetch it"
    )


def fork_point(
    repository: Repository, base: str, head: str | None, merging: Sequence[str] = ()
) -> str:
    """Where the head (by default HEAD) left the base, so that the base's later work is left out.
    A head that is named and older than the base asks for the change backwards."""
    tip = resolve(repository, head or "HEAD")
    if base == tip:
        return base
    with suppress(GitError):
        fork = repository.run("merge-base", base, tip, *merging).decode().strip()
        return base if head and fork == tip else fork
    if shallow_commits(repository):
        raise ParsimonyError(
            f"{repository.path} is too shallow to hold the merge base; run `git fetch --unshallow`"
        )
    return base


def shallow_commits(repository: Repository) -> set[str]:
    """The commits whose parents a shallow clone lacks."""
    path = repository.own_file("shallow")
    return set(path.read_text().split()) if path.exists() else set()


def empty_tree(repository: Repository) -> str:
    return repository.run("hash-object", "-t", "tree", "--stdin").decode().strip()


def commit_changes(
    repository: Repository, base: str, head: str, matters: Matters
) -> list[FileChange]:
    found = _entries(repository.run("diff-tree", *_RAW_DIFF, base, head))
    return [read_change(repository, entry, matters) for entry in found[""]]


def staged_changes(repository: Repository, base: str, matters: Matters) -> list[FileChange]:
    found = _entries(repository.run("diff-index", "--cached", *_RAW_DIFF, base))
    return [read_change(repository, entry, matters) for entry in found[""]]


def work_tree_changes(repository: Repository, base: str, matters: Matters) -> list[FileChange]:
    names = repository.run("diff-index", "-z", "--name-only", "--ignore-submodules", base)
    names += repository.run("ls-files", "-z", "--others", "--exclude-standard")
    paths = map(decode_path, names.split(b"\0")[:-1])
    old, new = partial(repository.read, base), partial(read_file, repository.path)
    return changes_between(paths, old, new, matters)


def entries_by_commit(
    repository: Repository, commits: Sequence[str], paths: Sequence[str]
) -> dict[str, list[Entry]]:
    """What each commit changes in its parent, from one run of git."""
    names = "".join(f"{commit}\n" for commit in commits).encode()
    command = "diff-tree", "--stdin", "--root", *_RAW_DIFF, "--", *paths
    return _entries(repository.run(*command, stdin=names))


def _entries(raw_diff: bytes) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = defaultdict(list)
    commit, fields = "", iter(raw_diff.split(b"\0")[:-1])
    for field in fields:
        if field.startswith(b":"):
            old = decode_path(next(fields))
            found[commit].append((field, old, decode_path(next(fields)) if b" R" in field else old))
        else:
            commit = field.decode()
    return found


def read_change(repository: Repository, found: Entry, matters: Matters) -> FileChange:
    header, old, new = found
    old_mode, new_mode, old_id, new_id, kind = header[1:].split()
    if kind == b"U":
        return FileChange(old, new, note="it has unresolved merge conflicts")
    change = FileChange(None if kind == b"A" else old, None if kind == b"D" else new)
    if not matters(new):
        return change
    try:
        return change._replace(
            old=repository.content(old_mode, old_id) if change.old_path else b"",
            new=repository.content(new_mode, new_id) if change.new_path else b"",
        )
    except GitError as error:
        return change._replace(note=str(error))
