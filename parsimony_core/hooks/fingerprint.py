"""Which code and grammars are installed, found without loading a language."""

import hashlib
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from parsimony_core.hooks.dispatch import installed
from parsimony_core.hooks.registry import embeddings, providers

_PACK = "tree-sitter-language-pack"


@cache
def fingerprint() -> str:
    """Changes with any code that measures, even where its author raised no version."""
    stated = [(x.name, x.version, grammars_of(plugin)) for x, plugin in providers().values()]
    digest = hashlib.sha256(repr(stated).encode())
    plugins = {plugin for _, plugin in (*providers().values(), *embeddings().values())}
    modules = {point.module for name, point in installed().items() if name in plugins}
    for name in sorted({"parsimony_core", *modules}):
        file = Path(sys.modules[name].__file__ or "")
        for source in sorted(file.parent.rglob("*.py")) if file.stem == "__init__" else [file]:
            with suppress(OSError):
                digest.update(source.read_bytes())
    return digest.hexdigest()


@cache
def grammars_of(plugin: str) -> list[str]:
    """The grammar wheels that a plugin's package requires, or else the language pack."""
    package = installed()[plugin].dist if plugin in installed() else None
    required = " ".join((package and package.requires) or ())
    names = re.findall(r"\btree[-_]sitter[-_][\w-]+", required)
    return [*filter(None, map(_installed, names or [_PACK]))]


@cache
def _installed(name: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return f"{name} {metadata.version(name)}"
    return None
