"""Seeded comparisons with real git and GNU patch, and a fuzz test."""

import random
import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from support import as_bytes, commit, conformance, git, write

from parsimony_core import Unmeasured

LINES = [
    "",
    " ",
    "a",
    "b",
    "\tc",
    "-- x",
    "++ y",
    "@@ z",
    "\\ w",
    "é",
    "\udce9",
    "d\r",
    "\f",
    "```",
]
NAMES = ["a.py", "p/b.py", "p/q/c d.py", "p/é.py", 'p/"e".py', "a/f.py", "p/x b/g.py"]


def random_lines(chance, most):
    return [
        chance.choice([*LINES, f"n = {chance.random()}"]) for _ in range(chance.randint(0, most))
    ]


def edited(chance, lines):
    lines = list(lines)
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(lines))
        lines[at : at + chance.randint(0, 3)] = random_lines(chance, 3)
    return lines


def text(lines, end="\n"):
    return as_bytes("\n".join(lines) + end * bool(lines))


def random_change(chance, folder):
    """Files before and after: edited, added, deleted, renamed and copied."""
    old = {name: random_lines(chance, 60) for name in chance.sample(NAMES, 4)}
    new = {name: edited(chance, lines) for name, lines in old.items() if chance.random() < 0.8}
    for name in chance.sample(NAMES, 2):
        new[name] = edited(chance, chance.choice([[], *old.values()]))
    return [
        {
            f"{folder}/{name}": text(lines, chance.choice(["\n", "\n", ""]))
            for name, lines in side.items()
        }
        for side in (old, new)
    ]


@pytest.mark.parametrize("seed", range(2))
def test_a_diff_made_by_git_gives_the_same_files(seed, tmp_path, patched):
    chance, old, new = random.Random(seed), {}, {}
    for folder in range(40):
        before, after = random_change(chance, folder)
        old, new = old | before, new | after
    commit(tmp_path, old)
    commit(tmp_path, dict.fromkeys(old) | new)
    for options in ("--no-renames", "-M", "-C -C", "-B -M", "-U1", "-U9", "--no-prefix"):
        patch = git(tmp_path, "diff", *options.split(), "HEAD~", "HEAD")
        expected = "repaired" if options == "--no-prefix" else "exact"
        assert patched(patch, old) == (new, expected), options
        assert patched(patch.rstrip(" \n"), old)[0].keys() == new.keys()
    write(tmp_path, {".git/info/attributes": "* binary\n"})
    assert patched(git(tmp_path, "diff", "--binary", "HEAD~", "HEAD"), old) == (new, "exact")


def by_the_tools(patch, folder, name):
    for command in ("git apply", "patch --batch --forward --fuzz=5 -p1"):
        run = subprocess.run(
            command.split(), input=as_bytes(patch), cwd=folder, capture_output=True
        )
        if not run.returncode:
            return (folder / name).read_bytes()
    return None


def has_gnu_patch():
    return shutil.which("patch") and "GNU" in subprocess.getoutput("patch --version")


@pytest.mark.skipif(not has_gnu_patch(), reason="needs GNU patch")
def test_hunks_land_where_the_tools_put_them(tmp_path, patched):
    """The base has drifted, and its lines repeat, so most hunks have several near matches."""
    chance, seen = random.Random(0), set()

    def drift(lines):
        return [str(len(line)) for line in edited(chance, [" " * int(line) for line in lines])]

    old = {f"f{n}": [chance.choice("0123456") for _ in range(50)] for n in range(150)}
    commit(tmp_path, {name: text(lines) for name, lines in old.items()})
    write(tmp_path, {name: text(drift(lines)) for name, lines in old.items()})
    for patch in re.split("(?m)^(?=diff --git)", git(tmp_path, "diff"))[1:]:
        name = patch.split()[2].removeprefix("a/")
        write(tmp_path, base := {name: text(drift(old[name]))})
        files, applied = {name: None}, None
        with suppress(Unmeasured):
            files, applied = patched(patch, base)
        assert files[name] == by_the_tools(patch, tmp_path, name), (patch, base)
        seen.add(applied)
    assert seen == {"exact", "offset", "fuzzy", None}


def test_damage_never_gives_a_traceback(patched):
    chance, cases, statuses = random.Random(0), conformance("patches"), set()
    lines = [line for case in cases for line in case["patch"].split("\n")]
    scraps = [*'"\\/ \t\r\n\0@+-,0', "..", "9" * 11, "9" * 5000, "\ud800", "/dev/null", "\\377"]
    for _ in range(3000):
        case = chance.choice(cases)
        parts = case["patch"].split("\n")
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(parts) or 1)
            line = "".join(parts[at : at + 1])
            cut = chance.randint(0, len(line))
            scratched = line[:cut] + chance.choice(scraps) + line[cut + chance.randint(0, 3) :]
            swaps = [[], [line, line], [chance.choice(lines), line], [scratched], [line[:cut]]]
            parts[at : at + 1] = chance.choice(swaps)
        try:
            statuses.add(patched("\n".join(parts), case["files"])[1])
        except Unmeasured as refusal:
            statuses.add(refusal.status)
    assert statuses >= {"exact", "offset", "repaired", "fuzzy", "no_patch", "apply_error"}
