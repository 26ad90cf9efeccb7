"""Shows the records that the original benchmark, La5u/Parsimony, publishes, and results in
the format that its site and ours take as an upload."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from parsimony_core import Record


@hookimpl
def parsimony_read_records(path: Path) -> list[Record] | None:
    from parsimony_original.records import read_records
    from parsimony_original.results import read_results

    return read_records(path) or read_results(path)
