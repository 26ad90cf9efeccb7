"""Statements that a row of the table cannot describe."""

from tree_sitter import Node

from parsimony_core.syntax import Code, Item, Role, at, label, parts, statements, unit
from parsimony_javascript.definitions import keywords

_SLOTS = {"initializer": "start", "condition": "test", "increment": "step"}


def _is_empty(statement: Node) -> bool:
    """Whether it gives no unit. What follows an empty block needs a word to keep its place."""
    pending = [statement]
    while pending:
        node = pending.pop()
        if node.type == "statement_block":
            pending += node.named_children
        elif node.type != "empty_statement" and not node.is_extra:
            return False
    return True


def if_statement(node: Node, code: Code) -> Item:
    test, body, *otherwise = parts(node)
    head = "If else" if otherwise and _is_empty(body) else "If"
    return unit(head, [test, statements([body]), *otherwise], Role.BRANCH)


def else_clause(node: Node, code: Code) -> Item:
    return statements(node.named_children, Role.ELSE)


def try_statement(node: Node, code: Code) -> Item:
    *before, last = children = parts(node)
    blocks = [child.child_by_field_name("body") or child for child in before]
    ambiguous = last.type == "finally_clause" and any(map(_is_empty, blocks))
    return unit("Try finally" if ambiguous else "Try", children)


def catch_clause(node: Node, code: Code) -> Item:
    first, *rest = children = parts(node)
    if first.type == "identifier":
        return unit(label("Catch", code.text(first)), rest, Role.HANDLER)
    return unit("Catch", children, Role.HANDLER)


def for_statement(node: Node, code: Code) -> Item:
    """The label says which of the three slots are filled."""
    *header, body = parts(node)
    slots = {word: node.child_by_field_name(field) for field, word in _SLOTS.items()}
    filled = [word for word, slot in slots.items() if slot and slot.type != "empty_statement"]
    return unit(label("For", "", filled), [*header, statements([body])], Role.LOOP)


def for_each(node: Node, code: Code) -> Item:
    *header, body = parts(node)
    words = [word for word in keywords(node, code) if word != "for"]
    return unit(label("ForEach", "", words), [*header, statements([body])], Role.LOOP)


def switch_case(node: Node, code: Code) -> Item:
    value, *body = parts(node)
    return unit("Case", [value, statements(body)], Role.CASE)


def switch_default(node: Node, code: Code) -> Item:
    return unit("Default", [statements(node.named_children)])


def jump(node: Node, code: Code) -> Item:
    kind = node.children[0].type.title()
    target = node.child_by_field_name("label")
    return unit(label(kind, code.text(target)), (), Role.JUMP) if target else kind


def labelled(node: Node, code: Code) -> Item:
    name, body = parts(node)
    items: list[Item] = [label("Label", code.text(name)), body]
    return items


def expression_statement(node: Node, code: Code) -> Item:
    if code.source.startswith((b"using", b"await using"), node.start_byte):
        return _resources(node) or node.named_children
    return node.named_children


def _resources(node: Node) -> Item:
    """`using a = b, c = d`, which TypeScript's grammar takes for assignments."""
    first, *rest = parts(node)
    if first.type == "sequence_expression":
        first, *rest = parts(first)
    words = ["using"]
    if first.type == "await_expression":
        first, words = parts(first)[0], ["await", "using"]
    if first.type != "assignment_expression" or first.children[0].type != "using":
        return None
    head = label("Declare", "", words)
    return [at(each.start_byte, unit(head, each.named_children)) for each in (first, *rest)]
