"""Its units are not ours, so each of its folders is a benchmark of its own: `original/<folder>`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from parsimony_core import REFERENCE, Outcome, ParsimonyError, Provenance, Record
from parsimony_core.inputs import Row, files_in, first_row, plain_name, read_rows

_OUTCOMES: dict[str, Outcome] = {"resolved": "solved", "failed": "failed"}
_STATUSES = {
    "missing_patch": "no_patch",
    "empty_patch": "no_patch",
    # It fetched no patch for these, so nothing is known of what they touch.
    "not_resolved": "no_patch",
    "not_selected": "no_patch",
    "limit": "no_patch",
    "fetch_error": "source_error",
    "missing_base_metadata": "source_error",
    "error": "analyzer_error",
}


def read_records(path: Path) -> list[Record] | None:
    if path.is_dir():
        # `withheld` holds runs that copied the upstream fix.
        files = [x for x in files_in(path) if "withheld" not in x.relative_to(path).parts]
        files = [x for x in files if plain_name(x).endswith(".jsonl") and x.stem != "population"]
        files = [x for x in files if _is_record(first_row(x))]
    else:
        try:
            files = [path] if _is_record(first_row(path)) else []
        except ParsimonyError:
            return None  # the core says what is wrong with a file of its own records
    return list(_records(files)) or None


def _is_record(row: Row) -> bool:
    return (
        row.has("analysis_status", "analyzer_version") and row.has("agent") and row.has("task_id")
    )


def _records(files: list[Path]) -> Iterator[Record]:
    references: dict[tuple[str, str], Record] = {}
    for file in files:
        benchmark = f"original/{file.resolve().parent.name}"
        for row in read_rows(file):
            record = _record(row, benchmark, row.part("metrics"))
            yield record
            reference = _record(row, benchmark, row.part("human_metrics"), reference=True)
            if reference.status == "measured":
                references.setdefault((benchmark, record.task_id), reference)
    yield from references.values()


def _record(row: Row, benchmark: str, metrics: Row, *, reference: bool = False) -> Record:
    task, attempt = re.fullmatch(r"(.*?)(?:#(\d{1,9}))?", row.require("task_id"), re.S).groups()  # type: ignore[union-attr]
    source, track = row.part("provenance"), row.part("measurement_track")
    figures = _figures(metrics, "ok" if reference else row.text("analysis_status") or "ok")
    units = track.text("unit_version") or "python"
    provenance = Provenance(
        repo=source.text("repo"),
        base_commit=source.text("base_commit"),
        unit_rules=f"original/{units}" if figures["status"] == "measured" else None,
    )
    record = Record(
        benchmark=benchmark,
        task_id=task,
        agent=REFERENCE,
        language=track.text("language") or "python",
        outcome="solved",
        provenance=provenance,
        **figures,
    )
    if reference:
        return record
    # `resolved: false` also covers an outcome that is not known.
    result = row.text("evaluation_result") or ("resolved" if row.get("resolved") is True else "")
    return replace(
        record,
        agent=row.require("agent"),
        attempt=int(attempt or 1),
        model=source.text("model"),
        harness=source.text("harness") or row.text("harness"),
        outcome=_OUTCOMES.get(result, "unknown"),
        provenance=replace(provenance, patch_sha256=source.text("patch_sha256")),
    )


def _figures(metrics: Row, status: str) -> dict[str, Any]:
    if status != "ok":
        reason = f"the original benchmark gives the status {status}"
        return {"status": _STATUSES.get(status, "analyzer_error"), "reason": reason}
    touched, excluded = (metrics.value(x) for x in ("touched_files", "excluded_files"))
    lists = isinstance(touched, list) and isinstance(excluded, list)
    if lists and all(path in excluded for path in touched):
        return {"status": "out_of_scope", "reason": "no implementation file is touched"}
    net = metrics.value("net_units")
    if metrics.value("mode") != "full_file" or net is None:
        reason = "the original benchmark has no count of units in whole files"
        return {"status": "analyzer_error", "reason": reason}
    if type(net) is not int or abs(net) > 10**15:
        raise metrics.error(f"`net_units` is {net!r:.60}; it should be a whole number")
    counts = {name: metrics.count(name) for name in ("units_added", "units_deleted", "churn")}
    complexity = metrics.value("complexity_delta")
    counts["complexity_delta"] = complexity if type(complexity) is int else None
    return {"status": "measured", "net_units": net, **counts}
