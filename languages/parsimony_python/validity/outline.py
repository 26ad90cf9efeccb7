"""Finds the statements that edits leave alone, from the logical lines and with no parse."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from parsimony_core.syntax import Outline, Run
from parsimony_python.validity.blocks import Part, check

# Not with what could become a docstring, nor with an exit, which may make its block a guard.
_OPENS_A_RUN = re.compile(
    rb"""([ \t]*+)(?![(\f\\]|\w{,2}['"]|(?:return|raise|break|continue)\b)"""
).match


def outline(source: bytes) -> Outline | None:
    parts = check(source)
    # Which characters may be in a name is left to the grammar.
    return _Lines(source, parts).runs if all(part.is_ascii for part in parts) else None


class _Lines:
    def __init__(self, source: bytes, parts: list[Part]) -> None:
        self._source = source
        self._depths = "".join([part.depths for part in parts]) + "\0"
        self._starts: list[int] = []
        at = 0
        for part in parts:
            self._starts += map(at.__add__, part.starts)
            at += part.size
        self._starts.append(at)

    def runs(self, edits: Sequence[tuple[int, int, bytes]]) -> list[Run]:
        found: list[Run] = []
        free = 0
        for start, end, text in edits:
            # New lines may go on with the statement before them, or decorate the one after.
            first = bisect_left(self._starts, start) - 1
            found += self._cover(free, first)
            free = max(free, bisect_right(self._starts, end - 1) + (b"@" in text))
        return [*found, *self._cover(free, len(self._starts) - 1)]

    def _cover(self, line: int, stop: int) -> Iterator[Run]:
        """The longest runs within these lines. What they leave are headers of touched blocks."""
        depths, starts = self._depths, self._starts
        while line < stop:
            depth, end = ord(depths[line]), -1
            if depth % 2 == 0 and (opens := _OPENS_A_RUN(self._source, starts[line])):
                outer = depth and _shallower(depth).search(depths, line, stop + 1)
                end = outer.start() if outer else depths.rfind(depths[line], line + 1, stop + 1)
                if end > line:
                    opening = b"if 1:\n" if depth else b"pass\n"
                    yield Run(starts[line], starts[end], opens[1] + b"_\n", opening)
            line = max(end, line + 1)


@cache
def _shallower(depth: int) -> re.Pattern[str]:
    return re.compile(f"[\0-{re.escape(chr(depth - 1))}]")
