"""The one walk that lowers any tree by any table, without recursion."""

from collections.abc import Callable, Iterator
from typing import Any

from tree_sitter import Node

from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.settings import Limits
from parsimony_core.syntax.parser import Parsed
from parsimony_core.syntax.table import At
from parsimony_core.syntax.units import END_BLOCK, Mark, Role, Units

StandIn = Callable[[Node, bool, int], str | None]
"""Gets a node, whether it is a statement, and a hash of the roles and definitions round it. A
label that it returns stands for all the node's units."""

# Looking up a member of an enumeration is slow, and this walk is the hot loop.
BLOCK, BOOLEAN, ELSE = Role.BLOCK, Role.BOOLEAN, Role.ELSE

# In tenths of a level. A chain of `else if` is flat to its author, so it may be longer.
_NESTING = {BLOCK: 10, Role.FUNCTION: 10, ELSE: 1}

_Frame = tuple[Iterator[Any], int, int, int, bool, int, int]


def lower(
    parsed: Parsed, limits: Limits, node: Node | None = None, stand_in: StandIn | None = None
) -> Units:
    """The units of a file, or of one node in it.

    `stand_in` is not asked within an `else` or a boolean operator, where a node's complexity
    also depends on its neighbours.
    """
    code, rules, overrides = parsed.code, parsed.dialect.rules, parsed.overrides
    units = Units(code.source)
    labels, offsets, marks = units.labels, units.offsets, units.marks
    items: Iterator[Any] = iter((node or parsed.tree.root_node,))
    stack: list[_Frame] = []
    statement = True
    context = 1 if stand_in else 0  # 0 where nothing may stand in
    origin = depth = blocks = 0
    while True:
        for item in items:
            at = origin
            while (kind := type(item)) is not str and kind is not tuple:
                if kind is Node:
                    at = item.start_byte
                    if context and stand_in and (label := stand_in(item, statement, context)):
                        marks.append(Mark(None, len(labels), len(labels) + 1, depth, statement))
                        labels.append(label)
                        offsets.append(at)
                        item = None
                    elif overrides and item.id in overrides:
                        item = overrides[item.id](item, code)
                    else:
                        item = rules[item.kind_id](item, code)
                elif item is None or kind is list:
                    break
                elif kind is At:
                    at, item = item.offset, item.item
                else:
                    item = item()
            if kind is str:
                if statement:
                    marks.append(Mark(None, len(labels), len(labels) + 1, depth, True))
                labels.append(item)
                offsets.append(at)
                continue
            if not item:
                continue
            if kind is list:
                stack.append((items, origin, depth, blocks, statement, -1, context))
                items, origin = iter(item), at
                break
            label, role, children = item
            opened = len(marks) if role or statement else -1
            stack.append((items, origin, depth, blocks, statement, opened, context))
            if context and role:
                context = 0 if role is ELSE or role is BOOLEAN else hash((context, role, label))
            if role in _NESTING and not statement:
                blocks += _NESTING[role]
                if blocks > 10 * limits.nesting:
                    raise _too_large(f"{limits.nesting} nested blocks (limits.nesting)")
            if label is END_BLOCK:
                marks.append(Mark(role, len(labels), 0, depth, False))
                statement = True
            else:
                if opened >= 0:
                    marks.append(Mark(role, len(labels), 0, depth, statement))
                labels.append(label)
                offsets.append(at)
                depth += 1
                statement = False
            items, origin = iter(children), at
            break
        else:
            if not stack:
                return units
            items, origin, depth, blocks, statement, opened, context = stack.pop()
            if opened >= 0:
                mark = marks[opened]
                if mark.role is BLOCK or mark.role is ELSE:
                    _close_block(units, opened)
                mark.end = len(labels)
                # A rule may repeat a node, as for `a, b T`, and nesting multiplies that.
                if mark.end > limits.file_nodes:
                    raise _too_large(f"{limits.file_nodes:,} units (limits.file_nodes)")


def _too_large(limit: str) -> Unmeasured:
    return Unmeasured("too_large", f"over {limit}")


def _close_block(units: Units, opened: int) -> None:
    labels, marks = units.labels, units.marks
    if len(labels) == marks[opened].start:
        del marks[opened + 1 :]
    elif (first := marks[opened + 1]).role is BLOCK and first.end == len(labels):
        del marks[opened + 1]  # braces round all of a block make no second one
    else:
        labels.append(END_BLOCK)
        units.offsets.append(units.offsets[-1])
