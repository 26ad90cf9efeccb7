import json

import pytest
from support import write

from parsimony_core.hooks.dispatch import ask


@pytest.fixture
def save(tmp_path):
    """Write files, and give their folder. Data is saved as JSON, or JSON Lines if so named."""

    def serial(name, content):
        if isinstance(content, str | bytes):
            return content
        if name.endswith(".jsonl"):
            return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in content)
        return json.dumps(content, indent=1)

    def save(files, folder="run"):
        write(tmp_path / folder, {name: serial(name, content) for name, content in files.items()})
        return tmp_path / folder

    return save


@pytest.fixture
def read_run():
    def read_run(path, ids=(), outcomes=None):
        tasks = dict.fromkeys(ids)
        return ask("parsimony_read_run", path=path, tasks=tasks, outcomes=outcomes)

    return read_run


@pytest.fixture
def read_tasks():
    return lambda path: ask("parsimony_read_tasks", path=path)
