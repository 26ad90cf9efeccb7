import difflib
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import conformance

import parsimony_core
from parsimony_core import Limits, ParsimonyError, Scorer, Settings, measure_patch, measure_sources
from parsimony_core.measure.measurer import Measurer
from parsimony_core.model.changes import FileChange

LOOP = "def f(items):\n    result = 0\n    for item in items:\n        result = result + item\n    return result\n"  # noqa: E501
SUM = "def f(items):\n    return sum(items)\n"
ALPHA = "def alpha(a):\n    return a.x + 1\n"
BETA = "def beta(b):\n    if b:\n        print(b)\n"


def figures(measurement, language="python"):
    counts = measurement.languages[language]
    return counts.units_added, counts.units_deleted


def patch(path, old, new):
    lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    return "".join(difflib.unified_diff(*lines, f"a/{path}", f"b/{path}"))


@pytest.mark.parametrize("case", conformance("units"), ids=lambda case: case["name"])
def test_conformance_through_the_fast_path(case):
    result = measure_sources(case["before"], case["after"], case["path"])
    assert figures(result, case["language"]) == (case["units_added"], case["units_deleted"])


def test_a_loop_replaced_by_sum():
    result = measure_sources(LOOP, SUM, language="python")
    counts = result.languages["python"]
    assert (*figures(result), counts.net_units, counts.churn) == (3, 13, -10, 16)
    assert (counts.complexity_delta, counts.cognitive_delta, result.flags) == (-1, -1, [])


def test_a_reformatted_file_is_listed_as_a_measured_zero():
    result = measure_sources({"a.py": "x=1\n", "b.py": "y\n"}, {"a.py": "x = 1\n", "b.py": "y\n"})
    assert [(x.path, x.status, x.units_added) for x in result.files] == [("a.py", "measured", 0)]


@pytest.mark.parametrize("sides", [("x = 1\n", "x = f(1, 2\n"), ("x = f(1, 2\n", "x = 1\n")])
def test_a_file_that_does_not_parse_is_unknown_with_an_estimate(sides):
    result = measure_sources({"a.py": sides[0]}, {"a.py": sides[1], "b.py": "y = 2  # note\n"})
    counts = result.languages["python"]
    assert (result.status, counts.net_units, counts.churn) == ("parse_error", None, None)
    assert "a.py" in result.reason and "line 1" in result.reason
    assert counts.net_tokens == (4 if sides[0] == "x = 1\n" else -4) + 3


def test_a_fault_far_from_the_change_still_refuses_the_file():
    old = "def f():\n    print 'x'\n" + ALPHA
    assert measure_sources(old, old.replace("+ 1", "+ 2"), "a.py").status == "parse_error"


def test_languages_stay_apart_and_one_fault_harms_no_other():
    result = measure_sources({}, {"a.py": "x = 1\n", "b.go": "package p\nfunc {\n"})
    assert result.status == result.languages["go"].status == "parse_error"
    assert figures(result) == (3, 0)


def test_a_rename_within_a_family_is_an_edit():
    text = "function f(a) {\n  return a + 1;\n}\nf(2);\nf(3);\n"
    result = measure_sources({"a.js": text}, {"a.ts": text.replace("(a)", "(a: T)")})
    assert [*result.languages] == ["typescript"]
    assert (result.files[0].old_path, figures(result, "typescript")) == ("a.js", (1, 0))


@pytest.mark.parametrize(
    ("old", "new", "moved"),
    [
        ({"a.py": ALPHA + BETA}, {"a.py": BETA + ALPHA}, 16),
        ({"a.py": ALPHA + BETA, "b.py": "x\n"}, {"a.py": BETA, "b.py": "x\n" + ALPHA}, 16),
        ({"a.py": ALPHA + BETA}, {"a.py": BETA + ALPHA + "x = 1\n"}, 16),
        ({"a.py": "f(1)\ng(2)\n"}, {"a.py": "if a:\n    f(1)\n    g(3)\n"}, 0),
        ({"a.py": LOOP}, {"a.py": SUM}, 0),
    ],
)
def test_moved_units(old, new, moved):
    assert measure_sources(old, new).languages["python"].moved_units == moved


def test_test_units_are_apart_and_only_on_request():
    after = {"a.py": "x = 1\n", "tests/test_a.py": "f(x, y)\n", "vendor/tests/b.py": "y\n"}
    assert measure_sources({}, after).languages["python"].test_units_added is None
    counts = measure_sources({}, after, settings=Settings(count_tests=True)).languages["python"]
    assert (counts.net_units, counts.test_units_added, counts.test_units_deleted) == (3, 4, 0)


@pytest.mark.parametrize(
    ("limits", "status"),
    [
        (Limits(file_bytes=100), "too_large"),
        (Limits(file_nodes=100), "too_large"),
        (Limits(patch_bytes=100), "too_large"),
        (Limits(nesting=3), "too_large"),
        (Limits(parse_seconds=1e-9), "timeout"),
    ],
)
def test_each_limit_is_adjustable_and_named(limits, status):
    change = patch("a.js", "x;\n", "if (a) {" * 5 + "f(1, 2);\n" * 2000 + "}" * 5 + "\n")
    assert measure_patch(change, {"a.js": "x;\n"}).status == "measured"
    result = measure_patch(change, {"a.js": "x;\n"}, settings=Settings(limits=limits))
    assert result.status == status and "limits." in result.reason


@pytest.mark.parametrize("text", ["a => " * 5000, "if (a) b; else " * 5000], ids=["lambda", "else"])
def test_endless_chains_are_too_large(text):
    assert measure_sources(text + "c;", "", "a.js").status == "too_large"


def test_threads_share_a_scorer_with_a_small_cache():
    bases = [{"a.py": ALPHA + BETA + f"x = {n}\n"} for n in range(4)]
    work = [
        (patch("a.py", base["a.py"], base["a.py"].replace("a.x", "a" + ".y" * n)), base)
        for n in range(1, 30)
        for base in bases
    ]
    scorer = Scorer(cache_bytes=400)
    with ThreadPoolExecutor(8) as threads:
        results = [*threads.map(lambda item: scorer.measure_patch(*item), work)]
    assert [*map(figures, results)] == [(n, 1) for n in range(1, 30) for _ in bases]


def test_two_texts_need_a_language():
    with pytest.raises(ParsimonyError, match="`path` or `language`"):
        measure_sources("a", "b")


def test_every_public_name_loads():
    assert "measure_sources" in parsimony_core.__all__
    assert all(getattr(parsimony_core, name) is not None for name in parsimony_core.__all__)


def test_a_statement_moved_between_twins_counts_as_on_whole_files():
    twin = "def f(a):\n    g(a)\n    if a:\n        h(a, 1)\n        k()\n    return a\n"
    new = twin.replace("        k()\n", "") + twin + twin.replace("k()\n", "k()\n        k()\n")
    change = [FileChange("a.py", "a.py", (twin * 3).encode(), new.encode())]
    assert Measurer().measure(change) == Measurer(whole=True).measure(change)


def test_a_statement_that_moves_while_a_copy_of_its_body_stays():
    guard, rest = "if t == BAD:\n    return a\n", "if p:\n    use(p, q, r)\n    return p\n"
    old, new = guard + rest, guard.replace("t == BAD", "a.skip") + rest + guard
    change = [FileChange("a.py", "a.py", old.encode(), new.encode())]
    assert Measurer().measure(change) == Measurer(whole=True).measure(change)
    assert Measurer().measure(change).languages["python"].moved_units > 0
