"""Files in a folder on disk, and the changes between two such folders."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from parsimony_core.model.changes import FileChange, Link

Reader = Callable[[str], bytes | None]

_MOST_RENAME_PAIRS = 10_000


def read_file(folder: Path, path: str) -> bytes | None:
    """A file below the folder, or None. No link is followed."""
    *parents, name = path.split("/")
    try:
        for part in parents:
            folder /= part
            if part == ".." or folder.is_symlink():
                return None
        file = folder / name
        if file.is_symlink():
            return Link(os.fsencode(file.readlink()))
        return file.read_bytes() if file.is_file() else None
    except ValueError:  # a NUL in the name
        return None


def walk(folder: Path) -> Iterator[str]:
    """The relative path of every file below the folder, outside git's own."""

    def fail(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if name != ".git")
        for name in sorted(files):
            if name != ".git":
                yield Path(parent, name).relative_to(folder).as_posix()


def changes_between(
    paths: Iterable[str], old: Reader, new: Reader, matters: Callable[[str], bool]
) -> list[FileChange]:
    """Those of the paths that differ. As in git, a deleted and a new file that share at least
    half of their text are a rename."""
    changes, deleted, created = [], [], []
    for path in sorted(set(paths)):
        before, after = old(path), new(path)
        if before == after:
            continue
        if before is None:
            created.append(FileChange(None, path, b"", after or b""))
        elif after is None:
            deleted.append(FileChange(path, None, before))
        else:
            changes.append(FileChange(path, path, *((before, after) if matters(path) else ())))
    return changes + _with_renames(deleted, created, matters)


def _with_renames(
    deleted: list[FileChange], created: list[FileChange], matters: Callable[[str], bool]
) -> list[FileChange]:
    many = len(deleted) * len(created) > _MOST_RENAME_PAIRS
    index: dict[str | bytes, list[FileChange]] = {}
    for new in created if many else ():
        for key in (new.new, new.path.rpartition("/")[2]):
            index.setdefault(key, []).append(new)
    pairs = []
    for old in deleted:
        alike = index.get(old.old) or index.get(old.path.rpartition("/")[2], [])
        for new in alike[:100] if many else created:
            if old.old and (matters(old.path) or matters(new.path)):
                pairs.append((-_likeness(old.old, new.new), not matters(new.path), old, new))
    unpaired = {change.path: change for change in (*deleted, *created)}
    renames = []
    for likeness, _, old, new in sorted(pairs, key=lambda pair: pair[:2]):
        if -likeness >= 0.5 and old.path in unpaired and new.path in unpaired:
            del unpaired[old.path], unpaired[new.path]
            renames.append(FileChange(old.path, new.path, old.old, new.new))
    return [*renames, *unpaired.values()]


def _likeness(old: bytes, new: bytes) -> float:
    shared = Counter(old.splitlines(keepends=True)) & Counter(new.splitlines(keepends=True))
    return sum(len(line) * times for line, times in shared.items()) / max(len(old), len(new))
