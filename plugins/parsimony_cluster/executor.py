"""Feeds jobs to a Dask scheduler, a few ahead of its workers."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from functools import cache
from importlib.metadata import entry_points, version
from itertools import islice
from time import monotonic
from typing import Any, TypeVar

import distributed

from parsimony_core import ParsimonyError, warn

Job = TypeVar("Job")
Result = TypeVar("Result")
Versions = frozenset[str]

_dask: Any = distributed  # much of it has no types
_AHEAD = 2  # jobs for each thread in the cluster
_RECOUNT_SECONDS = 5


class DaskExecutor:
    def __init__(self, address: str) -> None:
        self._address = address

    def __call__(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        with self._connect() as client:
            waiting, running = iter(jobs), _dask.as_completed(loop=client.loop)
            threads, counted = self._threads(client), monotonic()
            if not threads:
                warn(f"the scheduler at {self._address} has no workers yet; waiting for one")
            while True:
                for job in islice(waiting, max(_AHEAD * max(threads, 1) - running.count(), 0)):
                    running.add(self._ask(_submit, client, function, job))
                if running.is_empty():
                    return
                yield self._ask(next(running).result)
                if monotonic() - counted > _RECOUNT_SECONDS:  # workers come and go
                    threads, counted = self._threads(client), monotonic()

    def _connect(self) -> Any:
        try:
            return _dask.Client(self._address, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ParsimonyError(
                f"cannot reach a Dask scheduler at {self._address} ({error}); give the address "
                "that `dask scheduler` prints, such as tcp://HOST:8786"
            ) from None

    def _threads(self, client: Any) -> int:
        return sum(self._ask(client.nthreads).values())

    def _ask(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except ParsimonyError:
            raise
        except _dask.KilledWorker:
            fault = "one job lost several workers; give them more memory"
        except (CancelledError, OSError):
            fault = "the connection was lost"
        except Exception as error:
            fault = f"{error!r}; check that the scheduler and every worker have Parsimony"
        raise ParsimonyError(
            f"the cluster at {self._address} failed: {fault}. The same command goes on from here"
        )


def _submit(client: Any, function: Callable[[Job], Result], job: Job) -> Any:
    with warnings.catch_warnings():
        # Scattered data is lost with its worker; what the scheduler holds is not.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(measure, function, job, _versions(), pure=False)


def measure(function: Callable[[Job], Result], job: Job, expected: Versions) -> Result:
    """Records name the versions where the command runs, so a worker must have the same."""
    if lacking := expected - _versions():
        raise ParsimonyError(f"a Dask worker lacks {', '.join(sorted(lacking))}; install the same")
    return function(job)


@cache
def _versions() -> Versions:
    plugins = {point.dist.name for point in entry_points(group="parsimony") if point.dist}
    names = {*plugins, "tree-sitter", "tree-sitter-language-pack"}
    return frozenset(f"{name} {version(name)}" for name in names)
