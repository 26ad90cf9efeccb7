"""Retries, redirects and the cache, through a data set on a hub."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from time import time

import pytest

from parsimony_core import ParsimonyError, cache_folder
from parsimony_remote import parsimony_fetch

FILE = "data/test-00000-of-00001.parquet"


def publish(host, files, repo="acme/set", revision="main", sha="c0ffee", listed=True):
    about = {"sha": sha} | ({"siblings": [{"rfilename": x} for x in files]} if listed else {})
    host.files[f"/hub/api/datasets/{repo}/revision/{revision}"] = json.dumps(about)
    host.files |= {f"/hub/datasets/{repo}/resolve/{sha}/{x}": text for x, text in files.items()}


def fetch(location="hf:acme/set", offline=False):
    folder = parsimony_fetch(location, offline)
    files = (file for file in folder.rglob("*") if file.is_file())
    return folder.name, {file.relative_to(folder).as_posix(): file.read_text() for file in files}


@pytest.mark.parametrize(
    ("split", "name", "wanted", "others"),
    [
        ("", "set", [FILE], ["data/dev-00000-of-00001.parquet", "README.md", "x.json"]),
        (":test", "set", ["data/default/test-00000-of-00001.parquet"], ["data/hard/test.parquet"]),
        (":go", "set-go", [f"data/go-0000{n}-of-00002.parquet" for n in (0, 1)], [FILE]),
        (":js", "set-js", ["js/a__b_dataset.jsonl"], ["go/c__d_dataset.jsonl"]),
        ("", "set", ["rows.csv"], [".gitattributes"]),
    ],
)
def test_only_the_split_is_downloaded(host, split, name, wanted, others):
    publish(host, dict.fromkeys(wanted + others, "rows"))
    assert fetch(f"hf:acme/set{split}") == (name, dict.fromkeys(wanted, "rows"))


@pytest.mark.parametrize("name", ["hf:verified", "swe-bench-verified", "SWE-bench_Verified"])
def test_a_short_name_with_a_revision(host, name):
    publish(host, {FILE: "rows"}, "SWE-bench/SWE-bench_Verified", "refs/pr/1", listed=False)
    assert fetch(f"{name}@refs/pr/1") == ("SWE-bench_Verified", {FILE: "rows"})


def test_a_set_split_by_language_comes_whole(host):
    files = {f"data/{split}-00000-of-00001.parquet": split for split in ("go", "js")}
    publish(host, files, "SWE-bench-Live/MultiLang")
    assert fetch("hf:multilang") == ("MultiLang", files)


@pytest.mark.parametrize(
    "location", ["tasks.jsonl", "verified", "C:\\runs", "s3://x", "swe-bench/x"]
)
def test_other_names_are_left_alone(location):
    assert parsimony_fetch(location, False) is None


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("hf:acme/set", "choose a split.* from dev, train"),
        ("hf:acme/set:lite", "choose a split"),
        ("hf:acme/other", "no such data set"),
        ("hf:acme/set@v9", "no such data set or revision"),
        ("hf:verifeid", "one of swe-bench, verified"),
        ("hf:acme/../x", "write hf:ORG/NAME"),
        ("live:", "write live:"),
    ],
)
def test_a_wrong_name_is_explained(host, location, message):
    publish(host, {"dev.jsonl": "", "train.jsonl": ""})
    with pytest.raises(ParsimonyError, match=message):
        fetch(location)


def test_the_hosts_names_cannot_leave_the_cache(host):
    publish(host, {"../../../../../test.jsonl": "rows"})
    with pytest.raises(ParsimonyError, match="it is not downloaded"):
        fetch()


def test_passing_faults_are_retried_and_retry_after_is_honoured(host, waits):
    publish(host, {FILE: "many rows"})
    date = formatdate(time() + 200, usegmt=True)
    host.faults[FILE] = [
        (429, {"Retry-After": "7"}),
        "cut",
        (503, {}),
        (403, {"Retry-After": date}),
    ]
    assert fetch()[1] == {FILE: "many rows"}
    assert waits[:3] == [7, 2, 4] and 8 < waits[3] <= 200


@pytest.mark.parametrize(
    ("fault", "tries", "message"),
    [
        ("cut", 5, "cannot download .*check HF_ENDPOINT"),
        ((429, {}), 5, "HTTP 429"),
        ((429, {"Retry-After": "86400"}), 1, "a pause of 86400 s"),
        ((403, {}), 1, "HTTP 403.*set HF_TOKEN"),
    ],
)
def test_a_lasting_fault_ends_and_leaves_no_copy(host, waits, fault, tries, message):
    publish(host, {FILE: "many rows"})
    host.faults[FILE] = [fault] * 9
    with pytest.raises(ParsimonyError, match=message):
        fetch()
    assert host.asked(FILE) == tries
    with pytest.raises(ParsimonyError, match="run once without --offline"):
        fetch(offline=True)


def test_a_silent_host_times_out(host, waits, monkeypatch):
    with type(host)(None) as silent:  # it listens, and never answers
        monkeypatch.setenv("HF_ENDPOINT", silent.url)
        monkeypatch.setattr("parsimony_remote.web.TIMEOUT", 0.02)
        with pytest.raises(ParsimonyError, match="timed out"):
            fetch()


def test_the_token_goes_only_to_the_hub(host, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    publish(host, {FILE: ""})
    with type(host)(None) as storage:
        threading.Thread(target=storage.serve_forever, args=[0.01], daemon=True).start()
        storage.files["/blob"] = "rows"
        host.faults[FILE] = [(307, {"Location": "/moved"})]
        host.faults["/moved"] = [(302, {"Location": f"{storage.url}/blob"})]
        assert fetch()[1] == {FILE: "rows"}
        storage.shutdown()
    assert [headers["Authorization"] for _, headers in host.requests] == ["Bearer made-up"] * 3
    assert [headers["Authorization"] for _, headers in storage.requests] == [None]


def test_a_change_is_seen_online_and_the_old_copy_stays_whole(host):
    publish(host, {FILE: "first"})
    first = parsimony_fetch("hf:acme/set", False)
    assert parsimony_fetch("hf:acme/set", False) == first
    assert host.requests[-1][1]["If-None-Match"]
    publish(host, {FILE: "second"}, sha="decaf")
    assert fetch(offline=True)[1] == {FILE: "first"}
    assert fetch()[1] == fetch(offline=True)[1] == {FILE: "second"}
    assert (first / FILE).read_text() == "first"


def test_a_damaged_cache_is_never_served(host):
    publish(host, {FILE: "rows"})
    (parsimony_fetch("hf:acme/set", False) / FILE).write_text("edited")
    with pytest.raises(ParsimonyError, match="no whole copy"):
        fetch(offline=True)
    assert fetch()[1] == {FILE: "rows"}


def test_several_runs_share_the_cache(host):
    publish(host, {FILE: "rows"})
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fetch, ["hf:acme/set"] * 8)) == [("set", {FILE: "rows"})] * 8
    assert len(list((cache_folder() / "downloads/folders").iterdir())) == 1
