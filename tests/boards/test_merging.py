import pytest
from made_records import record, runs, save

from parsimony_core import ParsimonyError
from parsimony_core.boards import build_boards, merge_records


def merged(tmp_path, first, second):
    folders = save(tmp_path / "one", first), save(tmp_path / "two", second)
    return [(x.agent, x.attempts) for x in build_boards(merge_records(*folders))[0].rows]


def test_folders_on_the_same_tasks_merge(tmp_path, caplog):
    found = merged(tmp_path, runs(a=[1, 2], reference=[3, 3]), runs(b=[4, 5], reference=[3, 3]))
    assert found == [("a", 2), ("b", 2), ("reference", 2)]
    assert not caplog.text


@pytest.mark.parametrize("other", [runs(b=[1]), runs(b=[1, 2, 3]), [record("a", 7)]])
def test_other_task_sets_are_refused(tmp_path, other):
    with pytest.raises(ParsimonyError, match=r"task sets differ: .*one has 2 tasks, .*two has"):
        merged(tmp_path, runs(a=[1, 2]), other)


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("unit_rules", "unit rules"),
        ("grammar", "grammars"),
        ("settings_hash", "settings"),
        ("base_commit", "base commits of t0"),
    ],
)
def test_the_error_says_what_differs(tmp_path, field, words):
    first, second = [record("a", 0)], [record("b", 0, provenance={field: "odd"})]
    with pytest.raises(ParsimonyError, match=rf"the {words} differ: .*one, odd in .*two"):
        merged(tmp_path, first, second)
    with pytest.raises(ParsimonyError, match=f"the {words} differ"):
        build_boards(first + second)


def test_a_copy_counts_once_with_a_warning(tmp_path, caplog):
    assert merged(tmp_path, runs(a=[1, 2]), runs(a=[1, 2])) == [("a", 2)]
    assert caplog.messages == ["records given twice are counted once: 2 of a"]


@pytest.mark.parametrize("other", [record("a", 0, 2), record("a", 0, 1, "failed")])
def test_two_versions_of_one_attempt_are_refused(tmp_path, other):
    with pytest.raises(ParsimonyError, match="attempt 1 of a at t0 has two different records"):
        merged(tmp_path, [record("a", 0, 1)], [other])
