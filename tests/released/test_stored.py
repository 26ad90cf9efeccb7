"""What the first release stored opens whole. It wrote stored/out and stored/history.json."""

import json
from pathlib import Path

import msgspec
import pytest
from released.surface import SCORE, make_shop, run
from support import parsimony

from parsimony_core import read_records, scored_attempts

NET = {"terse": 3.0, "wordy": 4.5, "reference": 3.0}


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    make_shop(tmp_path)
    monkeypatch.chdir(tmp_path)


def holds(new, old):
    """Whether all of `old` is in `new`, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_field_of_a_record_is_read_and_a_newer_one_is_unknown():
    stored = [*map(json.loads, Path("out/records.jsonl").read_text().splitlines())]
    read = json.loads(msgspec.json.encode(list(read_records("out"))))
    assert holds(read, stored)
    for new, old in zip(read, stored, strict=True):
        assert [key for key in new.keys() - old.keys() if new[key] == 0] == []


def test_the_folder_gives_its_board_and_its_patches():
    (board,) = json.loads(run("board out --format json"))["boards"]
    assert {row["agent"]: row["value"] for row in board["rows"]} == NET
    assert len(list(scored_attempts("out"))) == 9


def test_the_folder_and_its_receipts_verify_until_one_is_changed():
    done = parsimony("verify", "out", "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr

    receipts = Path("out/receipts-reference.jsonl")
    receipts.write_text(receipts.read_text().replace("rejected", "verified"))
    assert parsimony("verify", "out", "--jobs", 1).returncode == 1


def test_scoring_into_the_folder_carries_on():
    (board,) = json.loads(run(f"{SCORE} --format json"))["boards"]
    assert {row["agent"]: row["value"] for row in board["rows"]} == NET
    rows = json.loads(run("economics out --format json"))["rows"]
    assert {row["agent"]: row["usd_per_verified_fix"] for row in rows} == {
        "terse": 0.5,
        "wordy": 1.5,
    }


def test_the_folder_and_the_history_make_a_site():
    run("site out history.json -o site")
    published = b"".join(path.read_bytes() for path in Path("site").rglob("*.*"))
    assert b"wordy" in published
    assert b"Change 2" in published
