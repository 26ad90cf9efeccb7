import random

import msgspec
import pytest
from made_records import record, runs, unmentioned

from parsimony_core.boards import Standings


def in_language(language, records, scale=1):
    return [
        msgspec.structs.replace(
            x,
            language=language,
            task_id=f"{language}-{x.task_id}",
            net_units=x.net_units and x.net_units * scale,
        )
        for x in records
    ]


def random_runs(seed):
    chance = random.Random(seed)
    return runs(
        **{
            agent: [chance.choice([None, *range(-3, most)]) for _ in range(25)]
            for agent, most in {"a": 10, "b": 15, "c": 30, "reference": 12}.items()
        }
    )


def summary(records, **options):
    (found,) = Standings(records, **options).summaries()
    return found


def test_scaling_one_languages_units_changes_nothing():
    go = in_language("go", random_runs(0))
    plain, scaled = (summary(go + in_language("php", random_runs(1), x)) for x in (1, 1000))
    assert [row.agent for row in plain.rows] == ["a", "b", "c"]
    assert all(row.interval and row.ratio_interval for row in plain.rows)
    assert plain == scaled


def test_a_worked_summary():
    found = summary(
        in_language("go", runs(a=[1, 1, 1], b=[3, 3, 3]))
        + in_language("php", runs(a=[3000, 5], b=[1000, None]))
    )
    first, second = found.rows
    assert (found.languages, found.tasks) == (["go", "php"], 5)
    assert (first.agent, first.rank, first.value_tasks, second.solve_rate) == ("a", 1, 4, 0.8)
    # On each task's own scale, a has 0.5 three times and 1.5 once.
    assert (first.ratio, second.ratio) == pytest.approx((3 / 5, 5 / 3))
    assert first.head_to_head + second.head_to_head == pytest.approx(1)
    go, php = first.languages.values()
    assert (go.tasks, go.ratio, php.tasks, php.ratio) == pytest.approx((3, 1 / 3, 1, 3))
    assert go.head_to_head > 0.5 > php.head_to_head


def test_an_agent_is_unknown_in_a_language_that_it_did_not_try():
    go, php = runs(a=[1, 2], b=[2, 3], c=[5, 5]), runs(a=[1], b=[2])
    last = summary(in_language("go", go) + in_language("php", php)).rows[-1]
    assert (last.agent, last.rank, last.solve_rate) == ("c", 3, 2 / 3)
    assert msgspec.structs.astuple(last.languages["php"]) == (0, None, None)


def test_patches_of_no_size_tie_and_have_no_ratio():
    found = summary([x for name in "xy" for x in in_language(name, runs(a=[0], b=[0]))])
    assert [(x.rank, x.head_to_head, x.ratio) for x in found.rows] == [(1, 0.5, None)] * 2


def test_one_agent_has_nobody_to_be_compared_with():
    (row,) = summary([x for name in "xy" for x in in_language(name, runs(a=[1]))]).rows
    assert row.rank is None
    assert "in common" in row.reason


def test_a_summary_needs_attempts_in_two_languages_of_one_benchmark():
    records = runs(a=[1], b=[2])
    records += in_language("go", [record("reference", 0), unmentioned("a", 0)])
    records.append(record("a", 0, benchmark="other", language="php"))
    assert Standings(records).summaries() == []
