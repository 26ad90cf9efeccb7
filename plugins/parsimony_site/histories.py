"""Reads what `parsimony history --format json` printed, for the trend page."""

import heapq
import json
import re
from pathlib import Path
from typing import Any

import msgspec

from parsimony_core import Counts, ParsimonyError

_LARGEST = 10
_OPENING = re.compile(rb'[^{]{0,8}\{\s*"(commits|summary)"\s*:')


class _Commit(msgspec.Struct):
    commit: str
    date: str
    subject: str
    agent: str | None
    languages: dict[str, Counts]


class _Month(msgspec.Struct):
    month: str
    commits: int
    median_net: float | None
    mean_net: float | None


class _Language(msgspec.Struct):
    commits: int
    median_net: float | None
    mean_net: float | None
    shrink_share: float | None
    trend: list[_Month]


class _Summary(msgspec.Struct):
    languages: dict[str, _Language]


class _History(msgspec.Struct):
    commits: list[_Commit]
    summary: _Summary


def is_history(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        # PowerShell's `>` saves UTF-16.
        return bool(_OPENING.match(file.read(256).replace(b"\0", b"")))


def publish_history(path: Path) -> dict[str, Any]:
    """Each language's summary and largest commits, the busiest language first. No author."""
    try:
        history = msgspec.convert(json.loads(path.read_bytes()), _History)
    except ValueError as error:
        raise ParsimonyError(
            f"{path} is not a whole history ({error}); save `history --format json` again"
        ) from None
    languages = [
        {"name": name, **msgspec.to_builtins(summary), "largest": _largest(history.commits, name)}
        for name, summary in history.summary.languages.items()
        if summary.commits
    ]
    languages.sort(key=lambda language: -language["commits"])
    return {"name": path.stem, "commits": len(history.commits), "languages": languages}


def _largest(commits: list[_Commit], language: str) -> list[dict[str, Any]]:
    sized = [
        {"commit": x.commit, "date": x.date, "subject": x.subject, "agent": x.agent}
        | {"net_units": counts.net_units, "churn": counts.churn}
        for x in commits
        if (counts := x.languages.get(language)) and counts.status == "measured"
    ]
    return heapq.nlargest(_LARGEST, sized, key=lambda commit: abs(commit["net_units"] or 0))
