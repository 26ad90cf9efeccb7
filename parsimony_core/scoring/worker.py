"""The program that measures in a process of its own: jobs in, a result for each patch out."""

import faulthandler
import gc
import logging
import os
import pickle

from parsimony_core.scoring.jobs import Job, measure_job


def main() -> None:
    # What a plugin prints must not get among the results; the parent gives the warnings.
    jobs, results = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.disable()
    silence = os.open(os.devnull, os.O_WRONLY)
    # Lowering makes millions of short-lived objects and hardly a cycle.
    gc.set_threshold(200_000)
    while jobs.peek(1):
        job: Job = pickle.load(jobs)
        measured = measure_job(job)
        for _ in job.patches:
            # This watchdog needs no interpreter lock, so it also ends a hang in a parser.
            seconds = job.settings.limits.attempt_seconds
            faulthandler.dump_traceback_later(seconds, exit=True, file=silence)
            result = next(measured)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    main()
