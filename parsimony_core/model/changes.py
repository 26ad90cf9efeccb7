"""A change to one file, as every source of changes gives it."""

from typing import NamedTuple

MOST_BYTES = 256_000_000
"""No file is read past this, whatever it is wanted for."""
HEAD_BYTES = 65_536


class Link(bytes):
    """The target of a symbolic link, or a submodule's commit. It is never read as source."""


class Oversized(bytes):
    """The first `HEAD_BYTES` of a file that is too large to read, for the sake of its header."""

    size = 0

    @classmethod
    def of(cls, head: bytes, size: int) -> "Oversized":
        file = cls(head)
        file.size = size
        return file


class FileChange(NamedTuple):
    """A file before and after. `old_path` is None if it is new, `new_path` if it is deleted,
    and that side's content is then empty. `note` says why the content is not known."""

    old_path: str | None
    new_path: str | None
    old: bytes = b""
    new: bytes = b""
    note: str | None = None

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""
