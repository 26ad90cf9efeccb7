"""A report as SARIF 2.1.0, which code-scanning services and editors show beside the code."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from parsimony_core.cli.diff.report import Report
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.suggestion import KINDS
from parsimony_core.version import VERSION

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_FLAG = "A reason to doubt the count of this change."


def sarif(report: Report) -> str:
    """Suggestions are notes, and flags are warnings."""
    measurement = report.measurement
    results = [
        _result(x.name, "note", x.reason, _location(x.path, x.line, x.end_line))
        | {"properties": {"units": x.units}}
        for x in report.suggestions or ()
    ]
    results += [
        _result(x.name, "warning", x.reason, _location(x.path, x.line)) for x in measurement.flags
    ]
    descriptions = KINDS | {flag.name: _FLAG for flag in measurement.flags}
    rules = [{"id": x, "shortDescription": {"text": text}} for x, text in descriptions.items()]
    run = {
        "tool": {"driver": {"name": "Parsimony", "version": VERSION, "rules": rules}},
        "invocations": [_invocation(measurement)],
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _invocation(measurement: Measurement) -> dict[str, Any]:
    """No results must not pass for a clean change where it could not be read."""
    is_whole = measurement.status in ("measured", "out_of_scope", "no_patch")
    fault = {"level": "error", "message": _message(f"{measurement.status}: {measurement.reason}")}
    return {
        "executionSuccessful": is_whole,
        "toolExecutionNotifications": [] if is_whole else [fault],
    }


def _result(rule: str, level: str, reason: str, location: dict[str, Any]) -> dict[str, Any]:
    return {"ruleId": rule, "level": level, "message": _message(reason), "locations": [location]}


def _message(text: str) -> dict[str, str]:
    """In SARIF, square brackets would open a link."""
    return {"text": text.replace("[", r"\[").replace("]", r"\]")}


def _location(path: str, line: int | None, end_line: int | None = None) -> dict[str, Any]:
    """What concerns a whole file stands on its first line, as some services need a line."""
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))
    region = {"startLine": line or 1, "endLine": end_line or line or 1}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
