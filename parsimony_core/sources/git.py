"""Reads a git repository through the `git` program, and never writes to it."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from parsimony_core.model.changes import Link
from parsimony_core.model.errors import ParsimonyError

LINK_MODES = (b"120000", b"160000")
_ENVIRONMENT = {
    "GIT_NO_LAZY_FETCH": "1",  # a partial clone would fetch what it lacks, which is a write
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LANGUAGE": "en",  # its messages are searched
}


class GitError(ParsimonyError):
    """A git command failed."""


def decode_path(path: bytes) -> str:
    return path.decode("utf-8", "surrogateescape")


class Repository:
    """A work tree or a git folder, bare or not."""

    def __init__(self, path: str | Path, offline: bool = False) -> None:
        self.path = Path(path)
        self._offline = offline
        self._reader: subprocess.Popen[bytes] | None = None
        self._folders: dict[bytes, dict[bytes, tuple[bytes, bytes]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if reader := self._reader:
            self._reader = None
            reader.kill()
            reader.communicate()

    def start(self, *arguments: str, settings: Iterable[str] = ()) -> "subprocess.Popen[bytes]":
        # A file-system monitor is a program that the repository's configuration names.
        options = [word for one in ("core.fsmonitor=false", *settings) for word in ("-c", one)]
        command = ["git", "-C", str(self.path), *options, *arguments]
        environment = os.environ | _ENVIRONMENT
        for name in ("GIT_DIR", "GIT_WORK_TREE"):  # set in hooks; they would override the path
            environment.pop(name, None)
        if self._offline:
            environment["GIT_ALLOW_PROTOCOL"] = ""
        pipe = subprocess.PIPE
        try:
            return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        except FileNotFoundError:
            raise ParsimonyError("the `git` program was not found; install it") from None

    def run(
        self,
        *arguments: str,
        stdin: bytes = b"",
        timeout: float | None = None,
        settings: Iterable[str] = (),
    ) -> bytes:
        with self.start(*arguments, settings=settings) as process:
            try:
                output, errors = process.communicate(stdin, timeout)
            except subprocess.TimeoutExpired:
                process.kill()
                raise GitError(f"{self.path}: git {arguments[0]} timed out") from None
        if process.returncode:
            raise GitError(f"{self.path}: git {arguments[0]}: {decode_path(errors).strip()}")
        return output

    def commit(self, revision: str) -> str | None:
        """The full id of the commit that a revision names, if there is one."""
        name = revision.encode("utf-8", "surrogateescape") + b"^{commit}"
        found = None if "\n" in revision else self._object(name)
        return found[0].decode() if found else None

    def blob(self, object_id: bytes) -> bytes:
        if found := self._object(object_id):
            return found[1]
        raise GitError(f"{self.path} lacks the object {object_id.decode()}; fetch it")

    def entry(self, commit: str, path: str) -> tuple[bytes, bytes] | None:
        """A file's mode and object id. No link is followed."""
        mode, object_id = b"40000", commit.encode() + b"^{tree}"
        for name in path.encode("utf-8", "surrogateescape").split(b"/"):
            if mode != b"40000" or not (found := self._folder(object_id).get(name)):
                return None
            mode, object_id = found[0], found[1].hex().encode()
        return None if mode == b"40000" else (mode, object_id)

    def content(self, mode: bytes, object_id: bytes) -> bytes:
        if mode == b"160000":
            return Link(b"Subproject commit %s\n" % object_id)
        return Link(self.blob(object_id)) if mode in LINK_MODES else self.blob(object_id)

    def read(self, commit: str, path: str) -> bytes | None:
        entry = self.entry(commit, path)
        return self.content(*entry) if entry else None

    def read_all(self, commit: str, paths: Iterable[str]) -> dict[str, bytes]:
        """Those of the paths that are files at the commit."""
        return {path: data for path in paths if (data := self.read(commit, path)) is not None}

    def _folder(self, name: bytes) -> dict[bytes, tuple[bytes, bytes]]:
        if name not in self._folders:
            if not (found := self._object(name)):
                raise GitError(f"{self.path} lacks the tree {name.decode()}; fetch it")
            if len(self._folders) > 2000:
                self._folders.clear()
            entry = re.compile(rb"(\d+) ([^\0]*)\0(.{%d})" % (len(found[0]) // 2), re.DOTALL)
            self._folders[name] = {n: (mode, raw) for mode, n, raw in entry.findall(found[1])}
        return self._folders[name]

    def _object(self, name: bytes) -> tuple[bytes, bytes] | None:
        reader = self._reader = self._reader or self.start("cat-file", "--batch")
        assert reader.stdin and reader.stdout
        try:
            os.write(reader.stdin.fileno(), name + b"\n")
            header = reader.stdout.readline().split()
        except BrokenPipeError:
            header = []
        if not header:
            self._reader = None
            raise GitError(f"{self.path}: {decode_path(reader.communicate()[1]).strip()}")
        if not header[-1].isdigit():
            return None
        data = reader.stdout.read(int(header[-1]))
        reader.stdout.read(1)
        return header[0], data
