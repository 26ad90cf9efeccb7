"""Loads a language when a file of it is first met, and checks its calibration."""

import pkgutil
from functools import cache

from parsimony_core.alignment import edit_counts
from parsimony_core.errors import Unmeasured, warn
from parsimony_core.language import Language
from parsimony_core.registry import extension_of, providers
from parsimony_core.settings import Limits
from parsimony_core.syntax.engine import lower
from parsimony_core.syntax.language import Rules
from parsimony_core.syntax.parser import Parser
from parsimony_core.syntax.units import Units

CALIBRATION_UNITS = 12


def rules_of(language: Language) -> Rules:
    rules = language.rules
    return pkgutil.resolve_name(rules) if isinstance(rules, str) else rules


def parser_for(language: Language, path: str) -> Parser:
    """The parser for a file; one with another extension gets the language's first."""
    extension = extension_of(path)
    if extension not in language.extensions:
        extension = language.extensions[0]
    loaded = _load(language.name, extension)
    if isinstance(loaded, str):
        raise Unmeasured("analyzer_error", loaded)
    return loaded


def lower_source(parser: Parser, source: bytes, limits: Limits = Limits()) -> Units:  # noqa: B008
    """The units of a whole file."""
    return lower(parser.parse(parser.prepare(source, limits), limits), limits.nesting)


@cache
def _load(name: str, extension: str) -> Parser | str:
    language, plugin = providers()[name]
    try:
        parser = Parser(rules_of(language), extension)
        before, after = (lower_source(parser, text.encode()) for text in parser.rules.calibration)
        added, deleted = edit_counts(before.labels, after.labels)
        if (added, deleted) == (CALIBRATION_UNITS, 0):
            return parser
        fault = f"its calibration adds {added} and deletes {deleted}, not {CALIBRATION_UNITS} and 0"
    except Exception as error:
        fault = f"it failed to load: {error!r}"
    message = f"the plugin {plugin} does not measure {name}: {fault}"
    warn(message)
    return message
