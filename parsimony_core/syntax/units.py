"""The unit model: a file is a sequence of labels, some of which have a role."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cached_property

import msgspec

END_BLOCK = "EndBlock"


class Role(StrEnum):
    """What a unit does. Complexity and flags are written once, in terms of these."""

    FUNCTION = auto()  # methods and lambdas too
    CLASS = auto()  # any named type or holder of definitions
    BRANCH = auto()  # `if`
    CONDITIONAL = auto()  # `a ? b : c`
    SWITCH = auto()
    CASE = auto()  # an arm of a switch, but not its default
    LOOP = auto()
    HANDLER = auto()  # `catch`
    BOOLEAN = auto()  # `&&` or `||` with two operands; a longer chain nests to the left
    JUMP = auto()  # `goto`, and `break` or `continue` to a label
    GUARD = auto()  # one more path, but no more to read: an arm's guard, a filter, `a ?? b`
    SIGNATURE = auto()  # a function with no body: a definition that adds no path
    RETURN = auto()
    RAISE = auto()
    ASSERT = auto()
    IMPORT = auto()
    PASS = auto()  # a statement that does nothing
    BLOCK = auto()  # this role and the next are for `statements`
    ELSE = auto()


class Mark(msgspec.Struct, gc=False):
    """The extent, `labels[start:end]`, of a statement, block, stand-in or unit with a role."""

    role: Role | None
    start: int
    end: int
    depth: int
    statement: bool


class Unit(msgspec.Struct, frozen=True):
    """One counted element of syntax. `depth` is the number of blocks round it."""

    label: str
    line: int
    role: Role | None = None
    depth: int = 0


class Units:
    """A lowered file, in columns because most units are only ever compared by label."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.labels: list[str] = []
        self.offsets: list[int] = []
        self.marks: list[Mark] = []  # outermost first

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() for match in re.finditer(b"\n", self.source)]

    def line(self, index: int) -> int:
        return bisect_right(self._line_ends, self.offsets[index]) + 1

    def __iter__(self) -> Iterator[Unit]:
        roles: dict[int, Role | None] = {}
        steps = [0] * (len(self.labels) + 1)
        for mark in self.marks:
            if mark.role in (Role.BLOCK, Role.ELSE):
                steps[mark.start] += 1
                steps[mark.end] -= 1
            else:
                roles[mark.start] = mark.role
        depth = 0
        for index, label in enumerate(self.labels):
            depth += steps[index]
            yield Unit(label, self.line(index), roles.get(index), depth)
