"""The versions of all that a figure depends on."""

import hashlib
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from parsimony_core.registry import entry_point, family_of, providers

_PACK = "tree-sitter-language-pack"


@cache
def versions_of(language: str) -> tuple[str | None, str | None]:
    """The unit-rules and grammar versions of a language, with the others of its family."""
    if language not in providers():
        return None, None
    family = [x for name, x in providers().items() if family_of(name) == family_of(language)]
    grammars = {grammar for _, plugin in family for grammar in _grammars(plugin)}
    return "+".join(f"{x.name}-{x.version}" for x, _ in family), ", ".join(sorted(grammars))


@cache
def fingerprint() -> str:
    """Changes with any code that measures, even where its author raised no version."""
    digest = hashlib.sha256(repr([*map(versions_of, providers())]).encode())
    modules = {entry_point(plugin).module for _, plugin in providers().values()}
    for name in sorted({"parsimony_core", *modules}):
        file = Path(sys.modules[name].__file__ or "")
        for source in sorted(file.parent.rglob("*.py")) if file.stem == "__init__" else [file]:
            with suppress(OSError):
                digest.update(source.read_bytes())
    return digest.hexdigest()


def _grammars(plugin: str) -> list[str]:
    """The grammar wheels that a plugin's package requires, or else the language pack."""
    package = entry_point(plugin).dist
    required = " ".join((package and package.requires) or ())
    names = re.findall(r"\btree[-_]sitter[-_][\w-]+", required)
    return [*filter(None, map(_installed, names or [_PACK]))]


@cache
def _installed(name: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return f"{name} {metadata.version(name)}"
    return None
