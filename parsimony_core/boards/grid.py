"""One board's sizes as arrays of tasks by agents. NaN stands where there is no figure."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from parsimony_core.boards.selection import Selection
from parsimony_core.boards.shapes import Metric
from parsimony_core.model.records import REFERENCE

Array = NDArray[np.float64]

FIELDS: dict[Metric, str] = {"net": "net_units", "churn": "churn", "added": "units_added"}


def divide(top: Array, bottom: Array) -> Array:
    """NaN where the divisor is not positive."""
    quotient = np.full(np.broadcast_shapes(top.shape, bottom.shape), np.nan)
    np.divide(top, bottom, out=quotient, where=bottom > 1e-9)
    return quotient


def known(figure: float) -> float | None:
    return None if math.isnan(figure) else float(figure)


def settle(figures: Array) -> Array:
    """Without the noise of summing in another order, which would break ties."""
    return figures.round(9) + 0.0


@dataclass(frozen=True)
class Quotients:
    """For each column, a sum over tasks divided by another. Every mean and ratio is one."""

    top: Array
    bottom: Array
    present: NDArray[np.bool_]

    @classmethod
    def mean(cls, values: Array) -> Self:
        return cls.ratio(values, np.ones_like(values))

    @classmethod
    def ratio(cls, top: Array, bottom: Array) -> Self:
        present = ~np.isnan(top + bottom)
        return cls(np.where(present, top, 0), np.where(present, bottom, 0), present)

    def values(self) -> Array:
        return divide(self.top.sum(0), self.bottom.sum(0))

    def tasks(self) -> list[int]:
        return list(map(int, self.present.sum(0)))


class Grid:
    """The sizes of a selection, with who may be ranked and the tasks that they share."""

    def __init__(self, selection: Selection, metric: Metric, shared: bool) -> None:
        self.agents = list(selection.records)
        self._shape = len(selection.tasks), len(self.agents)
        place = {task: index for index, task in enumerate(selection.tasks)}
        self._measured = [
            (place[record.task_id] * len(self.agents) + column, record)
            for column, records in enumerate(selection.records.values())
            for record in records
            if record.status == "measured"
        ]
        self._is_reference = np.array([agent == REFERENCE for agent in self.agents])
        self._hidden = np.zeros(len(selection.tasks), bool)

        has_size = ~np.isnan(self.means(FIELDS[metric]))
        self.covered = np.where(self._is_reference, 0, has_size.sum(0))
        self.eligible = (self.covered > 0) & (3 * self.covered >= self.covered.max())
        self.shared = has_size[:, self.eligible].all(1) & self.eligible.any()
        if shared:
            self._hidden = ~self.shared
        self.sizes = self.means(FIELDS[metric])

    def means(self, field: str, *, solved_only: bool = True) -> Array:
        """The mean of a record's field over each agent's attempts at each task."""
        entries = [
            (cell, value)
            for cell, record in self._measured
            if (not solved_only or record.outcome == "solved" or record.agent == REFERENCE)
            and (value := getattr(record, field)) is not None
        ]
        cells = np.array([cell for cell, _ in entries], np.intp)
        values = np.array([value for _, value in entries], float)
        size = math.prod(self._shape)
        sums, counts = (np.bincount(cells, x, size).astype(float) for x in (values, None))
        means = divide(sums, counts).reshape(self._shape)
        means[self._hidden] = np.nan
        return means

    def reference(self, values: Array) -> Array:
        """The reference fix's figure, wherever an agent has one to set against it."""
        fix = values[:, self._is_reference] if self._is_reference.any() else np.nan
        return np.where(np.isnan(values) | self._is_reference, np.nan, fix)

    def others(self) -> Array:
        """The mean size of the other ranked agents' solutions of each task."""
        ranked = Quotients.mean(np.where(self.eligible, self.sizes, np.nan))
        top, bottom = (x.sum(1, keepdims=True) - x for x in (ranked.top, ranked.bottom))
        return divide(top, bottom)

    def on_shared(self) -> Array:
        """The sizes on the shared tasks, for the agents that have every one."""
        complete = ~np.isnan(self.sizes[self.shared]).any(0)
        return np.where(self.shared[:, None] & complete, self.sizes, np.nan)
