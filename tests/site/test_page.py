"""The published site, in Chromium. The `visitor` fixture also fails on any console message or
request to another host."""

import itertools
import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

UNKNOWN = "\N{EN DASH}"


def column(key, inner=""):
    return f"#board td[data-key='{key}'] {inner}"


@pytest.fixture(scope="module")
def board(cli, records):
    boards = json.loads(cli("board", records, "--estimates", "--format", "json"))["boards"]
    return next(board for board in boards if board["language"] == "go")


def test_the_table_shows_the_commands_figures(visitor, board):
    rows = board["rows"]
    assert visitor.texts("#board .agent") == [row["agent"] for row in rows]
    assert visitor.texts(column("rank", "b")) == [str(x["rank"]) for x in rows if x["rank"]]
    assert visitor.texts(column("value", "b")) == [f"{x['mean_net_solved']:.1f}" for x in rows]
    assert visitor.texts(column("value", "small")) == [
        "{:.1f} to {:.1f}".format(*row["interval"]) if row["interval"] else "" for row in rows
    ]
    assert visitor.texts(column("solve_rate"))[0] == f"{rows[0]['solve_rate']:.1%}"
    assert visitor.texts(column("solve_rate"))[-1] == UNKNOWN
    assert "3 tried" in visitor.texts(column("solve_rate"))[-2]
    assert "Not ranked: too few" in visitor.texts(column("agent"))[-2]
    notes = " ".join(visitor.texts(".notes li"))
    assert "mixes harnesses" in notes and "Spearman" in notes and "--" not in notes


def test_halves_round_as_on_the_command_line(visitor):
    values = [0.25, 0.75, -1.25, 0.35, 2.5, 1e6 + 0.25]
    shown = visitor.page.evaluate("(values) => values.map(decimal)", values)
    assert [x.replace("\N{MINUS SIGN}", "-") for x in shown] == [f"{x:.1f}" for x in values]


@pytest.mark.parametrize(("rank_by", "metric"), [("solved", "net"), ("head-to-head", "churn")])
def test_the_csv_is_the_commands(visitor, cli, records, same_csv, rank_by, metric):
    visitor.choose("rank-by", rank_by)
    visitor.choose("metric", metric)
    options = "--rank-by", rank_by, "--metric", metric, "--estimates", "--format", "csv"
    text = visitor.download("#csv")
    ours, theirs = same_csv(text, cli("board", records, *options))
    assert ours == theirs
    assert "\"'=1+1," in text


def test_sorting_by_keyboard_keeps_unknowns_last_and_survives_a_reload(visitor):
    visitor.page.focus("#board-extra-usd_per_verified_fix")
    for first in (["wordy", "lean"], ["lean", "wordy"]):
        visitor.page.keyboard.press("Enter")
        visitor.settle()
        assert visitor.texts("#board .agent")[:2] == first
        assert visitor.texts(column("extra-usd_per_verified_fix"))[2:] == [UNKNOWN] * 4
    visitor.page.reload()
    assert visitor.texts("#board .agent")[:2] == ["lean", "wordy"]
    assert visitor.texts("th[aria-sort=descending]") == ["USD per fix"]


def test_switching_boards_and_going_back(visitor, site):
    assert visitor.texts("h1") == ["main Go"]
    visitor.click("#language-python")
    assert visitor.texts("h1") == ["main Python"]
    assert "on 6 tasks" in visitor.texts(".lead")[0]
    visitor.choose("benchmark", "<u>other")
    assert visitor.texts("h1") == ["<u>other PHP"]
    visitor.page.go_back()
    visitor.settle()
    assert visitor.texts("h1") == ["main Python"]
    visitor.open(site, "benchmark=gone&view=constructor&metric=x&board-sort=-&x=%")
    assert "not here" in visitor.texts(".notice")[0]


def test_names_are_text_in_every_view(visitor, site, hostile):
    for view in ("", "view=tasks&task=task-0", "view=compare"):
        visitor.open(site, view)
        assert hostile in visitor.texts("main")[0]
        assert visitor.page.locator("main :is(img, script, u, i, code b)").count() == 0


def test_the_plot_marks_the_front_of_two_aims_or_three(visitor, board):
    def on_front():
        return {text.split(" · ")[0] for text in visitor.texts("#scatter .dot.front")}

    assert on_front() == {row["agent"] for row in board["rows"] if row["on_front"]}
    assert len(visitor.texts("#scatter .dot")) == 4
    visitor.click("#unranked")
    assert len(visitor.texts("#scatter .dot")) == 5
    visitor.choose("y", "extra-usd_per_verified_fix")
    assert on_front() == {"lean", "wordy"}
    assert len(visitor.texts("#scatter .dot")) == 2
    assert "unknown: 2 ranked agents" in visitor.texts("main")[0]


def test_a_task_shows_sizes_files_and_flags(visitor, records):
    rows = map(json.loads, records.read_text().splitlines())
    sizes = [x["net_units"] for x in rows if (x["language"], x["task_id"]) == ("go", "task-0")]
    visitor.click("#view-tasks")
    visitor.page.fill("#search", "K-0")
    assert visitor.texts("#tasks a") == ["task-0"]
    visitor.click("#tasks a")
    assert visitor.texts("#attempts td[data-key=net_units]") == list(map(str, sorted(sizes)))
    details = visitor.texts("#attempts tr:has(.flag)")[0]
    for part in ("wordy", "gutted <i>its body is gone <b>a.py:7", "tests/t.py not counted: a test"):
        assert part in details
    visitor.choose("task", "task-9")
    assert "Not attempted by sample." in visitor.texts("main")[0]


