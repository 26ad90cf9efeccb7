"""Reads Harbor's task folders, which DeepSWE uses, the jobs of Harbor and Pier, bare trial logs,
and DeepSWE's published `trials.json`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

    from parsimony_core import Attempt, Task


# First, as these layouts are unmistakable, while their folders may hold any file an agent wrote.
@hookimpl(tryfirst=True)
def parsimony_read_tasks(path: Path) -> list[Task] | None:
    from parsimony_harbor.tasks import read_tasks

    return read_tasks(path)


@hookimpl(tryfirst=True)
def parsimony_read_run(
    path: Path, tasks: Mapping[str, Task], outcomes: Path | None
) -> list[Attempt] | None:
    from parsimony_harbor.runs import read_run

    return read_run(path, tasks, outcomes)
