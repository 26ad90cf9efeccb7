"""What the plugins register: languages, kinds of file with code inside, and verifiers."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from parsimony_core.hooks.dispatch import ask, is_built_in
from parsimony_core.hooks.language import Embedding, Language
from parsimony_core.model.errors import ParsimonyError, warn

if TYPE_CHECKING:
    from parsimony_core.model.verifier import Verifier

_Claimant = TypeVar("_Claimant", bound=Language | Embedding)


class Override(NamedTuple):
    """A name or an extension that an outside plugin took from a built-in language."""

    claim: str
    plugin: str
    built_in: str


def providers() -> dict[str, tuple[Language, str]]:
    """Each language by name, with the entry-point name of its plugin."""
    return _languages()[0]


def overrides() -> list[Override]:
    return _languages()[1]


@cache
def _languages() -> tuple[dict[str, tuple[Language, str]], list[Override]]:
    return _settle("parsimony_languages", Language)


@cache
def embeddings() -> dict[str, tuple[Embedding, str]]:
    """Each kind of file with code inside by name, with the entry-point name of its plugin."""
    return _settle("parsimony_embeddings", Embedding)[0]


def _settle(
    hook: str, kind: type[_Claimant]
) -> tuple[dict[str, tuple[_Claimant, str]], list[Override]]:
    """Where two claim a name or an extension, the one that is not built in gets it."""
    found: dict[str, tuple[_Claimant, str]] = {}
    taken: list[Override] = []
    claims: dict[str, str] = {}
    offers: list[tuple[_Claimant, str]] = []
    for offered in reversed(ask(hook)):
        plugin = getattr(offered, "plugin", "")  # a wrapper's own list names none
        for one in offered:
            if isinstance(one, kind):
                offers.append((one, plugin))
            else:
                warn(f"the plugin {plugin} offers {one!r}, which is not a {kind.__name__}")
    claimed = [claim.lower() for x, _ in offers for claim in (x.name, *x.extensions)]
    if len(set(claimed)) < len(claimed):  # telling which are built in would slow every start
        offers.sort(key=lambda offer: is_built_in(offer[1]))
    for item, plugin in offers:
        name, *extensions = map(str.lower, (item.name, *item.extensions))
        lost = [claim for claim in (name, *extensions) if claim in claims]
        for claim in lost:
            if is_built_in(claims[claim]) or not is_built_in(plugin):
                raise ParsimonyError(
                    f"the plugins {claims[claim]} and {plugin} both claim {claim}: uninstall "
                    "one, or list the plugins to load in PARSIMONY_PLUGINS"
                )
            taken.append(Override(claim, claims[claim], item.name))
        left = [extension for extension in extensions if extension not in lost]
        if not lost or (left and name not in lost):
            claims |= dict.fromkeys((name, *left), plugin)
            found[item.name] = replace(item, extensions=left) if lost else item, plugin
    return dict(sorted(found.items())), taken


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


def embedding_of(path: str) -> Embedding | None:
    """By the longest extension that fits. A language that claims that very extension wins."""
    name = path.lower()
    for extension, embedding in _by_ending():
        if name.endswith(extension):
            return embedding
    return None


@cache
def _by_ending() -> list[tuple[str, Embedding]]:
    found = [
        (extension.lower(), embedding)
        for embedding, _ in embeddings().values()
        for extension in embedding.extensions
        if extension.lower() not in _by_extension()
    ]
    return sorted(found, key=lambda pair: -len(pair[0]))


def find_verifier(
    name: str, command: str | None = None, timeout: float = 1800
) -> "Verifier | None":
    """The verifier that a plugin offers by this name."""
    found: Verifier | None = ask("parsimony_verifier", name=name, command=command, timeout=timeout)
    return found
