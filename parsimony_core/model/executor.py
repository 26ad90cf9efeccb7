"""The contract between `score` and whatever runs its work."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Executor(Protocol):
    """Runs jobs elsewhere. A job holds one task's attempts and base files, and both it and the
    function can be pickled, so a worker needs Parsimony installed and no shared disk."""

    def __call__(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Give each job's result once, in any order. `jobs` is lazy: draw only a few ahead."""
