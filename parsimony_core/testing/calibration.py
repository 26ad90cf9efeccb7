"""Holds a language's plugin to its oracle, unit for unit, or else to its official parser."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from parsimony_core.hooks.dispatch import ask
from parsimony_core.hooks.language import Language, Oracle
from parsimony_core.hooks.loading import blamed_on_plugin, lower_source, parser_for
from parsimony_core.hooks.registry import language_named
from parsimony_core.model.errors import ParsimonyError, Unmeasured
from parsimony_core.syntax.units import Units
from parsimony_core.testing import adapters
from parsimony_core.testing.tallies import Reading, first_miscount

_SHOWN_UNITS = 3
_ORACLE_BATCH = 8


class Disagreement(msgspec.Struct, kw_only=True):
    """The first units that differ in a file, or the tallies that differ in a `function`, or the
    `reason` why the plugin gave none."""

    path: str
    line: int | None = None
    oracle: list[str] = []
    plugin: list[str] = []
    reason: str | None = None
    function: str | None = None


class Calibration(msgspec.Struct, kw_only=True):
    """`files` were compared. The oracle could not parse `unparsed` more."""

    language: str
    files: int = 0
    agree: int = 0
    disagree: list[Disagreement] = []
    unparsed: int = 0


Finding = Disagreement | bool
"""True if both sides agree on a file, and False if the judge cannot parse it."""


def calibrate(
    language: str,
    paths: Iterable[str | Path] = (),
    jobs: int = 1,
    *,
    sample: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Calibration:
    """Compare these files, and the language's files below these folders, whether in scope or
    not: label by label with an oracle, or by each function's tallies with an official parser.
    With no paths, take the oracle's own corpus."""
    chosen = language_named(language)
    if not (oracle := _oracle(chosen)):
        _adapter(chosen)
    files = adapters.files_of(chosen, [*paths] or getattr(oracle, "default_paths", ()))
    if sample is not None and sample < len(files):
        files = sorted(random.Random(seed).sample(files, sample))
    size = _ORACLE_BATCH if oracle else adapters.BATCH
    batches = [files[start : start + size] for start in range(0, len(files), size)]
    result = Calibration(language=chosen.name)
    for findings in _findings(chosen.name, batches, jobs):
        result.disagree += [x for x in findings if isinstance(x, Disagreement)]
        result.agree += findings.count(True)
        result.unparsed += findings.count(False)
        result.files = result.agree + len(result.disagree)
        progress(result.files + result.unparsed, len(files))
    return result


def judge_of(language: Language) -> str:
    """What `calibrate` compares this language with, in words."""
    if _oracle(language):
        return "the oracle"
    return str(getattr(_adapter(language), "PARSER", "the official parser"))


def _oracle(language: Language) -> Oracle | None:
    oracle: Oracle | None = ask("parsimony_oracle", language=language.name)
    return oracle


def _adapter(language: Language) -> Any:
    if not hasattr(adapter := adapters.load_adapter(language), "read"):
        raise ParsimonyError(
            f"no plugin has an oracle for {language.name}, and no {adapters.ADAPTER} with `read` "
            f"lies beside its cases; try `parsimony languages check {language.name}`"
        )
    return adapter


def _findings(language: str, batches: list[list[Path]], jobs: int) -> Iterator[list[Finding]]:
    compare = partial(_compare, language)
    if (jobs := min(jobs, len(batches))) <= 1:
        yield from map(compare, batches)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs) as pool:
        try:
            yield from pool.map(compare, batches)
        except BrokenProcessPool:
            raise ParsimonyError("a parser crashed; try fewer files to find the cause") from None


def _compare(name: str, paths: list[Path]) -> list[Finding]:
    language = language_named(name)
    if oracle := _oracle(language):
        with adapters.blamed_on_adapter(language, "oracle"):
            judged: list[Any] = [oracle(path.read_bytes()) for path in paths]
        hold: Callable[[Path, Any, Units], Finding] = _by_labels
    else:
        adapter = _adapter(language)
        with adapters.blamed_on_adapter(language):
            answers = zip(adapter.read([path.absolute() for path in paths]), paths, strict=True)
            judged = [msgspec.convert(answer, Reading | None) for answer, _ in answers]
            hold = partial(_by_tallies, adapter.LABELS)

    def finding(path: Path, expected: Any) -> Finding:
        try:
            with blamed_on_plugin(language):
                units = lower_source(parser_for(language, path.name), path.read_bytes())
                return hold(path, expected, units)
        except Unmeasured as refusal:
            return Disagreement(path=str(path), reason=f"{refusal.status}: {refusal.reason}")

    return [x is not None and finding(path, x) for path, x in zip(paths, judged, strict=True)]


def _by_labels(path: Path, expected: list[tuple[str, int]], units: Units) -> Finding:
    labels = [label for label, _ in expected]
    if labels == units.labels:
        return True
    first = next(at for at, (a, b) in enumerate(zip_longest(labels, units.labels)) if a != b)
    return Disagreement(
        path=str(path),
        line=expected[first][1] if first < len(expected) else units.line(first),
        oracle=labels[first : first + _SHOWN_UNITS],
        plugin=units.labels[first : first + _SHOWN_UNITS],
    )


def _by_tallies(labels: dict[str, str], path: Path, reading: Reading, units: Units) -> Finding:
    if not (x := first_miscount(reading, units, labels)):
        return True
    return Disagreement(
        path=str(path), line=x.line, function=x.function, oracle=x.official, plugin=x.plugin
    )
