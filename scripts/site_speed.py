"""How the CPU time of `parsimony site` grows with the agents, and what its first view loads.

python scripts/site_speed.py [LANGUAGE...]

The records are made up: 500 tasks, shared out among the languages, with long-tailed sizes.
"""

import random
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from parsimony_core import REFERENCE, FileResult, Record
from parsimony_core.model.measurement import GROWTH
from parsimony_core.model.records import RECORDS, encode

TASKS = 500
AGENTS = 20, 200
RUNS = 3


def made_up_records(agents: int, tasks: int, languages: Sequence[str]) -> Iterator[Record]:
    rng = random.Random(0)
    task_sizes = [rng.lognormvariate(2.5, 1.1) for _ in range(tasks)]
    for agent in [REFERENCE, *(f"20260101_some-harness_a-model-{n}" for n in range(agents))]:
        wordiness, skill = rng.uniform(0.8, 2), rng.uniform(0.4, 0.85)
        for task, size in enumerate(task_sizes):
            deleted = rng.randrange(9)
            parts = [int(size * wordiness * rng.expovariate(rate)) for rate in (2, 6, 15, 20, 3)]
            added = sum(parts)
            sizes = {"status": "measured", "units_added": added, "units_deleted": deleted}
            yield Record(
                **sizes,
                benchmark="made up",
                language=languages[task % len(languages)],
                task_id=f"owner__project-{task}",
                agent=agent,
                outcome="solved" if agent == REFERENCE or rng.random() < skill else "failed",
                net_units=added - deleted,
                churn=added + deleted,
                growth=dict(zip(GROWTH, [parts[0], -deleted, *parts[1:]], strict=True)),
                files=[FileResult(path=f"project/module_{task}", **sizes)],
            )


def cpu_seconds(*arguments: object) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = [sys.executable, "-m", "parsimony_core", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return used() - before


def first_view_bytes(site: Path) -> int:
    """The page, its scripts and its style, and the first ranking: the summary, if there is one."""
    contents = (site / "assets" / "data.js").read_text()
    boards, _, summaries = contents.partition('"summaries"')
    ranking = re.findall(r'"net":"(\w+)"', summaries + boards)[0]
    linked = re.findall(r'"(assets/[^"]+\.(?:js|css))"', (site / "index.html").read_text())
    names = ["index.html", *linked, f"assets/data/{ranking}.js"]
    return sum((site / name).stat().st_size for name in names)


def main() -> None:
    seconds = []
    for agents in AGENTS:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            records = made_up_records(agents, TASKS, sys.argv[1:] or ["python"])
            (folder / RECORDS).write_bytes(b"".join(encode(x) + b"\n" for x in records))
            sites = [folder / f"site-{run}" for run in range(RUNS)]
            seconds.append(min(cpu_seconds("site", folder, "-o", site) for site in sites))
            loaded = first_view_bytes(sites[0]) / 1000
            print(f"{agents} agents: {seconds[-1]:.1f} s of CPU; first view {loaded:.0f} kB")
    print(f"{seconds[-1] / seconds[0]:.1f} times the CPU")


if __name__ == "__main__":
    main()
