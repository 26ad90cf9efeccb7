"""Compares two versions of a file.

Every figure equals that of lowering both whole files, which is done wherever in doubt.
"""

from collections import Counter
from collections.abc import Container
from functools import cached_property

from parsimony_core.measure.complexity import cognitive, cyclomatic
from parsimony_core.measure.definitions import changed_definitions
from parsimony_core.measure.shortcut import shortened
from parsimony_core.measure.sides import STAND_IN, Side
from parsimony_core.model.errors import Unmeasured
from parsimony_core.syntax.alignment import common_ends, edit_counts
from parsimony_core.syntax.parser import Parser, error_in, refusal
from parsimony_core.syntax.units import Units
from parsimony_core.syntax.unread import UNKNOWN, UNREAD


class FileComparison:
    """`old` and `new` hold the same stand-ins, each within the same definition, nesting and part
    of `growth` on both sides. So whatever is summed over units, theirs cancel."""

    def __init__(self, base: Side, after: Side, old: Units, new: Units) -> None:
        self.definitions, needed = changed_definitions(old, new)
        while needed:
            old, new = base.with_pieces(old, needed), base.with_pieces(new, needed)
            self.definitions, needed = changed_definitions(old, new)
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

    @cached_property
    def reshaped(self) -> bool:
        """Whether the units are the same and the program is not."""
        if self.added or self.deleted or self.old.structure() == self.new.structure():
            return False
        if self.old.labels == self.new.labels and self.old.shape != self.new.shape:
            return True
        old, new = (self.base.expanded(x, 0, len(x.labels)) for x in (self.old, self.new))
        return old.structure() != new.structure()

    @property
    def complexity(self) -> int:
        return cyclomatic(self.new.marks) - cyclomatic(self.old.marks)

    @property
    def cognitive(self) -> int | None:
        """Unknown where it changes within a statement that may or may not nest it."""
        old, new = self.old, self.new
        delta = cognitive(new.labels, new.marks) - cognitive(old.labels, old.marks)
        start, end = self.head, len(old.labels) - self.tail
        for x in old.marks if delta and self.base.fault else ():
            is_around = x.statement and x.start < end and start < x.end
            if is_around and old.labels[x.start].startswith(f"{UNKNOWN} {UNREAD}"):
                return None
        return delta

    def _counts(self) -> tuple[int, int]:
        old, new = self._windows
        if self.base.fault:
            return self._counts_round_unread(self.base.fault)
        cuts = [label for label in old if label[0] == STAND_IN]
        if not cuts:
            return edit_counts(old, new)
        # Aligning edit by edit gives an upper bound, and no script adds fewer units than were
        # gained. Where the two meet, what lies between the edits need not be lowered.
        if cuts == [label for label in new if label[0] == STAND_IN]:
            added = _added_between(old, new, set(cuts))
            if added == self.gained.total():
                return added, added - len(new) + len(old)
        return edit_counts(self._expanded(old), self._expanded(new))

    def _counts_round_unread(self, fault: Unmeasured) -> tuple[int, int]:
        """Where code crosses an unread statement, the count could depend on that one's size."""
        old, new = self._windows
        counts, unread = edit_counts(old, new), [x for x in old if UNREAD in x]
        if unread != [x for x in new if UNREAD in x] or counts[0] < _added_between(
            old, new, set(unread)
        ):
            raise Unmeasured(fault.status, f"code moves past what cannot be read; {fault}")
        return counts

    def _expanded(self, window: list[str]) -> list[str]:
        labels: list[str] = []
        for label in window:
            labels += self.base.piece(label).labels if label[0] == STAND_IN else (label,)
        return labels


def compare(
    base: Side, source: bytes, whole: bool = False, parser: Parser | None = None
) -> FileComparison:
    """`parser` is for a file whose extension changed."""
    after = Side(parser or base.parser, source, base.limits, lazy=True)
    if not whole and after.parser is base.parser and (sides := shortened(base, after)):
        return FileComparison(base, after, *sides)
    if base.fault or after.fault:
        _require_the_same_unread(base, after)
    try:
        old = base.units
    except Unmeasured as why:
        raise Unmeasured(why.status, f"before the change, {why}") from None
    return FileComparison(base, after, old, after.units)


def _require_the_same_unread(base: Side, after: Side) -> None:
    """A change is measured only if it leaves alone all that cannot be read."""
    if after.fault and not base.fault:
        raise Unmeasured(after.fault.status, after.fault.reason)
    old, new = (side.parsed.unread if side.parsed else [] for side in (base, after))
    head, tail = common_ends([x.label for x in old], [x.label for x in new])
    for when, side, unread in ("before the change, ", base, old), ("", after, new):
        if touched := unread[head : len(unread) - tail]:
            raise Unmeasured(
                "parse_error", f"{when}{refusal(side.source, error_in(touched[0].node))}"
            )


def _added_between(old: list[str], new: list[str], cuts: Container[str]) -> int:
    """The units that are added if those in `cuts` must stay in place."""
    parts = zip(_split(old, cuts), _split(new, cuts), strict=True)
    return sum(edit_counts(*part)[0] for part in parts if part[0] != part[1])


def _split(labels: list[str], cuts: Container[str]) -> list[list[str]]:
    places = [at for at, label in enumerate(labels) if label in cuts]
    return [labels[a + 1 : b] for a, b in zip([-1, *places], [*places, len(labels)], strict=True)]
