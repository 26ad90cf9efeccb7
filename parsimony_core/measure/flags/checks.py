"""The flag for raises, throws and asserts that a change takes away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from parsimony_core.measure.definitions import Definition, Pair
from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.measure.scope.mentions import text_of
from parsimony_core.model.measurement import Flag
from parsimony_core.syntax.units import Mark, Role, Units

CHECKS = (Role.RAISE, Role.ASSERT)

_STATEMENTS_PER_CHECK = 3

_Text = tuple[str, ...]


def removed_checks(files: Sequence[MeasuredFile]) -> Iterator[Flag]:
    """For the files of one family of languages, among which a check may move."""
    changed = [x.comparison for x in files if x.comparison.added or x.comparison.deleted]
    sides = [(_texts(x.old, x.old.marks), _texts(x.new, x.new.marks)) for x in changed]
    if sum(old.total() - new.total() for old, new in sides) <= 0:
        return
    regions = [(file, x) for file in files if file.comparison.deleted for x in _regions(file)]
    moved = {text for old, new in sides for text in new - old}
    for file, (_, before, after) in regions:
        moved.update(_texts(file.comparison.new, after) - _texts(file.comparison.old, before))
    for file in files:
        moved.update(x for one in file.definitions.added for x in _texts(one.units, one.marks))
    for file, (function, before, after) in regions:
        old, new = file.comparison.old, file.comparison.new
        had, has = _texts(old, before), _texts(new, after)
        fewer = had.total() - has.total()
        was, now = _kinds(old, before), _kinds(new, after)
        if fewer <= 0 or has - had or now - was or not file.change.new_path:
            continue
        if was.total() - now.total() > _STATEMENTS_PER_CHECK * fewer + 1:
            continue  # it is a feature that went, and its checks with it
        lost = [x for x in _checks(before) if _text(old, x) in (had - has).keys() - moved]
        if function:
            tests = (_with_condition(old, check, before) for check in lost)
            lost = [
                x for x, test in zip(lost, tests, strict=True) if _is_missed(file, function, test)
            ]
        if count := min(len(lost), fewer):
            kept = [_with_condition(new, x, after) for x in _checks(after)]
            first = min(lost, key=lambda check: _with_condition(old, check, before) in kept)
            reason = f"raises, throws or asserts are gone ({count}), with nothing in their place"
            yield Flag("removes-checks", file.path, old.line(first.start), reason)


def _checks(marks: Sequence[Mark]) -> list[Mark]:
    """Not those in a handler: without it, the error that it passes on is still raised."""
    found, handler_end = [], 0
    for mark in marks:
        if mark.role is Role.HANDLER:
            handler_end = max(handler_end, mark.end)
        elif mark.role in CHECKS and mark.start >= handler_end:
            found.append(mark)
    return found


def _text(units: Units, mark: Mark) -> _Text:
    """With no variable's name, which may change as a check moves, if a message identifies it."""
    labels = units.labels[mark.start : mark.end]
    messages = [x for x in labels if x.startswith(("Constant:'", 'Constant:"')) and " " in x]
    return tuple(messages or labels)


def _texts(units: Units, marks: Sequence[Mark]) -> Counter[_Text]:
    return Counter(_text(units, mark) for mark in _checks(marks))


def _regions(file: MeasuredFile) -> Iterator[tuple[Pair | None, list[Mark], list[Mark]]]:
    """The marks of each edited function, innermost first, and then of the rest of the file.
    A function that is removed takes its checks with it, unless checking is all that it did."""
    found = file.definitions
    functions = [pair for pair in found.edited if pair[0].mark.role is Role.FUNCTION]
    functions.sort(key=lambda pair: -pair[0].mark.start)
    seen = {id(mark) for x in found.removed if not _only_checks(x) for mark in x.marks}
    whole = file.comparison.old.marks, file.comparison.new.marks
    for function in [*functions, None]:
        region = (function[0].marks, function[1].marks) if function else whole
        before, after = ([mark for mark in marks if id(mark) not in seen] for marks in region)
        seen.update(map(id, before + after))
        yield function, before, after


def _only_checks(function: Definition) -> bool:
    roles = [mark.role for mark in function.marks[1:] if mark.statement]
    is_conditional = Role.BRANCH in roles or Role.ASSERT in roles
    return is_conditional and all(role in (Role.BRANCH, Role.LOOP, *CHECKS) for role in roles)


def _kinds(units: Units, marks: Iterable[Mark]) -> Counter[str]:
    """The statements that may stand in for a check. An import is none."""
    ignored = Role.PASS, Role.IMPORT
    return Counter(units.labels[m.start] for m in marks if m.statement and m.role not in ignored)


def _with_condition(units: Units, check: Mark, marks: list[Mark]) -> list[str]:
    """Its units, after those of the test of the nearest branch round it."""
    labels = units.labels[check.start : check.end]
    around = [x for x in marks if x.role is Role.BRANCH and x.start < check.start < x.end]
    if not around:
        return labels
    blocks = (x.start for x in marks if x.role is Role.BLOCK and x.start > around[-1].start)
    return units.labels[around[-1].start : next(blocks, check.start)] + labels


def _is_missed(file: MeasuredFile, function: Pair, check: list[str]) -> bool:
    """Not if the function makes a new call, which may do the checking, nor if something that the
    check tested and that the function used besides is gone too."""
    old, new = (side.in_full(file.comparison.base).labels for side in function)
    if {callee for call, callee in pairwise(new) if call.startswith(("Call", "New"))} - {*old}:
        return False
    before, after = Counter(map(text_of, old)), set(map(text_of, new))
    tested = Counter(text_of(label) for label in check if label.startswith("Name:"))
    variables = (name for name in tested if not name[:1].isupper())  # and not types
    return all(before[name] <= tested[name] or name in after for name in variables)
