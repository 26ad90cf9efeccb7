"""Records made by hand, for tests of what reads them."""

import hashlib

from parsimony_core import Provenance, Record
from parsimony_core.model.records import RECORDS, encode


def record(agent, task, net=0, outcome="solved", *, deleted=0, provenance=(), **fields):
    """A measured attempt, or with `net=None` one whose patch did not apply."""
    counts = {"status": "apply_error"}
    if net is not None:
        deleted = max(deleted, -net)
        counts = {
            "status": "measured",
            "units_added": net + deleted,
            "units_deleted": deleted,
            "net_units": net,
            "churn": net + 2 * deleted,
        }
    basis = {
        "base_commit": "a" * 40,
        "patch_sha256": hashlib.sha256(f"{task} {net}".encode()).hexdigest(),
        "unit_rules": "1",
        "grammar": "1",
        "settings_hash": "0",
    }
    return Record(
        **{"benchmark": "bench", "language": "python"} | counts | fields,
        agent=agent,
        task_id=f"t{task}",
        outcome=outcome,
        provenance=Provenance(**basis | dict(provenance)),
    )


def unmentioned(agent, task):
    return record(
        agent, task, None, "unknown", status="no_patch", provenance={"patch_sha256": None}
    )


def runs(**sizes):
    """Each agent's net units on tasks t0, t1 and so on. None is a failure of 1,000 units."""
    return [
        record(agent, task, *((1000, "failed") if net is None else (net,)))
        for agent, nets in sizes.items()
        for task, net in enumerate(nets)
    ]


def save(folder, records):
    folder.mkdir(exist_ok=True)
    (folder / RECORDS).write_bytes(b"".join(encode(each) + b"\n" for each in records))
    return folder
