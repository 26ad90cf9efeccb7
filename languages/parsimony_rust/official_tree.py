"""Reads the syntax tree that `rustc -Zunpretty=ast-tree` prints.

Each field has a line, indented by its depth. A node's `kind` and `span` are one level below it.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

_FIELD = re.compile(
    rb"\n( +)(?:(?:\w+: )?(?P<node>Expr|Item|Pat|Ty|Stmt|Attribute) \{(?=\n)"
    rb"|kind: (?P<kind>\w+)(?:\(\n\s*Spanned \{\n\s*node: (?P<operator>\w+))?"
    rb"|span: <anon>:(?P<first>\d+):\d+: (?P<last>\d+)"
    rb"|ident: (?P<name>\S+)#)"
)
_KINDS = {
    **dict.fromkeys(("Call", "MethodCall"), "calls"),
    **dict.fromkeys(("While", "ForLoop", "Loop"), "loops"),
    **dict.fromkeys(("Eq", "Ne", "Lt", "Le", "Gt", "Ge"), "comparisons"),
    **dict.fromkeys(("Add", "Sub", "Mul", "Div", "Rem", "Shl", "Shr"), "arithmetic"),
    **dict.fromkeys(("BitAnd", "BitOr", "BitXor"), "arithmetic"),
    "If": "branches",
    "Ret": "returns",
    "Lit": "literals",
}
_LET_ELSE = "InitElse"


@dataclass
class _Node:
    sort: str
    depth: int
    kind: str = ""
    name: str = ""
    lines: tuple[int, int] = (0, 0)


def read_tree(printed: bytes) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = defaultdict(list)
    for node in _nodes(printed):
        if node.kind in ("MacCall", "MacroDef", "Normal"):  # the last is an attribute
            found["skipped"].append(node.lines)  # tokens, which the parser does not read
        elif node.kind in ("Fn", "Closure") and node.sort != "Ty":
            found["functions"].append((node.name if node.kind == "Fn" else "", *node.lines))
        elif node.kind == _LET_ELSE:
            found["branches"].append(node.lines[0])
        elif node.sort == "Expr" and node.kind in _KINDS:
            found[_KINDS[node.kind]].append(node.lines[0])
    return found


def _nodes(printed: bytes) -> list[_Node]:
    nodes: list[_Node] = []
    around: list[_Node] = []
    for field in _FIELD.finditer(printed):
        depth = len(field[1]) // 4
        while around and around[-1].depth >= depth:
            around.pop()
        if field["node"]:
            nodes.append(_Node(field["node"].decode(), depth))
            around.append(nodes[-1])
        elif around:
            node = around[-1]
            below = depth - node.depth
            if field["first"] and below == 1:
                node.lines = int(field["first"]), int(field["last"])
            elif field["kind"] and (below == 1 or field["kind"].decode() == _LET_ELSE):
                is_binary = field["kind"] == b"Binary"
                node.kind = field["operator" if is_binary else "kind"].decode()
            elif field["name"] and below == 3:
                node.name = node.name or field["name"].decode(errors="replace")
    return nodes
