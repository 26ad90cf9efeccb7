"""Task rows, from one file or a folder of them."""

import re
from pathlib import Path

from parsimony_core import ParsimonyError, Task
from parsimony_core.inputs import Row, files_in, first_row, plain_name, read_rows

COLUMNS = ("instance_id", "task_id", "task", "id", "number")
DATA_FILE = re.compile(r"\.(jsonl?|ndjson|csv|tsv|parquet)$", re.IGNORECASE)

_COMMIT = ("base_commit", "base_commit_hash", "base_sha")
_ATTEMPT = ("model_patch", "model_name_or_path", "agent", "patch_file", "solved")
_SPLITS = {"c", "cpp", "cs", "go", "java", "js", "kotlin", "php", "python", "ruby", "rust", "ts"}
# The sets that these repositories belong to have no language field.
_REPOSITORIES = {
    "python": "astropy/astropy django/django matplotlib/matplotlib mwaskom/seaborn pallets/flask "
    "psf/requests pydata/xarray pylint-dev/pylint pytest-dev/pytest scikit-learn/scikit-learn "
    "sphinx-doc/sphinx sympy/sympy",
    "go": "caddyserver/caddy gin-gonic/gin gohugoio/hugo hashicorp/terraform prometheus/prometheus",
    "php": "briannesbitt/carbon laravel/framework php-cs-fixer/php-cs-fixer "
    "phpoffice/phpspreadsheet",
    "javascript": "axios/axios immutable-js/immutable-js mrdoob/three.js preactjs/preact",
    "typescript": "babel/babel facebook/docusaurus vuejs/core",
    "c": "jqlang/jq micropython/micropython redis/redis valkey-io/valkey",
    "cpp": "fmtlib/fmt nlohmann/json",
    "java": "apache/druid apache/lucene google/gson javaparser/javaparser projectlombok/lombok "
    "reactivex/rxjava",
    "ruby": "faker-ruby/faker fastlane/fastlane fluent/fluentd jekyll/jekyll jordansissel/fpm "
    "rubocop/rubocop",
    "rust": "astral-sh/ruff burntsushi/ripgrep nushell/nushell sharkdp/bat tokio-rs/axum "
    "tokio-rs/tokio uutils/coreutils",
}
_LANGUAGES = {repo: name for name, repos in _REPOSITORIES.items() for repo in repos.split()}


def is_task(row: Row) -> bool:
    based = row.has(*_COMMIT) or row.part("base").has("sha")
    return based and not row.has(*_ATTEMPT)


def keyed_rows(row: Row) -> list[Row]:
    """The rows of an object keyed by task id, or else the row itself."""
    if row.has(*COLUMNS) or not all(isinstance(cells, dict) for cells in row.values()):
        return [row]
    return [Row({"instance_id": x, **cells}, f"{row.place}, key {x}") for x, cells in row.items()]


def read_tasks(path: Path) -> list[Task] | None:
    if path.is_dir():
        files = [file for file in files_in(path) if _holds_tasks(file)]
    elif is_task(row := _first(path)):
        files = [path]
    elif row.has(*_ATTEMPT):
        raise ParsimonyError(f"{path} holds predictions, not tasks; give it as a run")
    elif row.has(*COLUMNS):
        raise row.error("no `base_commit`; a task needs `instance_id`, `repo` and `base_commit`")
    elif not row:
        raise ParsimonyError(f"{path} has no rows; give a file that holds tasks")
    else:
        return None
    found: dict[str, tuple[Task, str]] = {}
    for file in files:
        split = _split(file)
        for row in (x for rows in read_rows(file, COLUMNS) for x in keyed_rows(rows)):
            task = _task(row, split)
            first, place = found.setdefault(task.id, (task, row.place))
            if _substance(first) != _substance(task):
                raise row.error(f"the task {task.id} differs from the one in {place}; remove one")
    return [task for task, _ in found.values()] or None


def _first(path: Path) -> Row:
    row = first_row(path, COLUMNS)
    return next(iter(keyed_rows(row)), row)


def _holds_tasks(path: Path) -> bool:
    return bool(DATA_FILE.search(plain_name(path))) and is_task(_first(path))


def _substance(task: Task) -> tuple[str, str, str | None]:
    return task.repo.lower(), task.base_commit, task.patch


def _split(path: Path) -> str | None:
    """The language that a file is named after, or filed under."""
    names = re.sub(r"(-\d+-of-\d+.*|\..*)", "", path.name), path.absolute().parent.name
    return next((name for name in names if name in _SPLITS), None)


def _task(row: Row, split: str | None) -> Task:
    repo = row.repository("repo", "repository", "repo_url", "repository_url")
    if "/" not in repo and (owner := row.text("org")):
        repo = f"{owner}/{repo}"
    return Task(
        id=row.task_id() or row.require("instance_id", "id"),
        repo=repo,
        base_commit=row.part("base").text("sha") or row.require(*_COMMIT),
        patch=row.patch("patch", "fix_patch", "gold_patch", "reference_patch"),
        language=row.text("language", "repo_language") or split or _LANGUAGES.get(repo.lower()),
        benchmark=row.text("benchmark"),
        task_class=row.text("task_class"),
    )
