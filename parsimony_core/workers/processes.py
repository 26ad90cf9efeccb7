"""Starts worker processes, talks to them, and stops them."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from parsimony_core.model.errors import ParsimonyError, Unmeasured, warn_once

Result = TypeVar("Result")

_OUT_OF_TIME = {-getattr(signal, name) for name in ("SIGPROF", "SIGALRM") if hasattr(signal, name)}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Starts a process for each thread that calls `results` at once, and keeps it for later."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._started: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def results(self, call: Callable[[], Iterator[Result]], seconds: float) -> Iterator[Result]:
        """What a call that can be pickled yields in a worker. Raises `Unmeasured` if the worker
        crashes, or spends more than `seconds` on one result."""
        worker, started = self._take(), time.monotonic()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((call, seconds), worker.stdin)
            worker.stdin.flush()
            while (message := pickle.load(worker.stdout))[0] != "done":
                kind, value = message
                if kind == "error":
                    raise ParsimonyError(value)
                if kind == "warning":
                    warn_once(value)
                else:
                    yield value
                    started = time.monotonic()
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            code = _stop(worker)
            if code in _OUT_OF_TIME or (not _OUT_OF_TIME and time.monotonic() - started > seconds):
                reason = f"measuring took over {seconds:g} s (limits.attempt_seconds)"
                raise Unmeasured("timeout", reason) from None
            raise Unmeasured("analyzer_error", f"the worker crashed (exit {code})") from None
        self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._started:
            worker.kill()
            worker.wait()
        with suppress(Empty):
            while True:
                _stop(self._idle.get_nowait())

    def _take(self) -> "subprocess.Popen[bytes]":
        if self._closed:
            raise ParsimonyError("the workers were stopped")
        with suppress(Empty):
            while (worker := self._idle.get_nowait()).poll() is not None:
                _stop(worker)
            return worker
        return self._new()

    def _new(self) -> "subprocess.Popen[bytes]":
        # -P keeps the current folder, which may hold measured code, off the import path.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "parsimony_core.workers"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        self._started.append(worker)
        return worker


def _stop(worker: "subprocess.Popen[bytes]") -> int:
    with suppress(subprocess.TimeoutExpired):
        worker.wait(1)  # for its own exit code
    worker.kill()
    for pipe in filter(None, (worker.stdin, worker.stdout)):
        with suppress(OSError):
            pipe.close()
    return worker.wait()
