"""Reads SWE-Milestone's trials, whose attempts are snapshots of the source folders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

    from parsimony_core import Attempt, Task


# First, as this layout is unmistakable, while its folders may hold any file an agent wrote.
@hookimpl(tryfirst=True)
def parsimony_read_run(
    path: Path, tasks: Mapping[str, Task], outcomes: Path | None
) -> list[Attempt] | None:
    from parsimony_milestone.runs import read_run

    return read_run(path, tasks, outcomes)
