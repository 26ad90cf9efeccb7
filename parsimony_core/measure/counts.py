"""The units in whole files."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec

from parsimony_core.hooks.loading import blamed_on_plugin, parser_for
from parsimony_core.hooks.registry import language_of
from parsimony_core.measure.scope import Scope
from parsimony_core.measure.sides import Side
from parsimony_core.model.changes import Link
from parsimony_core.model.errors import ParsimonyError, Status, Unmeasured
from parsimony_core.model.settings import Settings, project_settings
from parsimony_core.sources.folders import read_file, walk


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
    if path.is_dir():
        for name in filter(language_of, walk(path)):
            yield _count(name, partial(read_file, path, name), Scope(settings))
    elif path.exists():
        scope = Scope(msgspec.structs.replace(settings, scope=False))
        yield _count(path.as_posix(), path.read_bytes, scope)
    else:
        raise ParsimonyError(f"{path} does not exist")


def _count(
    path: str, read: Callable[[], bytes | None], scope: Scope
) -> tuple[FileCount, Side | None]:
    language = language_of(path)
    count = FileCount(path=path, language=language.name if language else None)
    try:
        source = read() if scope.matters(path) else b""
        language = scope.language(path, source or b"")
        if source is None or isinstance(source, Link):
            raise Unmeasured("out_of_scope", "not a regular file")
        with blamed_on_plugin(language):
            base = Side(parser_for(language, path), source, scope.settings.limits)
            count.units = len(base.units.labels)
    except Unmeasured as refusal:
        count.status, count.reason = refusal.status, refusal.reason
        return count, None
    return count, base
