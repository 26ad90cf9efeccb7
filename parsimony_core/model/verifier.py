"""What a plugin registers to decide whether an attempt is a fix."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from parsimony_core.model.records import Record


@dataclass(frozen=True)
class Verdict:
    """Whether an attempt is a fix. None is unknown, and `reason` then says why."""

    record: Record
    verified: bool | None
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Verifier:
    """A judge of attempts. Its name goes on every receipt."""

    name: str
    judge: Callable[[Path], Iterable[Verdict]]
    """Judges the attempts in a folder that `score` wrote. One that it leaves out is unknown."""

    proxy: bool = False
    """Whether a verdict only stands in for running the tests. Results are labelled so."""

    cheap: bool = False
    """Whether `judge` only reads the records, so that `verify` may call it again."""
