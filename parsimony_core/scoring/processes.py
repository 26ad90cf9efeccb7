"""Runs jobs in worker processes, so that a crash or a hang costs one attempt and not the run."""

import atexit
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from parsimony_core.model.errors import Unmeasured
from parsimony_core.scoring.jobs import Job, Result

Results = dict[str, Result]


class _Worker:
    def __init__(self) -> None:
        # -P keeps the current folder, which may hold measured code, off the import path.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "parsimony_core.scoring.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )

    def measure(self, job: Job, results: Results) -> None:
        """Adds to `results` until the job is done, or raises `Unmeasured` for its next patch."""
        assert self.process.stdin and self.process.stdout
        started = time.monotonic()
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            for key in job.patches:
                results[key] = pickle.load(self.process.stdout)
                started = time.monotonic()
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            limit = job.settings.limits.attempt_seconds
            code = self.stop()
            if time.monotonic() - started > 0.9 * limit:
                reason = f"measuring took over {limit:g} s (limits.attempt_seconds)"
                raise Unmeasured("timeout", reason) from None
            raise Unmeasured("analyzer_error", f"the worker crashed (exit {code})") from None

    def stop(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.1 if self.process.poll() is None else 0)
        self.process.kill()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        return self.process.wait()


class Workers:
    """Starts a process for each thread that calls `run` at once, and keeps it for the next job."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._started: list[_Worker] = []
        self._closed = False

    def run(self, job: Job) -> Results:
        results: Results = {}
        keys, patches = [*job.patches], job.patches
        without_reference: list[str] = []
        while job.patches and not self._closed:
            worker = self._take()
            try:
                worker.measure(job, results)
                self._idle.put(worker)
                break
            except Unmeasured as why:
                results[failed := keys[len(results)]] = Result.refused(why)
            job = replace(job, patches={key: patches[key] for key in keys[len(results) :]})
            if patches[failed] == job.reference:
                job, without_reference = replace(job, reference=None), [*job.patches]
            elif patches[keys[0]] == job.reference:
                job = replace(job, reference_measurement=results[keys[0]].measurement)
        for key in results.keys() & without_reference:
            results[key].lasting = False
        return results

    def close(self) -> None:
        self._closed = True
        for worker in self._started:
            worker.process.kill()
            worker.process.wait()
        with suppress(Empty):
            while True:
                self._idle.get_nowait().stop()

    def _take(self) -> _Worker:
        with suppress(Empty):
            while (worker := self._idle.get_nowait()).process.poll() is not None:
                worker.stop()
            return worker
        self._started.append(worker := _Worker())
        return worker


def run_here(jobs: Iterable[Job], processes: int) -> Iterator[Results]:
    workers = Workers()
    pending: set[Future[Results]] = set()
    with ThreadPoolExecutor(processes) as threads:
        try:
            for job in jobs:
                pending.add(threads.submit(workers.run, job))
                if len(pending) > 2 * processes:
                    done, pending = wait(pending, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in done)
            yield from (future.result() for future in as_completed(pending))
        finally:
            workers.close()


_shared = Workers()
atexit.register(_shared.close)


def run_job(job: Job) -> Results:
    """What an executor plugin calls, wherever it runs."""
    return _shared.run(job)
