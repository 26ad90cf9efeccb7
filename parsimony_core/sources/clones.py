"""Base files for tasks: from the user's clones, else from clones in the cache."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from parsimony_core.model.benchmark import Task
from parsimony_core.model.errors import ParsimonyError, Unmeasured
from parsimony_core.sources.git import GitError, Repository, decode_path
from parsimony_core.sources.mirror import HostError, Mirror

_NAME = re.compile(r"\w[\w.-]{0,99}(?:/(?!\.+(?:/|$))[\w.-]{1,100})*", re.ASCII)
_REVISION = re.compile(r"\w[\w./^~+-]{0,200}", re.ASCII)
_Read = TypeVar("_Read")


class Clones:
    """Use it in a `with` block, from one thread. What the host failed to give is not asked for
    again."""

    def __init__(self, repos: Path | None, offline: bool) -> None:
        if repos and not repos.is_dir():
            raise ParsimonyError(
                f"{repos} is not a folder; --repos takes one that holds OWNER/NAME"
            )
        self._repos = repos
        self._offline = offline
        self._clones: dict[str, tuple[list[Repository], Mirror]] = {}
        self._open: list[Repository] = []
        self._host_errors: dict[str, str] = {}
        self._sought: set[tuple[str, str]] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._keep_open([])

    def base_files(self, task: Task, paths: Iterable[str]) -> dict[str, bytes]:
        """Those of the paths that are files at the task's base commit. Raises `Unmeasured`."""
        name, revision, paths = task.repo.removesuffix(".git"), task.base_commit, sorted(paths)
        if not _NAME.fullmatch(name):
            raise _no_source(f"{task.repo[:200]!r} is no repository name; write it as OWNER/NAME")
        if not _REVISION.fullmatch(revision):
            raise _no_source(f"{revision[:200]!r} is no commit of {name}; mend the task")
        if name not in self._clones:
            self._clones[name] = self._own_clones(name), Mirror(name)
        own, mirror = self._clones[name]
        self._keep_open([*own, mirror])
        for clone in (*own, mirror) if mirror.path.exists() else own:
            if (files := _read(clone, revision, paths)) is not None:
                return files
        why = (
            "nothing is fetched offline; drop --offline"
            if self._offline
            else self._host_errors.get(name)
        )
        if not why:
            try:
                return self._fetch(name, revision, paths)
            except HostError as error:
                why = self._host_errors[name] = str(error)
        for clone in own:
            if refusal := _refusal(clone):
                raise _no_source(f"git does not open the clone of {name}: {refusal}")
        if own:
            raise _no_source(
                f"the clone of {name} lacks commit {revision} or its files, and {why}, "
                "or fetch them into that clone"
            )
        raise _no_source(
            f"{name} at {revision} is not in --repos or the cache, and {why}, "
            f"or clone it to DIR/{name} and pass --repos DIR"
        )

    def tree(self, task: Task) -> dict[str, str]:
        """The object id of each file at the task's base commit. Raises `Unmeasured`."""

        def listing(clone: Repository, commit: str) -> dict[str, str]:
            text = decode_path(clone.run("ls-tree", "-rz", "--full-tree", commit))
            return {path: id for id, path in re.findall(r" blob (\w+)\t([^\0]*)", text)}

        return self._at_base(task, listing)

    def names(self, task: Task, folders: Collection[str]) -> dict[str, list[str]]:
        """What each folder holds at the task's base commit. Raises `Unmeasured`."""
        return self._at_base(task, lambda clone, at: {x: clone.names(at, x) for x in folders})

    def _at_base(self, task: Task, read: Callable[[Repository, str], _Read]) -> _Read:
        self.base_files(task, [])  # fetches the commit, or says why it cannot be had
        own, mirror = self._clones[task.repo.removesuffix(".git")]
        for clone in *own, mirror:
            with suppress(GitError):
                if commit := clone.commit(task.base_commit):
                    return read(clone, commit)
        raise _no_source(f"the clone of {task.repo} lacks the tree of {task.base_commit}; fetch it")

    def _fetch(self, name: str, revision: str, paths: list[str]) -> dict[str, bytes]:
        mirror = self._clones[name][1]
        with suppress(GitError):
            if (name, revision) not in self._sought and _read(mirror, revision, []) is None:
                self._sought.add((name, revision))
                mirror.fetch_commit(revision)
            if commit := mirror.commit(revision):
                if _read(mirror, commit, paths) is None:
                    mirror.fetch_files(commit, paths)
                return mirror.read_all(commit, paths)
        raise _no_source(
            f"the git host does not give commit {revision} of {name}; check the task's base "
            "commit, or pass --repos with a clone that has it"
        )

    def _own_clones(self, name: str) -> list[Repository]:
        folders = [self._repos] if self._repos else []
        for part in name.lower().split("/"):
            children = (child for folder in folders for child in _children(folder))
            folders = [child for child in children if child.name.lower() in (part, f"{part}.git")]
        # In a plain folder, git would look for a repository above it.
        found = (f for f in folders if (f / ".git").exists() or (f / "HEAD").exists())
        return [Repository(folder, offline=True) for folder in found]

    def _keep_open(self, clones: list[Repository]) -> None:
        """Each open clone is a process, and a benchmark can have hundreds of repositories."""
        for clone in self._open:
            if clone not in clones:
                clone.close()
        self._open = clones


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _read(clone: Repository, revision: str, paths: list[str]) -> dict[str, bytes] | None:
    with suppress(GitError):
        if commit := clone.commit(revision):
            return clone.read_all(commit, paths)
    return None


def _refusal(clone: Repository) -> str | None:
    """Git's own reason, as for a clone that another user owns. A record holds no path."""
    try:
        clone.run("rev-parse", "--git-dir")
    except GitError as error:
        said = str(error).partition(" git rev-parse: ")[2].removeprefix("fatal: ")
        return " ".join(said.replace(str(clone.path.resolve()), "CLONE").split())
    return None


def _no_source(reason: str) -> Unmeasured:
    return Unmeasured("source_error", reason)
