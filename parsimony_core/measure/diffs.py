"""Measuring one change, in each form that it may come in."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Union

from parsimony_core.hooks.registry import family_of, find_language, language_named, language_of
from parsimony_core.measure.measurer import CACHE_BYTES, Analysis, Measurer
from parsimony_core.model.changes import FileChange
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.settings import DEFAULTS, Settings, project_settings
from parsimony_core.sources.folders import Reader, changes_between, read_file, walk

if TYPE_CHECKING:
    from unidiff.patch import PatchSet

Text = str | bytes
Patch = Union[Text, "PatchSet"]
Files = Mapping[str, Text]
MeasurerFor = Callable[[Reader], Measurer]
"""Gets what reads the files as they were before the change, where the settings are."""


class Scorer:
    """Measures many changes in this process, keeping parsed base files between calls.

    Threads may share one. The cache holds up to `cache_bytes` of source, whose trees take about
    30 times as much memory.
    """

    def __init__(self, settings: Settings = DEFAULTS, *, cache_bytes: int = CACHE_BYTES) -> None:
        self._measurer = Measurer(settings, cache_bytes=cache_bytes)
        self._unscoped = self._measurer.unscoped()

    def measure_sources(
        self,
        before: Text | Files,
        after: Text | Files,
        path: str | None = None,
        *,
        language: str | None = None,
    ) -> Measurement:
        """As the function `measure_sources`."""
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            old, new = partial(_from_mapping, before), partial(_from_mapping, after)
            measurer = self._measurer
            changes = changes_between([*before, *after], old, new, measurer.scope.matters)
            return measurer.measure(changes)
        if isinstance(before, Mapping) or isinstance(after, Mapping) or not (path or language):
            raise ParsimonyError(
                "give two mappings from path to text, or two texts with `path` or `language`"
            )
        path = path or "source"
        named = language_named(language) if language else find_language(path)
        if named and language_of(path) is not named:
            path += named.extensions[0]
        return self._unscoped.measure([FileChange(path, path, _bytes(before), _bytes(after))])

    def measure_patch(
        self, patch: Patch, repo: str | Path | Files = ".", base: str | None = None
    ) -> Measurement:
        """As the function `measure_patch`."""
        return analyse_patch(patch, repo, base, lambda _: self._measurer).measurement


def measure_sources(
    before: Text | Files,
    after: Text | Files,
    path: str | None = None,
    *,
    language: str | None = None,
    settings: Settings = DEFAULTS,
) -> Measurement:
    """Measure two texts of one file, named by `path` or `language`, which is always in scope;
    or two mappings from path to text."""
    return Scorer(settings).measure_sources(before, after, path, language=language)


def measure_patch(
    patch: Patch,
    repo: str | Path | Files = ".",
    base: str | None = None,
    *,
    settings: Settings | None = None,
) -> Measurement:
    """Measure a patch against a folder, the revision `base` of a repository, or a mapping from
    path to text. The settings default to those that the project has before the change."""
    return analyse_patch(patch, repo, base, _measurer_for(settings)).measurement


def measure_paths(
    old: str | Path, new: str | Path, *, settings: Settings | None = None
) -> Measurement:
    """Measure two files, or two folders."""
    return analyse_paths(Path(old), Path(new), _measurer_for(settings)).measurement


def measure_revisions(
    repo: str | Path = ".",
    base: str | None = None,
    head: str | None = None,
    *,
    staged: bool = False,
    settings: Settings | None = None,
) -> Measurement:
    """Measure `head` (by default the work tree) from where it left `base` (by default HEAD)."""
    return analyse_revisions(repo, base, head, staged, _measurer_for(settings)).measurement


def analyse_patch(
    patch: Patch, repo: str | Path | Files, base: str | None, measurer_for: MeasurerFor
) -> Analysis:
    text = _patch_text(patch)
    if isinstance(repo, Mapping):
        read: Reader = partial(_from_mapping, repo)
    elif base is not None:
        from parsimony_core.sources.revisions import open_repository, resolve

        with open_repository(repo) as repository:
            read = partial(repository.read, resolve(repository, base))
            return measurer_for(read).analyse_patch(text, read)
    elif Path(repo).is_dir():
        read = partial(read_file, Path(repo))
    else:
        raise ParsimonyError(f"{repo} is not a folder; give the one that the patch applies to")
    return measurer_for(read).analyse_patch(text, read)


def analyse_paths(old: Path, new: Path, measurer_for: MeasurerFor) -> Analysis:
    for path in old, new:
        if not path.exists():
            raise ParsimonyError(f"{path} does not exist")
    if old.is_dir() != new.is_dir():
        raise ParsimonyError(f"give two files or two folders, not {old} and {new}")
    if old.is_dir():
        before, after = partial(read_file, old), partial(read_file, new)
        measurer = measurer_for(before)
        paths = [*walk(old), *walk(new)]
        return measurer.analyse(changes_between(paths, before, after, measurer.scope.matters))
    names = [path.as_posix() for path in (old, new) if language_of(path.name)] or [new.as_posix()]
    if len({family_of(x.name) for name in names if (x := language_of(name))}) > 1:
        raise ParsimonyError(f"{old} and {new} are in different languages, which never compare")
    measurer = measurer_for(partial(read_file, Path())).unscoped()
    return measurer.analyse([FileChange(names[0], names[-1], old.read_bytes(), new.read_bytes())])


def analyse_revisions(
    repo: str | Path, base: str | None, head: str | None, staged: bool, measurer_for: MeasurerFor
) -> Analysis:
    from parsimony_core.sources import revisions

    with revisions.open_repository(repo) as repository:
        if base is None and head is None and not repository.commit("HEAD"):
            start = revisions.empty_tree(repository)
        else:
            start = revisions.resolve(repository, base or "HEAD")
            start = revisions.fork_point(repository, start, head)
        measurer = measurer_for(partial(repository.read, start))
        matters = measurer.scope.matters
        changes: Iterable[FileChange]
        if head:
            end = revisions.resolve(repository, head)
            changes = revisions.commit_changes(repository, start, end, matters)
        elif staged:
            changes = revisions.staged_changes(repository, start, matters)
        else:
            changes = revisions.work_tree_changes(repository, start, matters)
        return measurer.analyse(changes)


def _measurer_for(settings: Settings | None) -> MeasurerFor:
    return lambda read: Measurer(settings or project_settings(read))


def _patch_text(patch: Patch) -> str:
    # A `PatchSet` can only exist once its module is loaded, so we need not import it.
    if isinstance(patch, getattr(sys.modules.get("unidiff"), "PatchSet", ())):
        patch = str(patch)
    return _bytes(patch).decode("utf-8", "surrogateescape")


def _bytes(text: object) -> bytes:
    if not isinstance(text, Text):
        raise ParsimonyError(f"expected text or bytes, not {type(text).__name__}")
    try:
        return text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError as error:
        raise ParsimonyError(f"the text holds a lone surrogate at {error.start}") from None


def _from_mapping(files: Files, path: str) -> bytes | None:
    return _bytes(files[path]) if path in files else None
