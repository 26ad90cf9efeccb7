"""The laws that every language plugin is held to.

A law yields once for each thing that it tries: None if it holds there, else what is wrong.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any, ClassVar, TypeVar

import msgspec

from parsimony_core.hooks.loading import calibration_fault
from parsimony_core.hooks.registry import language_named
from parsimony_core.measure.comparison import compare
from parsimony_core.measure.sides import Side
from parsimony_core.model.errors import ParsimonyError, Unmeasured
from parsimony_core.syntax.parser import field_names, node_types
from parsimony_core.testing.edits import edited_pairs
from parsimony_core.testing.layout import COMMENTS, comment, gaps, shape
from parsimony_core.testing.subject import Sample, Subject
from parsimony_core.testing.tokens import token_changes

Trials = Iterator[str | None]
T = TypeVar("T")

_MOST_TRIALS = 600
_EDITS = 150


class LawResult(msgspec.Struct, frozen=True):
    """How many things one law was tried on, and a line for each fault. It holds if none."""

    law: str
    tried: int
    faults: list[str]


def _names_exist(subject: Subject) -> Trials:
    from difflib import get_close_matches

    rules, grammars = subject.parser().rules, _grammars(subject)
    types = {name for grammar in grammars for name in node_types(grammar)}
    fields = {name for grammar in grammars for name in field_names(grammar)}
    owners = {owner for repair in rules.repairs for owner in repair.owner}
    used = {field for rule in rules.table.values() for field in getattr(rule, "fields", ())}
    for what, names, known in (
        ("node type", {*rules.table, *owners}, types),
        ("field", used, fields),
    ):
        for name in sorted(names):
            if name in known:
                yield None
            else:
                hint = "".join(f"; try {near!r}" for near in get_close_matches(name, known, 1))
                yield f"the grammar has no {what} {name!r}{hint}"


def _all_mapped(subject: Subject) -> Trials:
    table = subject.parser().rules.table
    for name in sorted({name for grammar in _grammars(subject) for name in node_types(grammar)}):
        yield None if name in table else f"the table has no rule for {name!r}"


def _layout_is_free(subject: Subject) -> Trials:
    for name, file, _ in subject.samples:
        respelt = b"\xef\xbb\xbf" + file.source.replace(b"\n", b"\r\n")
        same = Side(file.parser, respelt, file.limits).units.labels == file.units.labels
        yield None if same else f"{name}: a BOM or CRLF line ends change the units"
    fillers = [b" ", b"\n", *_comments(subject)]
    places = [(sample, at) for sample in subject.samples for at in _gaps(sample.file)]
    for ((name, file, _), at), filler in _some(list(product(places, fillers)), subject):
        if (new := _filled(file, at, filler)) is not None:
            line = file.source.count(b"\n", 0, at) + 1
            before = file.source[:at].rpartition(b"\n")[2].decode(errors="replace").strip()
            fault = f"{name}: line {line}: {filler.decode()!r} after `{before}` changes the units"
            yield None if new.units.labels == file.units.labels else fault


def _cases_hold(subject: Subject) -> Trials:
    for extension, parser in subject.parsers.items():
        fault = calibration_fault(parser)
        yield fault and f"{extension}: {fault}"
    for case in subject.cases:
        try:
            after = case.after.encode("utf-8", "surrogateescape")
            found = compare(subject.read(case.path, case.before), after, whole=True)
        except Unmeasured as refusal:
            yield f"{case.name}: {refusal.status}: {refusal}"
            continue
        counts, wanted = (found.added, found.deleted), (case.units_added, case.units_deleted)
        fault = "{}: adds {} and deletes {}, not {} and {}".format(case.name, *counts, *wanted)
        yield None if counts == wanted else fault


def _tokens_show(subject: Subject) -> Trials:
    changes = [
        (name, file, change)
        for name, file, counts in subject.samples
        if counts and file.parsed
        for change in token_changes(file.parsed, file.parser.rules.layout)
    ]
    for name, file, change in _some(changes, subject):
        with suppress(Unmeasured):
            new = Side(file.parser, change.apply(file.source), file.limits)
            unseen = new.units.labels == file.units.labels
            yield f"{name}: {change.describe(file.source)} changes no unit" if unseen else None


def _part_equals_whole(subject: Subject) -> Trials:
    chance, samples = Random(subject.seed), subject.samples
    size = sum(len(sample.file.source) for sample in samples)
    for name, file, _ in samples:
        share = 1 + _EDITS * len(file.source) // size
        for base, new in islice(edited_pairs(file, chance), share):
            part, whole = (_outcome(base, new, whole) for whole in (False, True))
            yield None if part == whole else _mismatch(name, part, whole, base.source, new)


LAWS: dict[str, Callable[[Subject], Trials]] = {
    "node names exist in the grammar": _names_exist,
    "no node type is unmapped": _all_mapped,
    "comments and layout cost nothing": _layout_is_free,
    "the calibration and the cases hold": _cases_hold,
    "a changed token shows": _tokens_show,
    "lowering part of a file equals lowering all of it": _part_equals_whole,
}


def check_language(name: str, files: Iterable[str | Path] = (), seed: int = 0) -> list[LawResult]:
    """Try each law on an installed language's cases, and on any further valid `files`."""
    subject = Subject(language_named(name), files, seed)
    return [apply_law(law, subject) for law in LAWS]


