"""Where a row's units went, and that its figures cover its own tasks."""

import pytest
from made_records import record, runs

from parsimony_core import FileResult
from parsimony_core.boards import build_boards, compare_agents
from parsimony_core.model.measurement import GROWTH, DefinitionChange


def parts(**units):
    return dict.fromkeys(GROWTH, 0) | units


def changed(path="a.py", language="python", old_path=None, **units):
    definitions = [DefinitionChange(name, "edited", 1, net) for name, net in units.items()]
    return FileResult(
        path=path, old_path=old_path, language=language, status="measured", definitions=definitions
    )


def grown(agent, task, files, **units):
    return record(agent, task, sum(units.values()), growth=parts(**units), files=files)


def rows(records, **options):
    return {row.agent: row for row in build_boards(records, **options)[0].rows}


RECORDS = [
    grown("a", 0, [changed(f=4, g=6), changed("x.go", "go", h=99)], guards=4, new_definitions=6),
    grown("a", 1, [changed("moved.py", old_path="a.py", f=1), changed("b.py", f=2)], other=3),
    grown("a", 2, [changed(f=50)], other=50),
    grown("b", 0, [changed(f=2)], guards=2),
    grown("b", 1, [changed(f=3)], other=3),
    grown("reference", 0, [changed(f=2)], other=2),
    grown("reference", 1, [changed(f=0)], guards=1, other=-1),
    record("reference", 2, None),
    grown("reference", 3, [changed(f=900)], other=900),
]


def test_parts_stand_beside_the_reference_fixs_on_the_same_tasks():
    growth = rows(RECORDS)["a"].growth
    assert (growth.tasks, growth.parts) == (2, parts(new_definitions=3, guards=2, other=1.5))
    assert growth.reference == parts(guards=0.5, other=0.5)
    assert growth.elsewhere == (6 + 2) / 2


def test_without_a_reference_fix_only_the_agents_own_parts_are_known():
    growth = rows(RECORDS[:3])["a"].growth
    assert (growth.tasks, sum(growth.parts.values())) == (3, pytest.approx(21))
    assert (growth.reference, growth.elsewhere) == (None, None)


def test_a_comparison_says_which_parts_make_the_difference():
    (pair,) = compare_agents(RECORDS, [("a", "b")])
    assert (pair.difference, pair.growth) == (4, parts(new_definitions=3, guards=1))


def test_records_without_the_figures_leave_them_unknown():
    records = runs(a=[1], b=[2], reference=[3])
    assert (rows(records)["a"].growth, rows(records)["a"].uncounted_lines) == (None, None)
    assert compare_agents(records, [("a", "b")])[0].growth is None


def test_churn_is_set_against_the_smallest_passing_patch_of_anyone():
    records = runs(a=[6, 6], hidden=[1, 9], reference=[5, 3])
    records.append(record("failed", 1, 1, "failed"))
    assert rows(records, agents=["a"])["a"].sizes.churn_multiple == 12 / 4


@pytest.mark.parametrize(
    ("rank_by", "mean", "median", "reference"),
    [("solved", 4, 3, 20), ("shared", 2, 2, 15), ("head-to-head", 2, 2, 15), ("all", 253, 5.5, 40)],
)
def test_every_size_covers_the_rows_own_tasks(rank_by, mean, median, reference):
    records = runs(a=[1, 3, 8, None], b=[5, 5, None, 5], reference=[10, 20, 30, 100])
    sizes = rows(records, rank_by=rank_by)["a"].sizes
    assert (sizes.mean, sizes.churn, sizes.median) == (mean, mean, median)
    assert (sizes.reference, sizes.vs_reference.difference) == (reference, mean - reference)


def test_uncounted_lines_include_attempts_that_have_no_size():
    records = [
        record("a", 0, 1, uncounted_lines=2),
        record("a", 1, None, status="out_of_scope", uncounted_lines=40),
        record("a", 2, None),
    ]
    assert rows(records)["a"].uncounted_lines == 42
    assert rows([*records, record("a", 3, 1)])["a"].uncounted_lines is None
