"""Public API for language plugins: the words of a table, and what a rule may return."""

from parsimony_core.syntax.language import Invalid, Rules, Span
from parsimony_core.syntax.repairs import Repair, blank, underscores
from parsimony_core.syntax.table import (
    Code,
    Item,
    Rule,
    block,
    constant,
    element,
    label,
    literal,
    name,
    nothing,
    statements,
    through,
    unit,
    word,
)
from parsimony_core.syntax.units import Role

__all__ = [
    "Code",
    "Invalid",
    "Item",
    "Repair",
    "Role",
    "Rule",
    "Rules",
    "Span",
    "blank",
    "block",
    "constant",
    "element",
    "label",
    "literal",
    "name",
    "nothing",
    "statements",
    "through",
    "underscores",
    "unit",
    "word",
]
