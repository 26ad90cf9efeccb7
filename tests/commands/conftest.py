import json

import pytest
from click.testing import CliRunner

from parsimony_core.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in the test's folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, **options):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture
def data(run):
    return lambda *arguments, **options: json.loads(
        run(*arguments, "--format", "json", **options).stdout
    )
