import itertools

import numpy as np
import pytest
from made_records import runs
from scipy import optimize, special, stats
from simulate_boards import SKILLS, simulate

from parsimony_core.boards import bootstrap, build_boards, compare_agents
from parsimony_core.boards.head_to_head import HeadToHead
from parsimony_core.boards.tradeoffs import front, spearman


def test_spearman_agrees_with_scipy_on_ties():
    points = np.random.default_rng(0).integers(0, 6, (25, 2))
    found = spearman(points.tolist())
    assert (found.rho, found.n) == (pytest.approx(stats.spearmanr(*points.T).statistic), 25)


@pytest.mark.parametrize("points", [[], [(1, 2), (2, 3)], [(1, 5), (2, 5), (3, 5)]])
def test_spearman_can_be_unknown(points):
    assert spearman(points).rho is None


def test_a_board_correlates_size_with_solve_rate_whichever_way_is_up():
    records = runs(a=[1, None, None], b=[2, 2, None], c=[3, 3, 3])
    for rank_by in ("solved", "head-to-head"):
        (board,) = build_boards(records, rank_by=rank_by)
        assert board.spearman.rho == pytest.approx(1)
        assert all(row.on_front for row in board.rows)


def test_the_front_keeps_equals_and_drops_the_beaten():
    points = {"a": (1, 5), "twin": (1, 5), "worse": (1, 6), "b": (3, 2), "beaten": (4, 3)}
    assert [name for name, on in front(points).items() if on] == ["a", "twin", "b"]


def test_bradley_terry_agrees_with_a_general_optimiser():
    random = np.random.default_rng(1)
    sizes = (random.integers(0, 6, (40, 5)) + np.arange(5)).astype(float)
    sizes[:, 0] = -1  # never loses
    sizes[random.random(sizes.shape) < 0.3] = np.nan

    def loss(strengths):
        total = (special.log_expit(strengths) + special.log_expit(-strengths)).sum() / 2
        for a, b in itertools.permutations(range(5), 2):
            wins = sum(1 if x < y else 0.5 for x, y in sizes[:, [a, b]] if x <= y)
            total += wins * special.log_expit(strengths[a] - strengths[b])
        return -total

    best = optimize.minimize(loss, np.zeros(5)).x
    assert HeadToHead(sizes).chances == pytest.approx(special.expit(best - best.mean()), abs=1e-4)


def test_on_normal_data_the_intervals_are_students():
    first, second = np.random.default_rng(2).normal(500, 100, (2, 400)).astype(int)
    records = runs(a=first.tolist(), b=second.tolist())
    (board,) = build_boards(records, agents=["a"])
    (pair,) = compare_agents(records, [("a", "b")])
    for found, test in [
        (board.rows[0].interval, stats.ttest_1samp(first, 0)),
        (pair.interval, stats.ttest_rel(first, second)),
    ]:
        low, high = test.confidence_interval()
        assert found == pytest.approx((low, high), abs=(high - low) / 12)


def test_a_ratios_interval_agrees_with_scipys_paired_bootstrap():
    own, fix = np.random.default_rng(3).integers(50, 150, (2, 400))
    (board,) = build_boards(runs(a=own.tolist(), reference=fix.tolist()), rank_by="reference-ratio")
    low, high = stats.bootstrap(
        (own, fix), lambda a, b, axis: a.sum(axis) / b.sum(axis), paired=True, random_state=0
    ).confidence_interval
    assert board.rows[0].interval == pytest.approx((low, high), abs=(high - low) / 12)


def test_all_agents_get_the_same_draws():
    sizes = np.random.default_rng(4).integers(0, 1000, 50)
    (board,) = build_boards(runs(a=sizes.tolist(), b=(sizes + 1).tolist()))
    assert [row.rank_interval for row in board.rows] == [(1, 1), (2, 2)]
    assert np.subtract(board.rows[1].interval, board.rows[0].interval) == pytest.approx([1, 1])


def test_one_huge_patch_leaves_the_rank_open():
    (board,) = build_boards(runs(a=[1] * 39 + [900], b=[5] * 40))
    assert [(x.agent, x.rank_interval) for x in board.rows] == [("b", (1, 2)), ("a", (1, 2))]


@pytest.mark.parametrize("rank_by", ["solved", "head-to-head"])
def test_one_task_gives_no_interval_and_no_firm_rank(rank_by):
    (board,) = build_boards(runs(a=[1], b=[2]), rank_by=rank_by)
    assert [(x.interval, x.rank_interval) for x in board.rows] == [(None, (1, 2))] * 2


def test_draws_do_not_depend_on_their_batches(monkeypatch):
    records = runs(a=[task**2 for task in range(20)])
    whole = build_boards(records)
    monkeypatch.setattr(bootstrap, "_CELLS", 600)
    assert build_boards(records) == whole


def test_intervals_cover_and_head_to_head_orders_better_under_heavy_tails():
    found = simulate(SKILLS["equal"], tasks=100, trials=30, seed=0)
    by_mean = found.pop("Mean: pairs in the true order")
    assert found.pop("Summary: pairs in the true order") > by_mean + 0.1
    assert min(found.values()) >= 0.9
