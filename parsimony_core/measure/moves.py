"""The part of churn that is whole statements moved unchanged.

Statements that left one place and came to another are taken out of both sides; the churn that
goes with them is the moved part. So it is never more than the churn.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

from parsimony_core.measure.comparison import FileComparison
from parsimony_core.measure.sides import STAND_IN
from parsimony_core.syntax.alignment import common_ends, edit_counts, edit_script
from parsimony_core.syntax.units import Role, Units


class _Side:
    """One side's labels and statements, and which labels have not been taken out."""

    def __init__(self, units: Units) -> None:
        self.labels = units.labels
        self.statements = [(mark.start, mark.end) for mark in units.marks if mark.statement]
        self.stays = bytearray(b"\1" * len(units.labels))


_Place = tuple[_Side, int, int]


def moved_units(comparisons: Sequence[FileComparison]) -> Sequence[int | None]:
    """For each file of one change, how much of its churn is moves. It is unknown for a rewrite
    of so many statements that they cannot be traced."""
    try:
        return _moved_units(comparisons)
    except MemoryError:
        return [None] * len(comparisons)


def _moved_units(comparisons: Sequence[FileComparison]) -> list[int]:
    both_ways = any(x.added for x in comparisons) and any(x.deleted for x in comparisons)
    if not both_ways or not _may_have_moves(comparisons):
        return [0] * len(comparisons)
    files = _in_full(comparisons)
    _take_out_moves(files)
    return [
        _churn_gone(comparison, sides) for comparison, sides in zip(comparisons, files, strict=True)
    ]


def _may_have_moves(comparisons: Sequence[FileComparison]) -> bool:
    """Judged from the touched parts alone, so that most changes have no piece lowered."""
    files = [[_Side(x.old), _Side(x.new)] for x in comparisons]
    olds, news = zip(*files, strict=True)
    return _take_out_moves(files) or _may_match(olds, news) or _may_match(news, olds)


def _may_match(sides: Sequence[_Side], others: Sequence[_Side]) -> bool:
    """Whether a statement with a stand-in might equal one that spells that piece out."""
    compound: dict[str, list[list[str]]] = defaultdict(list)
    for other in others:
        for start, end in other.statements:
            if end - start > 1:
                compound[other.labels[start]].append(other.labels[start:end])
    for side in sides:
        stand_ins = [at for at, label in enumerate(side.labels) if label[0] == STAND_IN]
        for start, end in side.statements if stand_ins else ():
            first = stand_ins[min(bisect_left(stand_ins, start), len(stand_ins) - 1)]
            if start < first < end and any(
                labels[: first - start] == side.labels[start:first]
                and side.labels[first] not in labels
                for labels in compound[side.labels[start]]
            ):
                return True
    return False


def _churn_gone(comparison: FileComparison, sides: Sequence[_Side]) -> int:
    if not any(0 in side.stays for side in sides):
        return 0
    rest = edit_counts(*([*compress(side.labels, side.stays)] for side in sides))
    return max(0, comparison.added + comparison.deleted - sum(rest))


def _in_full(comparisons: Sequence[FileComparison]) -> list[list[_Side]]:
    """With no stand-in in any statement that overlaps the edits. A class whose name is met just
    once on each side can have moved nowhere, and is left as it is."""
    windows = [
        (x, x.base.expanded(units, x.head, len(units.labels) - x.tail))
        for x in comparisons
        for units in (x.old, x.new)
    ]
    classes = Counter(
        u.labels[m.start] for _, u in windows for m in u.marks if m.role is Role.CLASS
    )
    sides = []
    for comparison, units in windows:
        start, end = comparison.head, len(units.labels) - comparison.tail
        overlapping = [
            mark
            for mark in units.marks
            if mark.statement and mark.end > start and mark.start < end
            if not (classes[units.labels[mark.start]] == 2 and mark.start < start)
        ]
        start = min([start, *(mark.start for mark in overlapping)])
        end = max([end, *(mark.end for mark in overlapping)])
        sides.append(_Side(comparison.base.expanded(units, start, end)))
    return [sides[at : at + 2] for at in range(0, len(sides), 2)]


def _take_out_moves(files: Sequence[Sequence[_Side]]) -> bool:
    gone: dict[int, list[_Place]] = defaultdict(list)
    came: dict[int, list[_Place]] = defaultdict(list)
    for old, new in files:
        head, tail = common_ends(old.labels, new.labels)
        old_places, new_places = (
            [(side, a, b) for a, b in side.statements if b > head and a < len(side.labels) - tail]
            for side in (old, new)
        )
        old_keys, new_keys = (
            [hash(tuple(side.labels[a:b])) for side, a, b in places]
            for places in (old_places, new_places)
        )
        added, deleted = edit_script(old_keys, new_keys)
        for index in deleted:
            gone[old_keys[index]].append(old_places[index])
        for index in added:
            came[new_keys[index]].append(new_places[index])
    moved = [key for key in gone if key in came]
    for key in sorted(moved, key=lambda key: gone[key][0][1] - gone[key][0][2]):  # largest first
        for pair in zip(_still_there(gone[key]), _still_there(came[key]), strict=False):
            for side, start, end in pair:
                side.stays[start:end] = bytes(end - start)
    return bool(moved)


def _still_there(places: list[_Place]) -> Iterator[_Place]:
    return (place for place in places if place[0].stays[place[1]])
