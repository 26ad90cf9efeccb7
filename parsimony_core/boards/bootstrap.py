"""95% intervals from resampling whole tasks, with the same draws for every agent."""

from collections.abc import Iterator

import numpy as np

from parsimony_core.boards.grid import Array, Quotients, divide, settle

DRAWS = 1000
_TAIL = DRAWS // 40
_CELLS = 1_000_000  # in one batch of draws, which bounds memory

Interval = tuple[float, float]


def weights(tasks: int, seed: int, cells_per_draw: int = 0) -> Iterator[Array]:
    """How often each draw holds each task, in batches of draws by tasks."""
    # NumPy promises the same raw bits in every release, but not the same `integers`.
    bits = np.random.PCG64(seed)
    batch = max(1, _CELLS // max(tasks, cells_per_draw))
    for start in range(0, DRAWS, batch):
        draws = min(batch, DRAWS - start)
        picks = (np.asarray(bits.random_raw((draws, tasks))) % tasks).astype(np.intp)
        picks += tasks * np.arange(draws)[:, None]
        yield np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)


def resample(figure: Quotients, seed: int) -> tuple[Array, list[Interval | None]]:
    """Each column's value in every draw, and its interval."""
    values = figure.values()
    errors = figure.top - np.nan_to_num(values) * figure.bottom
    terms = np.hstack([errors, figure.bottom, errors**2, errors * figure.bottom, figure.bottom**2])
    sums = np.vstack([batch @ terms for batch in weights(len(terms), seed)])
    error, bottom, squares, products, bottom_squares = np.hsplit(sums, 5)
    shifts = divide(error, bottom)
    shifts[:, np.array(figure.tasks()) < 2] = np.nan
    variation = squares - 2 * shifts * products + shifts**2 * bottom_squares
    # A draw whose tasks all agree has no spread but rounding noise, and so no t value.
    spreads = divide(np.sqrt(np.where(variation > 1e-9 * squares, variation, 0)), bottom)
    spread = divide(np.sqrt((errors**2).sum(0)), figure.bottom.sum(0))
    draws = settle(values + shifts)
    studentised = settle(values - divide(shifts, spreads) * spread)
    return draws, list(map(_widen, map(percentiles, draws.T), studentised.T))


def percentiles(draws: Array) -> Interval | None:
    """The middle 95%. None if over 5% of the draws have no value."""
    return None if np.isnan(draws).sum() > 2 * _TAIL else _middle(draws)


def _middle(draws: Array) -> Interval:
    ordered = np.sort(draws[~np.isnan(draws)])
    tail = max(len(ordered) // 40, 1)
    return float(ordered[tail - 1]), float(ordered[-tail])


def _widen(plain: Interval | None, studentised: Array) -> Interval | None:
    """Patch sizes have a long tail, where percentiles cover too seldom and the bootstrap-t
    makes up only about half of the shortfall. So each end moves out twice as far as it says."""
    if plain is None or np.isnan(studentised).all():
        return plain
    low, high = _middle(studentised)
    return min(plain[0], 2 * low - plain[0]), max(plain[1], 2 * high - plain[1])


def rank_intervals(draws: Array) -> list[tuple[int, int]]:
    """Each column's best and worst rank, lowest first. Where a draw gives an agent no figure,
    it may stand anywhere."""
    found = []
    for own in draws.T:
        best = 1 + (draws < own[:, None]).sum(1)
        worst = 1 + (~(draws >= own[:, None])).sum(1) - np.isnan(own)
        found.append((int(np.sort(best)[_TAIL - 1]), int(np.sort(worst)[-_TAIL])))
    return found
