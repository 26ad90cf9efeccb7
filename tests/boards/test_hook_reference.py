import inspect
import json
import re
from pathlib import Path
from types import ModuleType

from click.testing import CliRunner
from made_records import record, save

from parsimony_core import Flag
from parsimony_core.cli import main
from parsimony_core.hooks import specs as hookspecs
from parsimony_core.hooks.dispatch import plugins

PAGE = (Path(__file__).parents[2] / "docs/hooks.md").read_text(encoding="utf-8")


def test_every_hook_is_described_with_its_signature():
    assert dict(re.findall(r"## (\w+)\n\n`(.*)`", PAGE)) == {
        name: str(inspect.signature(hook)).replace("'", "")
        for name, hook in vars(hookspecs).items()
        if name.startswith("parsimony_")
    }


def test_the_examples_work(tmp_path):
    flagged = record("a", 1, applied="fuzzy", flags=[Flag("stub", "a.py", 1, "empty")])
    out = str(save(tmp_path, [record("a", 0), flagged]))
    plugin = ModuleType("examples")
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), vars(plugin))
    plugins().register(plugin)
    try:
        board, economics = (
            json.loads(CliRunner().invoke(main, [*command, out, "--format=json"]).stdout)
            for command in (["board"], ["economics", "--verifier=unflagged"])
        )
    finally:
        plugins().unregister(plugin)
    assert board["boards"][0]["rows"][0]["extra"]["fuzzy"]["value"] == 1
    assert economics["rows"][0]["verified"] == 1
