"""Helpers that many test files share."""

import json
import os
import subprocess
import sys
from pathlib import Path

from parsimony_core.hooks.loading import lower_source, parser_for
from parsimony_core.hooks.registry import language_of
from parsimony_core.syntax.alignment import edit_counts

GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")


def conformance(name, language=None):
    lines = (Path(__file__).parent / "conformance" / f"{name}.jsonl").read_bytes().splitlines()
    return [case for case in map(json.loads, lines) if language in (None, case.get("language"))]


def units(path, source):
    """A whole file's units; raises `Unmeasured` if it is refused."""
    return lower_source(parser_for(language_of(path), path), as_bytes(source))


def labels(path, source):
    return units(path, source).labels


def added_deleted(path, before, after):
    return edit_counts(labels(path, before), labels(path, after))


def parsimony(*arguments, env=None, **options):
    """Run the real command."""
    return subprocess.run(
        [sys.executable, "-m", "parsimony_core", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        **options,
    )


def git(repo, *arguments, env=None):
    command = ["git", "-C", str(repo), *map(str, arguments)]
    environment = os.environ | GIT_ENVIRONMENT | (env or {})
    output = subprocess.run(command, check=True, capture_output=True, env=environment).stdout
    return output.decode("utf-8", "surrogateescape")


def write(folder, files):
    """Write files by relative path; None deletes one."""
    for name, text in files.items():
        path = Path(folder, name)
        if text is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(as_bytes(text))


def commit(repo, files, message="change", env=None):
    """Commit these files, making the repository if need be, and give the commit's id."""
    if not Path(repo, ".git").exists():
        Path(repo).mkdir(parents=True, exist_ok=True)
        git(repo, "init", "-q", "-b", "main")
    write(repo, files)
    git(repo, "add", "-A", "-f")
    git(repo, "commit", "-q", "--allow-empty", "-m", message, env=env)
    return git(repo, "rev-parse", "HEAD").strip()
