"""What a language plugin registers. It is light, so that listing languages loads none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parsimony_core.syntax import Rules


@dataclass(frozen=True, kw_only=True)
class Language:
    """A language: its files, its scope, and where its syntax rules are."""

    name: str
    extensions: Sequence[str]
    """With the dot, in lower case."""

    rules: "Rules | str"
    """The rules, or `module:NAME` to import them when a file is first met."""

    version: int = 1
    """The unit-rules version. Raise it whenever any count can change."""

    family: str | None = None
    """Languages of one family share a mapping: a task in one measures the files of all."""

    aliases: Sequence[str] = ()
    """Other names by which benchmarks label the language, such as `js`."""

    tests: Sequence[str] = ()
    """Patterns for test files. As in .gitignore, `name/` is a folder at any depth, `/name/` one
    at the top, and anything else a file's name. A pattern matches in any letter case unless it
    holds a capital."""

    exclude: Sequence[str] = ()
    """Patterns for other files that are not implementation: bundles, generated code."""

    keep: Sequence[str] = ()
    """Path prefixes, such as `django/test/`, whose folders no pattern excludes."""

    generated: Sequence[str] = ()
    """Openings of a header comment that mark a generated file, besides the common ones."""

    root_scripts: bool = False
    """Whether a file that a benchmark attempt adds at the repository's root is scratch."""

    cases: str | None = None
    """The path of a JSON Lines file of worked cases, for `parsimony languages check`."""


Oracle = Callable[[bytes], Sequence[tuple[str, int]] | None]
"""Gives each unit's label and line by another route, or None for source that it cannot parse."""
