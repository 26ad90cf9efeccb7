"""Edits that swap or delete one keyword, each of which must show in the units."""

from collections.abc import Container, Iterator
from functools import cache

import tree_sitter
from tree_sitter import Node

from parsimony_core.syntax.parser import Parsed
from parsimony_core.testing.tokens import TokenChange, leaves, place_of

# Grammars often give these no token of their own.
_VALUES = frozenset(("true", "false"))


def keyword_changes(parsed: Parsed, free: Container[tuple[str, str]]) -> Iterator[TokenChange]:
    """Each keyword gone, and as each other that the grammar could take there. Most are invalid.
    `free` has the swaps to leave out, with "" for a deletion."""
    grammar = parsed.dialect.grammar
    for node in leaves(parsed.tree.root_node):
        word = parsed.code.text(node)
        if word.isidentifier() and (not node.is_named or word == node.type or word in _VALUES):
            for other in ("", *sorted(_rivals(node, word, grammar) - {word.lower(), node.type})):
                if (word.lower(), other) in free or (word, other) in free:
                    continue
                place = (node.parent and node.parent.type, word, other) if other else place_of(node)
                yield TokenChange("keyword", *node.byte_range, other.encode() or b" ", place)


def _rivals(node: Node, word: str, grammar: tree_sitter.Language) -> frozenset[str]:
    return _VALUES if word in _VALUES else _keywords_in_state(grammar, node.parse_state)


@cache
def _keywords_in_state(grammar: tree_sitter.Language, state: int) -> frozenset[str]:
    expected = grammar.lookahead_iterator(state) if 0 < state < grammar.parse_state_count else None
    kinds = expected.symbols() if expected else range(grammar.node_kind_count)
    tokens = (
        x for x in kinds if grammar.node_kind_is_visible(x) and not grammar.node_kind_is_named(x)
    )
    return frozenset(filter(str.isidentifier, (grammar.node_kind_for_id(x) or "" for x in tokens)))
