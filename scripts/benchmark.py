"""Times Parsimony beside a baseline, in one run, and prints the ratios. It needs a POSIX system.

Parsimony's time is that of the whole command with its children, from an empty output folder.
A baseline's is only that of parsing, walking and aligning files that are already in memory.
"""

import ast
import difflib
import json
import os
import random
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import workloads

from parsimony_core import Unmeasured
from parsimony_core.hooks.loading import lower_source, parser_for
from parsimony_core.hooks.registry import language_of
from parsimony_core.syntax.alignment import edit_counts
from parsimony_python.oracle import AstOracle

PARSIMONY = str(Path(sys.executable).with_name("parsimony"))


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def run(*command: object) -> Cost:
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([*map(str, command)], stdout=quiet, stderr=quiet)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise click.ClickException(f"failed: {' '.join(map(str, command))}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)


def run_score(*arguments: object) -> Cost:
    with TemporaryDirectory() as out:
        return run(PARSIMONY, "score", *arguments, "--offline", "-o", out)


def ast_units(path: str, source: bytes) -> list[str]:
    return [label for label, _ in AstOracle()(source) or ()]


def ast_walk(path: str, source: bytes) -> list[str]:
    with warnings.catch_warnings(action="ignore"):
        return [type(node).__name__ for node in ast.walk(ast.parse(source))]


def whole_file(path: str, source: bytes) -> list[str]:
    language = language_of(path)
    assert language
    return lower_source(parser_for(language, path), source).labels if source else []


def compare(ours: Cost, changes: Callable[[], Iterable[workloads.Change]], python: bool) -> None:
    baselines = {"lowering both whole files": whole_file}
    if python:
        baselines = {"ast, counting units": ast_units, "ast, a bare ast.walk": ast_walk}
    spent = dict.fromkeys(baselines, 0.0)
    files = size = 0
    for file in (file for _, found in changes() for file in found):
        if file.path.endswith(".py") == python:
            files, size = files + 1, size + len(file.old) + len(file.new)
            for name, labels in baselines.items():
                started = time.process_time()
                with suppress(SyntaxError, Unmeasured):
                    edit_counts(labels(file.path, file.old), labels(file.path, file.new))
                spent[name] += time.process_time() - started
    click.echo(f"{files:,} changed files, {size / 1e6:.0f} MB on both sides")
    click.echo(f"{'parsimony':28}{ours.cpu:7.1f} s of CPU")
    for name, seconds in spent.items():
        click.echo(f"{name:28}{seconds:7.1f} s of CPU, {seconds / ours.cpu:.1f} times as much")


main = click.Group(help=__doc__)
other = click.option("--other", is_flag=True, help="The files are not Python.")


@main.command()
@click.argument("runs", nargs=-1)
@click.option("--tasks", required=True)
@click.option("--repos", required=True, type=Path)
@other
def score(runs: tuple[str, ...], tasks: str, repos: Path, other: bool) -> None:
    """Real runs, with one job and with two."""
    one, two = (run_score(*runs, "--tasks", tasks, "--repos", repos, "-j", n) for n in (1, 2))
    compare(one, lambda: workloads.attempts(runs, tasks, repos), not other)
    click.echo(f"two jobs: {one.wall / two.wall:.2f} times the throughput of one")


@main.command()
@click.argument("repo", type=Path)
@click.option("-n", "count", default=1000)
@other
def history(repo: Path, count: int, other: bool) -> None:
    """Real commits."""
    ours = run(PARSIMONY, "history", repo, "-n", count)
    compare(ours, lambda: workloads.commits(repo, count), not other)


@main.command()
def startup() -> None:
    """A one-file diff, against importing click."""
    with TemporaryDirectory() as folder:
        old, new = Path(folder, "old.py"), Path(folder, "new.py")
        old.write_text("def f(a):\n    return a\n")
        new.write_text("def f(a):\n    return a + 1\n")
        commands = (PARSIMONY, "diff", old, new), (sys.executable, "-c", "import click")
        ours, click_alone = (min(run(*x).wall for _ in range(20)) for x in commands)
    click.echo(f"{ours * 1e3:.0f} ms, {ours / click_alone:.1f} times `import click`")


@main.command()
def rewrite() -> None:
    """Aligning two unrelated files of 50,000 units."""
    draw = random.Random(0)
    old, new = ([f"Name:{int(draw.paretovariate(0.4))}" for _ in range(50_000)] for _ in "ab")
    started = time.perf_counter()
    edit_counts(old, new)
    click.echo(f"{time.perf_counter() - started:.2f} s")


@main.command()
@click.option("--attempts", "sizes", multiple=True, default=[10_000, 100_000])
def scale(sizes: Sequence[int]) -> None:
    """Made-up distinct attempts by 100 agents."""
    for size in sizes:
        with TemporaryDirectory() as name:
            folder = Path(name)
            _make_up(folder, size)
            inputs = folder / "attempts.jsonl", "--tasks", folder / "tasks.jsonl", "--repos", folder
            scored = run(PARSIMONY, "score", *inputs, "--offline", "-o", folder / "out")
            board = run(PARSIMONY, "board", folder / "out")
        click.echo(
            f"{size:,} attempts: score {scored.cpu / size * 1e3:.2f} ms of CPU each, peak "
            f"{scored.megabytes:.0f} MB; board {board.wall:.1f} s, peak {board.megabytes:.0f} MB"
        )


def _make_up(folder: Path, size: int) -> None:
    lines = [x for n in range(30) for x in (f"def f{n}(a):\n", f"    return a + {n}\n")]
    (repo := folder / "made/up").mkdir(parents=True)
    (repo / "a.py").write_text("".join(lines))
    author = "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"
    for command in ("init",), ("add", "."), (*author, "commit", "-m", "base"):
        run("git", "-C", repo, *command)
    draw = random.Random(0)

    def patch(number: int) -> str:
        at, added = 2 * draw.randrange(30) + 1, [f"    g(a, {number})\n"] * draw.randint(1, 5)
        edited = [*lines[:at], *added, *lines[at:]]
        return "".join(difflib.unified_diff(lines, edited, "a/a.py", "b/a.py"))

    with (folder / "tasks.jsonl").open("w") as tasks, (folder / "attempts.jsonl").open("w") as runs:
        for task in range(size // 100):
            base = {"instance_id": f"t{task}", "repo": "made/up", "base_commit": "HEAD"}
            print(json.dumps(base | {"patch": patch(-task)}), file=tasks)
            for agent in range(100):
                row = {"agent": f"a{agent}", "task": f"t{task}", "solved": draw.random() < 0.6}
                print(json.dumps(row | {"patch": patch(100 * task + agent)}), file=runs)


if __name__ == "__main__":
    main()
