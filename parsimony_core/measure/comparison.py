"""Compares two versions of a file, lowering only what the change touches.

The result always equals that of lowering both whole files, which is done wherever in doubt.
"""

import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from tree_sitter import Node

from parsimony_core.measure.complexity import cognitive, cyclomatic
from parsimony_core.measure.edits import Edits
from parsimony_core.measure.sides import Side
from parsimony_core.model.errors import Unmeasured
from parsimony_core.syntax import Invalid, Span
from parsimony_core.syntax.alignment import common_ends, edit_counts
from parsimony_core.syntax.engine import lower
from parsimony_core.syntax.parser import Parsed, Parser
from parsimony_core.syntax.units import Units

# A shorter part of a statement is lowered sooner than it is set aside.
_SMALLEST_PIECE = 200


class FileComparison:
    """`old` and `new` hold the same stand-ins, one for each piece that the change left alone."""

    def __init__(self, base: Side, after: Side, old: Units, new: Units) -> None:
        self.base, self.after, self.old, self.new = base, after, old, new
        self.head, self.tail = common_ends(old.labels, new.labels)
        self._windows = [
            side.labels[self.head : len(side.labels) - self.tail] for side in (old, new)
        ]
        self.added, self.deleted = self._counts()

    @cached_property
    def gained(self) -> Counter[str]:
        """The labels that the new side has more of."""
        return Counter(self._windows[1]) - Counter(self._windows[0])

    @property
    def complexity(self) -> int:
        return cyclomatic(self.new.marks) - cyclomatic(self.old.marks)

    @property
    def cognitive(self) -> int:
        return cognitive(self.new.labels, self.new.marks) - cognitive(
            self.old.labels, self.old.marks
        )

    def _counts(self) -> tuple[int, int]:
        old, new = self._windows
        pieces = self.base.pieces
        old_cuts, new_cuts = (
            [at for at, label in enumerate(side) if label in pieces] for side in (old, new)
        )
        if not old_cuts:
            return edit_counts(old, new)
        if [old[at] for at in old_cuts] == [new[at] for at in new_cuts]:
            # Aligning edit by edit gives an upper bound, and no script adds fewer units than
            # were gained. Where the two meet, what lies between the edits need not be lowered.
            parts = zip(_split(old, old_cuts), _split(new, new_cuts), strict=True)
            added = sum(edit_counts(*part)[0] for part in parts if part[0] != part[1])
            if added == self.gained.total():
                return added, added - len(new) + len(old)
        return edit_counts(self._expanded(old), self._expanded(new))

    def _expanded(self, window: list[str]) -> list[str]:
        labels: list[str] = []
        for label in window:
            labels += self.base.piece(label).labels if label in self.base.pieces else (label,)
        return labels


def compare(
    base: Side, source: bytes, whole: bool = False, parser: Parser | None = None
) -> FileComparison:
    """`parser` is for a file whose extension changed."""
    parser = parser or base.parser
    if not whole and parser is base.parser and (quick := _compare_edits(base, source)):
        return quick
    after = Side(parser, source, base.limits)
    return FileComparison(base, after, base.units, after.units)


def _compare_edits(base: Side, written: bytes) -> FileComparison | None:
    parser, limits, old = base.parser, base.limits, base.parsed
    if not old or old.repaired or old.dialect is not parser.dialects[0]:
        return None
    if not (source := parser.prepare(written, limits)):
        return None
    edits = Edits(base.source, source)
    deadline = time.monotonic() + limits.parse_seconds
    tree = old.dialect.parse(source, limits, deadline, edits.applied_to(old.tree))
    if tree.root_node.has_error:
        return None
    new = Parsed(tree, old.dialect, parser.code(source), None)
    # Rules meet this code before it is checked. If they fail, the whole-file path says why.
    with suppress(Invalid, Unmeasured, LookupError, ValueError):
        old_units, offered = _lower_side(base, old, edits, None)
        new_units, kept = _lower_side(base, new, edits, offered)
        if len(kept) < len(offered):
            old_units, offered = _lower_side(base, old, edits, kept)
        if offered.keys() == kept.keys():
            parser.validate(new, _round_edits(edits, sorted(kept.values()), len(source)))
            return FileComparison(base, Side(parser, written, limits, new), old_units, new_units)
    return None


def _lower_side(
    base: Side, parsed: Parsed, edits: Edits, allowed: dict[str, Span] | None
) -> tuple[Units, dict[str, Span]]:
    """One side's units, and the byte range of each piece that has a stand-in there."""
    side, known, old_start = parsed is not base.parsed, base.stand_ins, edits.old_start
    used: dict[str, Span] = {}

    def stand_in(node: Node, statement: bool, context: int) -> str | None:
        start, end = span = node.byte_range
        if not statement and end - start < _SMALLEST_PIECE:
            return None
        if (origin := old_start(side, start, end)) is None:
            return None
        key = origin, end - start, node.kind_id, context
        label = known.get(key) if side or key in known else base.add_piece(key, node)
        if label is None or (allowed is not None and label not in allowed):
            return None
        used[label] = span
        return label

    return lower(parsed, base.limits, stand_in=stand_in), used


def _round_edits(edits: Edits, pieces: Sequence[Span], size: int) -> list[Span]:
    """For each edit, the range from the piece before it to the piece after it."""
    starts = [start for start, _ in pieces] + [size]
    ends = [0] + [end for _, end in pieces]
    spans = (
        (ends[bisect_right(ends, start) - 1], starts[bisect_left(starts, end)])
        for _, _, start, end in edits.spans()
    )
    return [*dict.fromkeys(spans)]


def _split(labels: list[str], cuts: list[int]) -> list[list[str]]:
    return [labels[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(labels)], strict=True)]
