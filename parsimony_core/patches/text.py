"""Finds and replaces lines in a file's bytes without splitting it."""

from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from parsimony_core.model.errors import Unmeasured

_STEP_COST = 500  # one step in Python takes about as long as searching this many bytes


class Effort:
    """Bounds the bytes searched for one patch: many misplaced hunks in a long file would
    otherwise cost the product of the two."""

    def __init__(self, limit: int = 1_000_000_000) -> None:
        self._left = limit

    def spend(self, size: int) -> None:
        self._left -= size + _STEP_COST
        if self._left < 0:
            raise Unmeasured("too_large", "placing the patch's hunks takes too much searching")


class Splice(NamedTuple):
    """Lines `start` to `end` give way to `new`."""

    start: int
    end: int
    new: bytes


class Text:
    """Lines count from 0. A cursor makes each move cost only the distance moved."""

    def __init__(self, data: bytes, effort: Effort) -> None:
        effort.spend(len(data))
        self._data = b"\n" + data  # so that every line follows a newline
        self._effort = effort
        self._line = self._offset = 0
        self._length: int | None = None

    def __len__(self) -> int:
        if self._length is None:
            self._length = self._data.count(b"\n") - self._data.endswith(b"\n")
        return self._length

    def has(self, lines: bytes, line: int) -> bool:
        self._effort.spend(len(lines))
        offset = self._seek(line)
        if self._line != line or not self._data.startswith(lines, offset + 1):
            return False
        return lines[-1:] in (b"\n", b"") or offset + 1 + len(lines) == len(self._data)

    def places(self, lines: bytes, near: int) -> Iterator[int]:
        """Where `lines` stand: the nearest first, and the later one on a tie."""
        if self.has(lines, near):  # the usual case, which needs no search
            yield near
        near, reach, searched = max(0, min(near, len(self))), 32, -1
        while searched < len(self):
            later = self._scan(lines, near + searched + 1, near + reach, backwards=False)
            earlier = self._scan(lines, near - reach, near - max(searched, 0) - 1, backwards=True)
            found = merge(later, earlier, key=lambda line: abs(line - near))
            yield from (line for line in found if self.has(lines, line))
            searched, reach = reach, reach * 8

    def spliced(self, splices: list[Splice]) -> bytes:
        pieces, offset = [], 0
        for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [self._data[offset + 1 : self._end_before(start) + 1], new]
            offset = self._end_before(end)
        *pieces, last = [piece for piece in (*pieces, self._data[offset + 1 :]) if piece] or [b""]
        return b"".join([*(p if p.endswith(b"\n") else p + b"\n" for p in pieces), last])

    def _scan(self, lines: bytes, first: int, last: int, backwards: bool) -> Iterator[int]:
        if last < 0:
            return
        start = self._seek(first)
        first, needle = self._line, b"\n" + lines
        window = self._data[start : self._seek(last) + len(needle)]
        line, step = first, 1
        if backwards:  # `rfind` can take quadratic time; `find` cannot
            line, step = first + window.count(b"\n") - needle.count(b"\n"), -1
            window, needle = window[::-1], needle[::-1]
        self._effort.spend(len(window))
        position, found = 0, window.find(needle)
        while found >= 0:
            line += step * window.count(b"\n", position, found)
            yield line
            position, found = found, window.find(needle, found + 1)

    def _end_before(self, line: int) -> int:
        offset = self._seek(line)
        return offset if self._line == line else len(self._data)

    def _seek(self, line: int) -> int:
        """Move to the newline before a line, or as near as the file allows."""
        data, start, line = self._data, self._offset, max(line, 0)
        at, here = start, self._line
        while here > line:  # overshoot, and come forward again
            back = max(data.rfind(b"\n", 0, max(at - 40 * (here - line), 1)), 0)
            at, here = back, here - data.count(b"\n", back, at)
        width = 32  # a guess at the length of a line, halved when it overshoots
        while here < line:
            ahead = data.find(b"\n", at + 1 + width * (line - here - 1))
            if ahead >= 0 and (reached := here + data.count(b"\n", at, ahead)) <= line:
                at, here = ahead, reached
            elif width:
                width //= 2
            else:
                break
        self._effort.spend(abs(at - start))
        self._offset, self._line = at, here
        return at
