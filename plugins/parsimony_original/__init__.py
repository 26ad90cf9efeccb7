"""Shows the records that the original benchmark, La5u/Parsimony, publishes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from parsimony_core import Record


@hookimpl
def parsimony_read_records(path: Path) -> list[Record] | None:
    from parsimony_original.records import read_records

    return read_records(path)
