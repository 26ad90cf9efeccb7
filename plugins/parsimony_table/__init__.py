"""Reads a plain table of attempts: agent, task, patch or patch file, solved."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from parsimony_core import Attempt


# Last, as it is for whatever has no reader of its own.
@hookimpl(trylast=True)
def parsimony_read_run(path: Path, outcomes: Path | None) -> list[Attempt] | None:
    from parsimony_table.table import read_table

    return read_table(path, outcomes) if path.is_file() else None
