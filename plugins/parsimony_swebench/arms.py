"""Sorts a run's sheets into copies, batches, repeats and arms.

Sheets that share no task are batches of one agent. Of those that do, a copy is folded into the
sheet that it copies; the rest are rivals: arms if their names differ, and otherwise repeats.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path, PurePath

from parsimony_core import warn
from parsimony_core.inputs import is_repeat, natural_order
from parsimony_swebench.sheets import Kind, Sheet, combine, holders, same_patch

_CONTAINERS = {"*", "logs", "patches", "diffs", "trajs", "rollouts", "run_evaluation"}


def affinity(path: PurePath, sheet: Sheet) -> tuple[int, int, int, bool]:
    """How surely the file at `path` belongs with this sheet: by model, folder, then words."""
    model = (sheet.name or "").replace("/", "__")
    named = re.search(rf"(^|[/.]){re.escape(model)}[/.]", path.as_posix())
    return (
        len(model) if named else 0,
        _common([path.parent.parts, sheet.path.parent.parts]),
        len(_words(str(path.with_suffix(""))) & _words(f"{sheet.path} {model}")),
        path.is_relative_to(sheet.path.parent),
    )


def _common(sequences: Iterable[Sequence[str]]) -> int:
    """How many items they all begin with."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", text.lower()))


def _home(sheet: Sheet) -> PurePath:
    return PurePath(*(part for part in sheet.path.parent.parts if part not in _CONTAINERS))


def _agreement(one: Sheet, other: Sheet) -> float:
    """The share of equal patches among the tasks that both hold."""
    shared = one.attempts.keys() & other.attempts.keys()
    equal = sum(same_patch(one.attempts[x].patch, other.attempts[x].patch) for x in shared)
    return equal / len(shared)


def _is_copy(sheet: Sheet, of: Sheet, agreement: float, logged_models: int) -> bool:
    renamed = len({x.name.replace("/", "__") for x in (sheet, of) if x.name}) > 1
    if sheet.kind != of.kind:
        # Only where the harness logged several models can a log be of another one.
        another = renamed and sheet.kind == Kind.PATCH_FILES and logged_models > 1
        return agreement >= 0.5 or not another
    alike = (len(sheet.path.parts), sheet.path.suffix) == (len(of.path.parts), of.path.suffix)
    if renamed and alike:
        return False
    nested = _home(sheet).is_relative_to(_home(of)) or _home(of).is_relative_to(_home(sheet))
    if sheet.kind == Kind.PATCH_FILES:
        return agreement == 1 or (nested and sheet.path.parent != of.path.parent)
    return agreement == 1 or (agreement >= 0.5 and nested and _home(sheet) != _home(of))


def _precedence(sheet: Sheet) -> tuple[int, bool, int, int]:
    """Among patch files, those in `logs` are what the harness evaluated."""
    evaluated = sheet.kind == Kind.PATCH_FILES and sheet.path.parts[0] == "logs"
    return sheet.kind, not evaluated, len(sheet.path.parts), -len(sheet.attempts)


def fold_copies(sheets: list[Sheet], run: Path) -> list[Sheet]:
    kept: list[Sheet] = []
    held: dict[str, list[Sheet]] = {}
    logged = len({x.name for x in sheets if x.name and x.kind == Kind.PATCH_FILES})
    for sheet in sorted(sheets, key=_precedence):
        others = dict.fromkeys(other for task in sheet.attempts for other in held.get(task, ()))
        agreement = {other: _agreement(sheet, other) for other in others}
        originals = sorted(
            (other for other in others if _is_copy(sheet, other, agreement[other], logged)),
            key=lambda other: (agreement[other], affinity(sheet.path, other)),
            reverse=True,
        )
        if originals:
            _fold(sheet, originals, run)
        elif sheet.attempts:
            kept.append(sheet)
        for task in sheet.attempts:
            owner = next((x for x in originals if task in x.attempts), sheet)
            if owner not in held.setdefault(task, []):
                held[task].append(owner)
    return sorted(kept, key=lambda sheet: natural_order(sheet.path))


def _fold(copy: Sheet, originals: list[Sheet], run: Path) -> None:
    differing: dict[Sheet, list[str]] = {}
    for task, attempt in copy.attempts.items():
        original = next((x for x in originals if task in x.attempts), originals[0])
        first = original.attempts.get(task, attempt)
        if None not in (first.patch, attempt.patch) and not same_patch(first.patch, attempt.patch):
            differing.setdefault(original, []).append(task)
        original.attempts[task] = combine(first, attempt)
    for original, tasks in differing.items():
        warn(
            f"{run}: the patches in {original.path} are measured; their copies in {copy.path} "
            f"differ for {some(tasks)}"
        )


def some(tasks: list[str]) -> str:
    return ", ".join(tasks[:3]) + (f" and {len(tasks) - 3} more" if len(tasks) > 3 else "")


def name_arms(sheets: list[Sheet], run: Path) -> None:
    """Set each sheet's rivals and arm."""
    held = holders(sheets)
    for sheet in sheets:
        shared = Counter(other for task in sheet.attempts for other in held[task])
        sheet.rivals = [other for other in shared if other is not sheet]
        size = len(sheet.attempts)
        covering = [x for x, count in shared.items() if 2 * count >= min(size, len(x.attempts))]
        sheet.arm = _arm(sheet, covering)
    arms = sorted({sheet.arm for sheet in sheets if sheet.arm}, key=lambda x: (-len(x), x))
    for sheet in sheets:
        # A batch that only one arm ran still belongs to that arm.
        words = _words(f"{sheet.path} {sheet.name}")
        sheet.arm = sheet.arm or next((arm for arm in arms if _words(arm) <= words), None)
    repeats = [x for x in sheets if any(rival.arm == x.arm for rival in x.rivals)]
    if repeats:
        paths = list(dict.fromkeys(str(sheet.path) for sheet in repeats))
        warn(
            f"{run}: {some(paths)} give different patches for the same tasks, and are read as "
            "repeated attempts; if they are not, give each as a run of its own"
        )


def _arm(sheet: Sheet, covering: list[Sheet]) -> str | None:
    if len(names := {other.name or "" for other in covering}) > 1 and sheet.name:
        batch = _common(name.split("__") for name in names)
        return "__".join(sheet.name.split("__")[batch:]) or sheet.name
    paths = {x: re.split(r"(?<=[/_.-])|(?=[/_.-])", x.path.as_posix()) for x in covering}
    start = _common(paths.values())
    end = _common(words[start:][::-1] for words in paths.values())
    labels = {
        x: "".join(words[start : len(words) - end]).strip("/_.-") for x, words in paths.items()
    }
    return None if all(map(is_repeat, labels.values())) else labels[sheet] or None
