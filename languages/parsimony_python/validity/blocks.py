"""Checks how logical lines follow each other: their indentation, and the order of clauses."""

from parsimony_core.syntax import Invalid
from parsimony_python.validity.lines import LOGICAL_LINES, Fault, case_clause
from parsimony_python.validity.tokens import Indent, Line, read_lines, skeleton

Level = tuple[Indent, str]
"""The indentation of a block's header, and its kind."""

_FOLLOWS = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "loop", "except", "except*"),
    "except": ("try", "except"),
    "except*": ("try", "except*"),
    "finally": ("try", "except", "except*", "try-else"),
}
_NEEDS = {"try": ("except", "except*", "finally"), "decorator": ("def", "decorator")}
_UNFINISHED = {"try": "expected 'except' or 'finally'", "decorator": "expected a definition"}


def check(source: bytes) -> int:
    """Raises `Invalid` at the first fault. Gives the greatest depth of indentation."""
    code = skeleton(source, 0, len(source))
    lines = read_lines(code)
    levels: list[Level] = []
    column, shape, previous, opens = (0, 0), "", "simple", False
    first = brackets = deepest = 0
    try:
        for number, (indent, tokens, opened) in enumerate(lines):
            if not tokens:
                continue
            if brackets > 0:
                shape += tokens
            else:
                first, shape = number, tokens
                if opens:
                    _indent(levels, column, indent, previous)
                    previous = "simple"
                    if len(levels) > deepest:
                        deepest += 1
                elif indent != column:
                    previous = _dedent(levels, column, indent, previous)
                column = indent
            if (brackets := brackets + opened) > 0:
                continue
            in_match = levels and levels[-1][1] == "match"
            kind, opens = case_clause(shape) if in_match else LOGICAL_LINES[shape]
            previous = _follow(previous, kind) if kind in _FOLLOWS or previous in _NEEDS else kind
        if brackets:
            LOGICAL_LINES[shape]
        if opens:
            raise Fault(0, "expected an indented block")
        _follow(_dedent(levels, column, (0, 0), previous), "simple")
    except Fault as fault:
        raise Invalid(_offset(source, code, lines, first, fault.token), fault.reason) from None
    return deepest


def _indent(levels: list[Level], old: Indent, new: Indent, header: str) -> None:
    if new[0] <= old[0]:
        raise Fault(0, "expected an indented block")
    if new[1] <= old[1]:
        raise Fault(0, "inconsistent use of tabs and spaces")
    levels.append((old, header))


def _dedent(levels: list[Level], old: Indent, new: Indent, previous: str) -> str:
    """Leaves blocks until the indentation is `new`, and gives the last header left."""
    if new[0] > old[0]:
        raise Fault(0, "unexpected indent")
    while new[0] < old[0]:
        if previous in _NEEDS:
            raise Fault(0, _UNFINISHED[previous])
        old, previous = levels.pop()
    if new[0] != old[0]:
        raise Fault(0, "the indentation matches no outer level")
    if new != old:
        raise Fault(0, "inconsistent use of tabs and spaces")
    return previous


def _follow(previous: str, kind: str) -> str:
    if previous in _NEEDS and kind not in _NEEDS[previous]:
        raise Fault(0, _UNFINISHED[previous])
    if kind in _FOLLOWS and previous not in _FOLLOWS[kind]:
        raise Fault(0, f"misplaced '{kind}'")
    return "try-else" if kind == "else" and previous.startswith("except") else kind


def _offset(source: bytes, code: bytes, lines: list[Line], number: int, token: int) -> int:
    """Where the line starts that holds this token of the logical line at `number`."""
    while number + 1 < len(lines) and (token := token - len(lines[number][1])) >= 0:
        number += 1
    number += sum(line.count(b"\r") for line in code.split(b"\n")[:number])
    return len(source) - len(source.split(b"\n", number)[-1])
