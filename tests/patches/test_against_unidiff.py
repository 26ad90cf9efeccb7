"""unidiff is a second opinion on where a patch's files and hunks lie, and a form of input."""

import pytest
from support import as_bytes, commit, conformance, git, write
from unidiff import PatchSet, UnidiffParseError

from parsimony_core import measure_patch
from parsimony_core.patches.sections import split_sections

CASES = {case["name"]: case for case in conformance("patches")}
# unidiff drops lines of these without a word.
MISREAD = ("counts-too-small", "hunk-header-without-numbers")


def is_read(name):
    try:
        return bool(PatchSet(CASES[name]["patch"])) and name not in MISREAD
    except UnidiffParseError:
        return False


READ = pytest.mark.parametrize("name", [*filter(is_read, CASES)])


def assert_same_hunks(patch):
    ours = [
        [(x.old_start, x.new_start, *x.as_counted(last=True)[1:3]) for x in section.hunks]
        for section in split_sections(patch)
    ]
    theirs = [
        [(x.source_start, x.target_start, side(x, "-"), side(x, "+")) for x in file]
        for file in PatchSet(patch)
    ]
    assert ours == theirs


def side(hunk, mark):
    lines = []
    for line, after in zip(hunk, [*hunk[1:], None], strict=True):
        if line.line_type in (" ", mark):
            unended = after is not None and after.line_type == "\\"
            lines.append(as_bytes(line.value.removesuffix("\n") + "\n" * (not unended)))
    return lines


@READ
def test_the_splitter_finds_the_same_hunks(name):
    assert_same_hunks(CASES[name]["patch"])


@READ
def test_a_patch_set_measures_as_its_text(name):
    patch, files = CASES[name]["patch"], CASES[name]["files"]
    assert measure_patch(PatchSet(patch), files) == measure_patch(patch, files)


@pytest.mark.parametrize("context", ["-U0", "-U3"])
def test_renames_modes_and_missing_final_newlines(tmp_path, context):
    long = "".join(f"v{n} = {n}\n" for n in range(20))
    before = {"moved.py": long, "same.py": "s = 1\n", "run.py": "r\n", "gone.py": "g", "e.py": ""}
    before |= {"ends.py": "a\nb", "will end.py": "c", "é.py": "d\r\n"}
    commit(tmp_path, before)
    after = {"moved.py": None, "to/here.py": long + "x", "same.py": None, "to/same.py": "s = 1\n"}
    after |= {"gone.py": None, "e.py": None, "new.py": "n", "ends.py": "z\nb"}
    write(tmp_path, after | {"will end.py": "c\n", "é.py": "d\r\ne"})
    (tmp_path / "run.py").chmod(0o755)
    (tmp_path / "link.py").symlink_to("run.py")
    git(tmp_path, "add", "-A")
    patch = git(tmp_path, "diff", "--cached", "-M", context)
    assert_same_hunks(patch)
    found = measure_patch(PatchSet(patch), before)
    assert found == measure_patch(patch, before)
    assert (found.languages["python"].units_added, found.languages["python"].churn) == (4, 6)
