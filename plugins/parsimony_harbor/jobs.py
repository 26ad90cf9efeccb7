"""The trials of Harbor and Pier, which describe themselves."""

import re
from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import astuple, replace

from parsimony_core import Attempt, Outcome, Task, Usage
from parsimony_core.inputs import Row, as_date, noted
from parsimony_harbor.trials import Trial, reward_outcome, start_order, task_named, usage_of

# What the agent brought on itself. Any other exception may be the fault of an API or a sandbox.
_AGENTS_FAULT = re.compile(
    "AgentTimeout|AgentExitCode|Refusal|ContentPolicy|(Context|Output).+Exce"
)


def job_attempts(trials: list[Trial], tasks: Mapping[str, Task]) -> list[Attempt]:
    results = [(trial.result or _as_result(trial), trial) for trial in trials]
    results.sort(key=lambda pair: start_order(pair[0]))
    attempts = [_attempt(result, trial, tasks) for result, trial in results]
    variants = [_variant(result) for result, _ in results]
    seen: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for attempt, variant in zip(attempts, variants, strict=True):
        for aspect, value in variant.items():
            seen[attempt.agent, aspect].add(value)
    return [
        replace(x, arm=" ".join(v for k, v in variant.items() if len(seen[x.agent, k]) > 1) or None)
        for x, variant in zip(attempts, variants, strict=True)
    ]


def _as_result(trial: Trial) -> Row:
    """A trial that was killed has only its configuration."""
    config = trial.config or Row({}, str(trial.folder))
    agent = config.part("agent")
    first, _, rest = (agent.text("model_name") or "").partition("/")
    model = {"name": rest or first, "provider": rest and first}
    cells = {
        "task_name": config.part("task").require("name", "path").rstrip("/"),
        "trial_name": trial.folder.name,
        "agent_info": {"name": agent.text("name"), "model_info": model},
        "config": config,
    }
    return Row(cells, config.place)


def _variant(result: Row) -> dict[str, str]:
    """What else tells competitors apart, where one run has several."""
    agent = result.part("agent_info")
    settings = result.part("config").part("agent").part("kwargs")
    aspects = {
        "version": agent.text("version"),
        "provider": agent.part("model_info").text("provider"),
        "effort": settings.text("reasoning_effort"),
    }
    return {name: value for name, value in aspects.items() if value and value != "unknown"}


def _attempt(result: Row, trial: Trial, tasks: Mapping[str, Task]) -> Attempt:
    agent = result.part("agent_info")
    harness, model = agent.text("name"), agent.part("model_info").text("name")
    steps = result.parts("step_results")
    later = [trial.steps.get(step.text("step_name") or "") for step in reversed(steps)]
    patched = next((x for x in (trial, *later) if x and x.patch), trial)
    spenders = [result] if result.value("agent_result") or not steps else steps
    attempt = Attempt(
        task_id=task_named(result.require("task_name"), tasks),
        outcome=_outcome(result, steps) if trial.result else trial.read_outcome(),
        agent=" + ".join(filter(None, (harness, model))) or None,
        model=model,
        harness=harness,
        usage=_total([usage_of(x.part("agent_result")) for x in spenders]),
        run_date=as_date(result.value("started_at")),
    )
    if trial.result_file:
        noted(trial.result_file, attempt)
    return replace(attempt, patch=patched.read_patch())


def _outcome(result: Row, steps: list[Row]) -> Outcome:
    faults = (x.part("exception_info").text("exception_type") for x in (result, *steps))
    valid = result.value("reward_valid")
    if valid is None:
        valid = all(_AGENTS_FAULT.search(fault) for fault in faults if fault)
    return reward_outcome(result.part("verifier_result").part("rewards")) if valid else "unknown"


def _total(steps: list[Usage]) -> Usage:
    """A sum is known only if each step that reports anything reports its part."""
    columns = zip(*(astuple(step) for step in steps if step != Usage()), strict=True)
    sums = (None if None in parts else sum(parts) for parts in columns)
    return Usage(**dict(zip(Usage.__struct_fields__, sums, strict=False)))
