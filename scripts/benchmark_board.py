"""Prints the CPU time and peak memory of `parsimony board` on made-up records."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from parsimony_core import FileResult, Provenance, Record, Usage
from parsimony_core.records import RECORDS, encode


def made_up(chance: random.Random, agent: int, task: int) -> Record:
    added = int(chance.lognormvariate(3, 1.3))
    files = [FileResult(path=f"src/part_{task}/{x}.py", status="measured") for x in "abc"]
    return Record(
        benchmark="made-up",
        language="python",
        task_id=f"task-{task}",
        agent=f"agent-{agent}",
        outcome="solved" if chance.random() < 0.7 else "failed",
        status="measured",
        units_added=added,
        units_deleted=5,
        net_units=added - 5,
        churn=added + 5,
        complexity_delta=1,
        cognitive_delta=1,
        files=files,
        usage=Usage(cost_usd=chance.random()),
        provenance=Provenance(base_commit=f"{task:040x}", patch_sha256=chance.randbytes(32).hex()),
    )


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("agents", type=int)
@click.argument("tasks", type=int)
@click.argument("options", nargs=-1)
def main(agents: int, tasks: int, options: tuple[str, ...]) -> None:
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, RECORDS).open("wb") as file:
            for index in range(agents * tasks):
                file.write(encode(made_up(chance, *divmod(index, tasks))) + b"\n")
        command = [sys.executable, "-m", "parsimony_core", "board", folder, *options]
        _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise click.ClickException("`parsimony board` failed")
    click.echo(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
