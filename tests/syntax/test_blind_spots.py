"""The table of what the count cannot see, in docs/units.md, holds in each of its languages."""

import re
from pathlib import Path

import pytest

from parsimony_core import measure_sources
from parsimony_core.hooks.registry import languages
from parsimony_core.testing.suite import read_suite

PAGE = (Path(__file__).parents[2] / "docs/units.md").read_text("utf-8")
ROWS = re.findall(r"(?m)^\| ([^|]+) \| `(.+)` \| `(.+)` \| (.+) \| (reshaped|nothing) \|$", PAGE)
CASES = [
    pytest.param(language, before, after, shown, id=f"{language.name}: {change}")
    for change, before, after, names, shown in ROWS
    for language in languages()
    if names == "all" or language.name in names.split(", ")
]


def test_every_row_is_tried():
    table = PAGE.partition("## What the count cannot see")[2].partition("\n## ")[0]
    assert len({case.values[1:] for case in CASES}) == table.count("\n| ") - 1


@pytest.mark.parametrize(("language", "before", "after", "shown"), CASES)
def test_row(language, before, after, shown):
    suite, path = read_suite(language), "src/a" + language.extensions[0]
    place = "import" if before.startswith("import") else "call"
    old, new = ({path: suite.framed(place, code + "\n ")} for code in (before, after))
    (file,) = measure_sources(old, new).files
    assert (file.units_added, file.units_deleted) == (0, 0)
    assert bool(file.reshaped) == (shown == "reshaped")