@pytest.mark.parametrize("uploaded", [False, True])
def test_the_comparison_is_the_commands(visitor, cli, records, uploaded):
    if uploaded:
        visitor.upload(records.read_text().replace("<u>other", "other"))
    visitor.click("#view-compare")
    for first, second in itertools.permutations(["lean", "wordy"]):
        found = json.loads(cli("board", records, "--compare", first, second, "--format", "json"))
        pair = next(x for x in found["comparisons"] if x["language"] == "go")
        visitor.choose("first", first)
        visitor.choose("second", second)
        assert [text.removesuffix("s") for text in visitor.texts(".tiles dd")] == [
            f"{pair['first_mean']:.1f}",
            f"smaller on {pair['first_smaller']} task",
            f"{pair['second_mean']:.1f}",
            f"smaller on {pair['second_smaller']} task",
            f"{pair['difference']:+.1f}",
            "95% interval {:+.1f} to {:+.1f}".format(*pair["interval"]),
            f"{pair['ratio']:.2f}\N{MULTIPLICATION SIGN}",
            f"on {pair['tasks']} tasks, {pair['ties']} tied",
        ]
        assert visitor.texts("#differences a") == [x["task_id"] for x in pair["largest"]]


def test_a_history_shows_its_trend_with_gaps(visitor, site):
    visitor.click("#view-history")
    assert visitor.texts("h1") == ["my-repo Python"]
    assert visitor.texts(".tiles .figure") == ["3", "3.0", "1.0", "33.3%"]
    assert visitor.texts("#trend .dot.front") == [
        "2026-01: Median 4.5 over 2 commits",
        "2026-03: Median -6.0 over 1 commit",
    ]
    assert "L" not in visitor.page.get_attribute("#trend .trend.front", "d")
    assert "<b>01-20" in visitor.texts("#largest")[0]
    assert "test@example.com" not in (site / "assets" / "data.js").read_text()


def test_the_demo_says_that_it_is_made_up(visitor, cli, tmp_path):
    cli("demo", "--site", tmp_path)
    visitor.open(tmp_path)
    assert "made-up data" in visitor.texts(".notice")[0]
    assert visitor.texts(column("rank", "b"))[0] == "1"


def test_the_site_works_from_a_static_host(visitor, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        visitor.page.goto(f"http://127.0.0.1:{server.server_port}/{site.name}/#view=method")
        server.shutdown()
    assert "La5u/Parsimony" in visitor.texts("main a")


def test_no_view_is_wider_than_a_phone(visitor):
    visitor.page.set_viewport_size({"width": 340, "height": 700})
    for view in ("tasks", "compare", "history", "upload", "method", "board"):
        visitor.click(f"#view-{view}")
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 340, view


@pytest.mark.parametrize("width", [390, 1280])
def test_the_labels_of_forty_agents_do_not_overlap(visitor, width):
    name = "20260101_a-long-harness_and-a-longer-model_high-effort_{}".format
    results = [
        {"model": name(agent), "task": task, "amount": agent, "solved": task < 20 + agent * 7 % 19}
        for agent in range(40)
        for task in range(40)
    ]
    visitor.page.set_viewport_size({"width": width, "height": 800})
    about = {"benchmark": "many", "unit": "lines", "measurement": "total"}
    visitor.upload(json.dumps(about | {"results": results}))
    boxes = visitor.page.locator("#scatter .label").evaluate_all(
        "(labels) => labels.map((label) => label.getBBox()).map((b) => [b.x, b.y, b.width])"
    )
    assert len(boxes) == len(visitor.texts(".key li")) == 40
    for (x, y, length), (x2, y2, length2) in itertools.combinations(boxes, 2):
        assert x + length <= x2 or x2 + length2 <= x or abs(y - y2) >= 12


def test_boards_with_nothing_to_rank_show_no_made_up_figure(visitor, cli, tmp_path):
    sized = {"status": "measured", "units_added": 0, "units_deleted": 0, "net_units": 0, "churn": 0}
    boards = {
        "fix-only": [{"agent": "reference", "outcome": "solved"} | sized],
        "one": [{"agent": "a", "outcome": "solved"} | sized],
        "tied": [{"agent": agent, "outcome": "solved"} | sized for agent in "ab"],
        "unjudged": [{"agent": agent, "outcome": "unknown"} | sized for agent in "ab"],
        "unmeasured": [{"agent": x, "outcome": "solved", "status": "parse_error"} for x in "ab"],
        "untried": [{"agent": "a", "outcome": "unknown", "status": "no_patch"}],
    }
    rows = [
        {"benchmark": name, "task_id": "t", "language": "go"} | row
        for name, members in boards.items()
        for row in members
    ]
    (path := tmp_path / "records.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cli("site", path, "-o", tmp_path)
    visitor.open(tmp_path)
    visitor.upload(path.read_bytes())
    views = ["rank-by=all", "columns=paired", "view=tasks", "view=tasks&task=t", "view=compare"]
    for name, source in itertools.product(boards, ["", " (your file)"]):
        pages = visitor.page.evaluate(
            """(views) => views.map((view) => {
                history.replaceState(null, "", view);
                render();
                return document.querySelector("main").innerHTML;
            })""",
            [f"#benchmark={name}{source}&{view}" for view in views],
        )
        for page in pages:
            assert f"<h1>{name} " in page
            assert not re.search(r"NaN|undefined|null|Infinity|\[object", page), page
            assert name != "unmeasured" or ">0.0<" not in page
