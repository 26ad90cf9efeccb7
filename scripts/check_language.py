"""Hold a language plugin to real files, with the official parser and a formatter as judges.

    python scripts/check_language.py LANGUAGE FOLDER... [--sample 2000] [--seed 0]

Of a seeded sample of the distinct files that the official parser accepts, it reports those that
are not measured, those whose reformatting gives churn, and the one-token changes that give none.
It exits with 1 if under 99.9% are measured, or if it finds either of the other faults.

A language needs an adapter, scripts/languages/LANGUAGE.py, with two functions. Each gets a batch
of absolute paths, and writes to none of them:

    def accepted(paths: list[Path]) -> Iterable[Path]:
        '''The files that the official parser accepts.'''

    def reformatted(paths: list[Path]) -> Iterable[tuple[Path, bytes]]:
        '''Each file with its new text: once for each style, never if the formatter refuses it.'''

If some code is free by design, a third function keeps token changes out of it:

    def uncounted(source: bytes) -> Iterable[tuple[int, int]]:
        '''The start and end of each such part.'''

A test calls `check`, which takes any object with these functions as its adapter.
"""

import random
import runpy
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import click

from parsimony_core import Language, Limits, ParsimonyError, Unmeasured
from parsimony_core.hooks.loading import lower_source, parser_for
from parsimony_core.hooks.registry import language_named
from parsimony_core.syntax.engine import lower
from parsimony_core.syntax.parser import Parsed, Parser
from parsimony_core.testing.tokens import KINDS, token_changes

BATCH = 250
LIMITS = Limits()
MEASURED_SHARE = 0.999


@dataclass
class Report:
    """How many of each were tried, and a line for each fault."""

    accepted: int = 0
    reformatted: int = 0
    changes: Counter[str] = field(default_factory=Counter)
    unmeasured: list[str] = field(default_factory=list)
    churned: list[str] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)

    @property
    def share(self) -> float:
        return 1 - len(self.unmeasured) / self.accepted if self.accepted else 0.0

    @property
    def passed(self) -> bool:
        return self.share >= MEASURED_SHARE and not self.churned and not self.unseen

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind} {self.changes[kind]}" for kind in KINDS)
        return "\n".join(
            [
                *(f"not measured: {line}" for line in self.unmeasured),
                *(f"churn on reformatting: {line}" for line in self.churned),
                *(f"no churn: {line}" for line in self.unseen),
                f"measured: {self.accepted - len(self.unmeasured)} of {self.accepted} accepted "
                f"files ({self.share:.2%})",
                f"churn above 0: {len(self.churned)} of {self.reformatted} reformatted texts",
                f"churn 0: {len(self.unseen)} of {self.changes.total()} changed tokens ({kinds})",
            ]
        )


def load_adapter(name: str) -> Any:
    path = Path(__file__).parent / "languages" / f"{name}.py"
    if not path.exists():
        raise ParsimonyError(f"{path} is missing; --help describes the adapter to write there")
    return SimpleNamespace(**runpy.run_path(str(path)))


def check(
    name: str,
    folders: Iterable[Path],
    sample: int = 2000,
    seed: int = 0,
    changes: int = 1,
    adapter: Any = None,
) -> Report:
    """`folders` may name files too. `changes` is how many tokens of each kind change in a file."""
    language = language_named(name)
    adapter = adapter or load_adapter(language.name)
    paths = _distinct_files(language, folders)
    random.Random(seed).shuffle(paths)
    report = Report()
    while paths and (wanted := min(BATCH, sample - report.accepted)):
        batch, paths = paths[:wanted], paths[wanted:]
        batch = sorted(adapter.accepted(batch))
        report.accepted += len(batch)
        _check_batch(language, batch, adapter, seed, changes, report)
    return report


def _distinct_files(language: Language, folders: Iterable[Path]) -> list[Path]:
    found: dict[int, Path] = {}
    for folder in map(Path, folders):
        for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
            if path.suffix.lower() in language.extensions and path.is_file():
                found.setdefault(hash(path.read_bytes()), path.resolve())
    return list(found.values())


def _check_batch(
    language: Language, paths: list[Path], adapter: Any, seed: int, changes: int, report: Report
) -> None:
    labels: dict[Path, list[str]] = {}
    unseen: list[tuple[Path, bytes, str]] = []
    for path in paths:
        try:
            parser = parser_for(language, path.name)
            parsed = parser.parse(parser.prepare(path.read_bytes(), LIMITS), LIMITS)
            labels[path] = lower(parsed, LIMITS).labels
        except Exception as error:
            report.unmeasured.append(f"{path}: {error!r}")
            continue
        chance = random.Random(f"{seed} {path.name}")
        for kind, text, note in _changed_texts(parser, parsed, adapter, chance, changes):
            try:
                if lower_source(parser, text).labels == labels[path]:
                    unseen.append((path, text, f"{path}: {note}"))
                report.changes[kind] += 1
            except Unmeasured:
                continue
    report.unseen += _valid_ones(unseen, adapter)
    for path, text in adapter.reformatted(list(labels)) if labels else ():
        report.reformatted += 1
        if difference := _difference(parser_for(language, path.name), path, labels[path], text):
            report.churned.append(f"{path}: {difference}")


def _changed_texts(
    parser: Parser, parsed: Parsed, adapter: Any, chance: random.Random, most: int
) -> Iterator[tuple[str, bytes, str]]:
    source = parsed.code.source
    offered = list(token_changes(parsed, parser.rules.layout)) if most else []
    for start, end in adapter.uncounted(source) if hasattr(adapter, "uncounted") else ():
        offered = [change for change in offered if not start <= change.start <= end]
    for kind in KINDS:
        alike = [change for change in offered if change.kind == kind]
        for change in chance.sample(alike, min(most, len(alike))):
            yield kind, change.apply(source), change.describe(source)


def _valid_ones(unseen: Sequence[tuple[Path, bytes, str]], adapter: Any) -> list[str]:
    """A change that the official parser rejects has no meaning to show."""
    with TemporaryDirectory() as folder:
        notes = {}
        for index, (path, text, note) in enumerate(unseen):
            copy = Path(folder, f"{index}_{path.name}").resolve()
            copy.write_bytes(text)
            notes[copy] = note
        return [notes[copy] for copy in adapter.accepted(list(notes))] if notes else []


def _difference(parser: Parser, path: Path, old: list[str], text: bytes) -> str | None:
    try:
        new = lower_source(parser, text).labels
    except Exception as error:
        return f"the new text is not measured: {error!r}"
    if new == old:
        return None
    pairs = enumerate(zip(old, new, strict=False))
    at = next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
    line = lower_source(parser, path.read_bytes()).line(min(at, len(old) - 1)) if old else 1
    was, now = ([label[:80] for label in side[at : at + 3]] for side in (old, new))
    return f"line {line}: {was} became {now}"


@click.command(help="\b\n" + __doc__.replace("\n\n", "\n\n\b\n"))
@click.argument("language")
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--sample", default=2000, type=click.IntRange(1), help="Accepted files to check.")
@click.option("--seed", default=0)
@click.option("--changes", default=1, type=click.IntRange(0), help="Tokens of each kind a file.")
def main(language: str, folders: list[Path], sample: int, seed: int, changes: int) -> None:
    try:
        report = check(language, folders, sample, seed, changes)
    except ParsimonyError as error:
        raise click.UsageError(str(error)) from None
    click.echo(report)
    sys.exit(not report.passed)


if __name__ == "__main__":
    main()
