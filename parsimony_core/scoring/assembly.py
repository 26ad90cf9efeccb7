"""Joins each attempt with its patch's result and its task's language, into a record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import asdict

from parsimony_core.hooks.registry import family_of, find_language, language_of, providers
from parsimony_core.measure.flags.task import copied, other_languages
from parsimony_core.model.benchmark import Task
from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.measurement import Counts, Measurement, total
from parsimony_core.model.records import REFERENCE, Provenance, Record
from parsimony_core.patches import base_paths
from parsimony_core.scoring.jobs import Result
from parsimony_core.scoring.journal import Journal
from parsimony_core.scoring.plan import Plan
from parsimony_core.scoring.scheduling import Keys
from parsimony_core.scoring.versions import versions_of
from parsimony_core.version import VERSION


def assemble(plan: Plan, journal: Journal) -> Iterator[Record]:
    keys, settings_hash = Keys(plan), plan.settings.digest()
    no_patch = Result.refused(Unmeasured("no_patch", "the run has no patch for this task"))
    for task, entries in groupby(plan, key=lambda item: item[0]):
        language = _task_language(plan, task, journal, keys)
        unit_rules, grammar = versions_of(language)
        for _, agent, number, (attempt, patch) in entries:
            result = journal[keys(task, patch)] if patch else no_patch
            measurement = result.measurement
            counts = _counts(measurement, language)
            flags = [*measurement.flags, *other_languages(measurement, language)]
            if result.same_as_reference and agent != REFERENCE:
                flags += copied(measurement, counts.churn or 0)
            yield Record(
                **asdict(counts),
                benchmark=plan.benchmarks[task.id],
                task_id=task.id,
                task_class=task.task_class,
                agent=agent,
                attempt=number,
                model=attempt.model,
                harness=attempt.harness,
                language=language,
                outcome=attempt.outcome,
                applied=measurement.applied,
                same_as_reference=result.same_as_reference,
                uncounted_lines=measurement.uncounted_lines,
                files=measurement.files,
                flags=flags,
                usage=attempt.usage,
                provenance=Provenance(
                    repo=task.repo,
                    base_commit=task.base_commit,
                    patch_sha256=patch,
                    parsimony_version=VERSION,
                    unit_rules=unit_rules,
                    grammar=grammar,
                    settings_hash=settings_hash,
                ),
            )


def _task_language(plan: Plan, task: Task, journal: Journal, keys: Keys) -> str:
    """The one in which the reference fix changes most units, else the label, else a guess."""
    label = task.language and find_language(task.language)
    reference = plan.reference(task.id)
    fix = journal[keys(task, reference)].measurement if reference else None
    if task.language and not label and not (fix and all(file.language for file in fix.files)):
        return task.language.lower()  # its main work may be in files that no plugin counts
    if fix and fix.status == "measured" and (language := _most_changed([fix])):
        return language
    if label:
        return label.name
    if fix and reference:
        paths = [x.path for x in fix.files if x.status != "out_of_scope"]
        found = map(language_of, paths or sorted(base_paths(plan.patch(reference))))
        if names := Counter(language.name for language in found if language):
            return names.most_common(1)[0][0]
    patches = (x.patch for entries in plan.entries[task.id].values() for x in entries if x.patch)
    return _most_changed(journal[keys(task, x)].measurement for x in patches) or "unknown"


def _most_changed(measurements: Iterable[Measurement]) -> str | None:
    churn: Counter[str] = Counter()
    for measurement in measurements:
        churn += Counter({name: x.churn or 0 for name, x in measurement.languages.items()})
    return max(sorted(churn), key=churn.__getitem__, default=None)


def _counts(measurement: Measurement, language: str) -> Counts:
    if not measurement.files:
        return Counts(status=measurement.status, reason=measurement.reason)
    if language not in providers():
        return Counts(status="out_of_scope", reason=f"no installed plugin measures {language}")
    family = family_of(language)
    counts = total([x for name, x in measurement.languages.items() if family_of(name) == family])
    if counts.status == "out_of_scope":
        counts.reason = f"no {language} implementation file is touched"
    return counts
