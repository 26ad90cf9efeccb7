"""Sets aside the statements that a grammar cannot read, so that the rest of a file can be."""

from contextlib import suppress
from typing import NamedTuple

from tree_sitter import Node

from parsimony_core.syntax.rules import Rules, Span
from parsimony_core.syntax.table import Code, Item, nothing, statements, unit
from parsimony_core.syntax.units import END_BLOCK, Role

UNREAD = "\1"  # in the label of such a statement
UNKNOWN = "Unknown"  # opens that label if not even the statement's kind is known

_OPENERS, _CLOSERS = ("{", "${"), ("}",)
_GAP = b"\0"  # among the tokens, for what is read


class Unread(NamedTuple):
    """A statement with an error. It is one unit, whose label is a hash of its tokens. The lists of
    statements within it are no part of that, and are read as usual."""

    node: Node
    label: str
    spans: list[Span]
    item: Item


def unread_statements(root: Node, rules: Rules, code: Code) -> list[Unread]:
    """In the order of the source."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        is_list = node is root or node.type in rules.statement_lists
        if is_list and not _is_broken_list(node, rules):
            faulty = [child for child in node.children if child.has_error]
            pending += faulty
            for neighbour in _sharing_a_line(faulty):
                found.append(_unread(neighbour, _readable(neighbour, rules, code), rules, code))
            continue
        inner = _readable(node, rules, code)
        if is_list or _errs_outside(node, inner):
            found.append(_unread(node, inner, rules, code))
        pending += [x for x in inner if x.has_error]
    return sorted(found, key=lambda x: (x.node.start_byte, -x.node.end_byte))


def _is_broken_list(node: Node, rules: Rules) -> bool:
    """Whether the parser lost track of the brackets, so that it cannot tell what the list holds."""
    pending = [child for child in node.children if child.has_error]
    if node.is_error or not pending or not all(child.is_named for child in pending):
        return True
    opened = 0
    while pending:
        part = pending.pop()
        tokens = [child.type for child in part.children if not child.is_missing]
        opened += sum(map(tokens.count, _OPENERS)) - sum(map(tokens.count, _CLOSERS))
        if part.type not in rules.statement_lists:
            pending += [child for child in part.children if child.has_error]
    return opened != 0


def _sharing_a_line(faulty: list[Node]) -> set[Node]:
    """What the parser made of the rest of a line that it gave up on is not to be trusted."""
    found = set()
    for node in (x for x in faulty if x.is_error):
        before, after = node.prev_named_sibling, node.next_named_sibling
        if before and before.end_point.row == node.start_point.row:
            found.add(before)
        if after and after.start_point.row == node.end_point.row:
            found.add(after)
    return {x for x in found if not x.has_error and not x.is_extra}


def _readable(node: Node, rules: Rules, code: Code) -> list[Node]:
    """The outermost lists below a node, and the whole definitions among debris: the children
    of an error, or of a broken list."""
    is_broken = node.type in rules.statement_lists or node.parent is None
    found, pending = [], [node]
    while pending:
        parent = pending.pop()
        is_debris = parent.is_error or (is_broken and parent is node)
        for child in parent.named_children:
            if child.type in rules.statement_lists or (
                is_debris and _head(child, rules, code)[1] in (Role.FUNCTION, Role.CLASS)
            ):
                found.append(child)
            else:
                pending.append(child)
    return sorted(found, key=lambda x: x.start_byte)


def _errs_outside(node: Node, inner: list[Node]) -> bool:
    readable, pending = set(inner), [node]
    while pending:
        parent = pending.pop()
        faulty = [child for child in parent.children if child.has_error]
        if parent.is_error or not faulty:
            return True
        pending += [child for child in faulty if child not in readable]
    return False


def _head(node: Node, rules: Rules, code: Code) -> tuple[str, Role | None]:
    """The kind and role that a node's rule gives it, where the rule can cope with the node."""
    with suppress(Exception):
        item = rules.table[node.type](node, code)
        while callable(item):
            item = item()
        if isinstance(item, tuple) and item[0] is not END_BLOCK:
            return item[0].partition(" ")[0], item[1]
    return UNKNOWN, None


def _unread(node: Node, inner: list[Node], rules: Rules, code: Code) -> Unread:
    from hashlib import sha256

    tokens: list[bytes] = []
    spans, at = [], node.start_byte
    readable, pending, start = set(inner), [node], node.start_byte
    while pending:
        part = pending.pop()
        is_comment = part.is_extra and rules.table.get(part.type) is nothing
        if part.child_count and not is_comment and part not in readable:
            pending += reversed(part.children)
            continue
        tokens += code.source[at : part.start_byte].split()  # text that no node holds
        text, at = code.source[part.start_byte : part.end_byte], part.end_byte
        if part in readable:
            spans.append((start, part.start_byte))
            start = at
            tokens += [_GAP] * (tokens[-1:] != [_GAP])
        elif not is_comment:
            tokens += [text] if part.is_named else text.split()
    tokens += code.source[at : node.end_byte].split()
    kind, role = _head(node, rules, code)
    label = f"{kind} {UNREAD}{sha256(b' '.join(filter(None, tokens))).hexdigest()[:20]}"
    children: list[Item] = [
        statements([x]) if x.type in rules.statement_lists else x for x in inner
    ]
    # The last label keeps what is inside from being aligned with what follows.
    item = unit(label, [statements([*children, "End " + label])], role)
    return Unread(node, label, [*spans, (start, node.end_byte)], item)
