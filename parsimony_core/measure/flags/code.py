"""The flags that any change can get."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from parsimony_core.measure.complexity import cognitive
from parsimony_core.measure.definitions import Definition
from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.model.measurement import Flag
from parsimony_core.syntax.alignment import edit_script
from parsimony_core.syntax.units import Mark, Role, Units

_CHECKS = (Role.RAISE, Role.ASSERT)
_CODE_IN_A_STRING = re.compile(r"""Constant:b?['"](?=.{8}).*(?:[(=+*;]|\\n)""")


def code_flags(files: Sequence[MeasuredFile]) -> Iterator[Flag]:
    """The flags for the files of one family of languages."""
    checks_lost = sum(
        len(_checks(file.comparison.old.marks)) - len(_checks(file.comparison.new.marks))
        for file in files
        if file.comparison.added or file.comparison.deleted
    )
    for file in files:
        yield from _hidden_code(file)
        if file.comparison.deleted:
            for old, new in file.definitions.edited:
                if new.mark.role is Role.FUNCTION:
                    yield from _crammed_or_gutted(file, old, new)
            if checks_lost > 0:
                yield from _removed_checks(file)


def _crammed_or_gutted(file: MeasuredFile, old: Definition, new: Definition) -> Iterator[Flag]:
    if len(new.labels) >= len(old.labels):
        return
    path, base = file.path, file.comparison.base
    old, new = old.in_full(base), new.in_full(base)
    before, after = (cognitive(side.units.labels, side.marks) for side in (old, new))
    if after >= max(3, 1.2 * before + 0.5):
        reason = (
            f"{new.name} shrank from {len(old.labels)} to {len(new.labels)} units, but its "
            f"cognitive complexity rose from {before} to {after}"
        )
        yield Flag("crammed", path, new.line, reason)
    if _is_inert(new) and not _is_inert(old) and not _only_raises(old):
        reason = f"{new.name} did work before, and now only returns a constant or does nothing"
        yield Flag("gutted", path, new.line, reason)


def _body(function: Definition) -> list[Mark] | None:
    """The statements of its block; None if it has an expression or nothing in its place."""
    inside = [mark for mark in function.marks if mark.depth == function.mark.depth + 1]
    if any(mark.role is Role.BLOCK for mark in inside):
        return [mark for mark in inside if mark.statement]
    return None


def _is_inert(function: Definition) -> bool:
    """Whether it uses no name, but for a local that is set to a constant and returned."""
    body, labels = _body(function), function.units.labels
    if body is None:
        return function.labels[-1].startswith("Constant:") and not _names(function.labels)
    if any(mark.role in (Role.LOOP, *_CHECKS) for mark in function.marks):
        return False
    used = [_names(labels[mark.start : mark.end]) for mark in body]
    if len(body) != 2 or body[1].role is not Role.RETURN or not used[1]:
        return not any(used)
    local = labels[body[0].start + 1]
    header = labels[function.mark.start : body[0].start]
    is_parameter = any(label.endswith(local.removeprefix("Name")) for label in header)
    returns_it = labels[body[1].start + 1] == local
    return used[0] == [local] and set(used[1]) == {local} and returns_it and not is_parameter


def _only_raises(function: Definition) -> bool:
    return [mark.role for mark in _body(function) or ()] == [Role.RAISE]


def _names(labels: Iterable[str]) -> list[str]:
    return [label for label in labels if label.startswith("Name:")]


def _checks(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.role in _CHECKS]


def _removed_checks(file: MeasuredFile) -> Iterator[Flag]:
    """Looks in each edited function, innermost first, and then in the rest of the file."""
    old, new = file.comparison.old, file.comparison.new
    functions = [pair for pair in file.definitions.edited if pair[0].mark.role is Role.FUNCTION]
    functions.sort(key=lambda pair: -pair[0].mark.start)
    regions = [(before.marks, after.marks) for before, after in functions]
    seen: tuple[set[int], set[int]] = set(), set()
    for region in [*regions, (old.marks, new.marks)]:
        before, after = (
            [mark for mark in marks if id(mark) not in done]
            for marks, done in zip(region, seen, strict=True)
        )
        seen[0].update(map(id, before))
        seen[1].update(map(id, after))
        lost = len(_checks(before)) - len(_checks(after))
        if lost > 0 and not _kinds(new, after) - _kinds(old, before):
            first = _first_lost_check(old, before, new, after)
            reason = f"raises, throws or asserts are gone ({lost}), with nothing in their place"
            yield Flag("removes-checks", file.path, old.line(first.start), reason)


def _kinds(units: Units, marks: Iterable[Mark]) -> Counter[str]:
    return Counter(units.labels[m.start] for m in marks if m.statement and m.role is not Role.PASS)


def _first_lost_check(old: Units, before: list[Mark], new: Units, after: list[Mark]) -> Mark:
    """Among checks that read alike, the statements round them tell which one is gone."""

    def texts(units: Units, marks: list[Mark]) -> list[tuple[str, ...]]:
        return [tuple(units.labels[mark.start : mark.end]) for mark in marks]

    spent = Counter(texts(old, _checks(before))) - Counter(texts(new, _checks(after)))
    before, after = ([m for m in x if m.statement or m.role in _CHECKS] for x in (before, after))
    keys = texts(old, before)
    deleted: Sequence[int] = ()
    with suppress(MemoryError):
        deleted = edit_script(keys, texts(new, after))[1]
    return next(before[at] for at in (*deleted, *range(len(keys))) if keys[at] in spent)


def _hidden_code(file: MeasuredFile) -> Iterator[Flag]:
    """A new string that reads like code, with a new evaluator or right after an old one."""
    comparison = file.comparison
    evaluators, labels = comparison.after.parser.rules.evaluators, comparison.new.labels
    if not any(evaluator in labels for evaluator in evaluators):
        return
    is_new = any(evaluator in comparison.gained for evaluator in evaluators)
    for at in range(comparison.head, len(labels) - comparison.tail):
        is_code = labels[at] in comparison.gained and _CODE_IN_A_STRING.match(labels[at])
        if is_code and (is_new or any(x in evaluators for x in labels[max(0, at - 3) : at])):
            reason = "code in a string that is evaluated counts as one unit"
            yield Flag("hidden-code", file.path, comparison.new.line(at), reason)
            return
