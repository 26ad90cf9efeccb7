"""A view of all of a project's files, wherever they are kept."""

import os
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from parsimony_core.model.changes import MOST_BYTES
from parsimony_core.sources.folders import locate, read_file

if TYPE_CHECKING:
    from parsimony_core.sources.git import Repository


class Tree(Protocol):
    def read(self, path: str, most: int = MOST_BYTES) -> bytes | None:
        """A file, or None. One of more than `most` bytes may come as an `Oversized`."""

    def names(self, folder: str) -> list[str]:
        """What a folder holds, if there is one; the top is "". Folders' names end in a slash."""


class FolderTree:
    def __init__(self, top: Path) -> None:
        self._top = top

    def read(self, path: str, most: int = MOST_BYTES) -> bytes | None:
        return read_file(self._top, path, most)

    def names(self, folder: str) -> list[str]:
        place = locate(self._top, folder.rstrip("/") + "/")
        if not (place and place.is_dir()):
            return []
        with os.scandir(place) as found:
            names = (x.name + "/" * x.is_dir(follow_symlinks=False) for x in found)
            return sorted(name for name in names if name.rstrip("/") != ".git")


class CommitTree:
    """Raises `GitError` for what a partial clone lacks."""

    def __init__(self, repository: "Repository", commit: str) -> None:
        self.repository, self.commit = repository, commit

    def read(self, path: str, most: int = MOST_BYTES) -> bytes | None:
        return self.repository.read(self.commit, path, most)

    def names(self, folder: str) -> list[str]:
        return self.repository.names(self.commit, folder)


class MappingTree:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def read(self, path: str, most: int = MOST_BYTES) -> bytes | None:
        return self._files.get(path)

    def names(self, folder: str) -> list[str]:
        return sorted(self._folders.get(folder.rstrip("/"), ()))

    @cached_property
    def _folders(self) -> dict[str, set[str]]:
        folders = defaultdict(set)
        for path in self._files:
            parts = path.split("/")
            for depth, name in enumerate(parts):
                folders["/".join(parts[:depth])].add(name + "/" * (depth + 1 < len(parts)))
        return folders
