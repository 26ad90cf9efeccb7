"""Holds a language's plugin to its oracle, unit for unit."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

import msgspec

from parsimony_core.hooks.dispatch import ask
from parsimony_core.hooks.language import Language, Oracle
from parsimony_core.hooks.loading import blamed_on_plugin, lower_source, parser_for
from parsimony_core.hooks.registry import extension_of, language_named
from parsimony_core.model.errors import ParsimonyError, Unmeasured
from parsimony_core.sources.folders import walk

_SHOWN_UNITS = 3


class Disagreement(msgspec.Struct, kw_only=True):
    """The first units that differ in a file, or the `reason` why the plugin gave none."""

    path: str
    line: int | None = None
    oracle: list[str] = []
    plugin: list[str] = []
    reason: str | None = None


class Calibration(msgspec.Struct, kw_only=True):
    """`files` were compared. The oracle could not parse `unparsed` more."""

    language: str
    files: int = 0
    agree: int = 0
    disagree: list[Disagreement] = []
    unparsed: int = 0


def calibrate(
    language: str,
    paths: Iterable[str | Path] = (),
    jobs: int = 1,
    *,
    sample: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Calibration:
    """Compare labels and their order in these files, and in the language's files below these
    folders, whether in scope or not. With no paths, take the oracle's own corpus."""
    chosen = language_named(language)
    corpus = getattr(_oracle(chosen.name), "default_paths", ())
    roots = [*map(Path, paths)] or [*corpus]
    files = sorted({file for root in roots for file in _files(root, chosen)})
    if not files:
        raise ParsimonyError(f"found no {chosen.name} files: name some, or a folder that has some")
    if sample is not None and sample < len(files):
        files = sorted(random.Random(seed).sample(files, sample))
    result = Calibration(language=chosen.name)
    for done, verdict in enumerate(_verdicts(chosen.name, files, jobs), 1):
        if isinstance(verdict, Disagreement):
            result.disagree.append(verdict)
        elif verdict:
            result.agree += 1
        else:
            result.unparsed += 1
        progress(done, len(files))
    result.files = len(files) - result.unparsed
    return result


@cache
def _oracle(language: str) -> Oracle:
    oracle: Oracle | None = ask("parsimony_oracle", language=language)
    if oracle is None:
        raise ParsimonyError(
            f"no plugin has an oracle for {language}; try `parsimony languages check {language}`"
        )
    return oracle


def _files(root: Path, language: Language) -> list[Path]:
    if root.is_dir():
        named = (root / name for name in walk(root) if extension_of(name) in language.extensions)
        return [path for path in named if path.is_file()]
    if not root.exists():
        raise ParsimonyError(f"{root} does not exist")
    return [root]


def _verdicts(language: str, files: list[Path], jobs: int) -> Iterator[Disagreement | bool]:
    compare = partial(_compare, language)
    if (jobs := min(jobs, len(files))) <= 1:
        yield from map(compare, files)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs) as pool:
        try:
            yield from pool.map(compare, files, chunksize=8)
        except BrokenProcessPool:
            raise ParsimonyError("a parser crashed; try fewer files to find the cause") from None


def _compare(name: str, path: Path) -> Disagreement | bool:
    """True if the two agree, and False if the oracle cannot parse the file."""
    source, language = path.read_bytes(), language_named(name)
    try:
        with blamed_on_plugin(language):
            if (expected := _oracle(name)(source)) is None:
                return False
            units = lower_source(parser_for(language, path.name), source)
    except Unmeasured as refusal:
        return Disagreement(path=str(path), reason=f"{refusal.status}: {refusal.reason}")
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
