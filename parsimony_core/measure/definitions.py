"""The functions and classes that a change edits, removes or adds."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from parsimony_core.measure.comparison import FileComparison
from parsimony_core.measure.sides import Side
from parsimony_core.syntax.units import Mark, Role, Units

ANONYMOUS = "(anonymous)"
_DEFINES = {Role.FUNCTION, Role.CLASS}


class Definition:
    """`name` is dotted with the names round it; `local` says that one of those is a function's."""

    def __init__(self, units: Units, index: int, name: str, local: bool) -> None:
        self.units = units
        self.mark = units.marks[index]
        self.name = name
        self.local = local
        self._index = index

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.units.labels[self.mark.start : self.mark.end])

    @cached_property
    def marks(self) -> list[Mark]:
        """Its own mark and those inside it, an empty body at its end included."""
        marks = self.units.marks
        end = bisect_left(marks, self.mark.end, self._index, key=lambda mark: mark.start)
        while end < len(marks) and marks[end].end == self.mark.end:
            end += 1
        return marks[self._index : end]

    def in_full(self, base: Side) -> "Definition":
        """With no stand-ins inside."""
        units = base.expanded(self.units, self.mark.start, self.mark.end)
        return Definition(units, self._index, self.name, self.local)

    @property
    def is_named(self) -> bool:
        return not self.name.endswith(ANONYMOUS)

    @property
    def line(self) -> int:
        return self.units.line(self.mark.start)


class Definitions(NamedTuple):
    edited: list[tuple[Definition, Definition]]
    removed: list[Definition]
    added: list[Definition]


def changed_definitions(comparison: FileComparison) -> Definitions:
    """Definitions are paired by name. Those that are the same on both sides are left out."""
    old, new = _by_name(comparison.old), _by_name(comparison.new)
    found = Definitions([], [], [])
    for key in old | new:
        before, after = _without(old[key], new[key]), _without(new[key], old[key])
        if len(before) == len(after):
            found.edited.extend(zip(before, after, strict=True))
        else:  # among namesakes, which became which is not known
            found.removed.extend(before[len(after) :])
            found.added.extend(after[len(before) :])
    return found


def _without(definitions: list[Definition], others: list[Definition]) -> list[Definition]:
    twins: dict[tuple[str, ...], list[Definition]] = defaultdict(list)
    for other in others:
        twins[other.labels].append(other)
    return [one for one in definitions if not (twins[one.labels] and twins[one.labels].pop())]


def _by_name(units: Units) -> dict[tuple[str, Role], list[Definition]]:
    found: dict[tuple[str, Role], list[Definition]] = defaultdict(list)
    outer: list[Definition] = []
    statement = 0
    for index, mark in enumerate(units.marks):
        if mark.statement:
            statement = mark.start
        if mark.role in _DEFINES:
            while outer and outer[-1].mark.end <= mark.start:
                outer.pop()
            name = _name(units.labels[mark.start])
            if not name and 1 < mark.start - statement <= 4:  # as in `const f = () => …`
                name = _name(units.labels[statement + 1])
            name = (outer[-1].name + "." if outer else "") + (name or ANONYMOUS)
            local = any(x.mark.role is Role.FUNCTION and x.is_named for x in outer[-3:])
            outer.append(Definition(units, index, name[-200:], local))
            found[name, mark.role].append(outer[-1])
    return found


def _name(label: str) -> str:
    return label.partition(" ")[0].partition(":")[2]
