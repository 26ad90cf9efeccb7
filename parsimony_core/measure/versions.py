"""The versions of all that a figure depends on."""

import hashlib
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from parsimony_core.hooks.dispatch import installed
from parsimony_core.hooks.language import Language
from parsimony_core.hooks.loading import rules_of
from parsimony_core.hooks.registry import embeddings, family_of, overrides, providers
from parsimony_core.measure.scope import SCOPE_VERSION

_PACK = "tree-sitter-language-pack"


@cache
def versions_of(language: str) -> tuple[str | None, str | None]:
    """The unit-rules, scope and grammar versions of a language, with the others of its family."""
    if language not in providers():
        return None, None
    family = [x for name, x in providers().items() if family_of(name) == family_of(language)]
    grammars = {grammar for _, plugin in family for grammar in _grammars(plugin)}
    rules = [*(_unit_rules(x, plugin) for x, plugin in family), f"scope-{SCOPE_VERSION}"]
    return "+".join(rules), ", ".join(sorted(grammars))


@cache
def fingerprint() -> str:
    """Changes with any code that measures, even where its author raised no version."""
    stated = [(x.name, x.version, _grammars(plugin)) for x, plugin in providers().values()]
    digest = hashlib.sha256(repr(stated).encode())
    plugins = {plugin for _, plugin in (*providers().values(), *embeddings().values())}
    modules = {point.module for name, point in installed().items() if name in plugins}
    for name in sorted({"parsimony_core", *modules}):
        file = Path(sys.modules[name].__file__ or "")
        for source in sorted(file.parent.rglob("*.py")) if file.stem == "__init__" else [file]:
            with suppress(OSError):
                digest.update(source.read_bytes())
    return digest.hexdigest()


def _unit_rules(language: Language, plugin: str) -> str:
    """A table that was drafted and not yet finished says so wherever its figures go, and so does
    one that stands in for a built-in language of its name."""
    name = f"{language.name}-{language.version}"
    if (language.name.lower(), plugin) in ((x.claim, x.plugin) for x in overrides()):
        name += "-outside"
    with suppress(Exception):  # the record's status tells of rules that fail to load
        if rules_of(language).draft:
            return f"{name}-draft"
    return name


@cache
def _grammars(plugin: str) -> list[str]:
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
