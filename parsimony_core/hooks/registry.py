"""What the plugins register: languages, by name and by file, and verifiers."""

from functools import cache
from typing import TYPE_CHECKING

from parsimony_core.hooks.dispatch import ask
from parsimony_core.hooks.language import Language
from parsimony_core.model.errors import ParsimonyError, warn

if TYPE_CHECKING:
    from parsimony_core.model.verifier import Verifier


@cache
def providers() -> dict[str, tuple[Language, str]]:
    """Each language by name, with the entry-point name of its plugin."""
    found: dict[str, tuple[Language, str]] = {}
    claims: dict[str, str] = {}
    for offered in reversed(ask("parsimony_languages")):
        plugin = getattr(offered, "plugin", "")  # a wrapper's own list names none
        for language in offered:
            if not isinstance(language, Language):
                warn(f"the plugin {plugin} offers {language!r}, which is not a Language")
                continue
            for claim in map(str.lower, (language.name, *language.extensions)):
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


def find_verifier(
    name: str, command: str | None = None, timeout: float = 1800
) -> "Verifier | None":
    """The verifier that a plugin offers by this name."""
    found: Verifier | None = ask("parsimony_verifier", name=name, command=command, timeout=timeout)
    return found
