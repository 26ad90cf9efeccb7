"""The flag for raises, throws and asserts that a change takes away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from parsimony_core.measure.definitions import Definition
from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.model.measurement import Flag
from parsimony_core.syntax.units import Mark, Role, Units

CHECKS = (Role.RAISE, Role.ASSERT)

_Text = tuple[str, ...]


def removed_checks(files: Sequence[MeasuredFile]) -> Iterator[Flag]:
    """For the files of one family of languages, among which a check may move."""
    changed = [x.comparison for x in files if x.comparison.added or x.comparison.deleted]
    sides = [(_texts(x.old, x.old.marks), _texts(x.new, x.new.marks)) for x in changed]
    if sum(old.total() - new.total() for old, new in sides) <= 0:
        return
    regions = [(file, pair) for file in files if file.comparison.deleted for pair in _regions(file)]
    moved = {text for old, new in sides for text in new - old}
    for file, (before, after) in regions:
        moved.update(_texts(file.comparison.new, after) - _texts(file.comparison.old, before))
    for file in files:
        moved.update(x for one in file.definitions.added for x in _texts(one.units, one.marks))
    for file, (before, after) in regions:
        old, new = file.comparison.old, file.comparison.new
        had, has = _texts(old, before), _texts(new, after)
        lost = [x for x in _checks(before) if _text(old, x) in (had - has).keys() - moved]
        count = min(len(lost), had.total() - has.total())
        if count > 0 and not _kinds(new, after) - _kinds(old, before):
            first = min(lost, key=lambda mark: _still_there(mark, old, before, new, after))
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


def _regions(file: MeasuredFile) -> Iterator[tuple[list[Mark], list[Mark]]]:
    """The marks of each edited function, innermost first, and then of the rest of the file.
    A function that is removed takes its checks with it, unless checking is all that it did."""
    found = file.definitions
    functions = [pair for pair in found.edited if pair[0].mark.role is Role.FUNCTION]
    functions.sort(key=lambda pair: -pair[0].mark.start)
    seen = {id(mark) for x in found.removed if not _only_checks(x) for mark in x.marks}
    whole = file.comparison.old.marks, file.comparison.new.marks
    for region in [*((old.marks, new.marks) for old, new in functions), whole]:
        before, after = ([mark for mark in marks if id(mark) not in seen] for marks in region)
        seen.update(map(id, before + after))
        yield before, after


def _only_checks(function: Definition) -> bool:
    roles = [mark.role for mark in function.marks[1:] if mark.statement]
    is_conditional = Role.BRANCH in roles or Role.ASSERT in roles
    return is_conditional and all(role in (Role.BRANCH, Role.LOOP, *CHECKS) for role in roles)


def _kinds(units: Units, marks: Iterable[Mark]) -> Counter[str]:
    """The statements that may stand in for a check. An import is none."""
    ignored = Role.PASS, Role.IMPORT
    return Counter(units.labels[m.start] for m in marks if m.statement and m.role not in ignored)


def _still_there(
    check: Mark, old: Units, before: list[Mark], new: Units, after: list[Mark]
) -> bool:
    """Among checks that read alike, the one that is gone is the one whose condition is."""
    heads = [
        _head(old, x, before)
        for x in before
        if x.role is Role.BRANCH and x.start < check.start < x.end
    ]
    kept = [_head(new, x, after) for x in after if x.role is Role.BRANCH]
    return all(head in kept for head in heads)


def _head(units: Units, branch: Mark, marks: list[Mark]) -> list[str]:
    end = next(
        (x.start for x in marks if x.role is Role.BLOCK and x.start > branch.start), branch.end
    )
    return units.labels[branch.start : end]
