"""Runs jobs in worker processes, and carries on after the patch that ends one."""

import atexit
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from functools import partial

from msgspec.structs import replace

from parsimony_core.model.errors import Unmeasured
from parsimony_core.scoring.jobs import Job, Result, measure_job
from parsimony_core.workers.processes import Workers

Results = dict[str, Result]


def run_here(jobs: Iterable[Job], processes: int) -> Iterator[Results]:
    workers = Workers()
    pending: set[Future[Results]] = set()
    with ThreadPoolExecutor(processes) as threads:
        try:
            for job in jobs:
                pending.add(threads.submit(run_job, job, workers))
                if len(pending) > 2 * processes:
                    done, pending = wait(pending, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in done)
            yield from (future.result() for future in as_completed(pending))
        finally:
            workers.close()


_shared = Workers()
atexit.register(_shared.close)


def run_job(job: Job, workers: Workers = _shared) -> Results:
    """What an executor plugin calls, wherever it runs."""
    results: Results = {}
    keys, patches = [*job.patches], job.patches
    without_reference: list[str] = []
    while len(results) < len(keys):
        try:
            for result in workers.results(
                partial(measure_job, job), job.settings.limits.attempt_seconds
            ):
                results[keys[len(results)]] = result
        except Unmeasured as why:
            if len(results) == len(keys):
                break
            results[failed := keys[len(results)]] = Result.refused(why)
            job = replace(job, patches={key: patches[key] for key in keys[len(results) :]})
            if patches[failed] == job.reference:
                job, without_reference = replace(job, reference=None), [*job.patches]
            elif patches[keys[0]] == job.reference:
                job = replace(job, reference_measurement=results[keys[0]].measurement)
    for key in results.keys() & without_reference:
        results[key].lasting = False
    return results
