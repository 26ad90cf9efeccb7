"""What the page needs of each board. Every figure is the core's own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, get_args

import msgspec

from parsimony_core import Record
from parsimony_core.boards import Metric, RankBy, build_boards, compare_agents, is_attempt

_RANKINGS: Sequence[RankBy] = "solved", "all", "shared", "reference", "head-to-head"
_SAME_IN_EVERY_RANKING = "columns", "extra"
_ATTEMPT = (
    "task_id agent attempt outcome status reason applied "
    "units_added units_deleted net_units churn files flags"
)
_FILE = "path old_path status reason units_added units_deleted"
_COMPARISON = (
    "first second metric tasks first_mean second_mean difference interval ratio "
    "first_smaller second_smaller ties"
)


def publish_boards(records: Iterable[Record]) -> list[dict[str, Any]]:
    boards: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        boards[record.benchmark, record.language].append(record)
    return [_publish(boards[key]) for key in sorted(boards)]


def _publish(records: list[Record]) -> dict[str, Any]:
    records.sort(key=lambda x: (x.task_id, x.agent, x.attempt))
    default = msgspec.to_builtins(build_boards(records, estimates=True)[0])
    pairs = list(combinations(sorted({record.agent for record in records}), 2))
    attempts = [
        msgspec.to_builtins(record) | {"files": [_pick(x, _FILE) for x in record.files]}
        for record in filter(is_attempt, records)
    ]
    return {
        "default": default,
        "rankings": [
            _ranking(records, rank_by, metric, default)
            for rank_by in _RANKINGS
            for metric in get_args(Metric)
        ],
        "fields": {"attempt": _ATTEMPT, "file": _FILE, "comparison": _COMPARISON},
        "attempts": [[attempt[name] for name in _ATTEMPT.split()] for attempt in attempts],
        "comparisons": [
            _pick(comparison, _COMPARISON)
            for metric in get_args(Metric)
            for comparison in compare_agents(records, pairs, metric=metric)
        ],
    }


def _ranking(
    records: list[Record], rank_by: RankBy, metric: Metric, default: dict[str, Any]
) -> dict[str, Any]:
    """Only what differs from the default ranking, which keeps the download small."""
    board = msgspec.to_builtins(build_boards(records, rank_by=rank_by, metric=metric)[0])
    before = {row["agent"]: row for row in default["rows"]}
    rows = [{"agent": x["agent"]} | _changes(before[x["agent"]], x) for x in board["rows"]]
    return _changes(default, board) | {"rows": rows}


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in after.items()
        if value != before[name] and name not in _SAME_IN_EVERY_RANKING
    }


def _pick(source: object, fields: str) -> list[object]:
    return [getattr(source, name) for name in fields.split()]
