"""Small readers of the tree, which all rules share."""

from collections.abc import Sequence

from tree_sitter import Node

from parsimony_core.syntax import Item, parts, unit


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires."""
    return node.children_by_field_name(name)[0]


def bare(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def tupled(items: Sequence[Item]) -> Item:
    return unit("Tuple", items) if len(items) > 1 else [*items]
