"""What the page needs of each board, in parts that it loads as they are asked for.

Every ranking is the core's own. Comparisons are left to the page, as pairs grow quadratically.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

from parsimony_core import REFERENCE, Record
from parsimony_core.boards import Metric, RankBy, Standings, is_attempt
from parsimony_site.folder import Site

_RANKINGS: Sequence[RankBy] = "solved", "all", "shared", "reference", "head-to-head"
_ATTEMPT = (
    "task_id agent attempt outcome status reason applied "
    "units_added units_deleted net_units churn uncounted_lines flags"
)
_FILE = "path old_path language status reason units_added units_deleted uncounted_lines"

FIELDS = {
    "attempt": [*_ATTEMPT.split(), "growth", "files", "patch"],
    "file": _FILE.split(),
}
"""Attempts and files are lists of values, in these orders."""

PatchOf = Callable[[Record], str | None]
"""Gives the name of the part that holds a record's patch, if that is published."""


def publish_boards(
    site: Site, records: Sequence[Record], standings: Standings, patch_of: PatchOf
) -> list[dict[str, Any]]:
    """Benchmarks keep the order they came in, so the first one given is the front page."""
    boards: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        boards[record.benchmark, record.language].append(record)
    rankings: dict[tuple[str, str], dict[str, dict[str, str]]] = defaultdict(dict)
    for rank_by in _RANKINGS:
        for metric in get_args(Metric):
            for board in standings.boards(rank_by=rank_by, metric=metric):
                ways = rankings[board.benchmark, board.language]
                ways.setdefault(rank_by, {})[metric] = site.part(board)
    benchmarks = [benchmark for benchmark, _ in boards]
    return [
        {
            "benchmark": benchmark,
            "language": language,
            "attempted": any(
                is_attempt(x) and x.agent != REFERENCE for x in boards[benchmark, language]
            ),
            "rankings": rankings[benchmark, language],
            "contents": site.part(_contents(site, boards[benchmark, language], patch_of)),
        }
        for benchmark, language in sorted(rankings, key=lambda x: (benchmarks.index(x[0]), x[1]))
    ]


def publish_summaries(site: Site, standings: Standings) -> list[dict[str, Any]]:
    parts: dict[str, dict[str, str]] = defaultdict(dict)
    for metric in get_args(Metric):
        for summary in standings.summaries(metric=metric):
            parts[summary.benchmark][metric] = site.part(summary)
    return [{"benchmark": name, "rankings": rankings} for name, rankings in parts.items()]


def _contents(site: Site, records: Iterable[Record], patch_of: PatchOf) -> dict[str, object]:
    """A part for each agent and one for each task. Only a task's lists the files."""
    by_agent: dict[str, list[object]] = defaultdict(list)
    by_task: dict[str, list[object]] = {}
    for record in sorted(records, key=lambda x: (x.task_id, x.agent, x.attempt)):
        at_task = by_task.setdefault(record.task_id, [])
        if is_attempt(record):
            growth = record.growth and {part: net for part, net in record.growth.items() if net}
            figures = [*_pick(record, _ATTEMPT), growth]
            by_agent[record.agent].append(figures)
            at_task.append([*figures, [_pick(x, _FILE) for x in record.files], patch_of(record)])
    return {
        "agents": [(agent, site.part(attempts)) for agent, attempts in by_agent.items()],
        "tasks": [(task, site.part(attempts)) for task, attempts in by_task.items()],
    }


def _pick(source: object, fields: str) -> list[object]:
    return [getattr(source, name) for name in fields.split()]
