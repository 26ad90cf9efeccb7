"""Measures commits: from the cache where it can, and else in workers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from parsimony_core.history import kept
from parsimony_core.history.steps import Step, measure_steps
from parsimony_core.hooks.fingerprint import fingerprint
from parsimony_core.model.errors import TRANSIENT, Unmeasured
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.settings import Settings
from parsimony_core.workers.batches import in_workers

_STORED_AT_ONCE = 500


def measure_commits(
    repo: Path,
    steps: Sequence[Step],
    paths: Sequence[str],
    settings: Settings,
    jobs: int | None,
    cache: bool,
    progress: Callable[[int, int], None] | None,
) -> list[Measurement]:
    """Cheapest with the oldest first, as one commit's result is then the next one's base."""
    common = kept.key_of(cache and fingerprint(), settings.digest(), [*paths])
    keys = [kept.key_of(common, *step) for step in steps]
    found = kept.load(keys) if cache else {}
    missing = [at for at, key in enumerate(keys) if key not in found]
    work = partial(measure_steps, repo.absolute(), [*paths], settings)
    seconds, fresh = settings.limits.attempt_seconds, {}
    try:
        for at, result in in_workers(work, [steps[at] for at in missing], jobs, seconds):
            if isinstance(result, Unmeasured):
                result = Measurement(status=result.status, reason=result.reason)
            found[keys[missing[at]]] = result
            if cache and _lasts(result):
                fresh[keys[missing[at]]] = result
            if len(fresh) == _STORED_AT_ONCE:
                kept.store(fresh)
                fresh.clear()
            if progress:
                progress(len(found), len(steps))
    finally:
        if fresh:
            kept.store(fresh)
    return [found[key] for key in keys]


def _lasts(measurement: Measurement) -> bool:
    """Not what a fetch, or a less busy machine, could change."""
    statuses = {measurement.status, *(file.status for file in measurement.files)}
    return statuses.isdisjoint(TRANSIENT) and measurement.uncounted_lines is not None
