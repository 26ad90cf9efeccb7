"""Reads what `parsimony history --format json` printed, for the trend page."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec

from parsimony_core import ParsimonyError

_OPENING = re.compile(rb'\W*\{\s*"(commits|summary)"\s*:')


class _Figures(msgspec.Struct):
    commits: int
    unmeasured: int
    median_net: float | None
    mean_net: float | None
    median_churn: float | None
    shrinking_share: float | None


class _Month(_Figures):
    month: Annotated[str, msgspec.Meta(pattern=r"^\d{4}-\d\d$")]


class _Group(_Figures):
    group: str


class _Large(msgspec.Struct):
    commit: str
    subject: str
    net_units: int
    churn: int


class _Language(_Figures):
    trend: list[_Month]
    groups: list[_Group]
    largest: list[_Large]


class _Summary(msgspec.Struct):
    commits: int
    group_by: str | None
    languages: dict[str, _Language]


class _History(msgspec.Struct):
    """Only the summary is published: the commits hold people's addresses."""

    summary: _Summary


def is_history(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        # PowerShell's `>` saves UTF-16.
        return bool(_OPENING.match(file.read(256).replace(b"\0", b"")))


def publish_histories(paths: Sequence[Path]) -> list[dict[str, Any]]:
    """Each is named after its file, and its folder too where that is needed to tell them apart."""
    stems = Counter(path.stem for path in paths)
    return [
        {"name": f"{path.resolve().parent.name}/" * (stems[path.stem] > 1) + path.stem}
        | msgspec.to_builtins(_read(path).summary)
        for path in paths
    ]


def _read(path: Path) -> _History:
    try:
        return msgspec.convert(json.loads(path.read_bytes()), _History)
    except (ValueError, RecursionError) as error:
        raise ParsimonyError(
            f"{path} is not a whole history ({error}); save `history --format json` again"
        ) from None
