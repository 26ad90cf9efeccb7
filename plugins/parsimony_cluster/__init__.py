"""Runs `score --scheduler ADDRESS` on a Dask cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from parsimony_core import Executor


@hookimpl(trylast=True)
def parsimony_executor(scheduler: str) -> Executor | None:
    from importlib.util import find_spec

    from parsimony_core import ParsimonyError

    if scheduler.rpartition("://")[0] not in ("", "tcp", "tls", "ws", "wss"):
        return None
    if not find_spec("distributed"):
        raise ParsimonyError(
            "--scheduler needs Dask; in Parsimony's folder, run: pip install '.[cluster]'"
        )
    from parsimony_cluster.executor import DaskExecutor

    return DaskExecutor(scheduler)
