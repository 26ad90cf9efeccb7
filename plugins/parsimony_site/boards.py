"""What the page needs of each board. Every figure is the core's own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, get_args

import msgspec

from parsimony_core import Record
from parsimony_core.boards import Metric, RankBy, build_boards, compare_agents, is_attempt

_RANKINGS: Sequence[RankBy] = "solved", "all", "shared", "reference", "head-to-head"
_ATTEMPT = (
    "task_id agent attempt outcome status reason applied "
    "units_added units_deleted net_units churn flags"
)
_FILE = "path old_path language status reason units_added units_deleted"
_COMPARISON = (
    "first second metric tasks first_mean second_mean difference interval ratio "
    "first_smaller second_smaller ties"
)


def publish_boards(records: Iterable[Record]) -> list[dict[str, Any]]:
    """Benchmarks keep the order they came in, so the first one given is the front page."""
    boards: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        boards[record.benchmark, record.language].append(record)
    benchmarks = [benchmark for benchmark, _ in boards]
    order = sorted(boards, key=lambda key: (benchmarks.index(key[0]), key[1]))
    return [_publish(boards[key]) for key in order]


def _publish(records: list[Record]) -> dict[str, Any]:
    records.sort(key=lambda x: (x.task_id, x.agent, x.attempt))
    rankings = [
        msgspec.to_builtins(build_boards(records, rank_by=by, metric=metric, estimates=True)[0])
        for by in _RANKINGS
        for metric in get_args(Metric)
    ]
    pairs = list(combinations(sorted({record.agent for record in records}), 2))
    return {
        "default": rankings[0],
        "rankings": [_differences(rankings[0], ranking) for ranking in rankings],
        "fields": {"attempt": _ATTEMPT, "file": _FILE, "comparison": _COMPARISON},
        "attempts": [
            [*_pick(x, _ATTEMPT), [_pick(file, _FILE) for file in x.files]]
            for x in filter(is_attempt, records)
        ],
        "comparisons": [
            _pick(comparison, _COMPARISON)
            for metric in get_args(Metric)
            for comparison in compare_agents(records, pairs, metric=metric)
        ],
    }


def _differences(default: dict[str, Any], ranking: dict[str, Any]) -> dict[str, Any]:
    """Only what differs from the default ranking, which keeps the download small."""
    before = {row["agent"]: row for row in default["rows"]}
    rows = [{"agent": x["agent"]} | _changes(before[x["agent"]], x) for x in ranking["rows"]]
    return _changes(default, ranking) | {"rows": rows}


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}


def _pick(source: object, fields: str) -> list[object]:
    return [msgspec.to_builtins(getattr(source, name)) for name in fields.split()]
