import pytest
from support import as_bytes, conformance

from parsimony_core import Unmeasured, measure_patch

CASES = pytest.mark.parametrize("case", conformance("patches"), ids=lambda case: case["name"])
APPLIED = {
    "git": ("exact", "offset"),
    "git-recount": ("repaired",),
    "repair": ("repaired",),
    "gnu-patch": ("fuzzy", "exact"),
    None: ("repaired",),
}
# These hold a file whose content the patch does not give.
ONLY_PYTHON = ("binary-without-data", "submodule-new")


@CASES
def test_files_after(case, patched):
    def matters(path):
        return path.endswith(".py") or case["name"] not in ONLY_PYTHON

    if not case["expect"]["measured"]:
        with pytest.raises(Unmeasured) as raised:
            patched(case["patch"], case["files"])
        assert raised.value.status == (
            "no_patch" if case["name"] == "not-a-diff" else "apply_error"
        )
        return
    files, applied = patched(case["patch"], case["files"], matters)
    after = case["after"] or {p: t.replace("w * h", "abs(w * h)") for p, t in case["files"].items()}
    assert files == {p: as_bytes(t) for p, t in after.items() if t is not None and matters(p)}
    assert applied in APPLIED[case["applies_with"]]


@CASES
def test_counts(case):
    result = measure_patch(case["patch"], {p: as_bytes(t) for p, t in case["files"].items()})
    found = {"measured": result.status == "measured"}
    if counts := found["measured"] and result.languages["python"]:
        found |= {"units_added": counts.units_added, "units_deleted": counts.units_deleted}
    assert found == case["expect"]