def apply_law(law: str, subject: Subject) -> LawResult:
    trials: list[str | None] = []
    try:
        trials.extend(LAWS[law](subject))
    except ParsimonyError:
        raise
    except Exception as error:
        trials.append(f"the plugin failed: {error!r}{_origin(error)}")
    faults = [*dict.fromkeys(filter(None, trials))]
    return LawResult(law, len(trials), faults if trials else ["nothing to try: add cases"])


class LanguageLaws:
    """A pytest test for each law. Name a subclass `Test…`, and set its `language`."""

    language: ClassVar[str]
    files: ClassVar[Sequence[str | Path]] = ()
    seed: ClassVar[int] = 0

    def pytest_generate_tests(self, metafunc: Any) -> None:
        if metafunc.function.__name__ == "test_law":
            metafunc.parametrize("law", LAWS)

    def test_law(self, law: str) -> None:
        subject = Subject(language_named(self.language), self.files, self.seed)
        if faults := apply_law(law, subject).faults:
            raise AssertionError("\n".join(faults))


def _grammars(subject: Subject) -> list[Any]:
    return [dialect.grammar for parser in subject.parsers.values() for dialect in parser.dialects]


def _some(trials: list[T], subject: Subject) -> list[T]:
    return Random(subject.seed).sample(trials, min(len(trials), _MOST_TRIALS))


def _gaps(file: Side) -> list[int]:
    return list(gaps(file.parsed)) if file.parsed else []


def _filled(file: Side, at: int, filler: bytes) -> Side | None:
    """The file with text put in, unless that makes it invalid or changes its tree."""
    with suppress(Unmeasured):
        new = Side(file.parser, file.source[:at] + filler + file.source[at:], file.limits)
        if new.parsed and file.parsed and shape(new.parsed) == shape(file.parsed):
            return new
    return None


def _comments(subject: Subject) -> list[bytes]:
    """The common spellings that are comments to this grammar."""

    def is_skipped(text: bytes, sample: Sample) -> bool:
        return _filled(sample.file, len(sample.file.source) - 1, text) is not None

    spellings = [comment(*marks) for marks in COMMENTS]
    return [text for text in spellings if any(is_skipped(text, x) for x in subject.samples[-3:])]


def _outcome(base: Side, source: bytes, whole: bool) -> str:
    try:
        found = compare(base, source, whole)
    except Unmeasured as refusal:
        return f"{refusal.status} ({refusal})"
    return f"+{found.added} -{found.deleted}, complexity {found.complexity} and {found.cognitive}"


def _mismatch(name: str, part: str, whole: str, old: bytes, new: bytes) -> str:
    from difflib import unified_diff

    before, after = (side.decode(errors="replace").split("\n") for side in (old, new))
    lines = islice(unified_diff(before, after, lineterm="", n=2), 2, 40)
    return "\n".join([f"{name}: part gives {part}, and all gives {whole}, after", *lines])


def _origin(error: Exception) -> str:
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    return f" in {frame.filename}, line {frame.lineno}"
