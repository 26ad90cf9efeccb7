"""A file before a change: parsed once, and lowered only piece by piece as needed."""

from collections import OrderedDict
from functools import cached_property
from itertools import count
from threading import Lock

from tree_sitter import Node

from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.settings import Limits
from parsimony_core.syntax.engine import lower
from parsimony_core.syntax.parser import Parsed, Parser
from parsimony_core.syntax.table import At
from parsimony_core.syntax.units import END_BLOCK, Mark, Units

PieceKey = tuple[int, int, int, int]
"""A node's start, length and type, and the hash of what lies round it."""

STAND_IN = "\0"  # opens each made-up label
_SERIAL = count()


class Side:
    """A valid file. A *piece* of it is a node that lowers to one unit and what lies below that;
    where a change leaves a piece alone, one made-up label stands in for all its units."""

    def __init__(
        self, parser: Parser, source: bytes, limits: Limits, parsed: Parsed | None = None
    ) -> None:
        self.parser = parser
        self.limits = limits
        self.written = source
        self.source = parsed.code.source if parsed else parser.prepare(source, limits)
        self.parsed = parsed or (parser.parse(self.source, limits) if self.source else None)
        self.stand_ins: dict[PieceKey, str | None] = {}
        self.pieces: dict[str, Node | Units] = {}

    @cached_property
    def units(self) -> Units:
        return lower(self.parsed, self.limits) if self.parsed else Units(b"")

    def add_piece(self, key: PieceKey, node: Node) -> str | None:
        """The label that stands in for this node, or None if it is not a piece."""
        assert self.parsed
        item = self.parsed.dialect.rules[node.kind_id](node, self.parsed.code)
        item, label = item.item if type(item) is At else item, None
        if type(item) is tuple and item[0] is not END_BLOCK:
            self.pieces[label := f"{STAND_IN}{next(_SERIAL)}"] = node
        return self.stand_ins.setdefault(key, label)

    def piece(self, label: str) -> Units:
        piece = self.pieces[label]
        if isinstance(piece, Node):
            assert self.parsed
            piece = self.pieces[label] = lower(self.parsed, self.limits, piece)
        return piece

    def expanded(self, units: Units, start: int, end: int) -> Units:
        """With the pieces in place of the stand-ins in `units.labels[start:end]`. Their offsets
        are those of the old side."""
        inner = {x: self.piece(x) for x in units.labels[start:end] if x in self.pieces}
        if not inner:
            return units
        whole, moved_to = Units(units.source), []
        for index, label in enumerate(units.labels):
            moved_to.append(len(whole.labels))
            piece = inner.get(label) if start <= index < end else None
            whole.labels += piece.labels if piece else (label,)
            whole.offsets += piece.offsets if piece else (units.offsets[index],)
        moved_to.append(len(whole.labels))
        for mark in units.marks:
            at, depth = moved_to[mark.start], mark.depth
            if mark.role or not start <= mark.start < end or units.labels[mark.start] not in inner:
                whole.marks.append(Mark(mark.role, at, moved_to[mark.end], depth, mark.statement))
            else:
                marks = [
                    Mark(x.role, at + x.start, at + x.end, depth + x.depth, x.statement)
                    for x in inner[units.labels[mark.start]].marks
                ]
                marks[0].statement = mark.statement
                whole.marks += marks
        return whole


class SideCache:
    """The bases last used, up to a total size of source. Threads may share it."""

    def __init__(self, limits: Limits, most_bytes: int) -> None:
        self._limits = limits
        self._room = most_bytes
        self._bases: OrderedDict[tuple[Parser, bytes], Side | Unmeasured] = OrderedDict()
        self._lock = Lock()

    def get(self, parser: Parser, source: bytes) -> Side:
        with self._lock:
            if found := self._bases.get((parser, source)):
                self._bases.move_to_end((parser, source))
        if found is None:
            try:
                found = Side(parser, source, self._limits)
            except Unmeasured as refusal:
                if refusal.status != "parse_error":
                    raise
                found = Unmeasured(refusal.status, refusal.reason)
            self.put(parser, source, found)
        if isinstance(found, Unmeasured):
            raise Unmeasured(found.status, found.reason)
        return found

    def put(self, parser: Parser, source: bytes, base: Side | Unmeasured) -> None:
        with self._lock:
            if self._bases.setdefault((parser, source), base) is base:
                self._room -= _weight(source)
            while self._room < 0 and len(self._bases) > 1:
                self._room += _weight(self._bases.popitem(last=False)[0][1])


def _weight(source: bytes) -> int:
    return len(source) + 100  # even an empty entry takes room
