"""Bradley-Terry strengths, from whose patch is smaller on each task that two agents solved."""

import numpy as np

from parsimony_core.boards.bootstrap import weights
from parsimony_core.boards.grid import Array, divide, settle

_NEWTON_STEPS = 100


def chances(sizes: Array) -> Array:
    """For each agent, the chance that its patch is smaller than an average agent's."""
    fitted: Array = _fit(_wins(sizes, np.ones((1, len(sizes)))))[0]
    return fitted


def resample_chances(sizes: Array, seed: int) -> Array:
    tasks, agents = sizes.shape
    draws = np.vstack([_fit(_wins(sizes, batch)) for batch in weights(tasks, seed, agents**2)])
    draws[:, contested(sizes).sum(0) < 2] = np.nan
    return draws


def contested(sizes: Array) -> Array:
    """1 where an agent and at least one other solved the task, else 0."""
    solved = ~np.isnan(sizes)
    return np.where(solved & (solved.sum(1, keepdims=True) > 1), 1.0, 0.0)


def _wins(sizes: Array, batch: Array) -> Array:
    """Draws by winners by losers. A tie is half a win each."""
    agents = sizes.shape[1]
    wins = np.zeros((len(batch), agents, agents))
    for agent, own in enumerate(sizes.T[:, :, None]):
        wins[:, agent] = batch @ ((own < sizes) + (own == sizes) / 2)
        wins[:, agent, agent] = 0
    return wins


def _fit(wins: Array) -> Array:
    """Maximum likelihood by Newton's method. Each agent also has one tie with an opponent of
    strength 0, without which one that never loses would have no finite strength."""
    games = wins + wins.transpose(0, 2, 1)
    won = wins.sum(2) + 0.5
    strengths = np.zeros(won.shape)
    diagonal = np.arange(won.shape[1])
    for _ in range(_NEWTON_STEPS):
        odds = np.exp(strengths)
        chance = odds[:, :, None] / (odds[:, :, None] + odds[:, None, :])
        anchor = odds / (odds + 1)
        expected = games * chance
        curvature = expected * (chance - 1)
        curvature[:, diagonal, diagonal] = anchor * (1 - anchor) - curvature.sum(2)
        step = np.linalg.solve(curvature, (won - expected.sum(2) - anchor)[:, :, None])[:, :, 0]
        longest = np.abs(step).max(1, keepdims=True, initial=0)
        strengths += step / np.maximum(longest, 1)
        if longest.max() < 1e-7:
            break
    played = games.any(2)
    average = divide((strengths * played).sum(1), played.sum(1))[:, None]
    return settle(np.where(played, 1 / (1 + np.exp(average - strengths)), np.nan))
