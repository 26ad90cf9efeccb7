"""Writes the made-up benchmark as a user would have it: a clone, tasks and a table of attempts."""

import difflib
import json
import os
import subprocess
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from parsimony_core.output import refuse_to_overwrite

_REPO = "demo/shop"
_USD_PER_ATTEMPT = {"terse-tern": 0.04, "steady-stoat": 0.11, "wordy-walrus": 0.32}


def write_benchmark(folder: Path) -> tuple[Path, Path, Path]:
    """Gives the task file, the table of attempts and the folder of clones."""
    paths = folder / "tasks.jsonl", folder / "attempts.jsonl"
    refuse_to_overwrite(paths, is_made_up)
    made_up = tomllib.loads(files("parsimony_demo").joinpath("tasks.toml").read_text("utf-8"))
    clone = folder / "repos" / _REPO
    commit = _commit(clone, {task["path"]: task["source"] for task in made_up.values()})
    tasks: list[dict[str, object]] = [
        {"instance_id": name, "repo": _REPO, "base_commit": commit, "patch": _patch(x, "reference")}
        for name, x in made_up.items()
    ]
    attempts: list[dict[str, object]] = [
        {
            "agent": agent,
            "task": name,
            "patch": _patch(task, agent),
            "solved": agent not in task.get("failed", ()),
            "cost_usd": cost,
        }
        for name, task in made_up.items()
        for agent, cost in _USD_PER_ATTEMPT.items()
    ]
    for path, rows in zip(paths, (tasks, attempts), strict=True):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return *paths, folder / "repos"


def is_made_up(path: Path) -> bool:
    """Whether every line of the file names the demo's repository or one of its agents."""
    names = [f'"{name}"'.encode() for name in (_REPO, *_USD_PER_ATTEMPT)]
    return all(any(name in line for name in names) for line in path.read_bytes().splitlines())


def _patch(task: dict[str, Any], author: str) -> str:
    after = task["source"].replace(task["fault"], task.get(author, task["fault"]))
    old, new = task["source"].splitlines(keepends=True), after.splitlines(keepends=True)
    return "".join(difflib.unified_diff(old, new, f"a/{task['path']}", f"b/{task['path']}"))


def _commit(clone: Path, sources: dict[str, str]) -> str:
    """The same commit on every machine, whatever the user's git settings."""
    stream = "commit refs/heads/main\ncommitter Demo <demo@example.com> 0 +0000\ndata 0\n"
    for path, text in sources.items():
        stream += f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n"
    clone.mkdir(parents=True, exist_ok=True)
    environment = {name: x for name, x in os.environ.items() if not name.startswith("GIT_")}

    def git(*arguments: str, stdin: str = "") -> str:
        command = ["git", "--git-dir", str(clone), *arguments]
        done = subprocess.run(
            command, input=stdin.encode(), env=environment, check=True, capture_output=True
        )
        return done.stdout.decode().strip()

    git("init", "--bare", "--template=")
    git("fast-import", "--force", stdin=stream)
    return git("rev-parse", "refs/heads/main")
