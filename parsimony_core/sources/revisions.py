"""Finds repositories, and revisions in them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from parsimony_core.model.errors import ParsimonyError
from parsimony_core.sources.git import GitError, Repository, decode_path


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
