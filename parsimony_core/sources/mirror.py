"""A blobless clone in the cache, which fetches commits and files as they are needed."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from time import sleep

from parsimony_core.model.errors import warn
from parsimony_core.sources.cache import cache_folder
from parsimony_core.sources.git import GitError, Repository

_TIMEOUT = 3600  # for a first clone of the largest repositories; a stalled one ends sooner
_WAITS = (0.5, 2)
_SETTINGS = (
    "remote.origin.promisor=true",
    "remote.origin.partialclonefilter=blob:none",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=120",
    "maintenance.auto=false",
    "gc.auto=0",
    "protocol.version=2",  # older ones cannot ask for an object by its id
    "fetch.fsckObjects=false",  # old histories hold odd commits, and nothing is checked out
    "fetch.recurseSubmodules=false",
)
# Named outright, the folder is used whatever `safe.bareRepository` says.
_ENVIRONMENT = {
    "GIT_DIR": ".",
    **dict.fromkeys(("GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR", "GIT_QUARANTINE_PATH")),
}
_NO_OBJECT = re.compile("not our ref|unadvertised object|couldn't find remote ref|did not send all")
_NO_REPOSITORY = re.compile(
    "not found|does not appear to be a git|could not read Username|Authentication failed"
    "|Permission denied|error: 40[134]"
)


class HostError(Exception):
    """The host did not give the repository. The text names no path, so it can go in a record."""


class Mirror(Repository):
    """The host is named at each fetch, so the clone holds no address or password."""

    def __init__(self, name: str) -> None:
        path = cache_folder() / "repos" / f"{name.lower().replace('/', '+')}.git"
        super().__init__(path, offline=True, environment=_ENVIRONMENT)
        self._hash = "sha1"
        self._name = name
        self._has_refs = False

    def fetch_commit(self, revision: str) -> None:
        """Branches and tags first, as they hold most commits; then the commit by its id."""
        whole = re.match("[0-9a-f]{64}|[0-9a-f]{40}", revision)
        self._hash = "sha256" if whole and len(whole[0]) == 64 else "sha1"
        if not self._has_refs:
            self._fetch(["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"])
            self._has_refs = True
        if whole and not self.commit(revision):
            self._fetch([whole[0]])

    def fetch_files(self, commit: str, paths: Iterable[str]) -> None:
        entries = filter(None, (self.entry(commit, path) for path in paths))
        blobs = {object_id.decode() for mode, object_id in entries if mode != b"160000"}
        # To name the commits that are here would make the host assume that their files are too.
        self._fetch(sorted(blobs), "fetch.negotiationAlgorithm=noop")

    def _fetch(self, wanted: list[str], *settings: str) -> None:
        from filelock import FileLock

        self.close()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock")):
                writer = Repository(self.path, environment=_ENVIRONMENT)
                if not any(self.path.glob("objects/pack/*.pack")):
                    self._create(writer)
                self._transfer(writer, wanted, (*_SETTINGS, *settings, self._origin()))
        except (OSError, GitError) as error:
            warn(str(error))
            raise HostError("the cache cannot be written; set PARSIMONY_CACHE_DIR") from None

    def _create(self, writer: Repository) -> None:
        """Afresh, as one that never got anything may have been made for the wrong hash."""
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir()
        writer.run("init", "--bare", "--quiet", "--template=", f"--object-format={self._hash}")
        writer.run("config", "core.repositoryformatversion", "1")

    def _origin(self) -> str:
        host = os.environ.get("PARSIMONY_GIT_URL") or "https://github.com"
        base = host.rstrip("/") if ":" in host else Path(host).resolve()
        return f"remote.origin.url={base}/{self._name}"

    def _transfer(self, writer: Repository, wanted: list[str], settings: Iterable[str]) -> None:
        """An object that the host lacks is no error here: the caller finds it missing."""
        command = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--filter=blob:none"]
        stdin = "".join(f"{name}\n" for name in wanted).encode()
        for wait in (*_WAITS, None):
            try:
                writer.run(
                    *command, "--stdin", "origin", stdin=stdin, timeout=_TIMEOUT, settings=settings
                )
                return
            except GitError as error:
                said = re.sub("//[^/@ ]*@", "//", str(error).removeprefix(f"{self.path}: "))
            if _NO_OBJECT.search(said):
                return
            if wait is None or _NO_REPOSITORY.search(said):
                break
            sleep(wait)
        warn(f"{self._name}: {said}")
        if _NO_REPOSITORY.search(said):
            raise HostError("the git host lacks it or refuses it; check PARSIMONY_GIT_URL")
        raise HostError("fetching from the git host failed; run the command again")
