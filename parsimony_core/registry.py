"""Finds the plugins, and the language of a file."""

import os
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

import pluggy

from parsimony_core import hookspecs
from parsimony_core.errors import ParsimonyError, warn, warn_once
from parsimony_core.language import Language


@cache
def _entry_points() -> EntryPoints:
    return entry_points(group="parsimony")


def entry_point(plugin: str) -> EntryPoint:
    return _entry_points()[plugin]


@cache
def plugins() -> pluggy.PluginManager:
    """Every installed plugin, or those that `PARSIMONY_PLUGINS` lists by entry-point name."""
    manager = pluggy.PluginManager("parsimony")
    manager.add_hookspecs(hookspecs)
    chosen = os.environ.get("PARSIMONY_PLUGINS")
    for point in _entry_points():
        if chosen is None or point.name in chosen.split(","):
            try:
                manager.register(point.load(), point.name)
            except (Exception, SystemExit) as error:
                warn(f"the plugin {point.name} ({point.value}) failed to load: {error!r}")
    return manager


def first_answer(hook: str, **arguments: object) -> Any:
    """What the first plugin that knows this input makes of it. One that throws is named in a
    warning and passed over, so that it cannot stop the others."""
    for implementation in reversed(getattr(plugins().hook, hook).get_hookimpls()):
        try:
            answer = implementation.function(*(arguments[x] for x in implementation.argnames))
            if answer is not None:
                return [*answer] if isinstance(answer, Iterator) else answer
        except (ParsimonyError, OSError):
            raise
        except Exception as error:
            warn_once(f"the plugin {implementation.plugin_name} failed in {hook}: {error!r}")
    return None


@cache
def providers() -> dict[str, tuple[Language, str]]:
    """Each language by name, with the entry-point name of its plugin."""
    found: dict[str, tuple[Language, str]] = {}
    claims: dict[str, str] = {}
    for implementation in plugins().hook.parsimony_languages.get_hookimpls():
        plugin = implementation.plugin_name
        try:
            offered = [(x, [x.name, *x.extensions]) for x in implementation.function()]  # type: ignore[attr-defined]
        except Exception as error:
            warn(f"the plugin {plugin} failed to list its languages: {error!r}")
            continue
        for language, wanted in offered:
            for claim in map(str.lower, wanted):
                if claim in claims:
                    raise ParsimonyError(
                        f"the plugins {claims[claim]} and {plugin} both claim {claim}: uninstall "
                        "one, or list the plugins to load in PARSIMONY_PLUGINS"
                    )
                claims[claim] = plugin
            found[language.name] = language, plugin
    return dict(sorted(found.items()))


def languages() -> list[Language]:
    """The installed languages, by name."""
    return [language for language, _ in providers().values()]


def find_language(name: str) -> Language | None:
    """The language with this name or alias, in any letter case."""
    name = name.lower()
    return next((x for x in languages() if name == x.name.lower() or name in x.aliases), None)


def language_named(name: str) -> Language:
    if language := find_language(name):
        return language
    raise ParsimonyError(f"no language is named {name!r}; installed: {', '.join(providers())}")


def family_of(name: str) -> str:
    language = providers().get(name)
    return (language and language[0].family) or name


@cache
def _by_extension() -> dict[str, Language]:
    return {extension.lower(): x for x in languages() for extension in x.extensions}


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return (dot and dot + extension).lower()


def language_of(path: str) -> Language | None:
    return _by_extension().get(extension_of(path))
