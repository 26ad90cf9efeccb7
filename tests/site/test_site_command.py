"""`parsimony site`, without a browser."""

import re

import pytest
from click.testing import CliRunner

from parsimony_core.cli import main


def refusal(*arguments):
    result = CliRunner().invoke(main, ["site", *map(str, arguments)])
    assert result.exit_code == 2
    return result.stderr


def test_the_page_may_load_only_its_own_files(site):
    page = (site / "index.html").read_text()
    assert "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:;" in page
    scripts = {site / name for name in re.findall(r'<script defer src="(.*?)"', page)}
    assert scripts == set(site.rglob("*.js"))
    assert "<" not in (site / "assets" / "data.js").read_text()


def test_building_again_replaces_the_data_and_keeps_other_files(cli, history, tmp_path):
    (tmp_path / "CNAME").write_text("kept")
    (other := tmp_path / "other.json").write_bytes(history.read_bytes())
    cli("site", history, "-o", tmp_path)
    cli("site", other, "-o", tmp_path)
    data = (tmp_path / "assets" / "data.js").read_text()
    assert '"other"' in data and "my-repo" not in data
    assert (tmp_path / "CNAME").read_text() == "kept"


def test_another_sites_page_is_not_overwritten(records, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "another site's page" in refusal(records, "-o", tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no records"), ('{"commits": [', "not a whole history"), ("{}", "line 1: not a record")],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, content, message):
    (path := tmp_path / "input.json").write_text(content)
    said = refusal(path, "-o", tmp_path / "site")
    assert str(path) in said and message in said
    assert not (tmp_path / "site").exists()
