"""Pairs of texts that hold the same child in different slots, as `a[i:]` and `a[:i]` do, or in
different blocks, as `if a { f() } else {}` and `if a {} else { f() }` do."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tree_sitter import Node

from parsimony_core.syntax import parts
from parsimony_core.syntax.parser import Parsed
from parsimony_core.syntax.rules import Span
from parsimony_core.testing.tokens import nodes

BLOCK = re.compile(
    r"(.*_)?(block|body|statements)|(statement|declaration)_list|compound_statement"
    r"|suite|body_statement|then|else|else_clause|else_statement|do|do_group"
)
_MOST_CHILDREN = 5


class Move(NamedTuple):
    """Two texts in which a node of the type `holder` still stands at `start`."""

    holder: str
    start: int
    texts: tuple[bytes, bytes]
    place: tuple[object, ...]
    after: int
    """How many bytes follow the node."""

    def excerpts(self) -> list[str]:
        texts = (text[self.start : len(text) - self.after] for text in self.texts)
        return [" ".join(text.decode(errors="replace").split())[:200] for text in texts]


def moves(parsed: Parsed) -> Iterator[Move]:
    """Many of the texts are invalid."""
    source = parsed.code.source
    for node in nodes(parsed.tree.root_node):
        children = parts(node)
        if len(children) > _MOST_CHILDREN or BLOCK.fullmatch(node.type) or not node.parent:
            continue
        for (i, first), (j, second) in combinations(enumerate(children), 2):
            one, two = _content(first), _content(second)
            if not (one and two):
                if not _are_slots(node, first, second):
                    continue
                one, two = first.byte_range, second.byte_range
            (start, end), (other, other_end) = one, two
            child, between = source[start:end], source[end:other]
            texts = [
                source[:start] + x + source[other_end:] for x in (child + between, between + child)
            ]
            place = (node.type, i, j, *(child.type for child in node.children))
            yield Move(
                node.type, node.start_byte, (texts[0], texts[1]), place, len(source) - node.end_byte
            )


def still_holds(move: Move, parsed: Parsed) -> bool:
    """Whether the edit left the node what it was, as it does not for `a - b` and `-a`."""
    root = parsed.tree.root_node
    return any(x.type == move.holder and x.start_byte == move.start for x in nodes(root))


def _content(node: Node) -> Span | None:
    """The statements of the block that this node is, or ends in."""
    while children := parts(node):
        wraps_a_block = len(children) == 1 and BLOCK.fullmatch(children[0].type)
        if BLOCK.fullmatch(node.type) and not wraps_a_block:
            return children[0].start_byte, children[-1].end_byte
        node = children[-1]
    return None


def _are_slots(node: Node, first: Node, second: Node) -> bool:
    """Whether a token parts them, and more than a list's commas."""
    between = [x for x in node.children if first.end_byte <= x.start_byte < second.start_byte]
    return any(not x.is_named and x.type != "," for x in between)
