"""Bradley-Terry strengths, from whose patch is smaller on each task that two agents solved."""

from functools import cached_property

import numpy as np

from parsimony_core.boards.bootstrap import DRAWS, Bootstrap
from parsimony_core.boards.grid import Array, Indexes, by_group, settle, standing, where

_NEWTON_STEPS = 100
_REFITS = 12


class HeadToHead:
    """The fit to an array of tasks by agents. A tie is half a win each.

    Each agent also has one tie with an opponent of strength 0, without which one that never loses
    would have no finite strength.
    """

    def __init__(self, sizes: Array, start: Array | None = None) -> None:
        self._sizes = sizes
        solved = ~np.isnan(sizes)
        rivals = solved.sum(1, keepdims=True) - 1
        self.contested = solved & (rivals > 0)
        """Where an agent and at least one other solved the task."""

        lower, equal = standing(sizes)
        self._wins = np.where(solved, rivals - lower - (equal - 1) / 2, 0)
        self._present = self.contested.astype(float)
        self._games = self._present.T @ self._present
        np.fill_diagonal(self._games, 0)
        self._played = self.contested.any(0)
        self._strengths = np.zeros(sizes.shape[1]) if start is None else start.copy()
        self._maximise_likelihood()
        self.chances = self._chances(self._strengths)
        """For each agent, the chance that its patch is smaller than an average agent's."""

    def draws(self, bootstrap: Bootstrap) -> Array:
        """The chances in every draw, each one Newton step from the fit. Fitting every draw anew
        would take time in the cube of the number of agents."""
        shifts = bootstrap.sums(self._influence) - self._influence.sum(0)
        # The fixed ties fall either way too; else an unbeaten agent's chance would seem exact.
        bits = np.random.PCG64(bootstrap.seed + 1).random_raw((DRAWS, len(self._strengths)))
        shifts += (np.asarray(bits) % 2 - 0.5) @ self._sensitivity
        stretch = bootstrap.stretch(self.contested)
        return self._chances(self._strengths, self._centred(shifts) * stretch)

    def without(self, groups: Indexes) -> Array:
        """The chances with each group of tasks left out in turn. Only the groups that do most for
        the leader are fitted anew; the others keep the whole fit's chances."""
        guesses = self._strengths - by_group(self._influence, groups)
        leader = np.argmax(np.nan_to_num(self.chances))
        rivals = self._played & (np.arange(len(self._played)) != leader)
        leads = guesses[:, leader] - guesses[:, rivals].max(1, initial=-np.inf)
        found = np.tile(self.chances, (len(guesses), 1))
        for group in np.argsort(leads, kind="stable")[:_REFITS]:
            found[group] = HeadToHead(self._sizes[groups != group], self._strengths).chances
        return found

    def _maximise_likelihood(self) -> None:
        won = self._wins.sum(0) + 0.5
        for _ in range(_NEWTON_STEPS):
            expected = (self._games * self._pair_chances()).sum(1) + _logistic(self._strengths)
            step = np.linalg.solve(self._curvature(), won - expected)
            longest = np.abs(step).max(initial=0)
            self._strengths += step / max(longest, 1)
            if longest < 1e-7:
                break

    def _pair_chances(self) -> Array:
        odds = np.exp(self._strengths)
        chances: Array = odds[:, None] / (odds[:, None] + odds)
        return chances

    def _curvature(self) -> Array:
        chance, anchor = self._pair_chances(), _logistic(self._strengths)
        variance = self._games * chance * (1 - chance)
        curvature: Array = np.diag(anchor * (1 - anchor) + variance.sum(1)) - variance
        return curvature

    @cached_property
    def _sensitivity(self) -> Array:
        """How far one more win for each agent moves every strength."""
        return np.asarray(np.linalg.inv(self._curvature()), float)

    @cached_property
    def _influence(self) -> Array:
        """How far each task moves every strength."""
        # The product sets each agent against itself too, for half a win.
        expected = self._present * (self._present @ self._pair_chances().T - 0.5)
        influence: Array = (self._wins - expected) @ self._sensitivity
        return influence

    def _centred(self, strengths: Array) -> Array:
        average: Array = strengths[..., self._played].sum(-1, keepdims=True) / max(
            self._played.sum(), 1
        )
        return strengths - average

    def _chances(self, strengths: Array, shifts: Array | float = 0) -> Array:
        return settle(where(self._played, _logistic(self._centred(strengths) + shifts)))


def _logistic(strengths: Array) -> Array:
    chances: Array = (1 + np.tanh(strengths / 2)) / 2
    return chances
