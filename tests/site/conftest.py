"""One browser and one site, shared by every test of the page."""

import csv
import json
import random
import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from support import commit

from parsimony_core.cli import main

BROWSERS = "chromium", "chromium-browser", "google-chrome"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
HOSTILE = "=1+1,\"'\\</script><img src=x onerror=alert(1)>&amp;é"
AGENTS = {"lean": 1, "wordy": 3, HOSTILE: 2, "__proto__": 1.5, "sample": 1, "reference": 1}

NOTE_HANDLED = """
    window.handled = location.href;
    addEventListener("hashchange", (event) => (handled = event.newURL));
"""
SETTLED = """async () => {
    do await new Promise((resume) => setTimeout(resume));
    while (handled !== location.href);
}"""


def attempt(rng, board, task, agent, number):
    record = {"benchmark": board[0], "language": board[1], "task_id": f"task-{task}"}
    record |= {"agent": agent, "attempt": number}
    if agent == "sample" and task > 2:
        return record | {"outcome": "unknown", "status": "no_patch"}
    solved = agent == "reference" or rng.random() < 0.85
    record["outcome"] = "solved" if solved else rng.choice(["failed", "unknown"])
    if agent in ("lean", "wordy"):
        record |= {"harness": f"{agent} harness", "usage": {"cost_usd": 2 / AGENTS[agent]}}
    if rng.random() < 0.06 and task:
        return record | {"status": "apply_error", "reason": "hunk 1 does not fit"}
    added, deleted = int(AGENTS[agent] * rng.lognormvariate(2.5, 0.7)), rng.randrange(9)
    sizes = {"status": "measured", "units_added": added, "units_deleted": deleted}
    flag = {"name": "gutted", "path": "<b>a.py", "line": 7, "reason": "<i>its body is gone"}
    return (record | sizes) | {
        "net_units": added - deleted,
        "churn": added + deleted,
        "complexity_delta": added // 7,
        "files": [
            {"path": "<b>a.py"} | sizes,
            {"path": "tests/t.py", "status": "out_of_scope", "reason": "a test"},
        ],
        "flags": [flag] * (agent == "wordy" and task == 0),
    }


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process, and gives its standard output."""

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    """Three boards with repeats, failures, gaps, costs and awkward names."""
    rng = random.Random(9)
    boards = {("main", "go"): 40, ("main", "python"): 6, ("<u>other", "php"): 4}
    rows = [
        attempt(rng, board, task + 100 * (board[1] == "python"), agent, number)
        for board, tasks in boards.items()
        for task in range(tasks)
        for agent in AGENTS
        for number in range(1, 2 + (agent == "wordy" and task % 2))
    ]
    path = tmp_path_factory.mktemp("records") / "records.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def history(tmp_path_factory, cli):
    """Net units of 3 and 6 in January, none in February, and -6 in March."""
    folder = tmp_path_factory.mktemp("history")
    for day, lines in (("01-05", 1), ("01-20", 3), ("03-02", 1)):
        date = {"GIT_AUTHOR_DATE": f"2026-{day}T12:00:00Z"}
        commit(folder / "repo", {"a.py": "x = 1\n" * lines}, f"<b>{day}", env=date)
    path = folder / "my-repo.json"
    path.write_text(cli("history", folder / "repo", "--format", "json"), encoding="utf-16")
    return path


@pytest.fixture(scope="session")
def site(tmp_path_factory, cli, records, history):
    folder = tmp_path_factory.mktemp("site") / "a folder"
    cli("site", records.parent, history, "-o", folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


class Visitor:
    """A person at the page. Every request, console message and dialog is noted."""

    def __init__(self, page):
        self.page = page
        self.requests, self.complaints = [], []
        self.has_uploaded = False
        page.add_init_script(NOTE_HANDLED)
        page.on("request", lambda request: self.requests.append(request.url))
        for event in ("console", "pageerror", "dialog", "requestfailed", "websocket"):
            page.on(event, lambda complaint: self.complaints.append(complaint))

    def open(self, site, view=""):
        """Loading is slow, so the page is kept unless it is another or holds an upload."""
        address = (site / "index.html").as_uri()
        kept = self.page.url.startswith(address)
        self.page.goto(f"{address}#{view}")
        if kept and self.has_uploaded:
            self.page.reload()
        self.has_uploaded = False
        self.settle()

    def settle(self):
        """Waits until the page has handled a change of its URL."""
        self.page.evaluate(SETTLED)

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def choose(self, menu, value):
        self.page.select_option(f"#{menu}", value)
        self.settle()

    def texts(self, selector):
        found = self.page.locator(selector).all_text_contents()
        return [text.replace("\N{MINUS SIGN}", "-") for text in found]

    def download(self, button):
        with self.page.expect_download() as pending:
            self.page.click(button)
        return pending.value.path().read_text(encoding="utf-8-sig")

    def upload(self, content):
        """Opens a file, and gives the message with which it was refused, if it was."""
        self.has_uploaded = True
        self.page.evaluate("location.hash = 'view=upload'")
        self.settle()
        self.page.evaluate("document.getElementById('upload-error').replaceChildren()")
        content = content if isinstance(content, bytes) else content.encode()
        file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
        self.page.set_input_files("#file", file)
        self.page.locator("#board, .error").wait_for()
        return "".join(self.texts(".error"))


@pytest.fixture(scope="session")
def shared_visitor(browser):
    return Visitor(browser.new_page())


@pytest.fixture
def visitor(shared_visitor, site):
    shared_visitor.requests.clear()
    shared_visitor.complaints.clear()
    shared_visitor.page.set_viewport_size({"width": 1280, "height": 800})
    shared_visitor.open(site)
    yield shared_visitor
    assert shared_visitor.complaints == []
    own = "file://", "http://127.0.0.1:"
    assert [url for url in shared_visitor.requests if not url.startswith(own)] == []


@pytest.fixture(scope="session")
def same_csv():
    """Checks every column that the page exports against the command's."""

    def parse(text):
        return [
            {name: cell(x) for name, x in row.items()} for row in csv.DictReader(text.splitlines())
        ]

    def cell(text):
        try:
            return float(text)
        except ValueError:
            return {"True": "true", "False": "false"}.get(text, text)

    def check(page_text, command_text):
        ours = parse(page_text)
        board = ours[0]["benchmark"], ours[0]["language"]
        theirs = [x for x in parse(command_text) if (x["benchmark"], x["language"]) == board]
        for row, expected in zip(ours, theirs, strict=True):
            assert row == pytest.approx({name: expected[name] for name in row}, abs=1e-6)
        return set(ours[0]), set(theirs[0])

    return check
