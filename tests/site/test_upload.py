"""Files that are opened in the page."""

import json

ROW = {"model": "a", "task": "t", "amount": 1}
RECORD = {"benchmark": "b", "task_id": "t", "agent": "a", "language": "go", "outcome": "solved"}
RECORD |= {"status": "measured", "net_units": 1}


def results(*rows, **about):
    about = {"benchmark": "mine", "unit": "lines", "measurement": "total"} | about
    return json.dumps(about | {"results": rows}, indent=1, ensure_ascii=False)


def lines(*rows):
    return "\n\n".join(map(json.dumps, rows))


def ranking(visitor):
    return list(zip(visitor.texts("#board .agent"), visitor.texts("td.main b"), strict=True))


def test_our_records_get_the_commands_ranks_means_and_intervals(visitor, cli, records, same_csv):
    assert visitor.upload(records.read_bytes()) == ""
    same_csv(visitor.download("#csv"), cli("board", records, "--format", "csv"))
    visitor.choose("benchmark", "main (your file)")
    ways = {"solved": "net", "all": "churn", "shared": "added", "reference": "net"}
    for rank_by, metric in ways.items():
        visitor.choose("rank-by", rank_by)
        visitor.choose("metric", metric)
        expected = cli(
            "board", records, "--rank-by", rank_by, "--metric", metric, "--format", "csv"
        )
        checked, _ = same_csv(visitor.download("#csv"), expected)
        assert {"rank", "rank_interval_high", "interval_low", "mean_net_solved"} < checked


def test_the_example_can_be_edited_and_never_leaves_the_browser(visitor):
    visitor.click("#view-upload")
    example = visitor.download("#example")
    visitor.requests.clear()
    visitor.upload(example)
    assert ranking(visitor) == [("model-a", "4.5"), ("model-b", "26.3")]
    assert visitor.texts("td[data-key=solve_rate]") == ["66.7%", "83.3%"]
    visitor.upload(example.replace('"amount": 12', '"amount": 103'))
    assert ranking(visitor) == [("model-b", "26.3"), ("model-a", "50.0")]
    for view in ("tasks", "compare"):
        visitor.click(f"#view-{view}")
        assert "net lines" in visitor.texts(".lead")[0]
    assert visitor.requests == []
    assert visitor.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_without_outcomes_every_known_amount_counts(visitor, hostile):
    rows = [ROW | {"amount": 4}, ROW | {"task": "u", "amount": None}]
    rows += [ROW | {"model": hostile, "attempt": n, "amount": n} for n in (1, 2)]
    visitor.upload(results(*rows))
    assert ranking(visitor) == [(hostile, "1.5"), ("a", "4.0")]
    assert "does not say which attempts solved" in visitor.texts(".notes")[0]
    assert "Solve rate" not in visitor.texts("#board th")


def test_files_are_read_as_people_save_them(visitor):
    document = "\n" + results(ROW | {"model": "é"})
    records = f"\n{lines(RECORD | {'agent': 'é'})}\n\n"
    saved = [(document, x) for x in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    saved += [(records, "utf-16"), (records + "\ufeff" + records.strip(), "utf-8")]
    saved += [(f"[{records}]", "utf-8")]
    for text, encoding in saved:
        assert visitor.upload(text.replace("\n", "\r\n").encode(encoding)) == ""
        assert ranking(visitor) == [("é", "1.0")]


def test_a_bad_file_gets_a_message_naming_the_row(visitor):
    other = ROW | {"task": "u"}
    rules = {"task_id": "u", "provenance": {"unit_rules": "2"}}
    refusals = {
        " \n": "The file is empty",
        "null": "Line 1 must be an object",
        '{"boards": []}': '"results" is missing',
        results(ROW, measurement="gross"): '"measurement" is "gross"',
        results(ROW, other | {"amount": "7"}): 'Row 2 of "results": "amount" is "7"',
        results(ROW, other | {"amount": -1}): 'Row 2 of "results": "amount" is -1',
        results(ROW, {"model": "a", "task": "u"}): 'Row 2 of "results": "amount" is missing',
        results(ROW | {"solved": "no"}): 'Row 1 of "results": "solved" is "no"',
        results(ROW, other, ROW): 'Row 3 of "results" disagrees with row 1',
        results(ROW).replace(": 1", ": None"): "Line 9 is not valid JSON",
        results(ROW).replace("  }", "  },"): "Line 10 is not valid JSON",
        results(ROW).replace('"t",', '"t"'): "Line 9 is not valid JSON",
        lines(RECORD, RECORD)[:-5]: "Line 3 is not valid JSON",
        lines(RECORD, RECORD | {"net_units": "1"}): 'Line 3: "net_units" is "1"',
        lines(RECORD, RECORD | {"net_units": 2}): "Line 3 disagrees with line 1 about attempt 1",
        lines(RECORD, RECORD | rules): 'Line 3 disagrees with line 1 about "unit_rules"',
        lines(RECORD | {"schema_version": 2}): 'Line 1: "schema_version" is 2',
    }
    for text, message in refusals.items():
        assert message in visitor.upload(text)
