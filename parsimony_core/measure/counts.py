"""The units in whole files."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from parsimony_core.hooks.loading import blamed_on_plugin, parser_for
from parsimony_core.measure.scope import Scope
from parsimony_core.measure.scope.contents import contents_of, language_at, may_be_script
from parsimony_core.measure.sides import Side
from parsimony_core.model.changes import FileChange, Link
from parsimony_core.model.errors import ParsimonyError, Status, Unmeasured
from parsimony_core.model.settings import Settings, project_settings
from parsimony_core.sources.folders import read_bytes, read_file, walk
from parsimony_core.sources.trees import FolderTree


class FileCount(msgspec.Struct, kw_only=True):
    path: str
    language: str | None
    status: Status = "measured"
    reason: str | None = None
    units: int | None = None


def count_units(*paths: str | Path, settings: Settings | None = None) -> list[FileCount]:
    """Count files, which are always in scope, and the source files below folders."""
    return [
        count
        for path in map(Path, paths)
        for count, _ in counted(path, settings or settings_at(path))
    ]


def settings_at(path: Path) -> Settings:
    return project_settings(partial(read_file, path if path.is_dir() else Path()))


def counted(path: Path, settings: Settings) -> Iterator[tuple[FileCount, Side | None]]:
    most = settings.limits.file_bytes
    if path.is_dir():
        scope = Scope(settings, FolderTree(path))
        for name in walk(path):
            head = read_file(path, name, 0) if may_be_script(name) else None
            if language_at(name, head or b""):
                yield _count(name, partial(read_file, path, name, most), scope, head or b"")
    elif path.exists():
        scope, source = Scope(replace(settings, scope=False)), read_bytes(path, most)
        yield _count(path.as_posix(), lambda: source, scope, source)
    else:
        raise ParsimonyError(f"{path} does not exist")


def _count(
    path: str, read: Callable[[], bytes | None], scope: Scope, head: bytes
) -> tuple[FileCount, Side | None]:
    language, limits = language_at(path, head), scope.settings.limits
    count = FileCount(path=path, language=language.name if language else None)
    try:
        source = None if (found := scope.exclusion(path)) else read()
        if found := found or scope.by_text(path, language, source or b"", b""):
            raise Unmeasured("out_of_scope", found.reason)
        if source is None or isinstance(source, Link):
            raise Unmeasured("out_of_scope", "not a regular file")
        _, content = contents_of(FileChange(None, path, b"", source), limits)
        if not content.language:
            raise Unmeasured("out_of_scope", content.why_unmeasured)
        count.language = content.language.name
        with blamed_on_plugin(content.language):
            base = Side(parser_for(content.language, content.extension), content.code, limits)
            count.units = len(base.units.labels)
    except Unmeasured as refusal:
        count.status, count.reason = refusal.status, refusal.reason
        return count, None
    return count, base
