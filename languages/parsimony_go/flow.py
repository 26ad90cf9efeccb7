"""Statements that assign, branch, loop or jump."""

from tree_sitter import Node

from parsimony_core.syntax import Code, Item, Role, Rule, label, parts, statements, unit
from parsimony_go.expressions import field, tupled

_CLAUSE_SLOTS = ("initializer", "condition", "update")


def assignment(node: Node, code: Code) -> Item:
    sign = field(node, "operator").type
    return unit("Assign" if sign == "=" else "AugAssign " + sign, node.named_children)


def receive(node: Node, code: Code) -> Item:
    if not node.child_by_field_name("left"):
        return node.named_children
    return unit("Assign :=" if ":=" in code.words(node) else "Assign", node.named_children)


def _is_empty(block: Node) -> bool:
    return all(item.type == "empty_statement" for items in parts(block) for item in parts(items))


def branch(node: Node, code: Code) -> Item:
    if not node.child_by_field_name("alternative"):
        return unit("If", node.named_children, Role.BRANCH)
    *head, body, otherwise = parts(node)
    # An empty block has no unit, so the `else` block would pass for the first.
    kind = "If else" if _is_empty(body) and not _is_empty(otherwise) else "If"
    return unit(kind, [*head, body, statements([otherwise], Role.ELSE)], Role.BRANCH)


def loop(node: Node, code: Code) -> Item:
    children = parts(node)
    head, kind = children[0], "While"
    if head.type == "range_clause":
        kind = "For range =" if "=" in code.words(head) else "For range"
    elif head.type == "for_clause":
        slots = [slot for slot in _CLAUSE_SLOTS if head.child_by_field_name(slot)]
        if slots not in ([], ["condition"]):
            kind = label("For", words=slots)
    return unit(kind, children, Role.LOOP)


def switch(node: Node, code: Code) -> Item:
    tagless = node.child_by_field_name("initializer") and not node.child_by_field_name("value")
    return unit("Switch initializer" if tagless else "Switch", node.named_children, Role.SWITCH)


def case(node: Node, code: Code) -> Item:
    tests = parts(node)
    body = [tests.pop()] if tests and tests[-1].type == "statement_list" else []
    if not tests:
        return unit("Default", [statements(body)])
    return unit("Case", [tupled(tests), statements(body)], Role.CASE)


def jump(kind: str) -> Rule:
    def rule(node: Node, code: Code) -> Item:
        target = parts(node)
        return unit(label(kind, code.text(target[0])), role=Role.JUMP) if target else kind

    return rule


def labelled(node: Node, code: Code) -> Item:
    name, *rest = node.named_children
    return [unit(label("Label", code.text(name))), rest]
