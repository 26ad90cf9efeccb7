import csv
import io
import json
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from made_records import runs, save

from parsimony_core import hookimpl
from parsimony_core.boards import Column, Figure
from parsimony_core.cli import main
from parsimony_core.hooks.dispatch import plugins

LONG = "20251120_a-harness-with-a-long-name_and-a-model"
HOSTILE = "=1|<b>\x1b[2J"


@pytest.fixture
def board(tmp_path):
    sizes = {LONG: [1, 2, 3, 4], "b": [5, 6, 7, None], HOSTILE: [9], "reference": [2] * 4}
    save(tmp_path, runs(**sizes))
    return lambda *options: CliRunner().invoke(main, ["board", str(tmp_path), *options])


def test_json_and_csv_hold_the_same_figures(board):
    (found,) = json.loads(board("--format", "json").stdout)["boards"]
    flat = list(csv.DictReader(io.StringIO(board("--format", "csv").stdout)))
    assert (found["benchmark"], found["language"], len(flat)) == ("bench", "python", 4)
    first = found["rows"][0]
    assert (first["agent"], first["mean_net_solved"], first["rank_interval"]) == (LONG, 2.5, [1, 2])
    assert (flat[0]["mean_net_solved"], flat[0]["vs_reference_ratio"]) == ("2.5", "1.25")
    assert (flat[0]["interval_high"], first["interval"]) == ("", None)
    assert flat[2]["rank"] == ""


@pytest.mark.parametrize("options", [(), ("--rank-by", "head-to-head"), ("--shared",)])
def test_the_terminal_form_is_narrow_and_inert(board, options):
    text = board(*options).stdout
    assert max(map(len, text.splitlines())) <= 120
    assert "\x1b" not in text
    assert "under 30 tasks" in text
    assert "Not ranked: =1|<b>" in text


def test_markdown_escapes_names(board):
    assert "=1\\|&lt;b&gt;" in board("--format", "markdown").stdout


def test_compare(board):
    assert "Means 6.0 and 2.0: difference +4.0" in board("--compare", "b", LONG).stdout
    (row,) = csv.DictReader(io.StringIO(board("--compare", "b", LONG, "--format", "csv").stdout))
    assert (row["difference"], row["tasks"]) == ("4.0", "3")


@pytest.mark.parametrize("options", [("--compare", "b", "z"), ("--agents", "b,z")])
def test_an_unknown_agent_is_bad_usage(board, options):
    result = board(*options)
    assert result.exit_code == 2
    assert "no agent is named 'z'" in result.stderr


def test_no_records_is_bad_input(tmp_path):
    assert CliRunner().invoke(main, ["board", str(save(tmp_path, []))]).exit_code == 2


@contextmanager
def columns_plugin(function):
    plugins().register(type("Plugin", (), {"parsimony_board_columns": hookimpl(function)})(), "x")
    try:
        yield
    finally:
        plugins().unregister(name="x")


def test_a_plugin_adds_a_column_and_a_third_aim(board):
    def tries(self, attempts):
        column = Column(name="tries", label="Tries", description="attempts made", front=True)
        return {column: {x: Figure(value=len(each)) for x, each in attempts.items()}}

    with columns_plugin(tries):
        rows = json.loads(board("--format", "json").stdout)["boards"][0]["rows"]
        assert "Tries: attempts made" in board("--details").stdout
    assert [row["extra"].get("tries", {}).get("value") for row in rows] == [4, 4, 1, None]
    assert [row["on_front_with"].get("tries") for row in rows] == [True, False, None, None]


def test_a_broken_plugin_costs_only_its_columns(board):
    with columns_plugin(lambda self: 1 / 0):
        result = board()
    assert result.exit_code == 0
    assert "the plugin x failed in parsimony_board_columns" in result.stderr
