"""Cyclomatic and cognitive complexity, from the roles of units."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from parsimony_core.syntax.units import Mark, Role

_PATHS = {
    *(Role.FUNCTION, Role.BRANCH, Role.CONDITIONAL, Role.CASE),
    *(Role.LOOP, Role.HANDLER, Role.BOOLEAN, Role.GUARD),
}
_NEST_THEIR_BLOCKS = {Role.BRANCH, Role.LOOP, Role.HANDLER}
_NEST_EVERYTHING = {Role.CONDITIONAL, Role.SWITCH}
_SCORED = {
    *_NEST_THEIR_BLOCKS,
    *_NEST_EVERYTHING,
    *(Role.FUNCTION, Role.BLOCK, Role.ELSE, Role.BOOLEAN, Role.JUMP),
}


def cyclomatic(marks: Sequence[Mark]) -> int:
    """Functions with a body, branches, loops, handlers, guards and extra boolean operands."""
    return sum([mark.role in _PATHS for mark in marks])


def cognitive(labels: Sequence[str], marks: Sequence[Mark]) -> int:
    """Sonar's cognitive complexity, without its charge for recursion."""
    marks = [mark for mark in marks if mark.role in _SCORED and mark.end > mark.start]
    # Each open mark, the nesting of what lies inside it, and whether that is in a function.
    stack = [(Mark(None, 0, len(labels), -1, False), 0, False)]
    score, else_if = 0, None
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        while stack[-1][0].end <= mark.start:
            stack.pop()
        parent, nesting, in_function = stack[-1]
        role = mark.role
        if role is Role.BLOCK:
            nesting += parent.role in _NEST_THEIR_BLOCKS and parent.depth + 1 == mark.depth
        elif role is Role.ELSE:
            score += 1
            if parent.role is Role.BRANCH and following and _is_else_if(mark, following):
                else_if = following
            else:
                nesting += 1
        elif role is Role.FUNCTION:
            nesting, in_function = nesting + in_function, True
        elif role is Role.JUMP:
            score += 1
        elif role is not Role.BOOLEAN and mark is not else_if:
            score += 1 + nesting
            nesting += role in _NEST_EVERYTHING
        stack.append((mark, nesting, in_function))
    return score + _boolean_runs(labels, [mark for mark in marks if mark.role is Role.BOOLEAN])


def _is_else_if(block: Mark, first: Mark) -> bool:
    return first.role is Role.BRANCH and (first.start, first.end + 1) == (block.start, block.end)


def _boolean_runs(labels: Sequence[str], operators: Sequence[Mark]) -> int:
    """One for each run of like operators, as they stand in the source."""
    ends = {mark.start: mark.end for mark in operators}
    roots: dict[tuple[int, int], int] = {}
    expressions: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for mark in operators:
        # An operand is one level down, and either comes first or ends with its operator.
        root = roots.get((mark.start, mark.depth), roots.get((-mark.end, mark.depth), mark.start))
        roots[mark.start + 1, mark.depth + 1] = roots[-mark.end, mark.depth + 1] = root
        after_left_operand = ends.get(mark.start + 1, mark.start + 1)
        expressions[root].append((after_left_operand, labels[mark.start]))
    return sum(
        len([*groupby(label for _, label in sorted(found))]) for found in expressions.values()
    )
