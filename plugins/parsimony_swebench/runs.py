"""A run: its patches, each joined to its outcome, its model and its cost."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from parsimony_core import Attempt, Outcome, ParsimonyError, Task, warn
from parsimony_core.inputs import (
    Grades,
    Row,
    Verdict,
    first_row,
    read_grades,
    read_text,
    with_outcomes,
)
from parsimony_swebench.arms import affinity, fold_copies, name_arms, some
from parsimony_swebench.folder import Contents, read_folder
from parsimony_swebench.sheets import (
    Kind,
    Sheet,
    add_usage,
    combine,
    holders,
    is_prediction,
    prediction_rows,
    read_predictions,
)
from parsimony_swebench.tasks import COLUMNS, is_task


def read_run(path: Path, tasks: Mapping[str, Task], outcomes: Path | None) -> list[Attempt] | None:
    contents = read_folder(path, tasks) if path.is_dir() else _read_file(path)
    if not any(sheet.attempts for sheet in contents.sheets):
        return None
    sheets = fold_copies(contents.sheets, path)
    name_arms(sheets, path)
    if outcomes and outcomes.is_dir():
        graded = read_folder(outcomes, tasks)
        if not graded.summaries and not graded.reports:
            raise ParsimonyError(f"{outcomes} holds no outcomes; give the harness's report or logs")
        _Grading(sheets, path).apply(graded)
        outcomes = None
    elif not outcomes:
        _Grading(sheets, path).apply(contents)
    metadata = {folder: _read_metadata(file) for folder, file in contents.metadata.items()}
    attempts = []
    for sheet in sheets:
        stated = next((metadata[x] for x in sheet.path.parents if x in metadata), None)
        for attempt in sheet.attempts.values():
            attempt = combine(attempt, stated) if stated else attempt
            attempts.append(replace(attempt, arm=sheet.arm, model=attempt.model or sheet.name))
    return with_outcomes(attempts, outcomes, path)


def _read_file(path: Path) -> Contents:
    for row in prediction_rows(first_row(path, COLUMNS))[:1]:
        if is_task(row):
            raise ParsimonyError(
                f"{path} is a task file, not a run; give it to --tasks. With no run, `score` "
                "measures its reference fixes"
            )
        if is_prediction(row) and not _is_plain_table(row):
            return Contents(read_predictions(path, PurePath(path.name), Kind.PREDICTIONS))
    return Contents()


def _is_plain_table(row: Row) -> bool:
    """Its rows may belong to several agents, be numbered repeats, or name their patches' files."""
    if row.has("attempt", "patch_file", "patch_path"):
        return True
    names_file = (row.patch("patch") or "").endswith((".diff", ".patch"))
    return names_file or (row.has("agent", "solved") and not row.has("model_name_or_path"))


def _read_metadata(file: Path) -> Attempt | None:
    """What a leaderboard entry says of all its attempts."""
    import yaml

    try:
        cells = yaml.load(read_text(file), yaml.BaseLoader)  # builds only text, lists and objects
    except (yaml.YAMLError, RecursionError) as error:
        warn(f"skipped {file}, which is not valid YAML: {' '.join(str(error).split())}")
        return None
    entry = Row({"entry": cells}, str(file)).part("entry")
    models = entry.part("tags").value("model")
    names = [x for x in (models if isinstance(models, list) else [models]) if isinstance(x, str)]
    mini = entry.part("info").has("mini-swe-agent_version")
    return Attempt(
        task_id="", model=" + ".join(names) or None, harness="mini-swe-agent" if mini else None
    )


class _Grading:
    """Gives each verdict to the attempt that it is about."""

    def __init__(self, sheets: list[Sheet], run: Path) -> None:
        self.sheets = sheets
        self.run = run
        self.held = holders(sheets)
        self.said: dict[tuple[Sheet, str], list[Verdict]] = defaultdict(list)
        self.nearest: dict[tuple[PurePath, str | None, tuple[Sheet, ...]], list[Sheet]] = {}

    def apply(self, contents: Contents) -> None:
        for path, grades in contents.summaries.items():
            self._hear(path, grades)
        for pattern, files in contents.reports.items():
            for task, file in files.items():
                # A summary is made from the reports, so it saves reading them.
                owners = self._owners(pattern, task, None)
                if all(x.outcome == "unknown" for x in self.said.get((owners[0], task), ())):
                    self._hear(pattern, read_grades(file, task))
        for path, grades in contents.summaries.items():
            if grades.unlisted == "failed":
                self._hear(path, self._unlisted(path))
        self._decide()

    def _unlisted(self, path: PurePath) -> Grades:
        """The failures that the file at `path` leaves out: those of its own batch and arm."""
        folder = path.parent.parent if path.parent.name == "results" else path.parent
        below = [x for x in self.sheets if x.path.is_relative_to(folder)] or self.sheets
        failure = [Verdict("failed", str(self.run / path))]
        return Grades(
            {
                task: failure
                for sheet in below
                for task, attempt in sheet.attempts.items()
                if attempt.patch is not None
                and attempt.outcome == "unknown"
                and (sheet, task) not in self.said
                and sheet in self._owners(path, task, None)
            }
        )

    def _owners(self, path: PurePath, task: str, agent: str | None) -> list[Sheet]:
        """The sheets that a verdict fits best."""
        held = self.held.get(task)
        choices = tuple(dict.fromkeys([*held, *held[0].rivals]) if held else self.sheets)
        if (key := (path, agent, choices)) not in self.nearest:
            fit = {
                x: (bool(agent) and agent in (x.name, x.arm), affinity(path, x)) for x in choices
            }
            best = max(fit.values())
            self.nearest[key] = [x for x in choices if fit[x] == best]
        return [x for x in self.nearest[key] if task in x.attempts] or self.nearest[key]

    def _hear(self, path: PurePath, grades: Grades) -> None:
        for task, verdicts in grades.verdicts.items():
            for verdict in verdicts:
                first, *others = self._owners(path, task, verdict.agent)
                if others and task in first.attempts and verdict.outcome != "unknown":
                    raise ParsimonyError(
                        f"{verdict.place}: cannot tell whether the outcome of {task} is that of "
                        f"{_title(first)} or of {_title(others[0])}, whose patches are different "
                        "attempts; give each as a run of its own, with its outcomes"
                    )
                self.said[first, task].append(verdict)

    def _decide(self) -> None:
        disputed = []
        for (sheet, task), verdicts in self.said.items():
            attempt = sheet.attempts.get(task) or Attempt(task_id=task)
            claims: dict[Outcome, str] = {attempt.outcome: str(self.run / sheet.path)}
            claims |= {verdict.outcome: verdict.place for verdict in verdicts}
            claims.pop("unknown", None)
            if len(claims) > 1:
                disputed.append(f"{task} (solved in {claims['solved']}, not in {claims['failed']})")
            usage = attempt.usage
            for verdict in verdicts:
                usage = add_usage(usage, verdict.usage)
            outcome = next(iter(claims)) if len(claims) == 1 else "unknown"
            if claims or task in sheet.attempts or task not in self.held:
                sheet.attempts[task] = replace(attempt, outcome=outcome, usage=usage)
        if disputed:
            warn(
                f"outcomes disagree, and so are unknown, for {some(disputed)}; choose a file "
                "with --outcomes"
            )


def _title(sheet: Sheet) -> str:
    return f"{sheet.path} ({sheet.name})" if sheet.name else str(sheet.path)
