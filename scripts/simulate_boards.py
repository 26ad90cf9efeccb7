"""Tests the boards' intervals and rankings on made-up agents whose true order is known.

A patch's size is its task's size times its agent's verbosity times noise. Sizes and noise are
log-normal, one patch in fifty is ten times too large, and larger tasks are solved less often.
"""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

import click
import numpy as np
from numpy.typing import NDArray

from parsimony_core import Record
from parsimony_core.boards import Row, build_boards
from parsimony_core.output import Table, as_markdown

Array = NDArray[np.float64]

VERBOSITY = 1.1 ** np.arange(8)
SKILLS = {
    "equal": np.full(8, 1.0),
    "unequal": np.array([1.5, 0.5, 2.0, 0.0, 1.0, 1.75, 0.25, 1.25]),
}


def draw_sizes(random: np.random.Generator, tasks: int, skills: Array) -> Array:
    """Tasks by agents, NaN where the agent failed."""
    shape = tasks, len(skills)
    difficulty = random.normal(size=(tasks, 1))
    noise = random.lognormal(0, 0.5, shape) * np.where(random.random(shape) < 0.02, 10, 1)
    sizes = np.round(12 * np.exp(1.2 * difficulty) * VERBOSITY * noise)
    return np.where(random.logistic(size=shape) < skills - difficulty, sizes, np.nan)


def as_records(sizes: Array) -> Iterator[Record]:
    for (task, agent), size in np.ndenumerate(sizes):
        yield Record(
            benchmark="simulated",
            language="none",
            task_id=str(task),
            agent=str(agent),
            outcome="failed" if np.isnan(size) else "solved",
            status="no_patch" if np.isnan(size) else "measured",
            net_units=None if np.isnan(size) else int(size),
        )


def simulate(skills: Array, tasks: int, trials: int, seed: int) -> dict[str, float]:
    """The share of checks passed, of each kind."""
    random = np.random.default_rng(seed)
    true_means = np.nanmean(draw_sizes(random, 500_000, skills), 0)
    mean_ranks = true_means.argsort().argsort() + 1
    checks: dict[str, list[bool]] = defaultdict(list)
    for _ in range(trials):
        records = list(as_records(draw_sizes(random, tasks, skills)))
        by_mean, head_to_head = (
            sorted(build_boards(records, rank_by=way)[0].rows, key=lambda row: int(row.agent))
            for way in ("solved", "head-to-head")
        )
        checks["Interval holds the true mean"] += map(
            holds, [row.interval for row in by_mean], true_means
        )
        checks["Rank interval holds the true rank, by the mean"] += map(
            holds, [row.rank_interval for row in by_mean], mean_ranks
        )
        checks["Rank interval holds the true rank, head to head"] += map(
            holds, [row.rank_interval for row in head_to_head], itertools.count(1)
        )
        checks["Pairs in the true order, by the mean"] += ordered_pairs(by_mean)
        checks["Pairs in the true order, head to head"] += ordered_pairs(head_to_head)
    return {name: statistics.fmean(passed) for name, passed in checks.items()}


def holds(interval: tuple[float, float] | None, truth: float) -> bool:
    return interval is not None and interval[0] <= truth <= interval[1]


def ordered_pairs(rows: Sequence[Row]) -> list[bool]:
    return [bool(a.rank and b.rank and a.rank < b.rank) for a, b in itertools.combinations(rows, 2)]


@click.command(help=__doc__)
@click.option("--trials", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(trials: int, seed: int) -> None:
    results = {
        f"{tasks} tasks, {name} skill": simulate(skills, tasks, trials, seed)
        for tasks in (40, 150)
        for name, skills in SKILLS.items()
    }
    rows = [
        [check, *(f"{result[check]:.1%}" for result in results.values())]
        for check in next(iter(results.values()))
    ]
    click.echo(as_markdown(Table(["Check", *results], rows)))


if __name__ == "__main__":
    main()
