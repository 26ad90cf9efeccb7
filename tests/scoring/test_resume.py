"""Faults and resuming, with real processes."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from support import write

TASKS = [f"t{n}" for n in range(8)]


@pytest.fixture
def toy(bench):
    """Eight tasks; the seventh attempt waits while the file `log.pause` exists."""
    bench.tasks({task: bench.append(f"y = {task}", "pkg/a.toy") for task in TASKS})
    texts = {task: f"mark_{task}" + " + pause" * (task == "t6") for task in TASKS}
    bench.run("alpha", {task: bench.append(text, "pkg/a.toy") for task, text in texts.items()})
    return bench


def start_paused(bench):
    write(bench.folder, {"log.pause": ""})
    command = [sys.executable, "-m", "parsimony_core", *bench.arguments("alpha", "-j", "1")]
    process = subprocess.Popen(
        command, env=os.environ | bench.env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    journal = bench.folder / "out/journal.txt"
    while not (bench.log.exists() and "t6" in bench.log.read_text() and journal.stat().st_size):
        assert process.poll() is None
        time.sleep(0.02)
    return process


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_to_the_same_bytes(toy, how):
    process = start_paused(toy)
    process.send_signal(how)
    assert b"Traceback" not in process.communicate()[1] and process.returncode
    (toy.folder / "log.pause").unlink()
    with (toy.folder / "out/journal.txt").open("ab") as journal:
        journal.write(b"0123abcd a torn line")
    toy.measured()
    toy.score("alpha")
    assert "mark_t0" not in (again := toy.measured()) and "mark_t6" in again
    toy.score("alpha", "-j", "2", out="unbroken")
    assert toy.stored() == toy.stored("unbroken")


def test_a_full_disk_loses_nothing(toy):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    failed = toy.score("alpha", "-j", "1", code=2, preexec_fn=small_files)
    assert "the same command goes on" in failed.stderr
    toy.measured()
    toy.score("alpha")
    assert "mark_t0" not in toy.measured()
    toy.score("alpha", out="unbroken")
    assert toy.stored() == toy.stored("unbroken")


def test_a_second_command_on_one_folder_waits(toy):
    first = start_paused(toy)
    second = subprocess.Popen(first.args, env=os.environ | toy.env, stderr=subprocess.PIPE)
    assert b"waiting" in second.stderr.readline()
    (toy.folder / "log.pause").unlink()
    assert b" 0 distinct patches measured" in second.communicate()[1]
    first.communicate()
    assert (first.returncode, second.returncode, len(toy.records())) == (0, 0, 16)


def test_only_what_changed_is_measured_again(toy):
    toy.score("alpha")
    everything = toy.measured()
    toy.run("beta", {"t0": toy.append("mark_b", "pkg/a.toy")})
    toy.score("alpha", "beta")
    assert toy.measured() == {"mark_b"}
    toy.run("beta", {"t0": toy.append("mark_c = 1", "pkg/a.toy")}, failed=["t0"])
    assert "no longer has the records of" in toy.score("beta").stderr
    record = toy.records()["beta", "t0", 1]
    assert (toy.measured(), record["net_units"], record["outcome"]) == ({"mark_c"}, 3, "failed")
    toy.score("alpha", env={"TOY_VERSION": "2"})
    assert toy.measured() == everything
    write(toy.folder, {"settings.toml": 'exclude = ["pkg/"]'})
    toy.score("alpha", "--config", "settings.toml")
    assert {record["status"] for record in toy.records().values()} == {"out_of_scope"}


def test_a_crash_or_a_hang_costs_one_attempt_and_is_tried_again(bench):
    fixes = {"a": "y", "b": "y", "c": "crash"}
    bench.tasks({task: bench.append(text, "pkg/a.toy") for task, text in fixes.items()})
    runs = {"alpha": ["mark_a + crash", "hang", "x"], "beta": ["mark_b", "x", "z"]}
    for name, texts in runs.items():
        bench.run(
            name, {t: bench.append(x, "pkg/a.toy") for t, x in zip(fixes, texts, strict=True)}
        )
    write(bench.folder, {"settings.toml": "[limits]\nattempt_seconds = 3"})
    for marks in {"mark_a", "mark_b"}, {"mark_a"}:
        assert "crashed" in bench.score(*runs, "--config", "settings.toml").stderr
        assert bench.measured() == marks
    assert {key[:2]: x["status"] for key, x in bench.records().items() if x["churn"] is None} == {
        ("alpha", "a"): "analyzer_error",
        ("alpha", "b"): "timeout",
        ("reference", "c"): "analyzer_error",
    }


def test_a_reader_that_throws_is_named_and_passed_over(toy):
    with (toy.folder / "plugin/parsimony_toy.py").open("a") as plugin:
        plugin.write("@hookimpl(tryfirst=True)\ndef parsimony_read_run(path):\n    yield 1 / 0\n")
    assert "the plugin toy failed in parsimony_read_run" in toy.score("alpha").stderr
    assert toy.records()["alpha", "t0", 1]["net_units"] == 1


def test_huge_inputs_under_a_memory_cap(bench):
    environment = {f"env/lib/site-packages/p{n}/m.py": "x = (\n" * 100 for n in range(2000)}
    bench.tasks({"dense": bench.append("y;", "web/a.js"), "venv": bench.append("y")})
    dense = bench.append("a=[1,2];" * 1_250_000, "web/a.js")
    bench.run("alpha", {"dense": dense, "venv": bench.patch(environment) + bench.append("x = 1")})
    bench.score("alpha", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)))
    records = bench.records()
    assert records["alpha", "dense", 1]["status"] == "too_large"
    assert records["alpha", "venv", 1]["net_units"] == 3


def test_a_change_to_the_measuring_code_is_measured_anew(bench):
    bench.tasks({"t": bench.append("mark_a", "pkg/a.toy")})
    bench.score()
    assert bench.measured() == {"mark_a"}
    with (bench.folder / "plugin/parsimony_toy.py").open("a") as plugin:
        plugin.write("# edited, with no new version\n")
    bench.score()
    assert bench.measured() == {"mark_a"}
