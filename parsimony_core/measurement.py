"""What measuring one change gives."""

from typing import Literal

import msgspec

from parsimony_core.errors import Status

Applied = Literal["exact", "offset", "repaired", "fuzzy"]


class Flag(msgspec.Struct, frozen=True):
    """A reason to doubt a figure. It never changes a count."""

    name: str
    path: str
    line: int | None
    reason: str


class Counts(msgspec.Struct, kw_only=True):
    """The figures for one language. None is unknown, which is never zero."""

    status: Status
    reason: str | None = None
    units_added: int | None = None
    units_deleted: int | None = None
    net_units: int | None = None
    churn: int | None = None
    moved_units: int | None = None
    complexity_delta: int | None = None
    cognitive_delta: int | None = None
    net_tokens: int | None = None
    test_units_added: int | None = None
    test_units_deleted: int | None = None


class FileResult(msgspec.Struct, kw_only=True):
    """One touched file. `old_path` is set for a rename."""

    path: str
    old_path: str | None = None
    language: str | None = None
    status: Status
    reason: str | None = None
    units_added: int | None = None
    units_deleted: int | None = None
    net_tokens: int | None = None


class Measurement(msgspec.Struct, kw_only=True):
    """One change, with each language's figures apart."""

    status: Status
    reason: str | None = None
    applied: Applied | None = None
    flags: list[Flag] = []
    languages: dict[str, Counts] = {}
    files: list[FileResult] = []
