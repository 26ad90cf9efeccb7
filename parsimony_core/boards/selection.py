"""Sorts records into boards, and narrows them to some agents or tasks."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import msgspec

from parsimony_core.boards.merging import BoardKey, distinct
from parsimony_core.model.benchmark import Usage
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.model.records import REFERENCE, Record

_NO_USAGE = Usage()


class Selection(msgspec.Struct, frozen=True):
    """One board's records by agent. Tasks, agents and records are all sorted."""

    benchmark: str
    language: str
    tasks: list[str]
    records: dict[str, list[Record]]


def is_attempt(record: Record) -> bool:
    """False for the record that stands in for a task which the run never mentioned."""
    return (
        record.status != "no_patch"
        or record.outcome != "unknown"
        or record.provenance.patch_sha256 is not None
        or record.usage != _NO_USAGE
    )


def select(
    records: Iterable[Record], agents: Collection[str] | None = None, tasks_of: str | None = None
) -> list[Selection]:
    """Each board's records, without their `files`. The reference fix is always kept."""
    boards: dict[BoardKey, list[Record]] = defaultdict(list)
    for record in distinct(records):
        boards[record.benchmark, record.language].append(msgspec.structs.replace(record, files=[]))
    known = {record.agent for members in boards.values() for record in members}
    wanted = {x for name in agents or known for x in ([name] if name in known else name.split(","))}
    require_agents(wanted if tasks_of is None else {*wanted, tasks_of}, known)
    narrowed = (_narrow(key, boards[key], wanted, tasks_of) for key in sorted(boards))
    return [board for board in narrowed if wanted & board.records.keys()]


def require_agents(names: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(name for name in names if name not in known):
        raise ParsimonyError(
            f"no agent is named {unknown[0]!r}; choose from: {', '.join(sorted(known))}"
        )


def _narrow(
    key: BoardKey, members: list[Record], wanted: set[str], tasks_of: str | None
) -> Selection:
    tasks = {
        x.task_id for x in members if tasks_of is None or (x.agent == tasks_of and is_attempt(x))
    }
    by_agent: dict[str, list[Record]] = {}
    for record in sorted(members, key=lambda x: (x.agent, x.task_id, x.attempt)):
        if record.task_id in tasks and (record.agent in wanted or record.agent == REFERENCE):
            by_agent.setdefault(record.agent, []).append(record)
    return Selection(*key, sorted(tasks), by_agent)
