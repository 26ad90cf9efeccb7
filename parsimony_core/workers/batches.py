"""Shares a list of items out among workers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

from parsimony_core.model.errors import Unmeasured
from parsimony_core.workers.processes import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

_SMALLEST_BATCH = 8  # fewer are not worth a process
_LARGEST_BATCH = 500


def in_workers(
    work: Callable[[Sequence[Item]], Iterator[Result]],
    items: Sequence[Item],
    jobs: int | None,
    seconds: float,
) -> Iterator[tuple[int, Result | Unmeasured]]:
    """Each item's index and result, in any order. `work` can be pickled, and yields a result for
    each item of a batch. With no `jobs` it runs in this process."""
    if jobs is None:
        yield from enumerate(work(items))
        return
    jobs = min(jobs, -(-len(items) // _SMALLEST_BATCH))
    workers, batches, turn = Workers(), _batches(len(items), jobs), Lock()
    finished: SimpleQueue[tuple[int, Result | Unmeasured] | Exception] = SimpleQueue()

    def measure(batch: range) -> None:
        at = batch.start
        while at < batch.stop:
            try:
                for result in workers.results(partial(work, items[at : batch.stop]), seconds):
                    finished.put((at, result))
                    at += 1
            except Unmeasured as why:
                if at < batch.stop:
                    finished.put((at, why))
                at += 1

    def feed_one_worker() -> None:
        try:
            while True:
                with turn:
                    batch = next(batches, None)
                if batch is None:
                    return
                measure(batch)
        except Exception as error:
            finished.put(error)

    try:
        for _ in range(jobs):
            Thread(target=feed_one_worker, daemon=True).start()
        for _ in items:
            if isinstance(found := finished.get(), Exception):
                raise found
            yield found
    finally:
        workers.close()


def _batches(count: int, jobs: int) -> Iterator[range]:
    """Long at first, as neighbours share much of their work; short at last, to end together."""
    at = 0
    while at < count:
        size = min(max((count - at) // (2 * jobs - 1), _SMALLEST_BATCH), _LARGEST_BATCH)
        yield range(at, at := min(at + size, count))
